#pragma once

#include "core/jobs/FoundJob.h"
#include "core/projects/ProjectList.h"
#include "core/runs/Run.h"
#include "core/sources/Address.h"
#include "core/workspace/MachineList.h"
#include "core/workspace/RuleBook.h"
#include "core/workspace/RunList.h"
#include "core/workspace/RunServices.h"
#include "core/workspace/RunSplitter.h"
#include "core/workspace/SweepList.h"
#include "core/workspace/ViewSettings.h"
#include "core/workspace/WorkspaceStore.h"

namespace trainscope {

/// The user's hosts, runs, projects, rules and view settings. It saves itself shortly after each change. Main thread.
class Workspace : public QObject
{
    Q_OBJECT

public:
    /// A glob or a parent folder adds none beyond these.
    static constexpr qsizetype MaxRuns = 20'000;

    struct Options
    {
        QString file; ///< Empty to save nothing.
        QString mirrorsFolder;
        QString rulesFile;
        LinkTiming timing;
        probe::ToolOptions tools;
        std::chrono::milliseconds sweepInterval{3000};
        QString downloadsFolder;
        std::chrono::milliseconds checkpointSettling{10'000};
        WorkspaceStore::Preview preview;
        SecretStore *secrets = nullptr; ///< For the keys of clouds.
        std::chrono::milliseconds cloudInterval{5000};
    };

    Workspace(Options options, LoginPrompter &prompter, QObject *parent = nullptr);
    ~Workspace() override;

    QList<Machine *> machines() const { return m_machines.all(); }
    /// Without those that are joined to another.
    QList<Run *> runs() const { return m_runs.wholes(); }
    QList<Run *> runsWithParts() const { return m_runs.all(); }
    bool has(const Run &run) const { return m_runs.has(run); }
    QList<Run *> runsOn(const Machine &machine) const;
    QList<Run *> runsWithPartsOn(const Machine &machine) const;
    Machine &machineOf(const Run &run) const { return m_machines.of(run.host()); }
    Machine &machineWithId(const QString &id) const { return m_machines.withId(id); }
    /// Where its logs are, for people: a path, after its host's name.
    QString sourceOf(const Run &run) const;
    Machine &localMachine() const { return m_machines.local(); }

    /// Yields the machine with that address if there is one, and connects it.
    Machine &addMachine(const SshTarget &target);
    /// The same for a cloud. A new one uses the keys of `account`, if that is given.
    Machine &addMachine(const CloudPlace &place, const std::optional<CloudPlace> &account = {});
    /// Null unless it has been added.
    Machine *machineAt(const CloudPlace &place) const { return m_machines.at(place); }
    SecretStore *secrets() const { return m_options.secrets; }
    /// It and its runs are not saved.
    Machine &addDemoMachine(const QString &name, std::unique_ptr<Host> host);
    void removeMachine(Machine &machine);

    enum class PathKind {
        OneRun,
        Any,    ///< A glob or a folder of runs gives a run for each match, and anything else one run.
        Parent, ///< Each log or folder of logs in it is a run.
    };

    /// Yields the run with that path if there is one. Where the path stands for many, the run is replaced by them.
    /// A command is started.
    Run &addRun(Machine &machine, const QString &path, PathKind kind = PathKind::Any);
    Run &addRun(const Address &source);

    /// Watches the whole job, with all its outputs.
    Run &addRun(Machine &machine, const FoundJob &job);
    /// For a copy of `run`'s past, whose mirrors are in mirrorFolderOf() already.
    void addEarlierRun(const Run &run, RunSpec spec);
    QString mirrorFolderOf(const Machine &machine, const RunSpec &run) const;
    /// Deletes their mirrors too, and their parts.
    void removeRuns(const QList<Run *> &runs);
    void removeRun(Run &run) { removeRuns({&run}); }

    SweepList &sweeps() { return m_sweeps; }
    const SweepList &sweeps() const { return m_sweeps; }

    /// Makes one run of them, in the order of time. The newest stands for all.
    Run &join(QList<Run *> runs);
    void split(Run &run);
    void splitAttempts(Run &run) { m_splitter.splitAttempts(run); }

    ProjectList &projects() { return m_projects; }
    const ProjectList &projects() const { return m_projects; }
    Project &projectOf(const Run &run) { return m_projects.of(run); }

    TransferQueue &transfers() { return m_transfers; }
    const QString &downloadsFolder() const { return m_options.downloadsFolder; }
    RunServices &servicesOf(const Run &run) const { return m_runs.servicesOf(run); }
    Machine &siteOf(const Run &run) const { return servicesOf(run).site(); }
    RunCheckpoints &checkpointsOf(const Run &run) const { return servicesOf(run).checkpoints(); }
    CheckpointFetcher &fetcherOf(const Run &run) const { return servicesOf(run).fetcher(); }

    const QList<Rule> &rules() const { return m_rules.taught(); }
    /// Saves them, and has every run read again.
    Result<> setRules(const QList<Rule> &rules);

    ViewSettings &view() { return m_view; }
    const ViewSettings &view() const { return m_view; }

    /// How often devices are read; zero for never.
    std::chrono::milliseconds deviceInterval() const;
    void setDeviceInterval(std::chrono::milliseconds interval);

    const WorkspaceStore &store() const { return m_store; }
    /// What keeps the workspace or the transfers from being saved, or the rules from being read.
    std::optional<Error> problem() const;
    /// What the runs take on this computer's disk: their mirrors and their decoded points.
    qint64 diskBytes() const;
    /// It holds those of every workspace.
    const QString &mirrorsFolder() const { return m_options.mirrorsFolder; }

signals:
    /// Machines or runs were added or removed, or runs changed their project. Removed ones are destroyed after this.
    void structureChanged();
    /// It comes just before `old` leaves the list.
    void runReplaced(trainscope::Run *old, trainscope::Run *successor);
    void noticed(const QString &text);
    void machineChanged(trainscope::Machine *machine);
    void runChanged(trainscope::Run *run);
    void deviceFreed(trainscope::Machine *machine, const QString &label);
    void problemChanged();
    /// The choices, the groups or the picked runs of a project have.
    void projectChanged();

private:
    void restore(const WorkspaceFile &file);
    void adopt(Machine *machine);
    Run &insert(Machine &machine, const RunSpec &spec);
    /// Its project gives it a colour.
    Run &insertNew(Machine &machine, RunSpec spec, const QString &sweepPath = {});
    void addMatches(const SweepSpec &sweep, const QList<FoundRuns::Match> &matches);

    void noteStructureChange();
    void scheduleSave();
    void save();

    Options m_options;
    WorkspaceStore m_store;
    RuleBook m_rules;
    ViewSettings m_view;
    MachineList m_machines;
    TransferQueue m_transfers;
    RunList m_runs;
    ProjectList m_projects;
    SweepList m_sweeps;
    RunSplitter m_splitter;
    QTimer m_saveTimer;
};

} // namespace trainscope
