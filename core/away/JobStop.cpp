#include "core/away/JobStop.h"

#include "core/base/Logging.h"
#include "core/base/Text.h"
#include "core/base/Tr.h"
#include "core/jobs/HostCommand.h"
#include "core/runs/Run.h"
#include "core/workspace/Machine.h"

namespace trainscope {

namespace {

/// The kernel's idea of when it booted moves when the clock is set.
constexpr qint64 ClockSlackSeconds = 30;

/// Each process is named as "PID:START". Its start is read again just before each signal.
QString signalScript(const QStringList &processes, std::chrono::seconds grace)
{
    return QStringLiteral(R"sh(same() { read -r s 2>/dev/null <"/proc/${1%:*}/stat" || return 1
  t=${1#*:}; set -f; set -- ${s##*) }; [ "$1" != Z ] && [ "${20}" = "$t" ]; }
send() { for p in %1; do same $p && kill -$1 ${p%:*}; done; }
gone() { for p in %1; do same $p && return 1; done; return 0; }
await() { n=$1; until gone; do [ $n -gt 0 ] || return 1; n=$((n - 1)); sleep 1; done; }
(send INT; await %2 || { send TERM; await %2; }))sh")
        .arg(processes.join(u' '), QString::number(grace.count()));
}

void signalJob(Host &host, const JobMemory &wanted, const Processes &listed, std::chrono::seconds grace,
               const Reply<void> &reply)
{
    const ProcessInfo found = listed.table.value(wanted.pid);
    // After a reboot, another process can have both the number and the start in ticks.
    const bool isSame =
        found.stat.started == wanted.started && std::abs(found.startedAt - wanted.began) <= ClockSlackSeconds;
    const std::optional<FoundJob> job = isSame ? listed.jobWith(wanted.pid) : std::nullopt;
    if (!job)
        return reply.send(fail(Tr::tr("Process %1 has ended already, so nothing was signalled.").arg(wanted.pid), {}));

    QStringList processes;
    for (const qint64 pid : job->pids + job->writer.pids)
        processes += QStringLiteral("%1:%2").arg(pid).arg(listed.table.value(pid).stat.started.toLongLong());
    processes.removeDuplicates();
    qCInfo(lcJobs) << "Stopping" << processes;
    const auto conclude = [reply, pid = wanted.pid](const Result<CommandOutput> &result) {
        if (!result)
            return reply.send(fail(result.error().cause, Tr::tr("The job may still be running.")));
        if (result->status == 0)
            return reply.send({});
        const QString cause = Tr::tr("The job of process %1 has not ended, even after SIGTERM.").arg(pid);
        reply.send(fail(joinNonEmpty({cause, printable(result->errors).simplified().left(300)}, " "),
                        Tr::tr("It may be saving. If it hangs, end it on the host with \"kill -KILL\".")));
    };
    host.run(signalScript(processes, grace), {reply.context(), conclude});
}

} // namespace

std::optional<JobStop> JobStop::of(const Run &run)
{
    Source &source = run.source();
    const JobState::Stage stage = source.state().stage;
    if (!run.host().isLive() || (stage != JobState::Stage::Running && stage != JobState::Stage::Queued))
        return std::nullopt;
    if (const QString line = source.stopLine(); !line.isEmpty())
        return JobStop{&source, line};
    return source.pids().isEmpty() ? std::nullopt : std::optional(JobStop{&source, {}, source.memory()});
}

QString JobStop::description() const
{
    if (line.startsWith("kubectl"))
        return Tr::tr("This command is run:") + "\n\n" + line + "\n\n"
               + Tr::tr("Files that are only in its pods are lost.");
    if (!line.isEmpty())
        return Tr::tr("This command is run:") + "\n\n" + line;
    return Tr::tr("Process %1 and its workers get SIGINT, as from Ctrl+C. Those still running after %2 seconds get "
                  "SIGTERM.")
               .arg(QString::number(process.pid), QString::number(UsualGrace.count()))
           + "\n\n" + printable(process.command).left(500);
}

void JobStop::run(Machine &machine, const Reply<void> &done, std::chrono::seconds grace) const
{
    Host &host = machine.host();
    if (!host.isLive())
        return done.post(fail(Host::notConnected()));
    if (source)
        source->setStopOrdered(true);
    const Reply<void> reply(&machine, [done, stopped = source](const Result<> &result) {
        if (stopped && !result)
            stopped->setStopOrdered(false);
        done.send(result);
    });

    if (line.isEmpty()) {
        const auto take = [&host, wanted = process, grace, reply](const Result<ProcessList::Answer> &listed) {
            if (listed)
                signalJob(host, wanted, **listed, grace, reply);
            else
                reply.send(fail(listed.error()));
        };
        return machine.lookout().processes.ask({&machine, take});
    }

    const auto conclude = [reply, command = line](const Result<CommandOutput> &result) {
        if (result && result->status == 0)
            return reply.send({});
        const QString said = result ? printable(result->errors).simplified().right(400) : result.error().cause;
        reply.send(fail(Tr::tr("\"%1\" failed: \"%2\".").arg(command, said), Tr::tr("The job may still be running.")));
    };
    HostCommand::runLine(host, line, {reply.context(), conclude});
}

} // namespace trainscope
