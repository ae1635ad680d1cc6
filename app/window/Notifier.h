#pragma once

#include "core/runs/Run.h"

#include <QAction>
#include <QSystemTrayIcon>
#include <QWidget>

namespace trainscope {

class NotificationService;
class Watchman;
class Workspace;

/// Desktop notifications: from the desktop's own service, or else from the tray icon.
class Notifier : public QObject
{
    Q_OBJECT

public:
    Notifier(Workspace &workspace, Watchman &watchman, QWidget *window);

    /// Switches the notifications on and off.
    QAction *toggle() const { return m_toggle; }

signals:
    /// The desktop has neither, so the window must say it.
    void undelivered(const QString &title, const QString &text);
    void runRequested(trainscope::Run *run);

private:
    void tell(const QString &title, const QString &text, Run *run = nullptr);
    void tellWithoutService(const QString &title, const QString &text);
    void openSubject();
    void raiseWindow();

    QWidget *m_window;
    QAction *m_toggle;
    NotificationService *m_service;
    QSystemTrayIcon m_tray;
    QPointer<Run> m_subject;
};

} // namespace trainscope
