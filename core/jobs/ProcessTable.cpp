#include "core/jobs/ProcessTable.h"

#include "core/base/HostText.h"
#include "core/jobs/HostCommand.h"

#include <QRegularExpression>
#include <QRegularExpressionMatchIterator>
#include <QSet>

namespace trainscope {

ProcessStat ProcessStat::parse(const QString &text)
{
    // The name before these, in parentheses, can hold anything.
    const QStringList fields = text.mid(text.lastIndexOf(u')') + 2).trimmed().split(u' ');
    ProcessStat stat{text.section(u' ', 0, 0).toLongLong(), fields.value(1).toLongLong(), fields.value(19),
                     fields.value(0) == "Z"};
    // Sandboxed kernels leave the status 0 whatever happened, so only a failure is believed.
    if (const int waitStatus = fields.value(49).toInt(); stat.isZombie && waitStatus != 0)
        stat.exitStatus = (waitStatus & 0x7f) != 0 ? 128 + (waitStatus & 0x7f) : waitStatus >> 8;
    return stat;
}

} // namespace trainscope

namespace trainscope::processTable {

namespace {

/// On every architecture that Linux trains on.
constexpr qint64 TicksPerSecond = 100;

/// A container's paths mean other files here, or none. Its own are under the root of its first process, which outlives
/// the job.
void reachIntoContainers(ProcessTable &table, const QString &line)
{
    QSet<qint64> contained;
    for (const QString &word : line.split(u' ').mid(1))
        contained += word.toLongLong();
    for (ProcessInfo &process : table) {
        if (!contained.contains(process.stat.pid))
            continue;
        qint64 first = process.stat.pid;
        for (qsizetype depth = 0; depth < contained.size() && contained.contains(table.value(first).stat.parent);
             ++depth)
            first = table.value(first).stat.parent;
        const QString root = QStringLiteral("/proc/%1/root").arg(first);
        process.folder.prepend(root);
        for (QString &path : process.files) {
            if (path.startsWith(u'/') && !path.startsWith("/dev/") && !path.startsWith("/proc/"))
                path.prepend(root);
        }
    }
}

} // namespace

QString script()
{
    // A process that is stuck on a dead disk can block whoever reads its command line. A pod that shares its node's
    // PIDs sees other pods' processes, whose paths mean other files.
    return HostCommand::preamble() + R"sh(cd /proc 2>/dev/null || exit 0
ours() { [ -z "$KUBERNETES_SERVICE_HOST" ] || ! [ -e $1/ns/mnt ] || [ $1/ns/mnt -ef self/ns/mnt ]; }
set --; for p in [0-9]*; do [ -O $p ] && ours $p && [ $# -lt 4000 ] && set -- "$@" $p; done
each() { for p in $all; do printf '%s ' $p/$1; done; }; all=$*
echo "$(date +%s) $(cat self/stat)"
printf 'apart'; for p in $all; do [ ! -e $p/ns/mnt ] || [ $p/ns/mnt -ef self/ns/mnt ] ||
[ "$(readlink $p/cwd)" -ef $p/cwd ] || printf ' %s' $p; done; echo
limited head -c 2000 /dev/null $(each stat) $(each cmdline); printf '\n==> files <==\n'
QUOTING_STYLE=literal limited ls -ld $(each cwd)
QUOTING_STYLE=literal limited ls -l /dev/null $(each fd) | grep -E '^[0-9]+/fd:| [012] -> |^l.w.* -> /' | grep -vE -e '-> /(dev/shm|memfd)' | head -n 50000; true)sh";
}

ProcessTable parse(const QByteArray &output)
{
    static const QRegularExpression heading(R"(\n==> (\d+)/(stat|cmdline) <==\n)");
    static const QRegularExpression link(R"(\Al\S+ .*? (\d+)(/cwd)? -> (.*)\z)");
    static const QRegularExpression device(R"(\A/dev/(nvidia\d+|davinci\d+|kfd)\z)");

    const QString text = fromHostBytes(output);
    const qsizetype filesStart = std::max<qsizetype>(text.lastIndexOf("\n==> files <==\n"), 0);
    ProcessTable table;
    for (QRegularExpressionMatchIterator headings = heading.globalMatch(text.left(filesStart)); headings.hasNext();) {
        const QRegularExpressionMatch match = headings.next();
        const qsizetype end = headings.hasNext() ? headings.peekNext().capturedStart() : filesStart;
        const QString content = text.mid(match.capturedEnd(), end - match.capturedEnd());
        ProcessInfo &process = table[match.captured(1).toLongLong()];
        if (match.captured(2) == "stat") {
            process.stat = ProcessStat::parse(content);
        } else {
            // A program that sets its own title writes it as one argument.
            process.arguments = content.split(QChar::Null, Qt::SkipEmptyParts);
            if (process.arguments.size() == 1 && !content.startsWith(u'/'))
                process.arguments = process.arguments.front().split(u' ', Qt::SkipEmptyParts);
        }
    }

    qint64 pid = 0;
    for (const QString &line : text.mid(filesStart).split(u'\n')) {
        const QRegularExpressionMatch match = link.match(line);
        const QString target = match.captured(3);
        if (!match.hasMatch())
            pid = line.endsWith("/fd:") ? line.section(u'/', 0, 0).toLongLong() : pid;
        else if (match.hasCaptured(2))
            table[match.captured(1).toLongLong()].folder = target;
        else if (target.contains(device))
            table[pid].deviceFiles += target;
        else
            table[pid].files.insert(match.captured(1).toInt(), target);
    }
    // The first line is the time, and a process that started then. A container's uptime may not be its kernel's.
    const QString clock = text.left(text.indexOf(u'\n'));
    const qint64 ticksNow = ProcessStat::parse(clock.section(u' ', 1)).started.toLongLong();
    for (ProcessInfo &process : table)
        process.startedAt =
            clock.section(u' ', 0, 0).toLongLong() - (ticksNow - process.stat.started.toLongLong()) / TicksPerSecond;

    table.removeIf([](const ProcessTable::iterator &entry) {
        return entry->stat.pid != entry.key() || entry->stat.isZombie || entry->arguments.isEmpty();
    });
    if (const QString second = text.section(u'\n', 1, 1); second.startsWith("apart "))
        reachIntoContainers(table, second);
    return table;
}

QString environmentScript(const QList<qint64> &pids)
{
    QString script = QStringLiteral("for p in");
    for (const qint64 pid : pids)
        script += u' ' + QString::number(pid);
    return script + R"sh(; do echo "PID=$p"; tr '\0' '\n' </proc/$p/environ |
grep -aE '^((CUDA|HIP|ASCEND_RT)_VISIBLE_DEVICES|ASCEND_DEVICE_ID|RANK|RANK_ID|SLURM_JOB_ID|STY|TMUX|TMUX_PANE)='; done; true)sh";
}

void addEnvironments(ProcessTable &table, const QByteArray &output)
{
    auto process = table.end();
    for (const QString &line : QString::fromUtf8(output).split(u'\n', Qt::SkipEmptyParts)) {
        if (line.startsWith("PID="))
            process = table.find(line.mid(4).toLongLong());
        else if (process != table.end())
            process->environment.insert(line.section(u'=', 0, 0), line.section(u'=', 1));
    }
}

} // namespace trainscope::processTable
