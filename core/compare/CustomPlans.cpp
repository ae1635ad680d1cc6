#include "core/compare/CustomPlans.h"

#include "core/formulas/ComputedLines.h"

namespace trainscope {

namespace {

void addLine(ChartPlan &plan, int line, const QList<RunGroup> &groups, ComputedLines &computed)
{
    std::optional<Error> problem;
    bool suitsARun = false;
    for (int group = 0; group < groups.size(); ++group) {
        for (Run *run : groups[group].runs) {
            const ComputedLines::Line made = computed.lineOf(*run, plan.custom.lines[line], plan.custom.x);
            suitsARun = suitsARun || !made.problem;
            problem = problem ? problem : made.problem;
            const Trace trace{run, made.serial, 1, group, line, made.points.metrics, made.points.isScattered};
            if (trace.series())
                plan.traces += trace;
        }
    }
    if (!suitsARun && !plan.problem)
        plan.problem = problem;
}

/// Values stay as they were logged, unless all are shares.
void showSharesInPercent(ChartPlan &plan)
{
    if (!std::ranges::all_of(plan.traces, [](const Trace &trace) { return trace.series()->info().isShare; }))
        return;
    plan.unit = QStringLiteral("%");
    for (Trace &trace : plan.traces)
        trace.factor = trace.run->metrics().percentFactor(*trace.series());
}

} // namespace

QList<ChartPlan> planCustomChart(const CustomChart &chart, const QList<RunGroup> &groups, ComputedLines &computed)
{
    ChartPlan plan{.key = chart.key(),
                   .title = chart.title.isEmpty() ? chart.lines.join(", ") : chart.title,
                   .legend = legendOf(groups),
                   .custom = chart};
    for (int line = 0; line < chart.lines.size(); ++line)
        addLine(plan, line, groups, computed);
    if (plan.traces.isEmpty() || !chart.x.isEmpty())
        return {plan};
    showSharesInPercent(plan);
    plan.counting = plan.traces.front().series()->counting();
    return splitByCounting(std::move(plan));
}

QList<ChartPlan> planAllCharts(const QList<RunGroup> &groups, const ChartLayout &layout, ComputedLines &computed)
{
    QList<ChartPlan> plans = planCharts(groups, true);
    qsizetype place = std::ranges::find_if_not(plans, &ChartPlan::isHeadline) - plans.begin();
    for (const CustomChart &chart : layout.custom) {
        for (const ChartPlan &plan : planCustomChart(chart, groups, computed))
            plans.insert(place++, plan);
    }
    computed.forgetUnused();
    layout.arrange(plans);
    return plans;
}

} // namespace trainscope
