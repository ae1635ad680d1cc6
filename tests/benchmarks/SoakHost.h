#pragma once

#include "tests/support/Relay.h"
#include "tests/support/SshServer.h"

#include <QHash>

namespace trainscope::test {

/// A real sshd behind a relay, with runs that print and save, and the truth about what they have written.
class SoakHost
{
public:
    SoakHost(int runs, quint32 seed);

    SshServer &server() { return m_server; }
    Relay &relay() { return m_relay; }
    SshTarget target() { return m_server.target(m_relay.port()); }

    int runCount() const { return int(m_steps.size()); }
    QString logPath(int run) const;
    /// How many steps the run has printed.
    int steps(int run) const { return m_steps[run]; }
    /// The SHA-256 of each checkpoint, by its name.
    const QHash<QString, QByteArray> &checkpoints() const { return m_checkpoints; }

    /// One more line from every run.
    void print();
    /// In the folder of the first run.
    void saveCheckpoint();
    /// As logrotate does it: by renaming, or by copying and truncating.
    void rotate(int run, bool copies);
    /// Every byte that is sent meanwhile is lost.
    void stall(std::chrono::milliseconds duration);

private:
    SshServer m_server;
    Relay m_relay;
    QObject m_context;
    quint32 m_seed;
    QList<int> m_steps;
    QList<int> m_rotations;
    QHash<QString, QByteArray> m_checkpoints;
};

QByteArray hashOfFile(const QString &path);

} // namespace trainscope::test
