#include "core/jobs/JobSearch.h"

#include "core/base/Text.h"
#include "core/cloud/ModelArtsHost.h"
#include "core/jobs/JobAddress.h"
#include "core/jobs/RecentLogs.h"
#include "core/jobs/kubernetes/Pod.h"
#include "core/jobs/modelarts/ModelArtsJob.h"
#include "core/jobs/slurm/SlurmQueue.h"

#include <algorithm>

namespace trainscope {

using Jobs = QList<FoundJob>;
using Stage = JobState::Stage;

namespace {

Jobs slurmJobs(const SlurmQueue::Entries &entries)
{
    QMap<qint64, SlurmQueue::Entries> byJob;
    for (const SlurmEntry &entry : entries)
        byJob[-entry.id.section(u'_', 0, 0).toLongLong()] += entry;
    Jobs jobs;
    for (const SlurmQueue::Entries &tasks : std::as_const(byJob)) {
        const SlurmEntry &lead = SlurmEntry::leadOf(tasks);
        FoundJob job{FoundJob::Kind::Slurm, lead.name, lead.jobState(), "slurm://" + lead.id.section(u'_', 0, 0),
                     lead.outputPath()};
        job.folder = lead.folder;
        job.devices = lead.nodeList;
        job.members = int(tasks.size());
        for (const SlurmEntry &task : tasks.size() > 1 ? tasks : SlurmQueue::Entries())
            job.otherSources += "slurm://" + task.id;
        jobs += job;
    }
    return jobs;
}

Jobs kubeJobs(const Kubectl &cluster, const QList<Pod> &all)
{
    QMap<QString, QList<Pod>> byJob;
    for (const Pod &pod : all)
        byJob[pod.job.isEmpty() ? pod.name : pod.job] += pod;
    Jobs jobs;
    for (const auto &[name, pods] : byJob.asKeyValueRange()) {
        JobAddress address{JobAddress::Kind::Kubernetes, name, pods.front().space, cluster.context};
        FoundJob job{FoundJob::Kind::Kubernetes,
                     printable(name),
                     Pod::stateOf(pods),
                     address.text(),
                     JobSearch::tr("container %1").arg(pods.front().container),
                     pods.front().command};
        job.members = int(pods.size());
        for (const QString &container : std::as_const(pods.front().containers)) {
            address.container = container;
            if (container != pods.front().container)
                job.otherSources += address.text();
        }
        jobs += job;
    }
    return jobs;
}

/// The current one is first.
QStringList contextsIn(const QByteArray &lines)
{
    QStringList contexts = QString::fromUtf8(lines).split(u'\n', Qt::SkipEmptyParts);
    contexts.removeDuplicates();
    return contexts;
}

} // namespace

JobSearch::JobSearch(Host &host, SlurmQueue &slurm)
    : m_host(host)
    , m_slurm(slurm)
    , m_processes(host)
{}

bool JobSearch::begin(Part part)
{
    const bool isFree = m_host.isLive() && !m_busy.contains(part);
    if (isFree)
        m_busy += part;
    return isFree;
}

void JobSearch::finish(Part part, const Result<Jobs> &jobs)
{
    m_busy.remove(part);
    m_problems.remove(part);
    m_found[part] = jobs.value_or(Jobs());
    if (!jobs && jobs.error().kind == Error::Kind::Failed)
        m_problems.insert(part, jobs.error());
    emit changed();
}

void JobSearch::start(bool withLogs)
{
    if (auto *modelArts = qobject_cast<ModelArtsHost *>(&m_host); modelArts && begin(Part::ModelArts))
        ModelArtsJob::list(*modelArts, {this, std::bind_front(&JobSearch::finish, this, Part::ModelArts)});
    if (!m_host.runsCommands())
        return;
    findProcesses();
    if (begin(Part::Slurm))
        m_slurm.list({this, [this](const Result<SlurmQueue::Entries> &entries) {
                          finish(Part::Slurm, entries.map(slurmJobs));
                      }});
    findPods();
    if (withLogs && begin(Part::Logs)) {
        m_host.run(recentLogs::script(), {this, [this](const Result<CommandOutput> &result) {
                                              finish(Part::Logs, result.map([](const CommandOutput &ended) {
                                                  return recentLogs::parse(ended.output);
                                              }));
                                          }});
    }
}

void JobSearch::findProcesses()
{
    if (!begin(Part::Processes))
        return;
    m_processes.ask({this, [this](const Result<ProcessList::Answer> &processes) {
                         finish(Part::Processes,
                                processes.map([](const ProcessList::Answer &all) { return all->jobs; }));
                     }});
}

void JobSearch::setCluster(const Kubectl &cluster)
{
    m_cluster = cluster;
    if (m_knowsContexts)
        findPods();
}

void JobSearch::findPods()
{
    if (!begin(Part::Kubernetes))
        return;
    if (m_knowsContexts)
        return listPods();
    // Without any context, kubectl would try a server of its own choosing.
    const auto take = [this](const Result<QByteArray> &names) {
        m_knowsContexts = names || names.error().kind != Error::Kind::Unreachable;
        m_contexts = contextsIn(names.value_or(QByteArray()));
        listPods();
    };
    Kubectl().run(m_host,
                  {"config", "view", "--output=jsonpath={.current-context}{range .contexts[*]}{\"\\n\"}{.name}{end}"},
                  {this, take});
}

void JobSearch::listPods()
{
    if (m_contexts.isEmpty())
        return finish(Part::Kubernetes, Jobs());
    if (m_cluster.context.isEmpty())
        m_cluster.context = m_contexts.front();
    const Reply<Jobs> reply(this, [this, asked = m_cluster](const Result<Jobs> &jobs) {
        if (asked.context == m_cluster.context && asked.space == m_cluster.space)
            finish(Part::Kubernetes, jobs);
        else
            listPods();
    });
    m_cluster.run(m_host, {"get", "pods", "--output=json"},
                  {this, [reply, cluster = m_cluster](const Result<QByteArray> &json) {
                       runInBackground(
                           [=] {
                               return json.and_then([](const QByteArray &text) { return Pod::parseList(text, {}); })
                                   .map(std::bind_front(kubeJobs, cluster));
                           },
                           reply);
                   }});
}

Jobs JobSearch::jobs() const
{
    Jobs all = m_found[Part::Processes] + m_found[Part::Slurm] + m_found[Part::Kubernetes] + m_found[Part::ModelArts];
    std::ranges::stable_partition(all, [](const FoundJob &job) { return !job.state.hasEnded(); });
    // Until those have answered, a job's log would be taken for one whose job has ended.
    if (!m_found.contains(Part::Processes) || !m_found.contains(Part::Slurm))
        return all;
    QStringList taken;
    for (const FoundJob &job : std::as_const(all))
        taken += job.otherSources + job.writer.opened + QStringList{job.output};
    for (const FoundJob &log : m_found[Part::Logs]) {
        const auto isSame = [&log](const QString &path) {
            return path == log.source || parentPath(path) == log.source || log.source.startsWith(path + u'/')
                   || log.otherSources.contains(path);
        };
        if (std::ranges::none_of(taken, isSame))
            all += log;
    }
    return all;
}

} // namespace trainscope
