#pragma once

#include "core/workspace/Workspace.h"
#include "tests/support/ScriptedPrompter.h"
#include "tests/support/SshServer.h"

namespace trainscope::test {

/// A real Python process behind sshd, in a folder of its own. It prints ten losses to train.log, and then runs each
/// line of Python that it is told.
class PuppetJob
{
public:
    PuppetJob(SshServer &server, const QString &name);
    ~PuppetJob();
    Q_DISABLE_COPY_MOVE(PuppetJob)

    QString path(const QString &name) const { return m_folder + u'/' + name; }
    qint64 pid() const { return m_pid; }
    bool isRunning() const;
    /// It has save(name), which writes a whole checkpoint.
    void tell(const QByteArray &python) const;
    /// Adds it as a run, and waits until its process and its losses are known.
    Run &watchIn(Workspace &workspace, Machine &machine) const;

private:
    QString m_folder;
    qint64 m_pid = 0;
};

} // namespace trainscope::test
