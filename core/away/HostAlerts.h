#pragma once

#include "core/notify/Event.h"

#include <QCoreApplication>
#include <QHash>

#include <chrono>

namespace trainscope {

class Machine;
class Workspace;

/// Notices a host that is lost while a run goes on there, and paid devices that sit idle. Main thread.
class HostAlerts
{
    Q_DECLARE_TR_FUNCTIONS(trainscope::HostAlerts)

public:
    struct Timing
    {
        std::chrono::seconds offline = std::chrono::minutes(10);
        std::chrono::seconds idle = std::chrono::minutes(15);
    };

    /// `told` is what told() yielded before the restart.
    HostAlerts(Workspace &workspace, QStringList told, Timing timing);

    /// Yields what is new since the last call. `now` is in Unix seconds.
    QList<Event> check(qint64 now);
    /// The conditions that have been told, and still hold.
    const QStringList &told() const { return m_told; }

private:
    enum class Evidence { Holds, Unclear, Over };

    /// Whether the condition has now held for long enough, and has not been told.
    bool isDue(const QString &condition, Evidence evidence, qint64 now, std::chrono::seconds patience);
    QStringList unfinishedRunsOn(const Machine &machine, qint64 now) const;

    Workspace &m_workspace;
    QStringList m_told;
    Timing m_timing;
    QHash<QString, qint64> m_since; ///< By condition.
    qint64 m_lastCheck = 0;
};

} // namespace trainscope
