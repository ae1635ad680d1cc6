#include "core/ssh/SshConnection.h"

#include "core/base/OwnThread.h"
#include "core/host/Host.h"
#include "core/host/PipeProcess.h"
#include "core/ssh/ChannelPump.h"
#include "core/ssh/ClientChoice.h"
#include "core/ssh/Login.h"
#include "core/ssh/LoginMemory.h"
#include "core/ssh/Mailbox.h"
#include "core/ssh/OpenSshLogin.h"
#include "core/ssh/Session.h"

namespace trainscope {

using Clock = std::chrono::steady_clock;
using Route = std::vector<SshEndpoint>;

namespace {

/// The login shell may be fish or tcsh, and takes this line as it took the one inside it.
QByteArray lineIn(const QString &container, const QString &command)
{
    return (container.isEmpty() ? command : "docker exec -i " + container + u' ' + command).toUtf8();
}

class SshLink : public Link
{
public:
    SshLink(std::shared_ptr<Carrier> carrier, QString container, RemoteCommand form)
        : m_carrier(std::move(carrier))
        , m_container(std::move(container))
        , m_form(std::move(form))
    {}

    std::shared_ptr<Pipe> start(const QString &command) override
    {
        return m_carrier->start({lineIn(m_container, command), m_form.inTerminal, m_form.window});
    }
    Result<std::unique_ptr<RemoteFiles>> openSftp(const Stop &stop) override
    {
        // SFTP would show the files outside the container.
        return m_container.isEmpty() ? m_carrier->openSftp(stop) : fail(noSftp());
    }

private:
    std::shared_ptr<Carrier> m_carrier;
    QString m_container;
    RemoteCommand m_form;
};

} // namespace

/// The connection's thread: logs in, then serves commands. It reaches the main thread only by posting to its owner.
class SshConnection::Worker : public LoginQuestions
{
public:
    Worker(SshConnection &owner, SshTarget target, LinkTiming timing)
        : m_owner(&owner)
        , m_memory(owner.m_memory)
        , m_target(std::move(target))
        , m_way(m_memory.way())
        , m_timing(timing)
        , m_promptness(timing.giveUp)
        , m_waiter(m_mailbox->waiter())
    {}

    void run()
    {
        m_waiter.attach();
        const Error error = connectAndServe().error();
        m_waiter.detach();
        m_mailbox->close({error.cause, error.remedy, Error::Kind::Unreachable});
        note(error.cause);
        if (m_promptness.hasExpired())
            toOwner([this] { m_memory.way().getsInAlone = false; });
        toOwner([this, error] { emit m_owner->ended(error); });
    }

    // These are for the main thread.
    void cancel() { m_waiter.cancel(); }
    Clock::time_point lastHeard() const { return m_lastHeard; }

private:
    /// The call is dropped once the owner is gone. Until then the owner keeps this alive.
    void toOwner(std::function<void()> call)
    {
        QMetaObject::invokeMethod(
            QCoreApplication::instance(),
            [owner = m_owner, call = std::move(call)] {
                if (owner)
                    call();
            },
            Qt::QueuedConnection);
    }

    /// Returns only with an error, as all that serve do.
    Result<> connectAndServe()
    {
        const Result<Route> route = m_target.launcher.isEmpty() ? resolveRoute(m_target) : Route();
        TRY(route);
        Result<ClientChoice> choice = ClientChoice::of(m_target, *route, m_way);
        TRY(choice);
        if (choice->openSshReason.isEmpty()) {
            noteClient(Tr::tr("Connecting with the built-in client, libssh2."), false);
            const Result<std::unique_ptr<Session>> session = logIn(*route, *choice);
            if (choice->openSshReason.isEmpty())
                return session.and_then([this](const std::unique_ptr<Session> &own) { return serve(*own); });
            toOwner([this, reason = choice->openSshReason] { m_memory.way().openSshReason = reason; });
        }

        const Error sentences{Tr::tr("Connecting with your own %1.").arg(m_target.launcher.value(0, "ssh")),
                              choice->openSshReason};
        noteClient(sentences.text(), true);
        OpenSshLogin login({m_target, *route, choice->usersMaster, m_way.inTerminal, !m_way.sharesNoLogin}, *this,
                           m_waiter);
        TRY(login.logIn());
        announce(login.carrier());
        return fail(login.serve(m_timing.keepalive, [this] { m_lastHeard = Clock::now(); }));
    }

    /// It changes the choice where OpenSSH should go on.
    Result<std::unique_ptr<Session>> logIn(const Route &route, ClientChoice &choice)
    {
        std::unique_ptr<Session> session;
        for (const SshEndpoint &endpoint : route) {
            note(Tr::tr("Connecting to %1…").arg(endpoint.label()));
            auto transport = session ? Session::tunnel(std::exchange(session, {}), endpoint)
                                     : openTransport(endpoint, m_waiter, *this);
            TRY(transport);
            session = std::make_unique<Session>(endpoint, std::move(*transport), m_waiter);
            Login login(*session, *this,
                        {.isOfJump = &endpoint != &route.back(), .mayLeaveToOpenSsh = choice.mayChange});
            const Result<> result = login.run();
            choice.openSshReason = login.openSshReason();
            TRY(result);
        }
        return session;
    }

