#pragma once

#include "core/base/Reply.h"
#include "core/sources/Source.h"

#include <QPointer>

#include <chrono>

namespace trainscope {

class Machine;
class Run;

/// How to end a run's job. It names the job as it was when this was made, so a later one is never ended for it.
struct JobStop
{
    /// Between SIGINT and SIGTERM, for saving a checkpoint.
    static constexpr std::chrono::seconds UsualGrace{30};

    QPointer<Source> source;
    QString line; ///< The scheduler's command. Empty for a process.
    JobMemory process;

    /// Empty where no job of the run is known to be running or queued.
    static std::optional<JobStop> of(const Run &run);
    /// For the confirmation: what will be done, and to what.
    QString description() const;
    /// Replies once a process has ended, or a scheduler has taken the order.
    void run(Machine &machine, const Reply<void> &done, std::chrono::seconds grace = UsualGrace) const;
};

} // namespace trainscope
