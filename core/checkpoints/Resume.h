#pragma once

#include "core/checkpoints/RunCheckpoints.h"

namespace trainscope {

/// How to carry on from a checkpoint. It is only ever shown, never run.
struct Resume
{
    QString framework;
    QString command;
    QString restores; ///< For people: exactly what comes back, and what does not.

    /// Empty for a framework whose flag is not known.
    static std::optional<Resume> from(const Checkpoint &checkpoint, const RunCheckpoints &checkpoints);
};

/// The newest complete checkpoint from before things went wrong, or null. It holds until the run next changes.
const Checkpoint *lastGoodCheckpoint(const RunCheckpoints &checkpoints);

} // namespace trainscope
