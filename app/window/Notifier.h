#pragma once

#include "core/runs/Run.h"

#include <QAction>
#include <QSystemTrayIcon>
#include <QWidget>

namespace trainscope {

class Workspace;

/// The tray icon, and the desktop notifications that come from it.
class Notifier : public QObject
{
    Q_OBJECT

public:
    Notifier(Workspace &workspace, QWidget *window);

    /// Switches the notifications on and off.
    QAction *toggle() const { return m_toggle; }
    void tell(const QString &title, const QString &text, Run *run = nullptr);

signals:
    /// The desktop has no tray, so the window must say it.
    void undelivered(const QString &title, const QString &text);
    void runRequested(trainscope::Run *run);

private:
    void raiseWindow();

    QWidget *m_window;
    QAction *m_toggle;
    QSystemTrayIcon m_tray;
    QPointer<Run> m_subject;
};

} // namespace trainscope
