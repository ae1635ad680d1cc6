#pragma once

#include "core/diagnosis/Cause.h"

#include <QStringList>

namespace trainscope {

/// What the process or the scheduler says of a run, whatever its log does.
struct JobState
{
    enum class Stage {
        Unseen,
        Queued,
        Running,
        Finished,
        Failed,
        Gone, ///< It is no longer there, and how it ended is not known.
    };

    Stage stage = Stage::Unseen;
    QString detail;             ///< For people: why it waits, or how it ended.
    std::optional<Cause> cause; ///< Of one that failed.

    bool hasEnded() const { return stage >= Stage::Finished; }
    /// For scripts; it is never translated.
    QString id() const { return ids()[int(stage)]; }
    static QStringList ids() { return {"unknown", "pending", "running", "finished", "failed", "ended"}; }

    static JobState failed(const Cause &cause) { return {Stage::Failed, cause.message, cause}; }
    static JobState ofExitStatus(int status)
    {
        return status == 0 ? JobState{Stage::Finished} : failed(Cause::ofExitStatus(status));
    }

    bool operator==(const JobState &) const = default;
};

} // namespace trainscope
