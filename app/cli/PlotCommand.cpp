#include "app/cli/RunLoader.h"
#include "core/base/Tr.h"
#include "widgets/charts/ChartSheet.h"
#include "widgets/theme/Theme.h"

#include <QCommandLineParser>

#include <algorithm>
#include <functional>
#include <memory>

namespace trainscope::cli {

namespace {

constexpr QSize SmallestChart{200, 150};
constexpr QSize LargestChart{4000, 4000};

Result<ChartOptions> chosenOptions(const QCommandLineParser &parser)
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
    return ChartOptions{XAxis(axis), smoothing, parser.isSet("log-y"), parser.isSet("ignore-outliers"),
                        parser.isSet("side-by-side")};
}

Result<QSize> chosenSize(const QCommandLineParser &parser)
{
    const QString text = parser.value("size");
    const QSize size(text.section(u'x', 0, 0).toInt(), text.section(u'x', 1).toInt());
    if (!parser.isSet("size") || size == size.expandedTo(SmallestChart).boundedTo(LargestChart))
        return parser.isSet("size") ? size : ChartSheet::UsualChartSize;
    return fail(Tr::tr("\"%1\" is not a chart's size.").arg(text), Tr::tr("Give one from 200x150 to 4000x4000."));
}

QList<std::shared_ptr<ChartCurves>> chosenCharts(const QList<Run *> &runs, const QCommandLineParser &parser)
{
    const QStringList filters = parser.values("chart");
    const QStringList settings = parser.values("group-by").replaceInStrings("-", "_");
    for (const QString &name : settings) {
        if (std::ranges::none_of(runs, [&name](const Run *run) { return run->settings().contains(name); }))
            warn(Tr::tr("No run has the setting \"%1\". \"trainscope compare\" lists those that differ.").arg(name));
    }
    QList<std::shared_ptr<ChartCurves>> charts;
    for (const ChartPlan &plan : planCharts(groupRuns(runs, settings))) {
        if (filters.isEmpty() || std::ranges::any_of(filters, std::bind_front(&ChartPlan::matches, &plan)))
            charts.emplace_back(std::make_shared<ChartCurves>())->setPlan(plan);
    }
    return charts;
}

int runPlot(const QCommandLineParser &parser, const QStringList &operands)
{
    if (!parser.isSet("o"))
        return report({Tr::tr("\"plot\" needs a file to write."), Tr::tr("Add -o charts.png, or .svg or .pdf.")},
                      WrongUsage);
    const Result<ChartOptions> options =
        ChartSheet::checkName(parser.value("o")).and_then([&] { return chosenOptions(parser); });
    const Result<QSize> size = options.and_then([&](const ChartOptions &) { return chosenSize(parser); });
    if (!size)
        return report(size.error(), WrongUsage);

    RunLoader loader;
    if (const int status = loader.load(parser, operands); status != Success)
        return status;
    const QList<std::shared_ptr<ChartCurves>> charts = chosenCharts(loader.runs(), parser);
    if (charts.size() > ChartSheet::MaxCharts)
        warn(Tr::tr("Only the first %1 of %2 charts are drawn. Choose others with --chart.")
                 .arg(ChartSheet::MaxCharts)
                 .arg(charts.size()));

    theme::apply(parser.isSet("dark") ? theme::Mode::Dark : theme::Mode::Light);
    const Result<> saved = ChartSheet(charts, *options, {}, *size).save(parser.value("o"));
    return saved ? Success : report(saved.error());
}

} // namespace

Command plotCommand()
{
    const QList<QCommandLineOption> options = {
        {{"o", "output"}, Tr::tr("The file to write: .png, .svg or .pdf."), "FILE"},
        {"chart", Tr::tr("Draw only the charts whose name holds this. It may be repeated."), "TEXT"},
        {"x-axis", Tr::tr("step (the default), epoch, examples, elapsed or time."), "AXIS", "step"},
        {"smoothing", Tr::tr("From 0 to 0.999; the default is 0.6."), "WEIGHT", "0.6"},
        {"log-y", Tr::tr("Use a log scale.")},
        {"ignore-outliers", Tr::tr("Fit the 5th to 95th percentile of each series.")},
        {"group-by", Tr::tr("Draw the mean of the runs that share this setting. It may be repeated."), "SETTING"},
        {"side-by-side", Tr::tr("Give each run or group a chart of its own, with the same axes.")},
        {"size", Tr::tr("Of one chart; the default is 620x360."), "WxH"},
        {"dark", Tr::tr("Use the dark theme.")},
    };
    return {.name = "plot",
            .operands = "SOURCE... -o FILE",
            .summary = Tr::tr("Save the runs' charts as an image."),
            .options = options + RunLoader::options(),
            .run = runPlot,
            .draws = true};
}

} // namespace trainscope::cli
