#include "core/workspace/SwitchOffCheck.h"

#include "core/base/Sha256.h"
#include "core/base/Units.h"
#include "core/host/ShellWords.h"
#include "core/jobs/ProcessJobs.h"
#include "core/logs/Mirror.h"
#include "core/runs/Outcome.h"
#include "core/runs/RunStatus.h"
#include "core/workspace/Workspace.h"

#include <QDateTime>

#include <algorithm>

namespace trainscope {

using Level = SwitchOffCheck::Level;
using Finding = SwitchOffCheck::Finding;

namespace {

constexpr qsizetype MostListedItems = 200;
constexpr qsizetype MostNamedCheckpoints = 3;

std::function<void()> fetching(CheckpointFetcher &fetcher, const QList<Checkpoint> &checkpoints)
{
    return [checkpoints, alive = QPointer(&fetcher)] {
        for (const Checkpoint &checkpoint : alive ? checkpoints : QList<Checkpoint>())
            alive->fetch(checkpoint, false, false);
    };
}

/// Names the newest.
QString describe(const QList<Checkpoint> &checkpoints)
{
    qint64 bytes = 0;
    QStringList names;
    for (const Checkpoint &checkpoint : checkpoints) {
        bytes += checkpoint.fingerprint().bytes;
        names.prepend(checkpoint.name);
    }
    if (names.size() > MostNamedCheckpoints)
        names = names.first(MostNamedCheckpoints) += QStringLiteral("…");
    return SwitchOffCheck::tr("Checkpoints that were not chosen: %3 (%1 in all; %2)")
        .arg(formatCount(checkpoints.size()), formatBytes(bytes), names.join(", "));
}

} // namespace

SwitchOffCheck::SwitchOffCheck(Workspace &workspace, Machine &machine, QObject *parent)
    : QObject(parent)
    , m_workspace(workspace)
    , m_machine(machine)
    , m_leftBehind(workspace, machine)
{
    for (const Run *run : workspace.runsWithPartsOn(machine))
        m_workspace.fetcherOf(*run).checkAgain();
}

Level SwitchOffCheck::worstOf(const QList<Finding> &findings)
{
    return findings.isEmpty() ? Level::Safe : std::ranges::max(findings, {}, &Finding::level).level;
}

QList<Finding> SwitchOffCheck::findings()
{
    if (!m_machine.host().isLive())
        return {{Level::Doubtful, m_machine.spec().name, tr("It is not connected, so nothing can be checked.")}};
    QList<Finding> all;
    const QList<Run *> wholes = m_workspace.runsOn(m_machine);
    for (const Run *run : m_workspace.runsWithPartsOn(m_machine)) {
        RunCheckpoints &checkpoints = m_workspace.checkpointsOf(*run);
        checkpoints.keepFresh();
        // A run that was resumed has ended, and its own checkpoints may no longer be wanted.
        const bool isPart = !wholes.contains(run);
        if (!isPart)
            all.emplace_back(ofProcess(*run)).topic = Topic::Training;
        all += ofLogs(*run);
        // The run that took its place answers for the folder's checkpoints.
        if (run->spec().isEarlier())
            continue;
        for (Finding &finding : ofCheckpoints(*run)) {
            finding.level = isPart && finding.level == Level::Unsafe ? Level::Doubtful : finding.level;
            all += finding;
        }
        if (checkpoints.search().isCutShort() || checkpoints.search().problem())
            all += Finding{Level::Doubtful, run->spec().name, tr("Not all of its folders could be searched.")};
    }
    return all + ofOtherFiles() + ofOtherJobs() + ofMachine();
}

QList<CopyRequest> SwitchOffCheck::trustedDownloads() const
{
    QList<CopyRequest> requests;
    if (const auto &answer = m_leftBehind.answer(); answer && *answer)
        requests = (*answer)->trusted;
    for (const Run *run : m_workspace.runsWithPartsOn(m_machine)) {
        const CheckpointFetcher &fetcher = m_workspace.fetcherOf(*run);
        for (const RatedCheckpoint &each : m_workspace.checkpointsOf(*run).all()) {
            const Transfer *transfer = fetcher.transferOf(each.checkpoint);
            if (transfer && transfer->record().hostId == m_machine.spec().id
                && !requests.contains(transfer->record().request))
                requests += transfer->record().request;
        }
    }
    return requests;
}

Finding SwitchOffCheck::ofProcess(const Run &run) const
{
    const QString &name = run.spec().name;
    for (const DeviceProcess &process : m_machine.devices().reading().processes) {
        if (process.details && process.details->runPaths.contains(run.spec().path) && !run.spec().isEarlier())
            return {Level::Unsafe, name, tr("It is still running, as process %1.").arg(process.pid)};
    }
    if (const JobState job = currentJobState(run); job.stage == JobState::Stage::Running)
        return {Level::Unsafe, name, tr("It is still running.")};
    const RunStatus status = RunStatus::of(run, QDateTime::currentSecsSinceEpoch());
    switch (status.state) {
    case RunStatus::State::Finished:
        return {Level::Safe, name, tr("It has finished.")};
    case RunStatus::State::Failed:
    case RunStatus::State::Stopped:
    case RunStatus::State::Vanished:
        return {Level::Safe, name, tr("It has ended, without finishing.")};
    case RunStatus::State::Loading:
        return {Level::Checking, name, tr("Reading its log…")};
    case RunStatus::State::Starting:
    case RunStatus::State::Running:
        return {Level::Unsafe, name,
                tr("It is still running: its last line came %1 ago.").arg(formatDuration(*status.age))};
    case RunStatus::State::Quiet:
        return {
            Level::Doubtful, name,
            tr("It has been quiet for %1, but its log does not say that it ended.").arg(formatDuration(*status.age))};
    default:
        return {Level::Doubtful, name, tr("Whether it has ended is not known.")};
    }
}

Finding SwitchOffCheck::ofLogs(const Run &run)
{
    Finding worst{Level::Safe, run.spec().name, tr("Its log is on this computer, verified by SHA-256.")};
    if (const std::optional<Error> problem = run.problem())
        return {problem->kind == Error::Kind::NotFound ? Level::Doubtful : Level::Unsafe, worst.subject,
                problem->cause};

    for (const RunOutput *file : run.files()) {
        if (file->problem() && file->problem()->kind == Error::Kind::NotFound)
            continue;
        if (!file->follower() && file->isSettled() && worst.level == Level::Safe)
            worst.text = tr("Its output is on this computer.");
        if (file->follower() ? &file->follower()->host() != &m_machine.host() : file->isSettled())
            continue;
        if (const LogProof proof = proofOf(*file); proof.level > worst.level)
            worst = {proof.level, worst.subject, proof.text};
    }
    return worst;
}

SwitchOffCheck::LogProof SwitchOffCheck::proofOf(const RunOutput &file)
{
    const LogFollower *follower = file.follower();
    const LogProof checking{follower ? follower->bytesDelivered() : 0, Level::Checking,
                            tr("Comparing its log with the local copy…")};
    if (!follower || !file.isSettled() || file.bytesLeft() > 0)
        return checking;
    const QString path = follower->path();
    const qint64 length = checking.length;
    if (const auto known = m_proofs.constFind(path);
        known != m_proofs.cend() && (known->length == length || known->level == Level::Checking))
        return known->length == length ? *known : checking;

    m_proofs.insert(path, checking);
    const auto conclude = [this, path, length](const Result<CommandOutput> &theirs, const Result<QByteArray> &ours) {
        const QByteArrayList words = theirs.value_or(CommandOutput()).output.simplified().split(' ');
        if (!theirs)
            m_proofs.remove(path);
        else if (words.front() != QByteArray::number(length) || !ours || words.value(1, *ours) != *ours)
            m_proofs[path] = {length, Level::Unsafe,
                              tr("The local copy of %1 is not the same as the host's file.").arg(baseName(path))};
        else if (words.size() < 2)
            m_proofs[path] = {length, Level::Doubtful, tr("Its log is on this computer; only the size was checked.")};
        else
            m_proofs[path] = {length, Level::Safe};
    };
    m_machine.host().run(
        QStringLiteral("f=%1; wc -c <\"$f\"; sha256sum <\"$f\"").arg(shellPath(path)),
        {this, [this, conclude, length, mirror = Mirror::dataPath(file.mirrorFolder()),
                end = file.mirroredBytes()](const Result<CommandOutput> &theirs) {
             runInBackground(
                 [=] { return length > 0 ? Sha256::ofFile(mirror, end - length, length, Stop()) : Sha256::of({}); },
                 Reply<QByteArray>(this, std::bind_front(conclude, theirs)));
         }});
    return checking;
}

QList<Finding> SwitchOffCheck::ofCheckpoints(const Run &run) const
{
    using Local = CheckpointFetcher::Local;
    const QString &name = run.spec().name;
    const RunCheckpoints &checkpoints = m_workspace.checkpointsOf(run);
    CheckpointFetcher &fetcher = m_workspace.fetcherOf(run);
    if (checkpoints.isInStorage() && checkpoints.isCurrent())
        return {{Level::Safe, name, tr("Its checkpoints are in %1.").arg(checkpoints.objectStorage())}};
    if (!checkpoints.host().isLive())
        return {{Level::Doubtful, name, tr("Its checkpoints cannot be reached.")}};
    if (!fetcher.isCurrent())
        return {{Level::Checking, name, tr("Looking for its checkpoints…")}};
    if (checkpoints.all().isEmpty())
        return {{Level::Doubtful, name, tr("No checkpoint of it was found.")}};

    QList<Finding> findings;
    QStringList verified;
    QList<Finding> left;
    QList<Checkpoint> others;

    for (const RatedCheckpoint &each : checkpoints.all()) {
        const QString &title = each.checkpoint.name;
        const Local copy = fetcher.copyOf(each.checkpoint);
        if (each.checkpoint.isBeingWritten)
            findings += Finding{Level::Unsafe, name, tr("%1 is being written.").arg(title)};
        else if (copy == Local::Verified)
            verified += title;
        else if (copy == Local::SizeChecked)
            findings +=
                Finding{Level::Doubtful, name, tr("%1 is on this computer; only the size was checked.").arg(title)};
        else if (copy == Local::Outdated)
            findings += Finding{Level::Unsafe, name, tr("%1 has changed since it was downloaded.").arg(title)};
        else if (copy == Local::Gone)
            findings +=
                Finding{Level::Unsafe, name, tr("The local copy of %1 was moved, changed or deleted.").arg(title)};
        else if (fetcher.isChosen(each))
            findings += Finding{Level::Unsafe, name, tr("%1 is not on this computer yet.").arg(title)};
        else if (each.isBest)
            left += Finding{Level::Left, name,
                            tr("Its best checkpoint, %1, was not chosen, and is only on the host.").arg(title),
                            fetching(fetcher, {each.checkpoint}), Topic::UnchosenCheckpoints};
        else
            others += each.checkpoint;
    }
    if (!verified.isEmpty())
        findings +=
            Finding{Level::Safe, name, tr("On this computer, verified by SHA-256: %1.").arg(verified.join(", "))};
    if (findings.isEmpty())
        findings += Finding{Level::Unsafe, name, tr("None of its checkpoints has been downloaded.")};
    if (!others.isEmpty())
        left += Finding{Level::Left, name, describe(others), fetching(fetcher, others), Topic::UnchosenCheckpoints};
    return findings + left;
}

QList<Finding> SwitchOffCheck::ofOtherFiles()
{
    const QString &host = m_machine.spec().name;
    const QList<Run *> runs = m_workspace.runsWithPartsOn(m_machine);
    const auto isSearched = [this](const Run *run) {
        return run->spec().isEarlier() || !m_workspace.checkpointsOf(*run).host().isLive()
               || m_workspace.fetcherOf(*run).isCurrent();
    };
    if (std::ranges::all_of(runs, isSearched))
        m_leftBehind.keepFresh();
    const std::optional<Result<LeftBehind::Answer>> &answer = m_leftBehind.answer();
    if (!answer)
        return {{Level::Checking, host, tr("Looking for other files of its runs…")}};
    if (!*answer)
        return {{Level::Doubtful, host, answer->error().cause}};

    QList<Finding> findings;
    if ((*answer)->isCutShort)
        findings += Finding{Level::Doubtful, host,
                            tr("Its runs' folders are too large, or not readable, to be searched whole.")};
    QList<LeftBehind::Item> items = (*answer)->items;
    std::ranges::stable_sort(items, std::greater(), &LeftBehind::Item::bytes);
    for (const LeftBehind::Item &item : items.first(std::min(items.size(), MostListedItems))) {
        const auto run = std::ranges::find(runs, item.runId, [](const Run *each) { return each->spec().id; });
        if (run == runs.end())
            continue;
        const QString path = joinPath(item.folder, item.name);
        const QString text =
            item.isFolder
                ? tr("%1 (files: %2; %3 in all)").arg(path, formatCount(item.paths.size()), formatBytes(item.bytes))
                : tr("%1 (%2)").arg(path, formatBytes(item.bytes));
        const auto download = [this, item, subject = (*run)->spec().name,
                               folder = m_workspace.fetcherOf(**run).folder()] {
            for (const CopyRequest &request : item.requestsInto(folder))
                m_workspace.transfers().add(m_machine.spec().id, subject + QStringLiteral(" · ") + item.name, request);
        };
        findings += Finding{Level::Left, (*run)->spec().name, text, download};
    }
    if (items.size() > MostListedItems)
        findings += Finding{Level::Left, host,
                            tr("Smaller files and folders, which the Files tab can download: %1.")
                                .arg(formatCount(items.size() - MostListedItems))};
    return findings;
}

QList<Finding> SwitchOffCheck::ofOtherJobs()
{
    if (!m_isListing) {
        m_isListing = true;
        m_machine.lookout().processes.ask({this, [this](const Result<ProcessList::Answer> &processes) {
                                               m_processes = processes;
                                               m_isListing = false;
                                           }});
    }
    const QString &host = m_machine.spec().name;
    if (!m_processes)
        return {{Level::Checking, host, tr("Looking for training processes…")}};
    if (!*m_processes)
        return {{Level::Doubtful, host, m_processes->error().cause}};

    // A watched run that is running has a finding already.
    QSet<qint64> told;
    for (const Run *run : m_workspace.runsOn(m_machine)) {
        for (const qint64 pid : run->source().pids())
            told += pid;
    }
    const Processes &processes = ***m_processes;
    QList<Finding> findings;
    for (const qint64 pid : likelyProcesses(processes.table)) {
        if (told.contains(pid))
            continue;
        const FoundJob job = *processes.jobWith(pid);
        told += QSet(job.writer.pids.begin(), job.writer.pids.end());
        findings += Finding{Level::Unsafe,
                            job.name,
                            tr("It is not watched, and is still running, as process %1: %2")
                                .arg(QString::number(job.pids.front()), job.command),
                            {},
                            Topic::Training};
    }
    return findings;
}

QList<Finding> SwitchOffCheck::ofMachine() const
{
    const QString &name = m_machine.spec().name;
    QList<Finding> findings;
    if (m_workspace.runsWithPartsOn(m_machine).isEmpty())
        findings += Finding{Level::Doubtful, name, tr("No run on it is watched, so nothing is known of its files.")};
    for (const Transfer *transfer : m_workspace.transfers().listed()) {
        if (transfer->record().hostId == m_machine.spec().id && transfer->state() != Transfer::State::Done)
            findings +=
                Finding{Level::Unsafe, name, tr("The transfer of %1 has not finished.").arg(transfer->record().title)};
    }
    const auto others =
        std::ranges::count_if(m_machine.devices().reading().processes, [](const DeviceProcess &process) {
            return !process.details || process.details->runPaths.isEmpty();
        });
    if (others > 0)
        findings += Finding{Level::Doubtful, name, tr("Other processes on its devices: %1.").arg(others)};
    return findings;
}

} // namespace trainscope
