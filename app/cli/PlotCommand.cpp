#include "app/cli/ChartChoices.h"
#include "app/cli/ComparisonOutput.h"
#include "app/cli/RunLoader.h"
#include "core/base/Tr.h"
#include "widgets/export/ChartFigure.h"

#include <QFontDatabase>

namespace trainscope::cli {

namespace {

constexpr QSize SmallestChart{200, 150};
constexpr QSize LargestChart{4000, 4000};

/// `usual` where the option is not given.
Result<double> chosenNumber(const QCommandLineParser &parser, const QString &option, Range allowed, double usual)
{
    bool isNumber = false;
    const double number = parser.value(option).toDouble(&isNumber);
    if (!parser.isSet(option))
        return usual;
    if (isNumber && allowed.contains(number))
        return number;
    return fail(Tr::tr("\"%1\" does not suit --%2.").arg(parser.value(option), option),
                Tr::tr("Give a number from %1 to %2.").arg(allowed.min).arg(allowed.max));
}

Result<FigureStyle> chosenStyle(const QCommandLineParser &parser)
{
    FigureStyle style{.fontFamily = parser.value("font"), .isDark = parser.isSet("dark")};
    if (parser.isSet("size")) {
        const QString text = parser.value("size");
        style.chartSize = {text.section(u'x', 0, 0).toInt(), text.section(u'x', 1).toInt()};
        if (style.chartSize != style.chartSize.expandedTo(SmallestChart).boundedTo(LargestChart))
            return fail(Tr::tr("\"%1\" is not a chart's size.").arg(text),
                        Tr::tr("Give one from 200x150 to 4000x4000."));
    }
    const QStringList placeIds = {"above", "below", "none"};
    if (!placeIds.contains(parser.value("legend")))
        return fail(Tr::tr("\"%1\" is not a place for the legend.").arg(parser.value("legend")),
                    Tr::tr("Choose from: %1.").arg(placeIds.join(", ")));
    style.legend = FigureStyle::LegendPlace(placeIds.indexOf(parser.value("legend")));

    TRY(chosenNumber(parser, "columns", {1, 8}, 0).map([&style](double count) { style.columns = int(count); }));
    TRY(chosenNumber(parser, "font-size", {4, 48}, style.fontSize).map([&style](double size) {
        style.fontSize = size;
    }));
    if (parser.isSet("font") && !QFontDatabase::hasFamily(style.fontFamily))
        warn(Tr::tr("The font \"%1\" is not installed, so a similar one is used.").arg(style.fontFamily));
    return style;
}

QList<FigureChart> labelled(const Charts &charts, const ChartOptions &options, const QCommandLineParser &parser)
{
    QList<FigureChart> all;
    for (const std::shared_ptr<ChartCurves> &curves : charts) {
        FigureChart chart = FigureChart::of(curves, options);
        for (const auto &[option, text] : {std::pair("title", &chart.title), std::pair("x-label", &chart.xLabel),
                                           std::pair("y-label", &chart.yLabel)}) {
            if (parser.isSet(QLatin1StringView(option)))
                *text = parser.value(QLatin1StringView(option));
        }
        all += chart;
    }
    return all;
}

int runPlot(const QCommandLineParser &parser, const QStringList &operands)
{
    if (!parser.isSet("o"))
        return report({Tr::tr("\"plot\" needs a file to write."), Tr::tr("Add -o charts.png, or .svg or .pdf.")},
                      WrongUsage);
    Result<ChartOptions> options =
        ChartFigure::checkName(parser.value("o")).and_then([&] { return chosenChartOptions(parser, Band::Range); });
    const Result<FigureStyle> style = options.and_then([&](const ChartOptions &) { return chosenStyle(parser); });
    if (!style)
        return report(style.error(), WrongUsage);
    options->sideBySide = parser.isSet("side-by-side");

    RunLoader loader;
    if (const int status = loader.load(parser, operands); status != Success)
        return status;
    loader.nameBySettings();
    const Result<Charts> charts = chosenCharts(chosenGroups(loader.runs(), parser), parser, false);
    if (!charts)
        return report(charts.error(), WrongUsage);

    const Result<> saved =
        ChartFigure(labelled(*charts, *options, parser), *options, {}, *style).save(parser.value("o"));
    return saved ? Success : report(saved.error());
}

} // namespace

Command plotCommand()
{
    const QList<QCommandLineOption> options = {
        {{"o", "output"}, Tr::tr("The file to write: .png, .svg or .pdf."), "FILE"},
        groupOption(),
        {"side-by-side", Tr::tr("Give each run or group a chart of its own, with the same axes.")},
        {"size", Tr::tr("Of one chart; the default is 620x360."), "WxH"},
        {"columns", Tr::tr("How many charts stand in a row."), "COUNT"},
        {"font", Tr::tr("The font's family."), "NAME"},
        {"font-size", Tr::tr("In points; the default is 9."), "SIZE"},
        {"title", Tr::tr("In place of each chart's own. It may be empty."), "TEXT"},
        {"x-label", Tr::tr("The label of each X axis."), "TEXT"},
        {"y-label", Tr::tr("The label of each Y axis."), "TEXT"},
        {"legend", Tr::tr("above (the default), below or none."), "PLACE", "above"},
        {"dark", Tr::tr("Use the dark theme.")},
    };
    return {.name = "plot",
            .operands = "SOURCE... -o FILE",
            .summary = Tr::tr("Save the runs' charts as an image."),
            .options = options + chartOptions() + RunLoader::options(),
            .run = runPlot,
            .draws = true};
}

} // namespace trainscope::cli
