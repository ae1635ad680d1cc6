#include "core/projects/Project.h"

#include "core/runs/Run.h"

namespace trainscope {

Project::Project(ProjectSpec spec)
    : m_spec(std::move(spec))
{}

void Project::edit(const std::function<void(ProjectSpec &)> &change)
{
    const ProjectSpec before = m_spec;
    change(m_spec);
    if (m_spec.groupBy != before.groupBy)
        m_groups.reset();
    if (m_spec != before)
        emit specChanged();
}

QString Project::title() const
{
    return m_spec.name.isEmpty() ? tr("Other runs") : m_spec.name;
}

const QList<RunGroup> &Project::groups() const
{
    if (!m_groups) {
        m_groups = groupRuns(m_runs, m_spec.groupBy);
        m_colors.reset();
    }
    return *m_groups;
}

const QHash<const Run *, int> &Project::colors() const
{
    const QList<RunGroup> &current = groups();
    if (!m_colors)
        m_colors = colorsOf(current);
    return *m_colors;
}

void Project::groupBy(const QStringList &settings)
{
    edit([&settings](ProjectSpec &spec) {
        spec.groupBy = settings;
        spec.listsGroups = !settings.isEmpty();
    });
}

QList<RunGroup> Project::shownWith(Run *selected) const
{
    QList<RunGroup> shown = shownOf(groups(), selected, m_brushes.isEmpty() ? std::nullopt : std::optional(m_picked));
    if (selected && selected->spec().isArchived)
        shown += {selected->spec().name, selected->spec().color, {selected}};
    return shown;
}

Run *Project::baseline() const
{
    const auto found = std::ranges::find(m_runs, m_spec.baseline, [](const Run *run) { return run->spec().id; });
    return found == m_runs.end() ? nullptr : *found;
}

void Project::setBaseline(const Run *run)
{
    edit([run](ProjectSpec &spec) { spec.baseline = run ? run->spec().id : QString(); });
}

void Project::setGoal(const std::optional<Goal> &goal)
{
    edit([&goal](ProjectSpec &spec) {
        spec.goal = goal;
        spec.series.ranking.reset();
    });
    for (Run *run : QList(m_runs))
        run->edit([&goal](RunSpec &spec) { spec.goal = goal; });
}

void Project::pick(const Brushes &brushes, const QSet<const Run *> &runs)
{
    if (brushes == m_brushes && runs == m_picked)
        return;
    m_brushes = brushes;
    m_picked = runs;
    emit regrouped();
}

} // namespace trainscope