    void announce(const std::shared_ptr<Carrier> &carrier)
    {
        m_lastHeard = Clock::now();
        const bool wasPrompt = !m_promptness.hasExpired();
        m_promptness = QDeadlineTimer::Forever;
        toOwner([this, carrier, wasPrompt] {
            m_memory.way().getsInAlone = wasPrompt && !m_memory.needsPerson();
            m_owner->m_carrier = carrier;
            emit m_owner->loggedIn();
        });
    }

    Result<> serve(Session &session)
    {
        announce(m_mailbox);
        libssh2_keepalive_config(session.handle(), 1, 2);

        ChannelPump channels(session);
        Result<> health;
        const auto broken = [&] {
            const qint64 before = session.bytesReceived();
            for (std::unique_ptr<Channel> &channel : m_mailbox->take())
                channels.add(std::move(channel));
            health = channels.pump();
            if (session.bytesReceived() != before)
                m_lastHeard = Clock::now();
            return !health;
        };
        while (health) {
            const Result<> waited = m_waiter.until(broken, QDeadlineTimer(m_timing.keepalive));
            if (m_waiter.isCancelled())
                return fail(waited ? health.error() : waited.error());
            if (Clock::now() - lastHeard() >= m_timing.keepalive)
                libssh2_keepalive_send(session.handle(), nullptr);
        }
        return health;
    }

    template<typename T>
    Result<T> ask(std::function<void(Reply<T>)> question)
    {
        const auto answer = std::make_shared<std::optional<Result<T>>>();
        const auto store = [this, answer](Result<T> result) {
            const std::scoped_lock lock(m_mutex);
            *answer = std::move(result);
            m_waiter.wake();
        };
        const auto answered = [&] {
            const std::scoped_lock lock(m_mutex);
            return answer->has_value();
        };
        toOwner([this, question, store] { question({m_owner, store}); });
        // The user's own time says nothing about the server.
        const qint64 left = m_promptness.remainingTime();
        const Result<> waited = m_waiter.until(answered, QDeadlineTimer::Forever);
        m_promptness.setRemainingTime(left);
        return waited.and_then([&] { return **answer; });
    }

    Result<> confirmHostKey(const HostKeyQuestion &question) override
    {
        return ask<void>([this, question](Reply<void> reply) { m_memory.confirmHostKey(question, reply); });
    }

    Result<QString> askSecret(const SecretQuestion &question) override
    {
        return ask<QString>([this, question](Reply<QString> reply) { m_memory.askSecret(question, reply); });
    }

    void secretJudged(const SecretQuestion &question, bool accepted) override
    {
        toOwner([this, question, accepted] { m_memory.secretJudged(question, accepted); });
    }

    void warn(const Error &problem) override
    {
        toOwner([this, problem] { m_memory.warn(problem); });
    }

    void tell(const QString &text) override
    {
        toOwner([this, text] { m_memory.tell(text); });
    }

    void note(const QString &step) override
    {
        toOwner([this, step] { m_memory.note(step); });
    }

    void notePerson() override
    {
        toOwner([this] { m_memory.notePerson(); });
    }

    void notePause() override
    {
        m_promptness.setRemainingTime(0);
        if (!m_way.getsInAlone)
            notePerson();
    }

    std::chrono::milliseconds patience() const override { return m_way.getsInAlone ? m_timing.giveUp : Patience; }

    void noteClient(const QString &description, bool isOpenSsh)
    {
        toOwner([=, this] { m_memory.noteClient(description, isOpenSsh); });
    }

    const QPointer<SshConnection> m_owner;
    LoginMemory &m_memory; ///< For the main thread.
    const SshTarget m_target;
    const LoginMemory::Way m_way;
    const LinkTiming m_timing;
    QDeadlineTimer m_promptness; ///< It expires if the login is held up.
    const std::shared_ptr<Mailbox> m_mailbox = std::make_shared<Mailbox>();
    Waiter &m_waiter;
    std::atomic<Clock::time_point> m_lastHeard = Clock::now();
    std::mutex m_mutex;
};

SshConnection::SshConnection(SshTarget target, LoginMemory &memory, LinkTiming timing)
    : m_container(target.container)
    , m_memory(memory)
    , m_worker(std::make_shared<Worker>(*this, std::move(target), timing))
{
    runOnOwnThread("ssh", [worker = m_worker] { worker->run(); });
}

SshConnection::~SshConnection()
{
    m_worker->cancel();
}

std::unique_ptr<Process> SshConnection::start(const QString &command)
{
    if (!m_carrier)
        return PipeProcess::failing(Host::notConnected());
    return std::make_unique<PipeProcess>([&](std::function<void()> wakeUser) {
        return m_carrier->start({.line = lineIn(m_container, command),
                                 .inTerminal = m_memory.way().inTerminal,
                                 .wakeUser = std::move(wakeUser)});
    });
}

std::shared_ptr<Link> SshConnection::link(unsigned window) const
{
    return std::make_shared<SshLink>(m_carrier, m_container,
                                     RemoteCommand{.inTerminal = m_memory.way().inTerminal, .window = window});
}

std::chrono::milliseconds SshConnection::silence() const
{
    return std::chrono::duration_cast<std::chrono::milliseconds>(Clock::now() - m_worker->lastHeard());
}

} // namespace trainscope
