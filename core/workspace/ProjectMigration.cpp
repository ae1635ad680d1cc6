#include "core/workspace/ProjectMigration.h"

#include "core/projects/ProjectNames.h"
#include "core/workspace/WorkspaceFile.h"

#include <QHash>

namespace trainscope {

void sortIntoProjects(WorkspaceFile &file)
{
    const auto takeList = [&file](const QString &key) { return file.view.take(key).split(u'\n', Qt::SkipEmptyParts); };
    ProjectSpec shared{.baseline = file.view.take("baseline"), .groupBy = takeList("group_by")};
    shared.charts.pinned = takeList("pinned_charts");

    QHash<QString, QString> sweepByMatch;
    for (const SweepSpec &sweep : std::as_const(file.sweeps)) {
        for (const QString &match : sweep.seen)
            sweepByMatch.insert(match, sweep.path);
    }

    QHash<QString, QString> projectByGroup;
    QStringList names;
    for (RunSpec &run : file.runs) {
        // A name that Trainscope gave comes from the run's path or its command.
        run.isNamedByUser = !run.path.contains(run.name) && !run.job.command.contains(run.name);
        run.project = projectNameFor(run, sweepByMatch.value(run.path));
        if (!run.group.isEmpty()) {
            const QString own = run.project;
            run.project = projectByGroup.value(run.group, own);
            run.isMoved = run.project != own;
            projectByGroup.insert(run.group, run.project);
        }
        names += run.project;
    }

    names.removeDuplicates();
    for (const QString &name : shared == ProjectSpec() ? QStringList() : names) {
        file.projects += shared;
        file.projects.back().name = name;
    }
}

} // namespace trainscope
