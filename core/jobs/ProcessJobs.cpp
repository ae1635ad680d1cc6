#include "core/jobs/ProcessJobs.h"

#include "core/base/Secrets.h"
#include "core/base/Text.h"
#include "core/base/Tr.h"
#include "core/host/ShellWords.h"
#include "core/jobs/JobAddress.h"
#include "core/logs/LogNames.h"
#include "core/logs/TrackerNames.h"

#include <QRegularExpression>

#include <algorithm>

namespace trainscope {

namespace {

constexpr int LongestPipeline = 5;
constexpr int MostAncestors = 64;

bool isShell(const ProcessInfo &process)
{
    static const QRegularExpression shell(R"(\A-?(ba|da|z|k|tc|c|fi)?sh\z)");
    return process.program().contains(shell);
}

/// The script, module or program that it runs. Empty for code on the command line, or a prompt.
QString subjectOf(const ProcessInfo &process)
{
    static const QRegularExpression python(R"(\A(python|pypy)[\d.]*\z)");
    if (!process.program().contains(python) && !isShell(process))
        return process.program();
    for (qsizetype i = 1; i < process.arguments.size(); ++i) {
        const QString &word = process.arguments[i];
        if (word == "-c" || (isShell(process) && word.startsWith(u'-') && word.endsWith(u'c')))
            return {};
        if (word == "-W" || word == "-X")
            ++i;
        else if (!word.startsWith(u'-'))
            return baseName(word);
    }
    return {};
}

bool isLikely(const ProcessInfo &process)
{
    static const QRegularExpression trains(
        R"((?<!cons|res|re|s)train(?!scope)|retrain|fine_?-?tun|torchrun|deepspeed|accelerate|horovodrun|\Ampi(run|exec)|\A(msrun|darknet|yolo|swift|tune)\z|\Apt_(elastic|main))",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression service(
        R"(jupyter|tensorboard|supervisor|\Apip[\d.]*\z|conda|wandb|language.?server|lsp|pyright|pylint|debugpy|http\.server|gpustat|nvitop|\Anvtop|-smi\z|\AXorg|networkd|unattended|fail2ban|\Atuned|firewalld|cloud-init|resource_tracker|compile_worker)");
    const QString subject = subjectOf(process);
    if (subject.contains(service))
        return false;
    const bool isScript = process.program().startsWith("python") && !subject.isEmpty()
                          && !subject.startsWith("ipykernel")
                          && (subject.endsWith(".py") || process.arguments.contains("-m"));
    return subject.contains(trains) || isScript || !process.deviceFiles.isEmpty();
}

bool isFile(const QString &target)
{
    static const QRegularExpression special(R"(\A/(dev/|proc/(?!\d+/root/)))");
    return target.startsWith(u'/') && !target.contains(special) && !target.endsWith(" (deleted)");
}

/// The file in which a stream ends, through any pipeline, or else whatever it ends in.
QString endOf(QString target, const ProcessTable &table)
{
    for (int hop = 0; hop < LongestPipeline && target.startsWith("pipe:"); ++hop) {
        const auto reader = std::ranges::find_if(
            table, [&target](const ProcessInfo &process) { return process.files.value(0) == target; });
        if (reader == table.end())
            break;
        const auto file = std::find_if(reader->files.lowerBound(3), reader->files.end(), isFile);
        target = reader->program() == "tee" && file != reader->files.end() ? *file : reader->files.value(1);
    }
    return target;
}

QString devicesOf(const QList<const ProcessInfo *> &members)
{
    QStringList named;
    QStringList opened;
    for (const ProcessInfo *process : members) {
        for (const char *name :
             {"CUDA_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES", "ASCEND_RT_VISIBLE_DEVICES", "ASCEND_DEVICE_ID"})
            named += process->environment.value(QLatin1StringView(name)).split(u',', Qt::SkipEmptyParts);
        for (QString file : process->deviceFiles)
            opened += file.removeIf([](QChar c) { return !c.isDigit(); });
    }
    QStringList devices = named.isEmpty() ? opened : named;
    devices.removeAll(QString());
    devices.removeDuplicates();
    std::ranges::sort(devices, naturalLess);
    return printable(devices.join(u','));
}

QList<qint64> ancestorsOf(const ProcessInfo &process, const ProcessTable &table)
{
    QList<qint64> pids;
    for (auto parent = table.find(process.stat.parent); parent != table.end() && pids.size() < MostAncestors;
         parent = table.find(parent->stat.parent))
        pids += parent.key();
    return pids;
}

/// The members, and then their other descendants, such as workers and data loaders.
QList<const ProcessInfo *> familyOf(const QList<const ProcessInfo *> &members, const ProcessTable &table)
{
    QSet<qint64> pids;
    for (const ProcessInfo *member : members)
        pids += member->stat.pid;
    QList<const ProcessInfo *> family = members;
    for (const ProcessInfo &process : table) {
        if (!pids.contains(process.stat.pid)
            && std::ranges::any_of(ancestorsOf(process, table), [&pids](qint64 pid) { return pids.contains(pid); }))
            family += &process;
    }
    return family;
}

/// Trackers and drivers keep logs of their own, about themselves.
bool isOwnOutput(const QString &path)
{

    return isFile(path) && (looksLikeLog(baseName(path)) || hasHeaderLine(path)) && !trackers::isLitter(path)
           && !path.contains("/ascend/log/") && !path.contains("/.cache/");
}

QString paneOf(const ProcessInfo &process, const ProcessTable &table)
{
    const QHash<QString, QString> &environment = process.environment;
    // screen passes on the variables of a tmux around it.
    if (!environment.contains("TMUX_PANE") || environment.contains("STY"))
        return {};
    QString socket = environment["TMUX"].section(u',', 0, -3);
    const QString serverFolder = table.value(environment["TMUX"].section(u',', -2, -2).toLongLong()).folder;
    if (!socket.isEmpty() && !socket.startsWith(u'/') && !serverFolder.isEmpty())
        socket = joinPath(serverFolder, socket);
    const bool isUsual = socket.startsWith("/tmp/tmux-") && socket.endsWith("/default");
    return JobAddress{
        .kind = JobAddress::Kind::Tmux, .name = environment["TMUX_PANE"], .socket = isUsual ? QString() : socket}
        .text();
}

void describeWriter(FoundJob &job, const QList<const ProcessInfo *> &members, const ProcessTable &table)
{
    const ProcessInfo &root = *members.front();
    Writer &writer = job.writer;
    writer = {.folder = root.folder, .startedAt = root.startedAt, .words = root.arguments};
    for (const ProcessInfo *process : familyOf(members, table)) {
        writer.pids += process->stat.pid;
        for (auto file = process->files.lowerBound(3); file != process->files.end(); ++file) {
            if (isOwnOutput(*file))
                (trackers::isMlflowDatabase(*file) ? writer.databases : writer.opened) += *file;
        }
    }
    for (const ProcessInfo *process : members)
        writer.printed += {endOf(process->files.value(1), table), endOf(process->files.value(2), table)};

    if (std::ranges::any_of(writer.printed.first(2), [](const QString &end) { return end.startsWith("/dev/pts/"); }))
        job.pane = paneOf(root, table);
    writer.printed.removeIf([](const QString &end) { return !isFile(end) || trackers::isLitter(end); });
    writer.printed.removeDuplicates();
    writer.opened.removeIf([&writer](const QString &path) { return writer.printed.contains(path); });
    writer.opened.removeDuplicates();
    writer.databases.removeDuplicates();
}

void findOutput(FoundJob &job, const QList<const ProcessInfo *> &members, const ProcessTable &table)
{
    QStringList printed;
    QStringList opened = job.writer.opened;
    QStringList errors;
    for (const ProcessInfo *process : members) {
        printed += endOf(process->files.value(1), table);
        errors += endOf(process->files.value(2), table);
    }
    const QString terminal = printed.front();
    for (QStringList *paths : {&printed, &opened, &errors}) {
        paths->removeIf(std::not_fn(isFile));
        paths->removeDuplicates();
    }
    // Workers that have files of their own print the metrics, and their launcher does not.
    job.otherSources = printed + opened + errors;
    if (printed.size() > 2 && printed.front() == terminal
        && members.front()->stat.parent != members.back()->stat.parent)
        printed.removeFirst();
    const QStringList &best = !printed.isEmpty() ? printed : !opened.isEmpty() ? opened : errors;
    const QString shared = commonFolder(best);
    const bool isOwnFolder =
        best.size() > 1 && shared.count(u'/') > 1 && (shared != job.folder || &best == &printed)
        && std::ranges::all_of(best, [](const QString &path) { return looksLikeLog(baseName(path)); });
    job.source = job.output = isOwnFolder ? shared : best.value(0);

    if (terminal.startsWith("/dev/pts/") && !job.pane.isEmpty()) {
        job.otherSources += job.pane;
        if (job.source.isEmpty()) {
            job.source = job.otherSources.back();
            job.output = Tr::tr("tmux pane %1").arg(members.front()->environment["TMUX_PANE"]);
        }
    }
    if (job.source.isEmpty())
        job.output = terminal.startsWith("/dev/pts/") ? Tr::tr("only a terminal") : Tr::tr("nowhere that can be read");
    job.otherSources.removeDuplicates();
    job.otherSources.removeAll(job.source);
}

FoundJob describe(const QList<const ProcessInfo *> &members, const ProcessTable &table)
{
    const ProcessInfo &root = *members.front();
    const auto script = std::ranges::find_if(root.arguments.crbegin(), root.arguments.crend(), [](const QString &word) {
        return word.endsWith(".py") && !word.contains("config") && !word.startsWith(u'-');
    });
    const QString subject = subjectOf(root);
    const QStringList arguments = secrets::maskedWords(root.arguments);
    FoundJob job{.name =
                     printable(script != root.arguments.crend() && (!subject.endsWith(".py") || subject == "launch.py")
                                   ? baseName(*script)
                               : subject.isEmpty() ? root.program()
                                                   : subject),
                 .state = {JobState::Stage::Running},
                 .command = printable(arguments.join(u' ')),
                 .folder = root.folder,
                 .devices = devicesOf(members),
                 .members = int(members.size())};
    for (const ProcessInfo *process : members)
        job.pids += process->stat.pid;
    QStringList words;
    std::ranges::transform(arguments, std::back_inserter(words), shellQuoted);
    job.memory = {root.stat.pid, root.stat.started, root.startedAt, root.folder, words.join(u' ')};
    describeWriter(job, members, table);
    findOutput(job, members, table);
    return job;
}

} // namespace

QString commonFolder(const QStringList &paths)
{
    QString folder = parentPath(paths.value(0));
    while (folder != parentPath(folder)
           && !std::ranges::all_of(paths, [&folder](const QString &path) { return path.startsWith(folder + u'/'); }))
        folder = parentPath(folder);
    return folder;
}

QList<qint64> likelyProcesses(const ProcessTable &table)
{
    QList<qint64> pids;
    for (const ProcessInfo &process : table) {
        if (isLikely(process))
            pids += process.stat.pid;
    }
    // A shell script that starts likely processes may start several jobs, so it is none itself.
    for (const qint64 pid : QList(pids)) {
        for (const qint64 ancestor : isShell(table[pid]) ? QList<qint64>() : ancestorsOf(table[pid], table)) {
            if (isShell(table[ancestor]))
                pids.removeOne(ancestor);
        }
    }
    return pids;
}

FoundJob jobRootedAt(qint64 pid, const ProcessTable &table)
{
    return describe(familyOf({&*table.constFind(pid)}, table), table);
}

QList<FoundJob> jobsAmong(const ProcessTable &table)
{
    static const QRegularExpression digits(R"(\d+)");
    const QList<qint64> likely = likelyProcesses(table);
    QMap<QString, QList<const ProcessInfo *>> groups;
    for (const qint64 pid : likely) {
        // A process belongs to the topmost likely one above it, unless a terminal or a server stands between them.
        const ProcessInfo *process = &*table.constFind(pid);
        const ProcessInfo *root = process;
        for (const qint64 ancestor : ancestorsOf(*process, table)) {
            const ProcessInfo &above = *table.constFind(ancestor);
            if (above.program().startsWith("tmux") || above.program().startsWith("sshd")
                || above.program().startsWith("slurm"))
                break;
            root = likely.contains(ancestor) ? &above : root;
        }
        if (root->environment.contains("SLURM_JOB_ID"))
            continue;
        // Ranks that a script has started one by one differ only in their numbers.
        const bool isRank = root->environment.contains("RANK") || root->environment.contains("RANK_ID");
        QList<const ProcessInfo *> &members =
            groups[isRank ? QString::number(root->stat.parent)
                                + QString(root->arguments.join(u' ') + root->folder).remove(digits)
                          : QString::number(root->stat.pid)];
        members.insert(process == root && !isRank ? 0 : members.size(), process);
    }
    QList<FoundJob> jobs;
    for (const QList<const ProcessInfo *> &members : std::as_const(groups))
        jobs += describe(members, table);
    std::ranges::sort(jobs, std::greater(), [](const FoundJob &job) { return job.memory.started.toLongLong(); });
    return jobs;
}

} // namespace trainscope
