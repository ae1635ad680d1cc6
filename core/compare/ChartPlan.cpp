#include "core/compare/ChartPlan.h"

#include "core/base/Files.h"
#include "core/base/Tr.h"
#include "core/runs/Outcome.h"
#include "core/runs/Ranks.h"
#include "core/runs/Results.h"
#include "core/series/Axis.h"

#include <algorithm>

namespace trainscope {

namespace {

class Planner
{
public:
    void addHeadlines(Run &run, Role role)
    {
        const bool isQuality = role == Role::Accuracy;
        const bool hasEval = role == Role::Loss || isQuality;
        const Series *train = isQuality ? qualityOf(run, Phase::Train) : run.headline(role, Phase::Train);
        const Series *eval = isQuality ? qualityOf(run, Phase::Eval)
                             : hasEval ? run.headline(role, Phase::Eval)
                                       : nullptr;
        for (const Series *series : {train, eval}) {
            // Per-batch evaluation values lead only where there is nothing else.
            if (!series || (series->isCounted() && train && eval && !(series == train ? eval : train)->isCounted()))
                continue;
            const SeriesInfo &info = series->info();
            const bool isOwnKind = isQuality && !(info.role == Role::Accuracy && info.isShare && info.direction() > 0);
            const QString key = !isOwnKind                    ? roleId(role)
                                : info.role == Role::Accuracy ? roleId(role) + u' ' + info.measure
                                                              : info.measure;
            ChartPlan &plan = add(key, isOwnKind ? run.nameOf(*series) : titleOf(info), run, *series);
            plan.isHeadline = true;
            plan.isQuality = isQuality;
            m_headlineKeys.insert({&run, info.measure}, key);
        }
    }

    void addRest(Run &run)
    {
        std::vector<const Series *> all =
            run.spec().showsDuplicates ? run.metrics().seriesWithDuplicates() : run.metrics().series();
        std::ranges::stable_sort(all, {}, [](const Series *series) {
            return std::tuple(series->size() == 1, series->isCounted(), series->info().runningMean,
                              series->info().role);
        });
        for (const Series *series : all) {
            if (!series->info().duplicate)
                series = siblingsIn(run).of(*series).front();
            if (m_placed.contains(series) || run.isHidden(*series))
                continue;
            const SeriesInfo &info = series->info();
            const QString name = run.nameOf(*series);
            const QString what = name != info.name || info.measure.isEmpty() ? name.toLower() : info.measure;
            // A closing test is one more point beside the measure that it repeats.
            if (const QString headline = m_headlineKeys.value({&run, info.measure});
                info.isFinalPass && !headline.isEmpty() && !info.duplicate)
                add(headline, name, run, *series);
            else if (info.duplicate)
                add("duplicate " + what + u' ' + fileOf(run, *series),
                    Tr::tr("%1 in %2").arg(name, baseName(fileOf(run, *series))), run, *series);
            else
                add("other " + what + (info.runningMean ? " mean" : QString()), name, run, *series);
        }
    }

    QList<ChartPlan> plans;
    QHash<const Run *, int> groupOf;
    QList<LegendEntry> legend;
    QSet<const Run *> showsRanks;

private:
    const RankSiblings &siblingsIn(const Run &run) { return m_siblings.try_emplace(&run, run).first->second; }

    /// Each rank gets a colour of its own, or else all share a mean.
    int groupFor(const Run &run, const QList<const Series *> &siblings, qsizetype index)
    {
        const int group = groupOf[&run];
        if (run.spec().ranks == RunSpec::Ranks::Spread) {
            legend[group].runCount = std::max(legend[group].runCount, int(siblings.size()));
            legend[group].isOfRanks = true;
            return group;
        }
        const std::pair rank(&run, siblings[index]->info().rank.value_or(0));
        if (!m_rankGroups.contains(rank)) {
            const LegendEntry entry{Tr::tr("%1 · rank %2").arg(run.spec().name).arg(rank.second),
                                    legend[group].color + int(index), 1, true};
            const bool isFirst = !legend[group].isOfRanks;
            m_rankGroups[rank] = isFirst ? group : int(legend.size());
            (isFirst ? legend[group] : legend.emplace_back()) = entry;
        }
        return m_rankGroups[rank];
    }
    static QString fileOf(const Run &run, const Series &series) { return run.fileNames().value(series.info().file); }

