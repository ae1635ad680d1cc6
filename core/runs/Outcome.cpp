#include "core/runs/Outcome.h"

#include "core/jobs/Job.h"
#include "core/runs/Run.h"

namespace trainscope {

using Stage = JobState::Stage;

namespace {
/// Buffered output and a network disk can be this late.
constexpr qint64 LateSeconds = 60;
} // namespace

JobState currentJobState(const Run &run)
{
    const Job *job = run.job();
    const bool isOutlived =
        job && !job->hasOwnLogs() && job->state().hasEnded() && run.lastWritten() > job->endedAt() + LateSeconds;
    return job && !isOutlived ? job->state() : JobState();
}

Outcome Outcome::of(const Run &run)
{
    const JobState job = currentJobState(run);
    if (job.stage == Stage::Failed)
        return {Kind::Failed, job.cause};
    if (job.stage == Stage::Finished || (run.metrics().progress().finished && job.stage != Stage::Queued))
        return {Kind::Finished};
    return {job.stage == Stage::Gone ? Kind::Vanished : Kind::Unfinished};
}

QString Outcome::id() const
{
    return QStringList{"unfinished", "finished", "failed", "unfinished"}[int(kind)];
}

} // namespace trainscope
