#include "core/jobs/ProcessList.h"

#include "core/jobs/ProcessJobs.h"

namespace trainscope {

using namespace std::chrono_literals;

namespace {

constexpr auto ShortestRest = 1000ms;
constexpr auto LongestRest = 10'000ms;
/// The rest after a listing, against the time that it took.
constexpr int RestFactor = 5;

} // namespace

std::optional<FoundJob> Processes::jobWith(qint64 pid) const
{
    const auto job = std::ranges::find_if(jobs, [pid](const FoundJob &each) { return each.writer.pids.contains(pid); });
    if (job != jobs.end())
        return *job;
    return table.contains(pid) ? std::optional(jobRootedAt(pid, table)) : std::nullopt;
}

QList<Writer> Processes::rivalsOf(const FoundJob &job) const
{
    QList<Writer> rivals;
    for (const FoundJob &other : jobs) {
        if (!job.writer.pids.contains(other.pids.front()))
            rivals += other.writer;
    }
    // What Slurm has started is listed with its queue, and not among the jobs.
    for (const ProcessInfo &process : table) {
        if (process.environment.contains("SLURM_JOB_ID") && !job.writer.pids.contains(process.stat.pid))
            rivals += jobRootedAt(process.stat.pid, table).writer;
    }
    return rivals;
}

ProcessList::ProcessList(Host &host)
    : m_host(host)
{
    m_rest.setSingleShot(true);
    connect(&m_rest, &QTimer::timeout, this, &ProcessList::list);
    connect(&host, &Host::statusChanged, this, &ProcessList::list);
}

void ProcessList::ask(Reply<Answer> reply)
{
    m_waiting += std::move(reply);
    if (!m_rest.isActive())
        m_rest.start(0);
}

void ProcessList::list()
{
    m_waiting.removeIf([](const Reply<Answer> &reply) { return !reply.context(); });
    if (m_waiting.isEmpty() || !m_asked.isEmpty() || !m_host.isLive())
        return;
    m_asked.swap(m_waiting);
    m_cost.start();
    m_host.run(processTable::script(),
               {this, [this](const Result<CommandOutput> &result) {
                    if (!result)
                        return answer(fail(result.error()));
                    runInBackground(std::bind_front(processTable::parse, result->output),
                                    Reply<ProcessTable>(this, std::bind_front(&ProcessList::addEnvironments, this)));
                }});
}

void ProcessList::addEnvironments(const Result<ProcessTable> &table)
{
    const QList<qint64> likely = likelyProcesses(*table);
    if (likely.isEmpty())
        return answer(std::make_shared<const Processes>(Processes{*table}));

    const auto complete = [this, known = *table](const Result<CommandOutput> &result) mutable {
        processTable::addEnvironments(known, result.value_or(CommandOutput()).output);
        answer(std::make_shared<const Processes>(Processes{known, jobsAmong(known)}));
    };
    m_host.run(processTable::environmentScript(likely), {this, complete});
}

void ProcessList::answer(const Result<Answer> &processes)
{
    m_rest.start(std::clamp(RestFactor * std::chrono::milliseconds(m_cost.elapsed()), ShortestRest, LongestRest));
    const QList<Reply<Answer>> asked = std::exchange(m_asked, {});
    if (!processes && processes.error().kind == Error::Kind::Unreachable) {
        m_waiting += asked;
        return;
    }
    for (const Reply<Answer> &reply : asked)
        reply.send(processes);
}

} // namespace trainscope