    static QString titleOf(const SeriesInfo &info)
    {
        if (info.role == Role::Throughput)
            return throughputTitle(info.unit);
        return info.role == Role::Loss       ? Tr::tr("Loss")
               : info.role == Role::Accuracy ? Tr::tr("Accuracy")
                                             : Tr::tr("Learning rate");
    }

    ChartPlan &add(QString key, const QString &title, Run &run, const Series &series)
    {
        const SeriesInfo &info = series.info();
        const QString unit = info.isShare ? QStringLiteral("%") : info.unit;
        key += u'|' + unit + (series.isCounted() ? "|counted" : QString());
        if (!m_indexes.contains(key)) {
            m_indexes.insert(key, plans.size());
            plans += {.key = key,
                      .title = title,
                      .unit = unit,
                      .role = info.role,
                      .counting = series.counting(),
                      .direction = info.direction()};
        }
        const QList<const Series *> siblings = info.duplicate ? QList{&series} : siblingsIn(run).of(series);
        const bool showsAll = showsRanks.contains(&run) && siblings.size() > 1;
        const double factor = run.metrics().percentFactor(series);
        for (qsizetype i = 0; i < siblings.size(); ++i) {
            if (showsAll || siblings[i] == &series)
                plans[m_indexes[key]].traces +=
                    {&run, siblings[i]->serial(), factor, showsAll ? groupFor(run, siblings, i) : groupOf[&run]};
            m_placed += siblings[i];
        }
        return plans[m_indexes[key]];
    }

