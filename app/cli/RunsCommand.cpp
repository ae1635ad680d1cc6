#include "app/cli/ComparisonOutput.h"
#include "core/base/Tr.h"
#include "core/projects/ProjectList.h"
#include "core/workspace/Locations.h"
#include "core/workspace/OfflineRuns.h"

#include <QFileInfo>

namespace trainscope::cli {

namespace {

/// Each measure counts once, and what is derived does not.
qsizetype countPoints(const Run &run)
{
    qsizetype count = 0;
    for (const Series *series : run.metrics().series())
        count += series->info().isDerived() ? 0 : series->size();
    return count;
}

void addPointCounts(Comparison &table)
{
    const int place = table.columnOf("status") + 1;
    table.columns.insert(place, {Comparison::Column::Kind::Count, "points", Tr::tr("Points"), {}, {}, 0});
    for (Comparison::Entry &row : table.rows) {
        const qsizetype count = countPoints(*row.run);
        row.cells.insert(place, {.number = double(count), .text = QString::number(count)});
    }
    if (table.leadColumn >= place)
        ++table.leadColumn;
}

/// Scripts know a run by its own name, which does not change as others join its project.
void addProjects(Comparison &table, ProjectList &projects)
{
    const auto place = std::ranges::find(table.columns, Comparison::Column::Kind::Setting, &Comparison::Column::kind)
                       - table.columns.begin();
    table.columns.insert(place, {Comparison::Column::Kind::Remark, "project", Tr::tr("Project")});
    table.columns.insert(place, {Comparison::Column::Kind::Remark, "label", Tr::tr("In the window")});
    for (Comparison::Entry &row : table.rows) {
        row.cells.front().text = row.run->spec().originalName();
        row.cells.insert(place, {.text = projects.of(*row.run).spec().name});
        row.cells.insert(place, {.text = row.run->spec().name});
    }
}

Result<WorkspaceFile> loadWorkspace(const QCommandLineParser &parser)
{
    const QString path = chosenWorkspace(parser);
    if (!parser.isSet("workspace") && !QFileInfo::exists(path))
        return WorkspaceFile();
    return WorkspaceFile::load(path).map(&WorkspaceFile::withoutSecrets);
}

int listRuns(const QCommandLineParser &parser, const QStringList &operands)
{
    if (!operands.isEmpty()) {
        return report({Tr::tr("\"runs\" takes no source."),
                       Tr::tr("Name a workspace with --workspace, or use \"compare\" for logs and folders.")},
                      WrongUsage);
    }
    const Result<TableFormat> format = chosenTableFormat(parser);
    if (!format)
        return report(format.error(), WrongUsage);
    const Result<WorkspaceFile> file = loadWorkspace(parser);
    if (!file)
        return report(file.error());
    const Result<RuleSet> rules = chosenRules(parser);
    if (!rules)
        return report(rules.error());

    const OfflineRuns offline(*file, locations::mirrorsFolder(), *rules);
    QEventLoop loop;
    QObject::connect(&offline, &OfflineRuns::changed, &loop, [&] {
        if (offline.isRead())
            loop.quit();
    });
    if (!offline.isRead())
        loop.exec();

    if (offline.runs().isEmpty())
        warn(Tr::tr("The workspace has no runs. Add some in the window."));
    for (const Run *run : offline.runs()) {
        for (const RunOutput *output : run->files()) {
            if (output->hasFailed())
                warn(run->spec().name + ": " + output->problem()->text());
        }
    }
    ProjectList projects(file->projects);
    QList<Run *> runs = offline.runs();
    if (parser.isSet("project")) {
        runs.removeIf([&](const Run *run) { return projects.of(*run).spec().name != parser.value("project"); });
        if (runs.isEmpty())
            return report({Tr::tr("No project is called \"%1\".").arg(parser.value("project")),
                           Tr::tr("\"trainscope runs\" lists each run's project.")},
                          WrongUsage);
    }
    Result<Comparison> table = chosenComparison(runs, parser, std::bind_front(&OfflineRuns::sourceOf, &offline));
    if (!table)
        return report(table.error(), WrongUsage);
    addPointCounts(*table);
    addProjects(*table, projects);
    return printComparison(std::move(*table), parser, *format);
}

} // namespace

Command runsCommand()
{
    return {.name = "runs",
            .summary = Tr::tr("List a workspace's runs from their local copies, without connecting."),
            .options = comparisonOptions()
                       << QCommandLineOption("workspace", Tr::tr("Use this workspace in place of the usual one."),
                                             "FILE")
                       << QCommandLineOption("project", Tr::tr("List only the runs of this project."), "NAME")
                       << rulesOption(),
            .run = listRuns,
            .operandHelp = {}};
}

} // namespace trainscope::cli
