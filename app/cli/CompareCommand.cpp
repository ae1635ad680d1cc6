#include "app/cli/ComparisonOutput.h"
#include "app/cli/RunLoader.h"
#include "app/cli/Terminal.h"
#include "core/base/Tr.h"
#include "core/runs/PointWriter.h"

#include <QCommandLineParser>

#include <algorithm>
#include <functional>

namespace trainscope::cli {

namespace {

int printPoints(const QList<Run *> &runs, TableFormat format)
{
    Output output;
    points::RunsWriter writer(output, format == TableFormat::Json);
    for (const Run *run : runs)
        writer.write(points::RunPoints::viewOf(*run));
    writer.finish();
    return output.finish();
}

int runCompare(const QCommandLineParser &parser, const QStringList &operands)
{
    const Result<TableFormat> format = chosenTableFormat(parser);
    if (!format)
        return report(format.error(), WrongUsage);
    RunLoader loader;
    if (const int status = loader.load(parser, operands); status != Success)
        return status;
    if (parser.isSet("points"))
        return printPoints(loader.runs(), *format);

    const Result<Comparison> table =
        chosenComparison(loader.runs(), parser, std::bind_front(&RunLoader::sourceOf, &loader));
    return table ? printComparison(*table, parser, *format) : report(table.error(), WrongUsage);
}

} // namespace

Command compareCommand()
{
    const QList<QCommandLineOption> options =
        comparisonOptions() << QCommandLineOption(
            "points", Tr::tr("Print every point of every run, as csv or json, in place of the table."));
    return {"compare", "SOURCE...",
            Tr::tr("Print a row for each run: last and best values, and the settings that differ."),
            options + RunLoader::options(), runCompare};
}

} // namespace trainscope::cli
