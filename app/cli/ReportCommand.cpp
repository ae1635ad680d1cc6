#include "app/cli/ChartChoices.h"
#include "app/cli/ComparisonOutput.h"
#include "app/cli/RunLoader.h"
#include "core/base/Tr.h"
#include "core/compare/GroupTable.h"
#include "core/projects/ProjectNames.h"
#include "widgets/export/Report.h"

#include <QFileInfo>

namespace trainscope::cli {

namespace {

QString titleFor(const QList<Run *> &runs)
{
    RunSpec first = runs.front()->spec();
    if (QFileInfo::exists(first.path))
        first.path = QFileInfo(first.path).absoluteFilePath();
    const QString project = first.project.isEmpty() ? projectNameFor(first) : first.project;
    return project.isEmpty() ? Tr::tr("Training report") : project;
}

int runReport(const QCommandLineParser &parser, const QStringList &operands)
{
    if (!parser.isSet("o"))
        return report({Tr::tr("\"report\" needs a file to write."), Tr::tr("Add -o report.html.")}, WrongUsage);
    const QString path = parser.value("o");
    if (!QStringList{"html", "htm"}.contains(QFileInfo(path).suffix().toLower()))
        return report({Tr::tr("A report cannot be saved as \"%1\".").arg(path), Tr::tr("End the name in .html.")},
                      WrongUsage);
    const Result<ChartOptions> options = chosenChartOptions(parser, Band::Deviation);
    if (!options)
        return report(options.error(), WrongUsage);

    RunLoader loader;
    if (const int status = loader.load(parser, operands); status != Success)
        return status;
    loader.nameBySettings();
    const QList<Run *> &runs = loader.runs();
    const Result<Comparison> table = chosenComparison(runs, parser, std::bind_front(&RunLoader::sourceOf, &loader));
    const QList<RunGroup> groups = chosenGroups(runs, parser);
    const Result<Charts> charts =
        table.and_then([&](const Comparison &) { return chosenCharts(groups, parser, true); });
    if (!charts)
        return report(charts.error(), WrongUsage);

    Report page{parser.isSet("title") ? parser.value("title") : titleFor(runs), *table, {}, *charts, *options};
    if (groups.size() < runs.size()) {
        page.groups = tableOfGroups(page.runs, groups);
        page.groups->sortByLead();
    }
    page.runs.sortByLead();
    const Result<> saved = page.save(path);
    return saved ? Success : report(saved.error());
}

} // namespace

Command reportCommand()
{
    const QList<QCommandLineOption> options = {
        {{"o", "output"}, Tr::tr("The HTML file to write."), "FILE"},
        {"title", Tr::tr("In place of the project's name."), "TEXT"},
    };
    return {.name = "report",
            .operands = "SOURCE... -o FILE",
            .summary = Tr::tr("Save one web page with the runs' table, charts, notes and failures."),
            .options = options + tableOptions() + chartOptions() + RunLoader::options(),
            .run = runReport,
            .draws = true};
}

} // namespace trainscope::cli
