#include "core/projects/ProjectList.h"

#include "core/base/Text.h"
#include "core/projects/ProjectNames.h"
#include "core/projects/RunNames.h"
#include "core/runs/Run.h"

namespace trainscope {

namespace {

constexpr int LeastRestMilliseconds = 50;
/// So that naming and grouping thousands of runs again and again takes a small share of the time.
constexpr qsizetype RunsPerMillisecond = 10;

/// Until then its settings may still be on their way from the disk.
bool hasBeenRead(const Run *run)
{
    return !run->config().isBusy() && std::ranges::all_of(run->ingest().outputs(), &RunOutput::isReplayed);
}

} // namespace

ProjectList::ProjectList(const QList<ProjectSpec> &saved)
{
    for (const ProjectSpec &spec : saved)
        add(spec);
    m_sortTimer.setSingleShot(true);
    m_staleTimer.setSingleShot(true);
    connect(&m_sortTimer, &QTimer::timeout, this, &ProjectList::sortAndAnnounce);
    connect(&m_staleTimer, &QTimer::timeout, this, &ProjectList::refreshStale);
}

Project &ProjectList::add(const ProjectSpec &spec)
{
    Project &project = *m_projects.emplace_back(std::make_unique<Project>(spec));
    connect(&project, &Project::specChanged, this, &ProjectList::specsChanged);
    connect(&project, &Project::specChanged, this, &ProjectList::changed);
    connect(&project, &Project::regrouped, this, &ProjectList::changed);
    return project;
}

Project *ProjectList::named(const QString &name, bool orFormerly) const
{
    Project *found = nullptr;
    for (const std::unique_ptr<Project> &project : m_projects) {
        if (orFormerly && project->spec().formerNames.contains(name))
            return project.get();
        if (project->spec().name == name)
            found = project.get();
    }
    return found;
}

int ProjectList::colorOf(const Run &run) const
{
    const Project *project = m_members.value(&run).project;
    return project ? project->colors().value(&run, run.spec().color) : run.spec().color;
}

Project &ProjectList::of(const Run &run)
{
    if (Project *known = m_members.value(&run).project)
        return *known;
    Project *project = find(run.spec());
    return project ? *project : add({run.spec().project});
}

QList<ProjectSpec> ProjectList::specs() const
{
    QList<ProjectSpec> specs;
    for (const std::unique_ptr<Project> &project : m_projects) {
        if (project->spec() != ProjectSpec{project->spec().name})
            specs += project->spec();
    }
    return specs;
}

void ProjectList::setRuns(const QList<Run *> &runs)
{
    const QSet<const Run *> present(runs.begin(), runs.end());
    for (Run *run : std::as_const(m_runs)) {
        if (!present.contains(run)) {
            run->disconnect(this);
            markStale(*m_members.take(run).project);
        }
    }
    m_runs = runs;
    for (Run *run : runs) {
        if (!m_members.contains(run))
            follow(*run);
    }
    sortRuns();
}

void ProjectList::follow(Run &run)
{
    m_members.insert(&run, {.originalName = run.spec().originalName()});
    connect(&run, &Run::specChanged, this, [this, &run] { noteSpecOf(run); });
    connect(&run, &Run::changed, this, [this, &run] { noteSettingsOf(run); });
}

void ProjectList::noteSpecOf(Run &run)
{
    Member &member = m_members[&run];
    if (!member.project)
        return;
    const RunSpec &spec = run.spec();
    member.project->m_groups.reset();
    if (member.originalName != spec.originalName()) {
        member.originalName = spec.originalName();
        markStale(*member.project);
    }
    const bool learntItsFolder = spec.project.isEmpty() && !spec.isMoved && !projectNameFor(spec).isEmpty();
    if (learntItsFolder || spec.isArchived != member.isArchived || find(spec) != member.project)
        m_sortTimer.start(0);
}

void ProjectList::noteSettingsOf(const Run &run)
{
    Member &member = m_members[&run];
    if (!member.project || m_stale.contains(member.project) || member.settings == run.settings())
        return;
    markStale(*member.project);
}

void ProjectList::markStale(Project &project)
{
    m_stale += &project;
    if (!m_staleTimer.isActive())
        m_staleTimer.start(LeastRestMilliseconds + int(m_runs.size() / RunsPerMillisecond));
}

void ProjectList::sortRuns()
{
    for (const std::unique_ptr<Project> &project : m_projects) {
        project->m_runs.clear();
        project->m_groups.reset();
    }
    m_archived.clear();
    m_listed.clear();

    QHash<Project *, QList<Run *>> newcomers;
    for (Run *run : std::as_const(m_runs)) {
        if (run->spec().project.isEmpty() && !run->spec().isMoved)
            run->edit([](RunSpec &spec) { spec.project = projectNameFor(spec); });
        const RunSpec &spec = run->spec();
        Member &member = m_members[run];
        Project *project = find(spec);
        if (!project) {
            // A project that splits off another starts with the same charts and columns.
            ProjectSpec inherited = member.project ? member.project->spec() : ProjectSpec();
            inherited.name = spec.project;
            inherited.formerNames.clear();
            project = &add(inherited);
        }
        if (project != member.project || spec.isArchived != member.isArchived) {
            markStale(member.project ? *member.project : *project);
            newcomers[project] += run;
        }
        member.project = project;
        member.isArchived = spec.isArchived;
        if (!spec.isArchived && project->m_runs.isEmpty())
            m_listed += project;
        (spec.isArchived ? m_archived : project->m_runs) += run;
    }
    for (const auto &[project, runs] : newcomers.asKeyValueRange())
        welcome(runs, *project);

    std::ranges::sort(m_listed, [](const Project *a, const Project *b) {
        const QString &first = a->spec().name;
        const QString &second = b->spec().name;
        return first.isEmpty() || second.isEmpty() ? !first.isEmpty() : naturalLess(first, second);
    });
    m_hasSorted = true;
    m_sortTimer.stop();
}

/// Each gets the project's goal, and a colour that no run there has. Runs that were saved keep theirs.
void ProjectList::welcome(const QList<Run *> &newcomers, Project &project)
{
    markStale(project);
    if (!m_hasSorted)
        return;
    const QSet<const Run *> isNew(newcomers.begin(), newcomers.end());
    QSet<int> taken;
    for (const Run *run : project.runs()) {
        if (!isNew.contains(run))
            taken += run->spec().color;
    }
    int unused = 0;
    for (Run *run : newcomers) {
        while (taken.contains(unused))
            ++unused;
        run->edit([&](RunSpec &spec) {
            spec.goal = project.spec().goal ? project.spec().goal : spec.goal;
            spec.color = spec.color == RunSpec::NoColor || taken.contains(spec.color) ? unused : spec.color;
        });
        taken += run->spec().color;
    }
}

void ProjectList::sortAndAnnounce()
{
    sortRuns();
    emit sorted();
}

void ProjectList::refreshStale()
{
    for (Project *project : QSet(m_stale)) {
        for (const Run *run : project->runs())
            m_members[run].settings = run->settings();
        const bool isRead = std::ranges::all_of(project->runs(), hasBeenRead);
        if (isRead)
            nameApart(project->runs());
        project->m_groups.reset();
        m_stale.remove(project);
        if (!isRead)
            markStale(*project);
    }
    emit changed();
}

void ProjectList::move(const QList<Run *> &runs, const QString &name)
{
    for (Run *run : runs) {
        run->edit([&name](RunSpec &spec) {
            spec.project = name;
            spec.isMoved = true;
            spec.isArchived = false;
        });
    }
    sortAndAnnounce();
}

void ProjectList::setArchived(const QList<Run *> &runs, bool isArchived)
{
    for (Run *run : runs)
        run->edit([isArchived](RunSpec &spec) { spec.isArchived = isArchived; });
    sortAndAnnounce();
}

Project &ProjectList::rename(Project &project, const QString &name)
{
    const ProjectSpec before = project.spec();
    if (name == before.name)
        return project;
    Project *other = named(name, false);
    Project &heir = other ? *other : project;
    if (other && other->runs().isEmpty())
        heir.m_spec = before;
    else if (other)
        heir.m_spec.charts.custom += before.charts.custom;
    if (other)
        project.m_spec = {before.name};

    heir.m_spec.name = name;
    heir.m_spec.formerNames += before.formerNames + QStringList{before.name};
    heir.m_spec.formerNames.removeDuplicates();
    // The runs that nothing places go on gathering by themselves.
    heir.m_spec.formerNames.removeAll(QString());
    heir.m_spec.formerNames.removeAll(name);
    for (Run *run : std::as_const(m_runs)) {
        if (m_members[run].project == &project && (run->spec().isMoved || before.name.isEmpty())) {
            run->edit([&name](RunSpec &spec) {
                spec.project = name;
                spec.isMoved = true;
            });
        }
    }
    emit specsChanged();
    sortAndAnnounce();
    return heir;
}

} // namespace trainscope
