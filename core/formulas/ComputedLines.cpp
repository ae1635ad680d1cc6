#include "core/formulas/ComputedLines.h"

#include "core/base/Reply.h"
#include "core/base/Tr.h"
#include "core/formulas/SeriesNames.h"
#include "core/runs/Run.h"

#include <QElapsedTimer>

namespace trainscope {

namespace {

/// So that a long live run does not keep a core busy.
constexpr int RestFactor = 10;

ComputedLines::Line lineFrom(const Computation::Points &points)
{
    if (points.metrics)
        return {points.metrics->series().front()->serial(), points};
    return {.problem = Error{Tr::tr("Its series have no step in common."), {}, Error::Kind::NotFound}};
}

} // namespace

ComputedLines::ComputedLines(Mode mode, QObject *parent)
    : QObject(parent)
    , m_mode(mode)
{
    m_retry.setSingleShot(true);
    connect(&m_retry, &QTimer::timeout, this, &ComputedLines::announce);
}

ComputedLines::Line ComputedLines::lineOf(const Run &run, const QString &y, const QString &x)
{
    const Key key(&run, y, x);
    Entry &entry = m_entries[key];
    if (!entry.run)
        entry = {&run};
    entry.isUsed = true;

    const std::pair revisions(run.metrics().revision(), run.specRevision() + quint64(run.settings().size()));
    if (revisions == entry.revisions || entry.isBusy)
        return entry.line;
    if (entry.rest.hasExpired()) {
        entry.revisions = revisions;
        update(key, entry, run);
    } else if (!m_retry.isActive()) {
        m_retry.start(int(entry.rest.remainingTime()) + 1);
    }
    return entry.line;
}

void ComputedLines::update(const Key &key, Entry &entry, const Run &run)
{
    Result<Computation> computation = Computation::of(run, SeriesNames(run), std::get<1>(key), std::get<2>(key));
    if (!computation || computation->plainSerial() != 0) {
        entry.line = computation ? Line{computation->plainSerial()} : Line{.problem = computation.error()};
        entry.stamp.clear();
        return;
    }

    const std::vector<quint64> stamp = computation->stamp(run.metrics());
    if (stamp == entry.stamp)
        return;
    entry.stamp = stamp;
    if (m_mode == Mode::AtOnce) {
        entry.line = lineFrom(computation->compute(run.metrics()));
        return;
    }
    entry.line.problem.reset();
    entry.isBusy = true;
    computeInBackground(key, std::move(*computation), run);
}

void ComputedLines::computeInBackground(const Key &key, Computation computation, const Run &run)
{
    using Timed = std::pair<Computation::Points, qint64>;
    const auto compute = [shared = std::make_shared<Computation>(std::move(computation)),
                          metrics = run.metrics().snapshot()] {
        QElapsedTimer clock;
        clock.start();
        const Computation::Points points = shared->compute(*metrics);
        return Timed(points, clock.elapsed());
    };
    const auto take = [this, key, asked = QPointer(&run)](const Result<Timed> &timed) {
        const auto found = m_entries.find(key);
        if (found == m_entries.end() || !asked)
            return;
        Entry &entry = found->second;
        entry.line = lineFrom(timed->first);
        entry.rest.setRemainingTime(RestFactor * timed->second);
        entry.isBusy = false;
        announce();
    };
    runInBackground(compute, Reply<Timed>(this, take));
}

void ComputedLines::forgetUnused()
{
    std::erase_if(m_entries, [](const auto &each) { return !each.second.isUsed && !each.second.isBusy; });
    for (auto &[key, entry] : m_entries)
        entry.isUsed = false;
}

void ComputedLines::announce()
{
    ++m_revision;
    emit changed();
}

} // namespace trainscope
