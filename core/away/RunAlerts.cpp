#include "core/away/RunAlerts.h"

#include "core/away/Sleep.h"
#include "core/base/Secrets.h"
#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/diagnosis/Explanation.h"
#include "core/runs/Outcome.h"
#include "core/runs/Ranks.h"
#include "core/runs/Results.h"
#include "core/runs/RunStatus.h"
#include "core/workspace/Workspace.h"

#include <algorithm>

namespace trainscope {

using Kind = Event::Kind;
using State = RunStatus::State;

namespace {

constexpr qint64 CatchUpSeconds = 3;
/// The pods of a job are read in turn, so the rank at fault may be read after those that timed out waiting for it.
constexpr qint64 RootSeconds = 45;
constexpr qsizetype LongestLine = 400;

QString resultsOf(const Run &run)
{
    QStringList parts;
    const Series *loss = run.headline(Role::Loss, Phase::Train);
    if (loss && loss->size() > 0)
        parts += RunAlerts::tr("step %1").arg(formatCount(loss->lastStep()));
    for (const Series *series : {loss, run.headline(Role::Loss, Phase::Eval), qualityOf(run, Phase::Eval)}) {
        if (!series || series->size() == 0)
            continue;
        const bool isNamesake = loss && series != loss && run.nameOf(*series) == run.nameOf(*loss);
        parts += (isNamesake ? RunAlerts::tr("%1 · eval").arg(run.nameOf(*series)) : run.nameOf(*series)) + u' '
                 + formatValue(series->last());
    }
    return printable(parts.join(", "));
}

QString lineOf(const Cause &cause)
{
    const QString line = printable(secrets::masked(cause.message)).trimmed().left(LongestLine);
    return cause.line > 0 && cause.kind != Cause::Kind::Nan ? RunAlerts::tr("Line %1: %2").arg(cause.line).arg(line)
                                                            : line;
}

} // namespace

RunAlerts::RunAlerts(Workspace &workspace, Memory memory, History history)
    : m_workspace(workspace)
    , m_history(history)
    , m_told(std::move(memory))
{
    connect(&workspace, &Workspace::structureChanged, this, [this] {
        Memory kept;
        for (const Run *run : m_workspace.runs()) {
            if (m_told.contains(run->spec().id))
                kept.insert(run->spec().id, m_told[run->spec().id]);
        }
        m_told = kept;
        m_resting.clear();
    });
    connect(&workspace, &Workspace::runChanged, this, [this](const Run *run) { m_resting.remove(run); });
}

RunAlerts::Memory RunAlerts::memory() const
{
    // Most of a year's runs are dormant, and what is not remembered is history.
    Memory kept;
    for (const auto &[id, told] : m_told.asKeyValueRange()) {
        if (m_history == History::Told || !told.isDormant)
            kept.insert(id, told);
    }
    return kept;
}

bool RunAlerts::hasToldEndOf(const Run &run) const
{
    return m_caughtUp.contains(run.spec().id) && m_told.value(run.spec().id).conditions.contains("end");
}

QList<Event> RunAlerts::check(qint64 now)
{
    const bool hasSlept = m_lastCheck > 0 && now - m_lastCheck > SleepSeconds;
    m_firstCheck = m_lastCheck > 0 ? m_firstCheck : now;
    m_lastCheck = now;
    if (hasSlept)
        m_awake = now + SleepSeconds;
    if (now < m_awake)
        return {};

    QHash<QString, qint64> sweeps;
    for (const SweepSpec &sweep : m_workspace.sweeps().specs())
        sweeps.insert(sweep.hostId + sweep.path, m_sweepsSeen.value(sweep.hostId + sweep.path, now));
    m_sweepsSeen = sweeps;

    QList<Event> events;
    for (Run *run : m_workspace.runs()) {
        if (m_resting.contains(run) || run->spec().isArchived || !isReady(*run, now))
            continue;
        m_caughtUp += run->spec().id;
        checkConditions(*run, now, m_told.contains(run->spec().id) || tellsFirstSightOf(*run), events);
        checkThresholds(*run, events);
    }
    return events;
}

bool RunAlerts::isReady(const Run &run, qint64 now)
{
    const RunSpec &spec = run.spec();
    const bool hasCaughtUp = m_caughtUp.contains(spec.id);
    if (!run.host().isLive() && hasCaughtUp)
        m_resumes[spec.hostId] = now + CatchUpSeconds;
    if (!run.host().isLive() || now < m_resumes.value(spec.hostId) || run.loadedFraction())
        return false;
    // A folder that may yet turn out to be a sweep is about to make way for its runs.
    if (m_sweepsSeen.contains(spec.hostId + spec.path))
        return false;
    return run.isSettled() || (hasCaughtUp && run.metrics().recordCount() > 0);
}

/// A sweep's new run may have failed by the time that it is found.
bool RunAlerts::tellsFirstSightOf(const Run &run) const
{
    // Finding its sweep is slow among thousands, which are nearly all older.
    const Sweep *sweep = run.lastWritten() > m_firstCheck ? m_workspace.sweeps().covering(run.spec()) : nullptr;
    const bool isNewInSweep =
        sweep && run.lastWritten() > m_sweepsSeen.value(sweep->spec().hostId + sweep->spec().path);
    return !run.spec().isEarlier() && (m_history == History::Told || isNewInSweep);
}

Event RunAlerts::eventOf(const Run &run, Kind kind, const QString &title, const QString &text) const
{
    Event event = Event::now(kind, title, secrets::masked(text));
    event.runId = run.spec().id;
    event.run = run.spec().name;
    event.source = m_workspace.sourceOf(run);
    event.results = resultsOf(run);
    return event;
}

void RunAlerts::checkConditions(Run &run, qint64 now, bool tells, QList<Event> &events)
{
    const QString &name = run.spec().name;
    const RunStatus status = RunStatus::of(run, now);
    const Outcome outcome = Outcome::of(run, now);

    const bool blamesPeers = outcome.cause && outcome.cause->kind == Cause::Kind::Collective && run.files().size() > 1;
    if (!blamesPeers)
        m_rootWaits.remove(run.spec().id);
    else if (!m_rootWaits.contains(run.spec().id))
        m_rootWaits.insert(run.spec().id, now + RootSeconds);
    if (tells && now < m_rootWaits.value(run.spec().id))
        return;

    const QStringList known = m_told.value(run.spec().id).conditions;
    QStringList present;
    const auto note = [&](const QString &condition, Kind kind, const QString &title, const QString &text) {
        present += condition;
        if (!tells || known.contains(condition))
            return;
        Event &event = events.emplace_back(eventOf(run, kind, title.arg(name), text));
        if (outcome.cause && kind != Kind::Quiet) {
            event.cause = outcome.cause->id();
            event.line = kind == Kind::Nan ? QString() : lineOf(*outcome.cause);
        }
    };

    // However it is described later, an end is one event.
    const QString cause = outcome.cause ? explain(*outcome.cause).cause : QString();
    if (status.state == State::Finished)
        note("end", Kind::Finished, tr("%1 has finished"), cause);
    else if (status.state == State::Failed)
        note("end", Kind::Failed, tr("%1 has failed"), cause);
    else if (status.state == State::Stopped)
        note("end", Kind::Stopped, tr("%1 was stopped"), cause);
    else if (status.state == State::Vanished)
        note("end", Kind::Stopped, tr("%1 is gone"), tr("Its process ended without a word."));
    else if (status.state == State::Quiet)
        note("quiet", Kind::Quiet, tr("%1 has gone quiet"),
             tr("Its last line came %1 ago.").arg(formatDuration(*status.age)));
    const bool isResting = !present.isEmpty();
    if (outcome.cause && outcome.kind == Outcome::Kind::Unfinished)
        note("nan", Kind::Nan, tr("The loss of %1 is NaN"), outcome.cause->message);

    // An error that was there at first sight may only be believed later, and is history all the same.
    const bool isOldError = (!tells || known.contains("end")) && !run.incidents().isEmpty();
    if (isOldError && !present.contains("end"))
        present += "end";
    m_told[run.spec().id].conditions = present;
    m_told[run.spec().id].isDormant = present.contains("end") || status.age > std::chrono::hours(24);
    if (isResting)
        m_resting += &run;
}

void RunAlerts::checkThresholds(Run &run, QList<Event> &events)
{
    QHash<QString, qsizetype> &seen = m_told[run.spec().id].points;
    // A rerun's series start again.
    if (m_told[run.spec().id].since != run.spec().since)
        seen.clear();
    m_told[run.spec().id].since = run.spec().since;
    const QHash<QString, qsizetype> earlier = std::exchange(seen, {});
    for (const Threshold &threshold : QList(run.spec().thresholds)) {
        // Another output may lead the measure by now, and the series that was chosen still goes on.
        std::vector<const Series *> all = run.metrics().seriesWithDuplicates();
        std::ranges::stable_partition(all, [](const Series *series) { return !series->info().duplicate; });
        const auto found =
            std::ranges::find(all, threshold.series, [](const Series *series) { return series->info().key(); });
        // The count holds while the run is read again from its mirror.
        if (earlier.contains(threshold.series))
            seen[threshold.series] = earlier[threshold.series];
        if (found == all.end())
            continue;
        const Series &series = (*found)->info().duplicate ? **found : *RankSiblings(run).of(**found).front();
        seen[threshold.series] = std::max(seen.value(threshold.series), series.size());
        for (qsizetype i = earlier.value(threshold.series, series.size()); i < series.size(); ++i) {
            const bool passes =
                threshold.isAbove ? series.value(i) > threshold.value : series.value(i) < threshold.value;
            if (!passes || series.isSuperseded(i))
                continue;
            const QString title = threshold.isAbove ? tr("%1: %2 is above %3") : tr("%1: %2 is below %3");
            events += eventOf(
                run, Kind::Threshold, title.arg(run.spec().name, run.nameOf(series), formatValue(threshold.value)),
                tr("It was %1 at step %2.").arg(formatValue(series.value(i)), formatCount(series.step(i))));
            run.edit([&threshold](RunSpec &spec) { spec.thresholds.removeOne(threshold); });
            break;
        }
    }
}

} // namespace trainscope
