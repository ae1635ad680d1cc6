#include "core/compare/RunSummary.h"

#include "core/compare/ChartPlan.h"
#include "core/formulas/SeriesNames.h"
#include "core/runs/Results.h"
#include "core/series/Median.h"

#include <array>
#include <charconv>

namespace trainscope {

namespace {

using Point = RunSummary::Point;
using Figure = RunSummary::Figure;

/// No rule about silence waits longer.
constexpr qint64 LongestPatienceSeconds = 25 * 3600;

/// So that 0.713 is 71.3% and not 71.30000000000001%.
double rounded(double value)
{
    std::array<char, 32> text = {};
    const char *end = std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::general, 15).ptr;
    std::from_chars(text.data(), end, value);
    return value;
}

std::optional<Point> pointOf(const Series &series, std::optional<qsizetype> index, double factor)
{
    if (!index)
        return std::nullopt;
    const double value = series.value(*index);
    return Point{factor == 1 ? value : rounded(value * factor), series.step(*index)};
}

QList<RunSummary::Result> resultsOf(Run &run)
{
    QList<RunSummary::Result> results;
    for (const ChartPlan &plan : planResults(run)) {
        for (const Trace &trace : plan.traces) {
            const Series &series = *trace.series();
            const bool isChosen = chosenGoal(run) == &series;
            results += {.key = plan.key,
                        .title = plan.title,
                        .unit = plan.unit,
                        .phase = series.info().phase,
                        .direction = isChosen ? series.info().direction() : plan.direction,
                        .isQuality = plan.isQuality,
                        .isCounted = plan.isCounted(),
                        .isChosen = isChosen,
                        .isFinalPass = series.info().isFinalPass,
                        .serial = trace.serial,
                        .factor = trace.factor,
                        .best = pointOf(series, run.showsOnlyItsEnd() ? std::nullopt : series.best(), trace.factor),
                        .last = pointOf(series, series.latest(), trace.factor)};
        }
    }
    return results;
}

/// The result that stands for the series, which is added if need be. Null where the run lacks it.
RunSummary::Result *resultFor(const QString &name, const Run &run, const SeriesNames &names,
                              QList<RunSummary::Result> &results)
{
    const Series *series = names.find(name);
    if (!series)
        return nullptr;
    if (const auto known = std::ranges::find(results, series->serial(), &RunSummary::Result::serial);
        known != results.end())
        return &*known;

    const SeriesInfo &info = series->info();
    const double factor = run.metrics().percentFactor(*series);
    results += {.key = name.toLower(),
                .title = run.nameOf(*series),
                .unit = info.isShare ? QStringLiteral("%") : info.unit,
                .phase = info.phase,
                .direction = info.direction(),
                .isCounted = series->isCounted(),
                .isAdded = true,
                .serial = series->serial(),
                .factor = factor,
                .best = pointOf(*series, run.showsOnlyItsEnd() ? std::nullopt : series->best(), factor),
                .last = pointOf(*series, series->latest(), factor)};
    return &results.back();
}

void addChosenResults(const Run &run, const SeriesChoices &choices, QList<RunSummary::Result> &results)
{
    const SeriesNames names(run);
    for (const QString &name : choices.added)
        resultFor(name, run, names, results);

    RunSummary::Result *ranked = choices.ranking ? resultFor(choices.ranking->series, run, names, results) : nullptr;
    if (!ranked)
        return;
    ranked->isRanked = true;
    if (choices.ranking->direction != 0)
        ranked->direction = choices.ranking->direction;
    const Series &series = *run.metrics().find(ranked->serial);
    if (!run.showsOnlyItsEnd())
        ranked->best = pointOf(series, series.extreme(ranked->direction), ranked->factor);
}

/// What is known without a pass over the points.
std::optional<double> figureAtHand(const Series &series)
{
    const Piece &piece = series.pieces().front();
    if (series.pieces().size() > 1 || piece.size != piece.track->size() || piece.factor != 1 || piece.isReciprocal)
        return std::nullopt;
    if (series.info().role == Role::Throughput)
        return piece.track->storedMedian();
    const std::optional<qsizetype> highest = piece.track->extreme(0, piece.size, 1);
    return highest ? std::optional(series.value(*highest)) : std::nullopt;
}

std::optional<Figure> figureOf(const Series *series, const std::optional<Figure> &earlier, RunSummary::Budget &budget)
{
    if (!series)
        return std::nullopt;
    const quint64 revision = series->revision();
    Figure fresh{series->info().unit, figureAtHand(*series), series->serial(), revision, revision, series->size()};
    if (fresh.value)
        return fresh;

    // A long series that is growing is passed over again after each hundredth, and once it rests.
    Figure kept = earlier && earlier->serial == fresh.serial ? *earlier : Figure{fresh.unit, {}, fresh.serial};
    const bool rests = kept.lastAsked == revision;
    const bool isDue = rests || budget.isExact || fresh.size < 20'000 || fresh.size > kept.size + kept.size / 100;
    kept.lastAsked = revision;
    if (kept.isCurrent() || !isDue || budget.points <= 0)
        return kept;

    budget.points -= fresh.size;
    std::vector<double> values = finiteValues(*series, 0, fresh.size);
    if (!values.empty())
        fresh.value = series->info().role == Role::Memory ? std::ranges::max(values) : medianOf(std::move(values));
    return fresh;
}

std::optional<double> durationOf(const Run &run)
{
    double end = Unknown;
    for (const Series *series : run.metrics().series())
        end = series->info().isDerived() ? end : std::fmax(end, series->row(series->ownSize() - 1).time);
    const double seconds = end - run.metrics().startTime();
    return seconds >= 0 ? std::optional(std::round(seconds)) : std::nullopt;
}

} // namespace

std::optional<Point> RunSummary::Result::at(qint64 step, const Run &run) const
{
    if (last && last->step <= step)
        return last;
    const Series &series = *run.metrics().find(serial);
    return pointOf(series, series.pointAtStep(step), factor);
}

void RunSummary::update(Run &run, const SeriesChoices &choices, qint64 now, Budget &budget)
{
    const RunSpec &spec = run.spec();
    const RunStatus state = RunStatus::of(run, now);
    name = spec.name;
    status = {.text = state.word(), .id = state.id()};
    group = spec.group;
    tags = spec.tags.join(", ");
    notes = spec.notes;
    settings = run.settings();
    results = resultsOf(run);
    if (choices != SeriesChoices())
        addChosenResults(run, choices, results);
    singleValues.clear();
    for (const Series *series : singleValuesOf(run))
        singleValues.insert(series->info().name, {series->last(), series->info().unit});
    throughput = figureOf(run.headline(Role::Throughput, Phase::Train), throughput, budget);
    memory = figureOf(run.headline(Role::Memory, Phase::Train), memory, budget);
    durationSeconds = durationOf(run);

    using State = RunStatus::State;
    const bool hasEnded = state.state == State::Finished || state.state == State::Failed
                          || state.state == State::Stopped || state.state == State::Vanished;
    const bool isStill = hasEnded || state.state == State::Quiet || now - run.lastWritten() > LongestPatienceSeconds;
    isLasting = isStill && (!throughput || throughput->isCurrent()) && (!memory || memory->isCurrent());
}

} // namespace trainscope