    QHash<QString, qsizetype> m_indexes;
    QSet<const Series *> m_placed;
    QHash<std::pair<const Run *, QString>, QString> m_headlineKeys; ///< By measure.
    std::map<const Run *, RankSiblings> m_siblings;
    std::map<std::pair<const Run *, int>, int> m_rankGroups;
};

} // namespace

QString LegendEntry::label() const
{
    return runCount > 1
               ? (isOfRanks ? Tr::tr("%1 (%2 ranks)") : Tr::tr("%1 (%2 runs)")).arg(name, QString::number(runCount))
               : name;
}

QList<LegendEntry> legendOf(const QList<RunGroup> &groups)
{
    QList<LegendEntry> legend;
    for (const RunGroup &group : groups)
        legend += {group.name, group.color, static_cast<int>(group.runs.size())};
    return legend;
}

QList<LegendEntry> ChartPlan::lineLegend() const
{
    QList<LegendEntry> entries;
    for (int line = 0; custom.lines.size() > 1 && line < custom.lines.size(); ++line)
        entries +=
            {.name = custom.lines[line], .color = line, .dashes = colorsLines() ? std::nullopt : std::optional(line)};
    return entries;
}

bool ChartPlan::matches(const QString &text) const
{
    // The role's id is the same in every language.
    const bool isRole = role != Role::Other && roleId(role).contains(text, Qt::CaseInsensitive);
    return isRole || title.contains(text, Qt::CaseInsensitive) || std::ranges::any_of(traces, [&](const Trace &trace) {
               return trace.series() && trace.run->nameOf(*trace.series()).contains(text, Qt::CaseInsensitive);
           });
}

QString ChartPlan::note() const
{
    QSet<Phase> phases;
    bool isDerived = false;
    for (const Trace &trace : traces) {
        if (const Series *series = trace.series()) {
            phases += series->info().phase;
            isDerived = isDerived || series->info().isDerived();
        }
    }
    QStringList parts;
    if (!unit.isEmpty() && unit != "%" && title != throughputTitle(unit) && !title.contains(u'(' + unit))
        parts += unit;
    if (isDerived)
        parts += Tr::tr("derived");
    if (counting != Counting::Steps)
        parts += counting == Counting::Epochs ? Tr::tr("by epoch") : Tr::tr("by record");
    if (!custom.x.isEmpty())
        parts += Tr::tr("against %1").arg(custom.x);
    if (style.logX)
        parts += Tr::tr("log X");
    if (phases.contains(Phase::Eval) && !isCustom())
        parts += phases.size() > 1 ? Tr::tr("— train   - - eval") : Tr::tr("- - eval");
    return parts.join(QStringLiteral(" · "));
}

QList<ChartPlan> splitByCounting(ChartPlan plan)
{
    if (plan.traces.size() == 1 && plan.counting == Counting::Steps)
        return {plan};
    const auto countingOf = [](const Trace &trace) { return trace.series()->counting(); };
    const auto knowsEpochs = [](const Trace &trace) { return std::isfinite(xOf(*trace.series(), 0, XAxis::Epoch)); };
    if (std::ranges::count(plan.traces, Counting::Epochs, countingOf) > 0
        && std::ranges::all_of(plan.traces, knowsEpochs)) {
        plan.counting = Counting::Epochs;
        return {plan};
    }

    QList<ChartPlan> plans;
    for (const Counting counting : {Counting::Steps, Counting::Epochs, Counting::Records, Counting::Points}) {
        ChartPlan part = plan;
        part.counting = counting;
        part.traces.removeIf([&](const Trace &trace) { return countingOf(trace) != counting; });
        if (!plans.isEmpty())
            part.key += u'|' + QString::number(int(counting));
        if (!part.traces.isEmpty())
            plans += part;
    }
    return plans;
}

QList<ChartPlan> planCharts(const QList<RunGroup> &groups, bool withRanks)
{
    Planner planner;
    planner.legend = legendOf(groups);
    QList<Run *> runs;
    for (int i = 0; i < groups.size(); ++i) {
        runs += groups[i].runs;
        if (withRanks && groups[i].runs.size() == 1 && runs.back()->spec().ranks != RunSpec::Ranks::Lead)
            planner.showsRanks += runs.back();
        for (const Run *run : groups[i].runs)
            planner.groupOf.insert(run, i);
    }
    for (const Role role : {Role::Loss, Role::Accuracy, Role::Throughput, Role::LearningRate}) {
        for (Run *run : runs)
            planner.addHeadlines(*run, role);
    }
    for (Run *run : runs)
        planner.addRest(*run);
    QList<ChartPlan> plans;
    for (ChartPlan &plan : planner.plans) {
        plan.legend = planner.legend;
        plans += splitByCounting(std::move(plan));
    }
    return plans;
}

QList<ChartPlan> planResults(Run &run)
{
    Planner planner;
    planner.addHeadlines(run, Role::Loss);
    planner.addHeadlines(run, Role::Accuracy);
    return planner.plans;
}

QString throughputTitle(const QString &unit)
{
    const QHash<QString, QString> titles = {
        {"examples/s", Tr::tr("Examples / sec")},
        {"examples/s/device", Tr::tr("Examples / sec per device")},
        {"tokens/s", Tr::tr("Tokens / sec")},
        {"steps/s", Tr::tr("Steps / sec")},
    };
    return titles.value(unit, unit.isEmpty() ? Tr::tr("Throughput") : unit);
}

QList<ChartMark> marksOf(const Run &run, const QList<RatedCheckpoint> &checkpoints)
{
    const Series *loss = run.headline(Role::Loss, Phase::Train);
    if (!loss)
        return {};
    QList<ChartMark> marks;
    const Outcome outcome = Outcome::of(run);
    if (const auto nan = lastingNan(run, outcome.kind == Outcome::Kind::Failed)) {
        const auto &[series, first] = *nan;
        const qsizetype point = series == loss ? first : loss->pointAtStep(series->step(first)).value_or(0);
        marks += ChartMark{loss->serial(), point, Tr::tr("NaN"), true};
    } else if (outcome.kind == Outcome::Kind::Failed) {
        marks += ChartMark{loss->serial(), loss->size() - 1,
                           outcome.cause->isStop() ? Tr::tr("stopped") : Tr::tr("failed"), true};
    }
    for (const RatedCheckpoint &each : checkpoints) {
        if (each.lossPoint && each.checkpoint.isSaved())
            marks += ChartMark{loss->serial(), *each.lossPoint, each.isBest ? Tr::tr("best") : QString()};
    }
    return marks;
}

void addMarks(QList<ChartPlan> &plans, const QList<ChartMark> &marks)
{
    if (marks.isEmpty())
        return;
    for (ChartPlan &plan : plans) {
        if (std::ranges::count(std::as_const(plan.traces), marks.front().serial, &Trace::serial) > 0)
            plan.marks = marks;
    }
}

} // namespace trainscope
