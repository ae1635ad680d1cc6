#include "core/sources/kubernetes/PodLog.h"

#include "core/logs/LogFollower.h"

#include <QDateTime>

namespace trainscope {

using namespace std::chrono_literals;

namespace {

/// Rotation can leave a stream open and mute, so a silent one is made anew.
constexpr auto LongestSilence = 60s;
constexpr int FailuresBeforeProblem = 3;
constexpr auto PauseAfterBacklog = 500ms;
constexpr auto LongestBacklog = 15s;
constexpr qint64 FreshSeconds = 5;

} // namespace

PodLog::PodLog(Source &job, Kubectl kubectl, QString pod, Start start)
    : StreamFeed(std::move(start))
    , m_job(job)
    , m_kubectl(std::move(kubectl))
    , m_name(std::move(pod))
{
    m_backlogPause.setSingleShot(true);
    m_backlogPause.setInterval(PauseAfterBacklog);
    connect(&m_backlogPause, &QTimer::timeout, this, &PodLog::noteEnd);
    m_silence.setSingleShot(true);
    m_silence.setInterval(LongestSilence);
    connect(&m_silence, &QTimer::timeout, this, [this] {
        close();
        emit rests();
    });
}

void PodLog::resume(const QByteArray &stored)
{
    m_lines.resume(stored);
    emit rests();
}

void PodLog::setPod(const Pod *pod)
{
    const bool isSame = pod && m_pod && pod->state == m_pod->state && pod->restarts == m_pod->restarts
                        && pod->created == m_pod->created;
    m_pod = pod ? std::optional(*pod) : std::nullopt;
    m_isOver = !pod || (m_isOver && isSame);
    m_isFinal = m_isFinal && isSame;
    if (!pod || !pod->hasLog)
        noteEnd();
}

std::chrono::milliseconds PodLog::rested() const
{
    return m_rest.isValid() ? std::chrono::milliseconds(m_rest.elapsed() >> std::min(m_failures, 4))
                            : std::chrono::milliseconds::max();
}

void PodLog::read(bool follows)
{
    m_follows = follows;
    m_isFinal = m_pod->state.hasEnded();
    open(m_lines.since().isEmpty() && m_pod->restarts > 0 && !m_triedPrevious);
}

void PodLog::open(bool previous)
{
    close();
    m_readsPrevious = previous;
    QStringList arguments = {"logs", m_name, "--timestamps"};
    if (m_pod)
        arguments += "--container=" + m_pod->container;
    if (!m_lines.since().isEmpty())
        arguments += "--since-time=" + m_lines.since();
    if (previous || m_follows)
        arguments += QLatin1StringView(previous ? "--previous" : "--follow");
    m_lines.beginStream();
    m_backlogLimit.setRemainingTime(LongestBacklog);
    m_command = std::make_unique<HostCommand>(m_job.host(), m_kubectl.line(arguments), HostCommand::Errors::Apart);
    connect(m_command.get(), &HostCommand::outputReceived, this, &PodLog::receive);
    connect(m_command.get(), &HostCommand::finished, this, &PodLog::finish);
    m_silence.start();
}

void PodLog::close()
{
    if (m_command) {
        m_command->disconnect(this);
        m_command.release()->deleteLater();
    }
    m_silence.stop();
    m_backlogPause.stop();
    m_rest.start();
}

void PodLog::receive(const QByteArray &bytes)
{
    m_silence.start();
    QByteArray lines = m_lines.read(bytes);
    // The last known line is not in this log. It may be in the log of the container before.
    if (m_lines.hasBreak() && !m_readsPrevious && !m_triedPrevious)
        return open(true);
    if (m_lines.hasBreak()) {
        const bool isRestart = m_isBridged && !m_readsPrevious;
        if (!isRestart)
            m_job.notice(
                tr("Some output of %1 was rotated away or deleted before it could be read. The log marks where.")
                    .arg(m_name));
        lines = remark(isRestart ? tr("The container was restarted here.")
                                 : tr("Output may be missing here: the cluster no longer has it."))
                + m_lines.acceptBreak();
    }
    if (!lines.isEmpty()) {
        m_isBridged = m_readsPrevious;
        m_triedPrevious = m_triedPrevious && m_readsPrevious;
        m_failures = 0;
        m_problem.reset();
    }
    push(lines);
    m_command->setPaused(bytesBehind() > ChunkBytes);
    if (m_follows && !m_readsPrevious)
        awaitEndOfBacklog();
}

/// A followed stream does not say where its old lines end, and they must not pass for signs of life.
void PodLog::awaitEndOfBacklog()
{
    const bool isFresh = QDateTime::currentSecsSinceEpoch() - lastModified() < FreshSeconds;
    if (hasCaughtUp() || isFresh || m_backlogLimit.hasExpired())
        noteEnd();
    else
        m_backlogPause.start();
}

void PodLog::drained()
{
    if (m_command)
        m_command->setPaused(false);
}

void PodLog::finish(const Result<CommandOutput> &result)
{
    const bool succeeded = result && result->status == 0;
    if (succeeded && (m_isFinal || m_readsPrevious))
        push(m_lines.flush());
    if (m_readsPrevious && result && (succeeded || result->errors.contains("not found"))) {
        m_triedPrevious = true;
        m_isBridged = succeeded && (m_isBridged || m_lines.hasOverlapped());
        return open(false);
    }
    close();
    m_failures = succeeded ? 0 : m_failures + 1;
    m_isOver = m_isOver || (succeeded && m_isFinal);
    if (succeeded) {
        m_problem.reset();
        noteEnd();
    } else if (m_failures >= FailuresBeforeProblem || (result && result->errors.contains("Error from server"))) {
        m_problem = result ? Kubectl::explain(result->status, result->errors) : result.error();
        // A pod that was evicted, or whose node is gone, has no log any more.
        if (m_isFinal && result && !result->errors.contains("Forbidden")) {
            m_job.notice(
                tr("The log of %1 can no longer be read. %2").arg(m_name, std::exchange(m_problem, {})->cause));
            m_isOver = true;
            noteEnd();
        }
    }
    emit changed();
    emit rests();
}

} // namespace trainscope
