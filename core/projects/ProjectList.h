#pragma once

#include "core/projects/Project.h"
#include "core/runs/RunConfig.h"

#include <QTimer>

#include <memory>

namespace trainscope {

/// Sorts a workspace's runs into projects, and keeps their names apart. A project lasts as long as the list does, so a
/// pointer to one stays good. Main thread.
class ProjectList : public QObject
{
    Q_OBJECT

public:
    explicit ProjectList(const QList<ProjectSpec> &saved);

    /// Call it whenever runs have come or gone. It emits no sorted().
    void setRuns(const QList<Run *> &runs);

    /// Those with a run that is not archived, by name.
    const QList<Project *> &all() const { return m_listed; }
    const QList<Run *> &archived() const { return m_archived; }
    Project &of(const Run &run);
    /// That of its group.
    int colorOf(const Run &run) const;
    /// Of those that the user has changed.
    QList<ProjectSpec> specs() const;

    void move(const QList<Run *> &runs, const QString &name);
    void setArchived(const QList<Run *> &runs, bool isArchived);
    /// Taking another project's name joins the two. Yields the one that then has the runs.
    Project &rename(Project &project, const QString &name);

signals:
    /// Runs have changed their project, or were archived or restored.
    void sorted();
    /// A project's choices, groups or picked runs have changed.
    void changed();
    void specsChanged();

private:
    struct Member
    {
        Project *project = nullptr;
        bool isArchived = false;
        Settings settings; ///< When its project's names and groups were last worked out.
        QString originalName;
    };

    Project &add(const ProjectSpec &spec);
    Project *named(const QString &name, bool orFormerly) const;
    Project *find(const RunSpec &run) const { return named(run.project, !run.isMoved); }
    void follow(Run &run);
    void noteSpecOf(Run &run);
    void noteSettingsOf(const Run &run);
    void markStale(Project &project);
    void sortRuns();
    void sortAndAnnounce();
    void welcome(const QList<Run *> &newcomers, Project &project);
    void refreshStale();

    std::vector<std::unique_ptr<Project>> m_projects;
    QList<Project *> m_listed;
    QList<Run *> m_runs;
    QList<Run *> m_archived;
    QHash<const Run *, Member> m_members;
    QSet<Project *> m_stale; ///< Their names and groups are to be worked out again.
    bool m_hasSorted = false;
    QTimer m_sortTimer;
    QTimer m_staleTimer;
};

} // namespace trainscope
