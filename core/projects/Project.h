#pragma once

#include "core/compare/ColumnScale.h"
#include "core/compare/RunGroup.h"
#include "core/projects/ProjectSpec.h"

#include <QObject>

#include <functional>

namespace trainscope {

/// Runs that are charted and compared together, from any hosts, and the user's choices about that. Main thread.
class Project : public QObject
{
    Q_OBJECT

public:
    explicit Project(ProjectSpec spec);

    const ProjectSpec &spec() const { return m_spec; }
    /// Changes anything but its names.
    void edit(const std::function<void(ProjectSpec &)> &change);
    /// Never empty.
    QString title() const;

    /// Without the archived ones.
    const QList<Run *> &runs() const { return m_runs; }
    const QList<RunGroup> &groups() const;
    /// Each run has that of its group.
    const QHash<const Run *, int> &colors() const;
    bool hasGroups() const { return groups().size() < m_runs.size(); }
    /// Turns the table to the groups, or back to the runs.
    void groupBy(const QStringList &settings);
    /// What the charts show while `selected` is, which may be an archived run.
    QList<RunGroup> shownWith(Run *selected) const;

    /// The run that the others are measured against, or null.
    Run *baseline() const;
    void setBaseline(const Run *run);
    void setGoal(const std::optional<Goal> &goal);

    /// What was marked in the Compare tab's plots. While there is any, the charts show only the runs that it picks. It
    /// is not saved.
    const Brushes &brushes() const { return m_brushes; }
    qsizetype pickedCount() const { return m_picked.size(); }
    void pick(const Brushes &brushes, const QSet<const Run *> &runs);
    void clearPick() { pick({}, {}); }

signals:
    void specChanged();
    /// Its groups or its picked runs may be different.
    void regrouped();

private:
    friend class ProjectList;

    ProjectSpec m_spec;
    QList<Run *> m_runs;
    mutable std::optional<QList<RunGroup>> m_groups;
    mutable std::optional<QHash<const Run *, int>> m_colors; ///< Made from m_groups.
    Brushes m_brushes;
    QSet<const Run *> m_picked;
};

} // namespace trainscope
