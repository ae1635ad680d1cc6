#include "app/cli/ChartChoices.h"

#include "core/base/Tr.h"
#include "core/compare/CustomPlans.h"
#include "core/formulas/ComputedLines.h"

namespace trainscope::cli {

QList<QCommandLineOption> chartOptions()
{
    return {
        {"chart", Tr::tr("Draw only the charts whose name holds this. It may be repeated."), "TEXT"},
        {"y", Tr::tr("Chart this series or formula. Repeat it for more lines on that chart."), "EXPRESSION"},
        {"x", Tr::tr("Chart those against this series or formula."), "EXPRESSION"},
        {"x-axis", Tr::tr("step (the default), epoch, examples, elapsed or time."), "AXIS", "step"},
        {"smoothing", Tr::tr("From 0 to 0.999; the default is 0.6."), "WEIGHT", "0.6"},
        {"log-y", Tr::tr("Use a log scale.")},
        {"log-x", Tr::tr("Use a log scale along X.")},
        {"ignore-outliers", Tr::tr("Fit the 5th to 95th percentile of each series.")},
        {"band", Tr::tr("Around a group's mean: std or range."), "BAND"},
    };
}

Result<ChartOptions> chosenChartOptions(const QCommandLineParser &parser, Band usualBand)
{
    const qsizetype axis = xAxisIds().indexOf(parser.value("x-axis"));
    if (axis < 0)
        return fail(Tr::tr("\"%1\" is not an X axis.").arg(parser.value("x-axis")),
                    Tr::tr("Choose from: %1.").arg(xAxisIds().join(", ")));
    bool isNumber = false;
    const double smoothing = parser.value("smoothing").toDouble(&isNumber);
    if (!isNumber || !Range{0, ChartOptions::MostSmoothing}.contains(smoothing))
        return fail(Tr::tr("\"%1\" is not a smoothing weight.").arg(parser.value("smoothing")),
                    Tr::tr("Give a number from 0 to 0.999."));
    const QStringList bandIds = {"std", "range"};
    const qsizetype band = parser.isSet("band") ? bandIds.indexOf(parser.value("band")) : qsizetype(usualBand);
    if (band < 0)
        return fail(Tr::tr("\"%1\" is not a band.").arg(parser.value("band")),
                    Tr::tr("Choose from: %1.").arg(bandIds.join(", ")));
    if (parser.isSet("x") && !parser.isSet("y"))
        return fail(Tr::tr("--x needs --y."), Tr::tr("Say what to chart against it, as in --y loss."));
    if (parser.values("y").size() > CustomChart::MaxLines)
        return fail(Tr::tr("A chart holds %1 lines at most.").arg(CustomChart::MaxLines),
                    Tr::tr("Give --y fewer times."));
    return ChartOptions{XAxis(axis), smoothing, parser.isSet("log-y"), parser.isSet("ignore-outliers"),
                        false,       Band(band)};
}

Result<Charts> chosenCharts(const QList<RunGroup> &groups, const QCommandLineParser &parser, bool withUsual)
{
    QList<ChartPlan> plans;
    if (parser.isSet("y")) {
        ComputedLines computed(ComputedLines::Mode::AtOnce);
        plans = planCustomChart({"y", {}, parser.values("y"), parser.value("x")}, groups, computed);
        if (plans.front().problem)
            return fail(*plans.front().problem);
    }
    const QStringList filters = parser.values("chart");
    const bool wantsAll = filters.isEmpty() && (withUsual || plans.isEmpty());
    for (const ChartPlan &plan : planCharts(groups)) {
        if (wantsAll || std::ranges::any_of(filters, std::bind_front(&ChartPlan::matches, &plan)))
            plans += plan;
    }

    Charts charts;
    for (ChartPlan &plan : plans) {
        plan.style.logX = parser.isSet("log-x");
        charts.emplace_back(std::make_shared<ChartCurves>())->setPlan(plan);
    }
    return charts;
}

} // namespace trainscope::cli
