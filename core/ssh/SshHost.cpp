#include "core/ssh/SshHost.h"

#include "core/host/PipeProcess.h"
#include "core/ssh/SshConnection.h"

namespace trainscope {

using State = HostStatus::State;

namespace {
/// Log lines wait behind this many bytes of a transfer that shares their connection.
constexpr unsigned SharedWindow = 2 << 20;

QString personsRemedy()
{
    return SshHost::tr("This login needs you, so it is not repeated until you connect again.");
}

} // namespace

SshHost::SshHost(SshTarget target, LoginPrompter &prompter, LinkTiming timing, QObject *parent)
    : ShellHost(parent)
    , m_target(std::move(target))
    , m_login(prompter)
    , m_timing(timing)
    , m_retryDelay(timing.firstRetry)
    , m_bulk(m_login, timing)
{
    m_retry.setSingleShot(true);
    m_watchdog.setInterval(timing.stale / 6);
    connect(&m_retry, &QTimer::timeout, this, &SshHost::open);
    connect(&m_watchdog, &QTimer::timeout, this, &SshHost::checkLink);
    connect(&m_login, &LoginMemory::noticeChanged, this, [this] {
        if (status().state == State::Connecting)
            setStatus({.state = State::Connecting, .error = status().error, .notice = m_login.notice()});
    });
}

SshHost::~SshHost()
{
    dropConnection();
}

void SshHost::setTarget(SshTarget target)
{
    m_target = std::move(target);
    m_login.way() = {};
}

void SshHost::open()
{
    if (m_connection && status().state != State::Stale)
        return;
    m_bulk.closeIfStale();
    dropConnection();
    m_login.startOver();
    m_connection = std::make_unique<SshConnection>(m_target, m_login, m_timing);
    connect(m_connection.get(), &SshConnection::loggedIn, this, [this] {
        m_login.noteSuccess();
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
    // A launcher takes long to start.
    if (isLive() && (!m_login.canLogInTwice() || !m_target.launcher.isEmpty())) {
        reply.post(m_connection->link(SharedWindow));
        return;
    }
    if (m_login.needsPerson() && !m_bulk.isOpen()) {
        // A host that was opened will be live again when the user has logged in.
        const Error::Kind kind = status().state == State::Offline ? Error::Kind::Failed : Error::Kind::Unreachable;
        reply.post(fail(tr("The connection to %1 was lost.").arg(m_target.label()), personsRemedy(), kind));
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
    if (status().state == State::Connecting && adaptTo(error)) {
        // OpenSSH's login has ended with the command that was refused.
        if (m_login.usesOpenSsh()) {
            dropConnection();
            open();
        } else {
            attachShell();
        }
        if (error.kind == Error::Kind::NeedsTerminal)
            m_login.note(tr("The host gives only a terminal, so commands run in one."));
        return;
    }
    dropConnection();
    if (error.kind != Error::Kind::Unreachable) {
        setStatus({State::Failed, error});
        return;
    }
    if (m_login.needsPerson()) {
        setStatus({State::Failed, Error{error.cause, personsRemedy()}});
        return;
    }
    const std::chrono::milliseconds delay = m_retryDelay;
    m_retryDelay = std::min(delay * 2, m_timing.longestRetry);
    m_retry.start(delay);
    setStatus({State::Waiting, error, QDeadlineTimer(delay)});
}

bool SshHost::adaptTo(const Error &refusal)
{
    LoginMemory::Way &way = m_login.way();
    if (refusal.kind == Error::Kind::NeedsTerminal && !way.inTerminal)
        way.inTerminal = true;
    else if (refusal.kind == Error::Kind::Refused && !way.sharesNoLogin && m_login.usesOpenSsh()
             && m_login.canLogInTwice())
        way.sharesNoLogin = true;
    else
        return false;
    m_bulk.close();
    return true;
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

} // namespace trainscope
