#include "core/workspace/Alerts.h"

#include "core/base/Units.h"
#include "core/diagnosis/Explanation.h"
#include "core/runs/Outcome.h"
#include "core/runs/Ranks.h"
#include "core/runs/RunStatus.h"
#include "core/workspace/Workspace.h"

#include <algorithm>

namespace trainscope {

using namespace std::chrono_literals;
using State = RunStatus::State;

namespace {

/// A longer gap between checks means that this computer slept. A link that died meanwhile takes about as long to show.
constexpr qint64 SleepSeconds = 40;
constexpr qint64 CatchUpSeconds = 3;
/// The pods of a job are read in turn, so the rank at fault may be read after those that timed out waiting for it.
constexpr qint64 RootSeconds = 45;
constexpr qsizetype MostInDigest = 6;

} // namespace

Alerts::Alerts(Workspace &workspace, QObject *parent)
    : QObject(parent)
    , m_workspace(workspace)
{
    connect(&m_timer, &QTimer::timeout, this, [this] { check(QDateTime::currentSecsSinceEpoch()); });
    connect(&workspace, &Workspace::structureChanged, this, [this] {
        QHash<QString, Known> kept;
        for (const Run *run : m_workspace.runs()) {
            if (m_known.contains(run->spec().id))
                kept.insert(run->spec().id, m_known[run->spec().id]);
        }
        m_known = kept;
        m_resting.clear();
    });
    connect(&workspace, &Workspace::runChanged, this, [this](const Run *run) { m_resting.remove(run); });
    m_timer.start(500ms);
}

void Alerts::check(qint64 now)
{
    if (const qint64 before = std::exchange(m_lastCheck, now); before > 0 && now - before > SleepSeconds)
        m_awake = now + SleepSeconds;
    if (now < m_awake)
        return;

    QList<Event> events;
    for (Run *run : m_workspace.runs()) {
        if (m_resting.contains(run) || run->spec().isArchived)
            continue;
        const RunSpec &spec = run->spec();
        const bool isKnown = m_known.contains(spec.id);
        if (!run->host().isLive() && isKnown)
            m_resumes[spec.hostId] = now + CatchUpSeconds;
        if (!run->host().isLive() || now < m_resumes.value(spec.hostId) || run->loadedFraction()
            || (!run->isSettled() && (!isKnown || run->metrics().recordCount() == 0)))
            continue;
        checkConditions(*run, now, isKnown, events);
        checkThresholds(*run, events);
    }
    if (events.size() == 1)
        emit raised(events.front().title, events.front().text, events.front().run);
    if (events.size() < 2)
        return;
    QStringList lines;
    for (const Event &event : events.mid(0, MostInDigest))
        lines += event.title;
    emit raised(tr("%1 things happened").arg(events.size()), lines.join(u'\n'), nullptr);
}

void Alerts::checkConditions(Run &run, qint64 now, bool tells, QList<Event> &events)
{
    const QString &name = run.spec().name;
    const RunStatus status = RunStatus::of(run, now);
    const Outcome outcome = Outcome::of(run, now);
    const QString cause = outcome.cause ? explain(*outcome.cause).cause : QString();

    qint64 &deadline = m_known[run.spec().id].awaitsRootUntil;
    const bool blamesPeers = outcome.cause && outcome.cause->kind == Cause::Kind::Collective && run.files().size() > 1;
    deadline = !blamesPeers ? 0 : deadline > 0 ? deadline : now + RootSeconds;
    if (tells && now < deadline)
        return;

    // However it is described later, an end is one event.
    QMap<QString, Event> present;
    if (status.state == State::Finished)
        present["end"] = {&run, tr("%1 has finished").arg(name), cause};
    else if (status.state == State::Failed || status.state == State::Stopped)
        present["end"] = {&run, (status.state == State::Failed ? tr("%1 has failed") : tr("%1 was stopped")).arg(name),
                          cause};
    else if (status.state == State::Vanished)
        present["end"] = {&run, tr("%1 is gone").arg(name), tr("Its process ended without a word.")};
    else if (status.state == State::Quiet)
        present["quiet"] = {&run, tr("%1 has gone quiet").arg(name),
                            tr("Its last line came %1 ago.").arg(formatDuration(*status.age))};
    if (outcome.cause && outcome.kind == Outcome::Kind::Unfinished)
        present["nan"] = {&run, tr("The loss of %1 is NaN").arg(name), outcome.cause->message};

    // An error that was there at first sight may only be believed later, and is history all the same.
    QStringList &known = m_known[run.spec().id].conditions;
    const bool isOldError = (!tells || known.contains("end")) && !run.incidents().isEmpty();
    for (const auto &[condition, event] : present.asKeyValueRange()) {
        if (tells && !known.contains(condition))
            events += event;
    }
    known = present.keys();
    if (isOldError && !known.contains("end"))
        known += "end";
    if (present.contains("end") || present.contains("quiet"))
        m_resting += &run;
}

void Alerts::checkThresholds(Run &run, QList<Event> &events)
{
    QHash<QString, qsizetype> &seen = m_known[run.spec().id].points;
    // A rerun's series start again.
    if (m_known[run.spec().id].since != run.spec().since)
        seen.clear();
    m_known[run.spec().id].since = run.spec().since;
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
            events += Event{&run, title.arg(run.spec().name, run.nameOf(series), formatValue(threshold.value)),
                            tr("It was %1 at step %2.").arg(formatValue(series.value(i)), formatCount(series.step(i)))};
            run.edit([&threshold](RunSpec &spec) { spec.thresholds.removeOne(threshold); });
            break;
        }
    }
}

} // namespace trainscope
