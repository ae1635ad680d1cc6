#include "core/jobs/slurm/SlurmJob.h"

#include "core/base/Text.h"
#include "core/host/ShellWords.h"
#include "core/jobs/slurm/NodeHost.h"
#include "core/logs/LogFollower.h"

#include <QDateTime>

#include <algorithm>

namespace trainscope {

using Stage = JobState::Stage;

namespace {
const QString PathKey = QStringLiteral("path ");
}

SlurmJob::SlurmJob(QString id, const Context &context)
    : Job(context)
    , m_id(std::move(id))
{
    if (state().hasEnded())
        report(state());
    else
        SlurmQueue::of(host()).find(m_id, {this, std::bind_front(&SlurmJob::take, this)});
}

QStringList SlurmJob::logs() const
{
    QStringList names;
    for (const QString &key : memory().keys()) {
        if (key.startsWith(PathKey))
            names += key.mid(PathKey.size());
    }
    std::ranges::sort(names, naturalLess);
    std::ranges::stable_partition(names, [](const QString &name) { return name.endsWith("output"); });
    return names;
}

std::unique_ptr<LogFeed> SlurmJob::follow(const QString &log, LogFeed::Start start)
{
    return std::make_unique<LogFollower>(poller(), memory().value(PathKey + log), start.position, start.sink, mode());
}

std::unique_ptr<Host> SlurmJob::makeSiteHost()
{
    return std::make_unique<NodeHost>(*this, [this](const QString &node) {
        return "srun --quiet --overlap --immediate=20 --nodes=1 --ntasks=1 --job-name=trainscope --jobid="
               + shellQuoted(m_rawId) + " --nodelist=" + shellQuoted(node);
    });
}

void SlurmJob::noteLogs(const SlurmEntry &entry, const QString &prefix)
{
    // A task gets its own number, and so its file's name, only when it starts. What a queued job's path holds is older.
    const bool hasRun = entry.restarts > 0 || !entry.nodeList.isEmpty();
    for (const auto &[name, path] :
         QList<std::pair<QString, QString>>{{"output", entry.outputPath()}, {"errors", entry.errorPath()}}) {
        if (hasRun && path != "/dev/null" && !memory().contains(PathKey + prefix + name))
            remember(PathKey + prefix + name, path);
    }
}

void SlurmJob::take(const Result<SlurmQueue::Entries> &entries)
{
    m_nodes.clear();
    if (!entries) {
        complain({entries.error().cause, entries.error().remedy});
    } else if (entries->isEmpty() && logs().isEmpty()) {
        complain({tr("Slurm knows no job %1.").arg(m_id), tr("Check the number. A job that ended over five minutes ago "
                                                             "may be forgotten; open its output file instead.")});
    } else if (entries->isEmpty()) {
        report({Stage::Gone, tr("Slurm no longer knows job %1.").arg(m_id)});
    } else {
        for (const SlurmEntry &entry : *entries)
            noteLogs(entry, entries->size() > 1 ? entry.id + u' ' : QString());
        const SlurmEntry &lead = SlurmEntry::leadOf(*entries);
        m_rawId = lead.rawId;
        m_nodes = lead.state == "RUNNING" ? lead.nodes() : QStringList();
        remember("folder", lead.folder);
        if (lead.restarts > 0)
            notice(tr("Slurm has requeued this job. What was read of its earlier output is kept."));
        report(lead.jobState());
    }
    // A job that was preempted, or lost its node, may be requeued yet.
    const bool mayGoOn =
        !state().hasEnded()
        || (state().cause && state().cause->isStop() && QDateTime::currentSecsSinceEpoch() - endedAt() < 300);
    if (mayGoOn && mode() == LogFeed::Mode::Follow)
        SlurmQueue::of(host()).findNext(m_id, {this, std::bind_front(&SlurmJob::take, this)});
}

} // namespace trainscope
