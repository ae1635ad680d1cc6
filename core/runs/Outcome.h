#pragma once

#include "core/jobs/JobState.h"

namespace trainscope {

class Run;

/// How a run has ended, by its log and by its process or scheduler.
struct Outcome
{
    enum class Kind {
        Unfinished,
        Finished,
        Failed,   ///< It ended early, for any reason.
        Vanished, ///< Its process is gone, without a word.
    };

    Kind kind = Kind::Unfinished;
    std::optional<Cause> cause;

    static Outcome of(const Run &run);
    /// The word of the command line's JSON. It is never translated.
    QString id() const;
};

/// What the run's job says, unless the log has grown long after that job ended, and so is another's by now.
JobState currentJobState(const Run &run);

} // namespace trainscope
