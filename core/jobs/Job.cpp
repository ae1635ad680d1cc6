#include "core/jobs/Job.h"

#include "core/jobs/CommandJob.h"
#include "core/jobs/TmuxJob.h"
#include "core/jobs/kubernetes/KubeJob.h"
#include "core/jobs/slurm/SlurmJob.h"

#include <QDateTime>

namespace trainscope {

namespace {

constexpr qsizetype MaxNotices = 10;

class InvalidJob : public Job
{
public:
    InvalidJob(const Context &context, const Error &error)
        : Job(context)
    {
        complain(error);
    }

    QStringList logs() const override { return {}; }
};

} // namespace

std::unique_ptr<Job> Job::make(const QString &path, const Context &context)
{
    if (!JobAddress::isOne(path))
        return context.memory.contains("pid") ? std::make_unique<ProcessJob>(context) : nullptr;
    const Result<JobAddress> address = JobAddress::parse(path);
    if (!address)
        return std::make_unique<InvalidJob>(context, address.error());
    switch (address->kind) {
    case JobAddress::Kind::Kubernetes:
        return std::make_unique<KubeJob>(*address, context);
    case JobAddress::Kind::Slurm:
        return std::make_unique<SlurmJob>(address->name, context);
    case JobAddress::Kind::Tmux:
        return std::make_unique<TmuxJob>(*address, context);
    case JobAddress::Kind::Command:
        break;
    }
    return std::make_unique<CommandJob>(address->name, context);
}

Job::Job(const Context &context)
    : m_poller(context.poller)
    , m_mode(context.mode)
    , m_memory(context.memory)
{
    m_state.stage = JobState::Stage(std::max<qsizetype>(JobState::ids().indexOf(m_memory.value("state")), 0));
    m_state.detail = m_memory.value("detail");
    if (const std::optional<Cause::Kind> kind = Cause::kindFromId(m_memory.value("cause")))
        m_state.cause = Cause{*kind, m_state.detail, !m_memory.contains("probably")};
}

void Job::remember(const QString &key, const QString &value)
{
    if (m_memory.value(key) == value)
        return;
    if (value.isEmpty())
        m_memory.remove(key);
    else
        m_memory.insert(key, value);
    emit memoryChanged();
    emit changed();
}

void Job::report(const JobState &state)
{
    m_state = state;
    m_problem.reset();
    m_isSettled = true;

    // Only an end stays true while nobody looks.
    const JobState kept = state.hasEnded() ? state : JobState();
    remember("ended", !kept.hasEnded() ? QString()
                                       : m_memory.value("ended", QString::number(QDateTime::currentSecsSinceEpoch())));
    remember("state", kept.hasEnded() ? kept.id() : QString());
    remember("detail", kept.detail);
    remember("cause", kept.cause ? kept.cause->id() : QString());
    remember("probably", kept.cause && !kept.cause->isCertain ? QStringLiteral("true") : QString());
    emit changed();
}

void Job::complain(const Error &problem)
{
    m_state = m_state.hasEnded() ? m_state : JobState();
    m_problem = problem;
    m_isSettled = true;
    emit changed();
}

void Job::notice(const QString &text)
{
    if (m_notices.contains(text) || m_notices.size() >= MaxNotices)
        return;
    m_notices += text;
    emit changed();
}

} // namespace trainscope
