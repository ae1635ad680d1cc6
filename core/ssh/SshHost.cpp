#include "core/ssh/SshHost.h"

#include "core/host/PipeProcess.h"
#include "core/ssh/SshConnection.h"

namespace trainscope {

using State = HostStatus::State;

namespace {
/// Log lines wait behind this many bytes of a transfer that shares their connection.
constexpr unsigned SharedWindow = 2 << 20;
} // namespace

SshHost::SshHost(SshTarget target, LoginPrompter &prompter, LinkTiming timing, QObject *parent)
    : ShellHost(parent)
    , m_target(std::move(target))
    , m_prompter(prompter)
    , m_timing(timing)
    , m_retryDelay(timing.firstRetry)
    , m_bulk(*this, timing)
{
    m_retry.setSingleShot(true);
    m_watchdog.setInterval(timing.stale / 6);
    connect(&m_retry, &QTimer::timeout, this, &SshHost::open);
    connect(&m_watchdog, &QTimer::timeout, this, &SshHost::checkLink);
}

SshHost::~SshHost()
{
    dropConnection();
}

void SshHost::open()
{
    if (m_connection && status().state != State::Stale)
        return;
    dropConnection();
    m_connection = std::make_unique<SshConnection>(m_target, static_cast<LoginPrompter &>(*this), m_timing.keepalive);
    connect(m_connection.get(), &SshConnection::loggedIn, this, [this] {
        attachShell();
        m_watchdog.start();
    });
    connect(
        m_connection.get(), &SshConnection::ended, this,
        [this, connection = QPointer(m_connection.get())](const Error &error) {
            if (connection)
                shellLost(error);
        },
        Qt::QueuedConnection);
    setStatus({State::Connecting, status().state == State::Waiting ? status().error : std::nullopt});
}

void SshHost::close()
{
    m_bulk.close();
    dropConnection();
    setStatus({State::Offline});
}

void SshHost::openLink(Reply<std::shared_ptr<Link>> reply)
{
    if (m_needsCode && isLive()) {
        reply.post(m_connection->link(SharedWindow));
        return;
    }
    m_bulk.open(m_target, {this, [this, reply](const Result<std::shared_ptr<Link>> &link) {
                               // A host may limit the number of connections.
                               reply.send(link || !isLive() ? link : m_connection->link(SharedWindow));
                           }});
}

void SshHost::dropConnection()
{
    m_retry.stop();
    m_watchdog.stop();
    detachShell();
    m_connection.reset();
}

std::unique_ptr<Process> SshHost::start(const QString &command)
{
    return m_connection ? m_connection->start(command) : PipeProcess::failing(notConnected());
}

void SshHost::shellReady()
{
    m_retryDelay = m_timing.firstRetry;
    setStatus({State::Live});
}

void SshHost::shellLost(const Error &error)
{
    dropConnection();
    if (error.kind != Error::Kind::Unreachable) {
        setStatus({State::Failed, error});
        return;
    }
    const std::chrono::milliseconds delay = m_retryDelay;
    m_retryDelay = std::min(delay * 2, m_timing.longestRetry);
    m_retry.start(delay);
    setStatus({State::Waiting, error, QDeadlineTimer(delay)});
}

void SshHost::checkLink()
{
    // A server that answers keepalives while a command hangs, as on a dead network disk, is given longer: a new shell
    // would only hang beside the old one.
    const bool linkSilent = m_connection->silence() >= m_timing.stale;
    const Error error =
        linkSilent
            ? Error{tr("%1 has stopped answering.").arg(m_target.label()),
                    tr("Check the network, and that the machine is still running."), Error::Kind::Unreachable}
            : Error{tr("A command on %1 is not finishing.").arg(m_target.label()),
                    tr("Check its disks, and that its login scripts do not wait for input."), Error::Kind::Unreachable};
    const bool starting = status().state == State::Connecting;
    if (m_connection->silence() >= m_timing.giveUp || shellSilence() >= m_timing.giveUp * (starting ? 1 : 10))
        shellLost(error);
    else if (!starting)
        setStatus(linkSilent || shellSilence() >= m_timing.stale ? HostStatus{State::Stale, error}
                                                                 : HostStatus{State::Live});
}

void SshHost::confirmHostKey(const HostKeyQuestion &question, Reply<void> reply)
{
    m_prompter.confirmHostKey(question, std::move(reply));
}

void SshHost::askSecret(const SecretQuestion &question, Reply<QString> reply)
{
    m_needsCode = m_needsCode || !question.isReusable();
    if (question.isReusable() && m_secrets.contains(question.subject)) {
        reply.post(m_secrets[question.subject]);
        return;
    }
    m_prompter.askSecret(question, {reply.context(), [this, question, reply](const Result<QString> &secret) {
                                        if (secret && question.isReusable())
                                            m_secrets.insert(question.subject, *secret);
                                        reply.send(secret);
                                    }});
}

void SshHost::secretJudged(const SecretQuestion &question, bool accepted)
{
    if (!accepted)
        m_secrets.remove(question.subject);
    m_prompter.secretJudged(question, accepted);
}

} // namespace trainscope
