#include "core/runs/Outcome.h"

#include "core/base/Tr.h"
#include "core/base/Units.h"
#include "core/jobs/Job.h"
#include "core/runs/Run.h"
#include "core/runs/RunProgress.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace trainscope {

using Stage = JobState::Stage;

using namespace std::chrono_literals;

namespace {

/// The longest that ranks wait for one that has died.
constexpr qint64 CascadeSeconds = 2 * 3600;
constexpr qsizetype NanPoints = 3;

/// It steps back in strides, since a ruined run can log NaN for days.
std::optional<qsizetype> startOfNans(const Series *series)
{
    const auto isBad = [series](qsizetype index) { return index >= 0 && !std::isfinite(series->value(index)); };
    if (!series)
        return std::nullopt;
    qsizetype first = series->size();
    while (first > series->size() - 1000 && isBad(first - 1))
        --first;
    for (qsizetype stride = first <= series->size() - 1000 ? first : 0; stride > 0; stride /= 2) {
        while (isBad(first - stride))
            first -= stride;
    }
    return series->size() - first >= NanPoints ? std::optional(first) : std::nullopt;
}

/// Of a folder's logs, an earlier attempt's has its errors too, and so may the standard error of a run that went on.
std::optional<Incident> rootIncident(const Run &run)
{
    QList<Incident> incidents = run.incidents();
    if (incidents.isEmpty())
        return std::nullopt;
    const QList<const RunFile *> files = run.files();
    const auto timeOf = [&files](const Incident &incident) { return files[incident.cause.file]->lastWritten(); };
    const qint64 newest = timeOf(std::ranges::max(incidents, {}, timeOf));
    for (const Series *series : run.metrics().series()) {
        const RunFile *file = files.value(series->scale(series->size() - 1).file);
        if (file && series->row(0).line > 0 && file->lastWritten() > newest + Run::LateSeconds)
            return std::nullopt;
    }
    const bool isFinal = std::ranges::any_of(incidents, &Incident::isFinal);
    incidents.removeIf([&](const Incident &incident) { return timeOf(incident) < newest - CascadeSeconds; });
    Incident root = std::ranges::min(incidents, {}, [&](const Incident &incident) {
        return std::tuple(incident.level, incident.cause.kind == Cause::Kind::Collective || incident.cause.isStop(),
                          timeOf(incident));
    });
    root.isFinal = isFinal;
    return root;
}

/// An error that may have been caught is believed only once training has missed its turn.
bool isBelieved(const Incident &incident, const Run &run, const JobState &job, qint64 now)
{
    if (!run.isFollowed() || job.hasEnded() || incident.isFinal)
        return true;
    const auto wait = job.stage == Stage::Running
                          ? patienceFor(run)
                          : std::chrono::seconds(std::clamp<qint64>(qint64(3 * run.metrics().longestPause()), 10, 300));
    return now - run.lastWritten() >= wait.count();
}

} // namespace

std::optional<std::pair<const Series *, qsizetype>> lastingNan(const Run &run)
{
    const Series *loss = run.headline(Role::Loss, Phase::Train);
    if (const std::optional<qsizetype> first = startOfNans(loss))
        return std::pair(loss, *first);
    const Series *norm = run.headline(Role::GradNorm, Phase::Train);
    const std::optional<qsizetype> first = loss ? startOfNans(norm) : std::nullopt;
    if (first && (loss->last() == 0 || loss->rowIndex(loss->size() - 1) < norm->rowIndex(*first)))
        return std::pair(norm, *first);
    return std::nullopt;
}

std::chrono::seconds patienceFor(const Run &run)
{
    // Until training is under way, it may be compiling its graph.
    if (run.metrics().rows().size() < 2)
        return 30min;
    double pause = run.metrics().longestPause();
    for (const RunFile *file : run.files())
        pause = std::max(pause, double(file->longestSilence()));
    return std::max<std::chrono::seconds>(5min, std::chrono::seconds(qint64(2 * std::min(pause, 6 * 3600.0))));
}

JobState currentJobState(const Run &run)
{
    const Job *job = run.job();
    const bool isOutlived =
        job && !job->hasOwnLogs() && job->state().hasEnded() && run.lastWritten() > job->endedAt() + Run::LateSeconds;
    return job && !isOutlived ? job->state() : JobState();
}

Outcome Outcome::of(const Run &run, qint64 now)
{
    const JobState job = currentJobState(run);
    if (job.stage == Stage::Queued)
        return {};
    std::optional<Cause> nan;
    if (const auto found = lastingNan(run)) {
        const auto &[series, point] = *found;
        nan = Cause{Cause::Kind::Nan,
                    Tr::tr("%1 has not been a number since step %2.")
                        .arg(series->info().name, formatCount(series->step(point))),
                    true, series->row(point).line, series->scale(point).file};
    }

    // A crash on the way out, or a mistyped launch afterwards, costs nothing, unlike an error in saving the result.
    const bool hasFinished = run.hasFinished();
    std::optional<Incident> logged = rootIncident(run);
    if (logged
        && (!isBelieved(*logged, run, job, now)
            || (hasFinished
                && (logged->level == Evidence::Aftermath || logged->cause.kind == Cause::Kind::Segfault
                    || logged->cause.kind == Cause::Kind::Abort))))
        logged.reset();

    // A scheduler knows of memory limits and evictions, and the log knows better than an exit status.
    const bool jobKnows = job.cause
                          && (!logged || (job.cause->kind == Cause::Kind::HostOom && job.cause->isCertain)
                              || (logged->level > Evidence::Event && job.cause->kind != Cause::Kind::Exception));
    if (const std::optional<Cause> cause = jobKnows ? job.cause : logged ? std::optional(logged->cause) : std::nullopt)
        return {Kind::Failed, nan && cause->kind == Cause::Kind::Exception ? nan : cause};
    if (job.stage == Stage::Finished || hasFinished || (job.stage == Stage::Gone && hasReachedItsEnd(run)))
        return {Kind::Finished, nan};
    return {job.stage == Stage::Gone ? Kind::Vanished : Kind::Unfinished, nan};
}

QString Outcome::id() const
{
    return QStringList{"unfinished", "finished", "failed", "unfinished"}[int(kind)];
}

} // namespace trainscope
