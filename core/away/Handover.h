#pragma once

#include <QObject>

class QLocalServer;

namespace trainscope {

/// Lets a window take a workspace from the `trainscope watch` that holds it. It listens for as long as it lives, and
/// the window goes on once it is destroyed. So destroy it after the workspace. Main thread.
class Handover : public QObject
{
    Q_OBJECT

public:
    explicit Handover(const QString &workspaceFile);

    /// For the window, before it opens the workspace. It blocks until that is free, or returns at once if nobody
    /// listens.
    static void request(const QString &workspaceFile);

signals:
    void requested();

private:
    QLocalServer *m_server;
};

} // namespace trainscope
