#pragma once

#include "core/jobs/Job.h"

namespace trainscope {

/// A process that writes a run's log. Its number and start time are in the memory, so a later process with the same
/// number is never taken for it.
class ProcessJob : public Job
{
    Q_OBJECT

public:
    explicit ProcessJob(const Context &context);

    bool hasOwnLogs() const override { return false; }

private:
    void look();

    QTimer m_timer;
};

/// The fields of /proc/PID/stat that tell processes apart.
struct ProcessStat
{
    qint64 pid = 0;
    qint64 parent = 0;
    QString started; ///< In ticks since boot.
    bool isZombie = false;

    static ProcessStat parse(const QString &text);
};

} // namespace trainscope
