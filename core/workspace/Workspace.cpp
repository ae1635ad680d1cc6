#include "core/workspace/Workspace.h"

#include "core/base/Files.h"
#include "core/base/Units.h"
#include "core/host/LocalHost.h"
#include "core/jobs/JobAddress.h"
#include "core/logs/LogNames.h"
#include "core/projects/ProjectNames.h"
#include "core/runs/RunOrder.h"
#include "core/sources/CommandSource.h"
#include "core/workspace/CloudLinks.h"
#include "core/workspace/DeviceLinks.h"
#include "core/workspace/Snapshot.h"

#include <QDir>
#include <QHash>
#include <QSet>

namespace trainscope {

using namespace std::chrono_literals;

namespace {

QList<Run *> thoseOn(const Machine &machine, QList<Run *> runs)
{
    runs.removeIf([&machine](const Run *run) { return &run->host() != &machine.host(); });
    return runs;
}

/// The run's own path has no secrets, so the command is taken from `typedPath`.
void startCommandOf(const Run &run, const QString &typedPath)
{
    if (auto *command = qobject_cast<CommandSource *>(&run.source())) {
        command->setText(typedPath.section(u':', 1));
        command->start();
    }
}

} // namespace

Workspace::Workspace(Options options, LoginPrompter &prompter, QObject *parent)
    : QObject(parent)
    , m_options(std::move(options))
    , m_store(m_options.file, m_options.mirrorsFolder, m_options.preview)
    , m_rules(m_options.rulesFile)
    , m_view(m_store.loaded().view)
    , m_machines({m_options.timing, m_options.tools, m_options.secrets, m_options.cloudInterval}, prompter, m_store)
    , m_transfers(m_store.localFile("transfers.yaml"), m_options.timing.firstRetry)
    , m_projects(m_store.loaded().projects)
    , m_sweeps(m_options.sweepInterval)
    , m_splitter(*this)
{
    m_saveTimer.setSingleShot(true);
    m_saveTimer.setInterval(300ms);
    connect(&m_saveTimer, &QTimer::timeout, this, &Workspace::save);
    connect(&m_store, &WorkspaceStore::problemChanged, this, &Workspace::problemChanged);
    connect(&m_transfers, &TransferQueue::problemChanged, this, &Workspace::problemChanged);
    connect(&m_machines, &MachineList::added, this, &Workspace::adopt);
    connect(&m_machines, &MachineList::cautionChanged, this, &Workspace::problemChanged);
    connect(&m_view, &ViewSettings::changed, this, &Workspace::scheduleSave);
    connect(&m_projects, &ProjectList::sorted, this, &Workspace::structureChanged);
    connect(&m_projects, &ProjectList::changed, this, &Workspace::projectChanged);
    connect(&m_projects, &ProjectList::specsChanged, this, &Workspace::scheduleSave);
    connect(&m_sweeps, &SweepList::found, this, &Workspace::addMatches);
    connect(&m_sweeps, &SweepList::stopped, this, &Workspace::scheduleSave);
    connect(&m_sweeps, &SweepList::limitReached, this, &Workspace::noticed);
    connect(this, &Workspace::structureChanged, this, [this] { planDeviceReadings(*this); });

    m_machines.add(Machine::Kind::Local, {WorkspaceFile::LocalHostId, tr("This computer")},
                   std::make_unique<LocalHost>());
    restore(m_store.loaded());
    m_store.forgetLoadedRuns();
}

void Workspace::restore(const WorkspaceFile &file)
{
    m_machines.restore(file.hosts);
    if (m_machines.caution())
        scheduleSave();

    QHash<QString, Run *> byId;
    for (const RunSpec &run : file.runs)
        byId.insert(run.id, &insert(machineWithId(run.hostId), run));
    for (const RunSpec &run : file.runs) {
        QList<Run *> parts;
        for (const QString &id : run.parts)
            parts += byId[id];
        if (!parts.isEmpty())
            byId[run.id]->setParts(parts);
    }
    m_projects.setRuns(runs());
    for (const SweepSpec &sweep : file.sweeps)
        m_sweeps.add(sweep, machineWithId(sweep.hostId).lookout());
    m_transfers.forgetOtherHosts();
    planDeviceReadings(*this);
}

Workspace::~Workspace()
{
    if (m_saveTimer.isActive() || m_store.problem())
        save();
    // What is left over is decoded again at the next start.
    const QDeadlineTimer deadline(3s);
    for (const Run *run : m_runs.all()) {
        for (const std::unique_ptr<RunOutput> &output : run->ingest().outputs()) {
            if (!deadline.hasExpired())
                output->storeNow();
        }
    }
}

QList<Run *> Workspace::runsOn(const Machine &machine) const
{
    return thoseOn(machine, runs());
}

QList<Run *> Workspace::runsWithPartsOn(const Machine &machine) const
{
    return thoseOn(machine, runsWithParts());
}

QString Workspace::sourceOf(const Run &run) const
{
    const Machine &machine = machineOf(run);
    if (machine.kind() == Machine::Kind::Demo)
        return machine.spec().name;

    if (machine.cloud())
        return Address{{}, run.spec().path, machine.spec().cloud}.text();

    // A resume is another process.
    QString path = run.spec().path;
    if (const qint64 pid = run.source().memory().pid; pid > 0 && path.startsWith("process://"))
        path = "process://" + QString::number(pid);
    return machine.kind() == Machine::Kind::Ssh ? machine.spec().name + u':' + path : path;
}

Machine &Workspace::addMachine(const SshTarget &target)
{
    if (Machine *machine = m_machines.at(target)) {
        // "host:path" on the command line names a host whose options were pasted earlier.
        const SshTarget &known = machine->spec().target;
        SshTarget wanted = target.options.isEmpty() && target.configFile.isEmpty() ? known : target;
        wanted.client = target.client == SshTarget::Client::Automatic ? known.client : target.client;
        machine->setTarget(wanted);
        machine->setConnected(true);
        return *machine;
    }
    Machine &machine = m_machines.addRemote({newId(), target.title(), target});
    noteStructureChange();
    return machine;
}

Machine &Workspace::addMachine(const CloudPlace &place, const std::optional<CloudPlace> &account)
{
    if (Machine *known = machineAt(place)) {
        known->setConnected(true);
        return *known;
    }
    Machine &machine = m_machines.addRemote({.id = newId(), .name = place.text(), .cloud = place, .account = account});
    noteStructureChange();
    return machine;
}

Machine &Workspace::addDemoMachine(const QString &name, std::unique_ptr<Host> host)
{
    Machine &machine = m_machines.add(Machine::Kind::Demo, {newId(), name}, std::move(host));
    emit structureChanged();
    return machine;
}

void Workspace::removeMachine(Machine &machine)
{
    // Parts that lie on other machines stay.
    const auto isHere = [&machine](const Run *run) { return &run->host() == &machine.host(); };
    for (Run *run : runs()) {
        if (!run->parts().isEmpty() && (isHere(run) || std::ranges::any_of(run->parts(), isHere)))
            run->setParts({});
    }
    removeRuns(runsOn(machine));
    if (machine.kind() == Machine::Kind::Local)
        return;
    m_transfers.removeHost(machine.spec().id);
    const std::unique_ptr<Machine> removed = m_machines.take(machine);
    noteStructureChange();
}

Run &Workspace::addRun(Machine &machine, const QString &path, PathKind kind)
{
    const QString full = machine.kind() == Machine::Kind::Local && !JobAddress::isOne(path)
                             ? QDir::cleanPath(QFileInfo(expandHome(path, QDir::homePath())).absoluteFilePath())
                             : JobAddress::withoutSecrets(path);
    Run *known = m_runs.find(machine.host(), full);
    if (known && kind != PathKind::Parent) {
        startCommandOf(*known, path);
        return m_runs.wholeOf(*known);
    }

    // Asking again brings back the matches that were removed.
    m_sweeps.stopIf(
        [&](const Sweep &sweep) { return sweep.spec().hostId == machine.spec().id && sweep.spec().path == full; });
    Run &run = known ? m_runs.wholeOf(*known) : insertNew(machine, {.name = Address{{}, full}.title(), .path = full});
    startCommandOf(run, path);
    if (kind != PathKind::OneRun)
        m_sweeps.add({machine.spec().id, full, kind == PathKind::Parent}, machine.lookout());
    noteStructureChange();
    return run;
}

Run &Workspace::addRun(Machine &machine, const FoundJob &job)
{
    if (job.pids.isEmpty()) {
        const bool isNew = !m_runs.find(machine.host(), job.source);
        const bool isSlurm = job.kind == FoundJob::Kind::Slurm;
        Run &run = addRun(machine, job.source, isSlurm || job.source.contains(u'*') ? PathKind::Any : PathKind::OneRun);
        if (isNew && isSlurm)
            run.edit([&](RunSpec &spec) { spec.name = job.name + u' ' + job.source.section("://", 1); });
        return run;
    }

    for (Run *run : runsWithPartsOn(machine)) {
        if (run->source().memory().isSameProcess(job.memory) && !run->spec().isEarlier())
            return m_runs.wholeOf(*run);
    }
    Run &run = insertNew(machine, {.name = job.runName(), .path = job.run(), .job = job.memory});
    noteStructureChange();
    return run;
}

void Workspace::addEarlierRun(const Run &run, RunSpec spec)
{
    spec.color = RunSpec::NoColor;
    insert(machineOf(run), spec);
    noteStructureChange();
}

QString Workspace::mirrorFolderOf(const Machine &machine, const RunSpec &run) const
{
    return isRemembered(machine, run) ? m_store.mirrorFolder(run.id) : m_store.temporaryFolder(run.id);
}

Run &Workspace::addRun(const Address &source)
{
    // Standard input cannot be read again at the next start, so that run is not saved.
    if (source.isStandardInput()) {
        Run &run = insertNew(localMachine(), {.name = source.title(), .path = source.path});
        noteStructureChange();
        return run;
    }
    if (source.cloud)
        return addRun(addMachine(*source.cloud), source.path);
    return addRun(source.host ? addMachine(*source.host) : localMachine(), source.path);
}

void Workspace::removeRuns(const QList<Run *> &runs)
{
    QSet<const Run *> doomed;
    for (Run *run : runs) {
        const QList<Run *> parts = run->parts();
        if (!parts.isEmpty())
            run->setParts({});
        for (Run *each : parts + QList<Run *>{run}) {
            each->disconnect(this);
            servicesOf(*each).disconnect(this);
            if (const Machine &site = siteOf(*each); site.kind() == Machine::Kind::Site)
                m_transfers.removeHost(site.spec().id);
            doomed += each;
        }
    }
    const std::vector<RunList::Entry> removed = m_runs.take(doomed);
    const QList<Run *> left = m_runs.all();
    m_sweeps.stopIf([&left](const Sweep &sweep) {
        return std::ranges::none_of(left, [&sweep](const Run *other) { return sweep.covers(other->spec()); });
    });
    noteStructureChange();
    for (const RunList::Entry &each : removed)
        each.run->ingest().discard();
}

void Workspace::addMatches(const SweepSpec &sweep, const QList<FoundRuns::Match> &matches)
{
    Machine &machine = machineWithId(sweep.hostId);
    Run *standIn = m_runs.find(machine.host(), sweep.path);
    qsizetype ticked =
        std::ranges::count_if(runs(), [](const Run *run) { return run->spec().shown; }) - (standIn ? 1 : 0);
    for (const FoundRuns::Match &match : matches) {
        if (m_runs.find(machine.host(), match.path))
            continue;
        if (m_runs.size() >= MaxRuns + (standIn ? 1 : 0)) {
            emit noticed(tr("A workspace holds %1 runs at most, so not all of %2 were added. Remove some runs, or open "
                            "another workspace with --workspace.")
                             .arg(formatCount(MaxRuns), sweep.path));
            break;
        }
        insertNew(machine, {.name = match.name, .path = match.path, .shown = ticked < MostDrawnRuns}, sweep.path);
        if (++ticked == MostDrawnRuns + 1)
            emit noticed(tr("Charts draw %1 runs, so further ones come unticked. The Compare tab has them all.")
                             .arg(formatCount(MostDrawnRuns)));
    }
    // The stand-in is about to go, and leaves its colour to the first match.
    if (standIn)
        standIn->edit([](RunSpec &spec) { spec.color = int(MaxRuns); });
    m_projects.setRuns(runs());
    for (const FoundRuns::Match &match : matches) {
        Run *earlier = match.resumes.isEmpty() ? nullptr : m_runs.find(machine.host(), match.resumes);
        Run *later = earlier ? m_runs.find(machine.host(), match.path) : nullptr;
        if (later && &m_runs.wholeOf(*earlier) != &m_runs.wholeOf(*later))
            join({&m_runs.wholeOf(*earlier), &m_runs.wholeOf(*later)});
    }
    noteStructureChange();

    Run *first = m_runs.find(machine.host(), matches.front().path);
    if (first && standIn && &m_runs.wholeOf(*standIn) == standIn && standIn->parts().isEmpty()) {
        emit runReplaced(standIn, &m_runs.wholeOf(*first));
        removeRun(*standIn);
    }
}

Run &Workspace::join(QList<Run *> runs)
{
    for (Run *run : QList(runs)) {
        runs += run->parts();
        run->setParts({});
    }
    sortByStart(runs);
    Run &newest = *runs.takeLast();
    newest.setParts(runs);
    for (Run *part : std::as_const(runs))
        emit runReplaced(part, &newest);
    noteStructureChange();
    return newest;
}

void Workspace::split(Run &run)
{
    run.setParts({});
    noteStructureChange();
}

Result<> Workspace::setRules(const QList<Rule> &rules)
{
    return m_rules.replace(rules).map([this] {
        for (Run *run : m_runs.all())
            run->ingest().setRules(m_rules.compiled());
    });
}

std::chrono::milliseconds Workspace::deviceInterval() const
{
    bool isNumber = false;
    const std::chrono::milliseconds saved(m_view.text("device_interval_ms").toInt(&isNumber));
    return !isNumber ? DeviceMonitor::DefaultInterval : saved > 0ms ? std::max(saved, 100ms) : 0ms;
}

void Workspace::setDeviceInterval(std::chrono::milliseconds interval)
{
    m_view.setText("device_interval_ms", QString::number(interval.count()));
    planDeviceReadings(*this);
}

std::optional<Error> Workspace::problem() const
{
    return m_store.problem()       ? m_store.problem()
           : m_rules.problem()     ? m_rules.problem()
           : m_transfers.problem() ? m_transfers.problem()
                                   : m_machines.caution();
}

qint64 Workspace::diskBytes() const
{
    qint64 bytes = 0;
    for (const Run *run : runs())
        bytes += run->mirroredBytes() + run->storedBytes();
    return bytes;
}

void Workspace::adopt(Machine *machine)
{
    connect(&machine->devices(), &DeviceMonitor::deviceFreed, this,
            [this, machine](const QString &label) { emit deviceFreed(machine, label); });
    m_transfers.addHost(machine->spec().id, machine->host());
    const auto announce = [this, machine] { emit machineChanged(machine); };
    connect(&machine->host(), &Host::statusChanged, this, announce);
    connect(&machine->devices(), &DeviceMonitor::changed, this, announce);
    connect(&machine->devices(), &DeviceMonitor::changed, this, [this, machine] {
        noteCommandLines(*machine, *this);
        noteRunProcesses(*machine, *this);
    });
    connect(machine, &Machine::specChanged, this, announce);
    connect(machine, &Machine::specChanged, this, &Workspace::scheduleSave);
    if (machine->kind() == Machine::Kind::Cloud)
        stopLookingAtEndedRuns(*this, *machine);
}

Run &Workspace::insert(Machine &machine, const RunSpec &spec)
{
    const QString mirror = mirrorFolderOf(machine, spec);
    auto made = std::make_unique<Run>(spec, machine.lookout(), Run::Options{m_rules.compiled(), mirror});
    Run *run = made.get();
    const RunServices::Options options{
        m_options.tools, m_options.downloadsFolder, m_options.checkpointSettling,
        [this, &machine](const CloudPlace &bucket) { return storageFor(*this, machine, bucket); }};
    m_runs.add({std::move(made), std::make_unique<RunServices>(*run, machine, m_transfers, options)});

    connect(&servicesOf(*run), &RunServices::changed, this, [this, run] { emit runChanged(run); });
    connect(run, &Run::changed, this, [this, run] { emit runChanged(run); });
    connect(run, &Run::specChanged, this, &Workspace::scheduleSave);
    return *run;
}

Run &Workspace::insertNew(Machine &machine, RunSpec spec, const QString &sweepPath)
{
    spec.id = newId();
    spec.hostId = machine.spec().id;
    spec.color = RunSpec::NoColor;
    spec.project = machine.kind() == Machine::Kind::Demo ? machine.spec().name : projectNameFor(spec, sweepPath);
    return insert(machine, spec);
}

void Workspace::noteStructureChange()
{
    m_projects.setRuns(runs());
    scheduleSave();
    emit structureChanged();
}

void Workspace::scheduleSave()
{
    if (!m_saveTimer.isActive())
        m_saveTimer.start();
}

void Workspace::save()
{
    WorkspaceFile file = snapshotOf(*this);
    file.id = m_store.loaded().id;
    m_store.save(file);
}

} // namespace trainscope
