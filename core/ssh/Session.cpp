#include "core/ssh/Session.h"

#include "core/base/Platform.h"
#include "core/base/Text.h"
#include "core/base/Tr.h"
#include "core/base/Waiter.h"
#include "core/ssh/LoginQuestions.h"

#include <cerrno>
#include <limits>

namespace trainscope {

namespace {

// All traffic goes through the callbacks below, but libssh2 insists on a descriptor. This one is never open.
constexpr libssh2_socket_t NoSocket = std::numeric_limits<int>::max();

template<typename Callback>
void setCallback(LIBSSH2_SESSION *session, int type, Callback *callback)
{
#if LIBSSH2_VERSION_NUM >= 0x010b01
    libssh2_session_callback_set2(session, type, reinterpret_cast<libssh2_cb_generic *>(callback));
#else
    libssh2_session_callback_set(session, type, reinterpret_cast<void *>(callback));
#endif
}

QByteArray hostKeyPreference(const QByteArrayList &knownTypes)
{
    QByteArrayList algorithms = {"ssh-ed25519",
                                 "ecdsa-sha2-nistp256",
                                 "ecdsa-sha2-nistp384",
                                 "ecdsa-sha2-nistp521",
                                 "rsa-sha2-512",
                                 "rsa-sha2-256",
                                 "ssh-rsa"};
    std::ranges::stable_partition(algorithms, [&](const QByteArray &algorithm) {
        return knownTypes.contains(algorithm.startsWith("rsa-") ? QByteArray("ssh-rsa") : algorithm);
    });
    return algorithms.join(',');
}

class TunnelTransport : public Transport
{
public:
    TunnelTransport(std::unique_ptr<Session> session, LIBSSH2_CHANNEL *channel)
        : m_session(std::move(session))
        , m_channel(channel)
    {}

    qint64 receive(std::span<char> buffer) override
    {
        flush();
        const ssize_t count = libssh2_channel_read(m_channel, buffer.data(), buffer.size());
        if (count > 0)
            return count;
        const bool failed = count < 0 && count != LIBSSH2_ERROR_EAGAIN;
        return failed || libssh2_channel_eof(m_channel) != 0 ? -1 : 0;
    }

    void send(std::span<const char> bytes) override
    {
        m_unsent.append(bytes.data(), std::ssize(bytes));
        flush();
    }

private:
    void flush()
    {
        while (!m_unsent.isEmpty()) {
            const ssize_t count = libssh2_channel_write(m_channel, m_unsent.constData(), m_unsent.size());
            if (count <= 0)
                return;
            m_unsent.remove(0, count);
        }
    }

    std::unique_ptr<Session> m_session;
    LIBSSH2_CHANNEL *m_channel;
    QByteArray m_unsent;
};

} // namespace

Session::Session(SshEndpoint endpoint, std::unique_ptr<Transport> transport, Waiter &waiter)
    : m_endpoint(std::move(endpoint))
    , m_transport(std::move(transport))
    , m_waiter(waiter)
{
    [[maybe_unused]] static const int initialized = libssh2_init(0);
    m_handle = libssh2_session_init_ex(nullptr, nullptr, nullptr, this);
    Q_CHECK_PTR(m_handle);
    libssh2_session_set_blocking(m_handle, 0);
    libssh2_session_set_read_timeout(m_handle, 2 * std::chrono::seconds(LoginQuestions::Patience).count());
    installCallbacks();
}

Session::~Session()
{
    disconnect();
    libssh2_session_free(m_handle);
}

void Session::disconnect()
{
    if (!m_ended && libssh2_userauth_authenticated(m_handle) != 0)
        libssh2_session_disconnect(m_handle, "");
    abandon();
}

void Session::installCallbacks()
{
    // libssh2 uses the same callbacks to talk to the agent, with the agent's socket.
    const auto receive = [](libssh2_socket_t socket, void *buffer, size_t length, int, void **abstract) -> ssize_t {
        Session &self = of(abstract);
        if (socket != NoSocket)
            return self.receiveFromAgent(socket, buffer, length);
        const qint64 count = self.m_ended ? -1 : self.m_transport->receive({static_cast<char *>(buffer), length});
        if (count <= 0) {
            self.m_ended = count < 0;
            return self.m_ended ? -ECONNRESET : -EAGAIN;
        }
        self.m_bytesReceived += count;
        return count;
    };
    const auto send = [](libssh2_socket_t socket, const void *buffer, size_t length, int, void **abstract) -> ssize_t {
        Session &self = of(abstract);
        if (socket != NoSocket)
            return platform::sendToSocket(socket, buffer, length);
        if (self.m_ended)
            return -ECONNRESET;
        self.m_transport->send({static_cast<const char *>(buffer), length});
        return static_cast<ssize_t>(length);
    };
    const auto farewell = [](LIBSSH2_SESSION *, int, const char *text, int length, const char *, int, void **abstract) {
        of(abstract).m_farewell = printable(QString::fromUtf8(text, std::min(length, 300)));
        of(abstract).m_ended = true;
    };
    setCallback(m_handle, LIBSSH2_CALLBACK_RECV, +receive);
    setCallback(m_handle, LIBSSH2_CALLBACK_SEND, +send);
    setCallback(m_handle, LIBSSH2_CALLBACK_DISCONNECT, +farewell);
}

ssize_t Session::receiveFromAgent(libssh2_socket_t socket, void *buffer, size_t length) const
{
    // An agent may take as long as its user needs to confirm.
    ssize_t count = -EAGAIN;
    while (count == -EAGAIN)
        count = m_waiter.isCancelled() ? -ECANCELED : platform::receiveFromSocket(socket, buffer, length);
    return count;
}

Result<PublicKey> Session::handshake(const QByteArrayList &knownTypes)
{
    libssh2_session_method_pref(m_handle, LIBSSH2_METHOD_HOSTKEY, hostKeyPreference(knownTypes).constData());
    const Result<int> code = complete([this] { return libssh2_session_handshake(m_handle, NoSocket); });
    if (!code && code.error().kind == Error::Kind::Cancelled)
        return fail(code.error());

    size_t length = 0;
    const char *key = code == 0 ? libssh2_session_hostkey(m_handle, &length, nullptr) : nullptr;
    if (key)
        return PublicKey{{key, static_cast<qsizetype>(length)}};
    if (sharesNoAlgorithm()) {
        return fail(Tr::tr("%1 offers no key exchange or cipher that the built-in client has.").arg(m_endpoint.label()),
                    Tr::tr("Install the OpenSSH client, and let Trainscope connect with it."));
    }
    if (!code && !m_endpoint.proxyCommand.isEmpty()) {
        return fail(Tr::tr("The ProxyCommand did not reach %1. %2")
                        .arg(m_endpoint.label(), m_transport->diagnostics())
                        .trimmed(),
                    Tr::tr("Check that the same command works in a terminal."), Error::Kind::Unreachable);
    }
    const QString detail = code ? lastMessage() + u'.' : QString();
    return fail(Tr::tr("%1 did not answer as an SSH server. %2").arg(m_endpoint.label(), detail).trimmed(),
                Tr::tr("Check the network and the port, and that the machine has finished starting."),
                Error::Kind::Unreachable);
}

Result<std::unique_ptr<Transport>> Session::tunnel(std::unique_ptr<Session> session, const SshEndpoint &next)
{
    const QByteArray host = next.hostName.toUtf8();
    LIBSSH2_CHANNEL *channel = nullptr;
    const Result<int> code = session->complete([&] {
        channel = libssh2_channel_direct_tcpip(session->handle(), host.constData(), next.port);
        return channel ? 0 : session->lastCode();
    });
    if (!code)
        return fail(code.error());
    if (!channel) {
        return fail(Tr::tr("The jump host %1 cannot reach %2: %3.")
                        .arg(session->endpoint().label(), next.label(), session->lastMessage()),
                    Tr::tr("Check the address and port, and that the jump host allows forwarding."),
                    Error::Kind::Unreachable);
    }
    return std::make_unique<TunnelTransport>(std::move(session), channel);
}

Result<int> Session::complete(const std::function<int()> &call)
{
    int code = 0;
    const QDeadlineTimer pause(LoginQuestions::PersonsPause);
    const auto isOver = [&] { return code != LIBSSH2_ERROR_EAGAIN || m_ended; };
    const auto hasNews = [&] {
        m_waitedForPerson = m_waitedForPerson || (m_transport->awaitsPerson() && pause.hasExpired());
        const qint64 before = m_bytesReceived;
        code = call();
        // libssh2 can return EAGAIN while bytes that have arrived are still unread, so any byte is news.
        return isOver() || m_bytesReceived != before;
    };
    const auto longestSilence = std::max<std::chrono::milliseconds>(m_patience, m_endpoint.connectTimeout);
    const Error silence{Tr::tr("%1 stopped answering.").arg(m_endpoint.label()), Tr::tr("Check the network."),
                        Error::Kind::Unreachable};
    const QDeadlineTimer proxysPatience(LoginQuestions::Patience);
    // The clock restarts at each sign of life, so the time that a person takes over a prompt does not count.
    for (;;) {
        const Result<> waited = m_waiter.until(hasNews, QDeadlineTimer(longestSilence), silence);
        if (waited && isOver())
            return m_ended && code != 0 ? fail(lost()) : Result<int>(code);
        const bool awaitsProxy = m_transport->awaitsPerson() && !proxysPatience.hasExpired();
        if (!waited && (m_waiter.isCancelled() || !awaitsProxy))
            return fail(waited.error());
    }
}

QString Session::lastMessage() const
{
    char *message = nullptr;
    libssh2_session_last_error(m_handle, &message, nullptr, 0);
    return QString::fromUtf8(message);
}

Error Session::lost() const
{
    const QString cause = m_farewell.isEmpty()
                              ? Tr::tr("The connection to %1 was lost.").arg(m_endpoint.label())
                              : Tr::tr("%1 closed the connection: \"%2\".").arg(m_endpoint.label(), m_farewell);
    return {cause, Tr::tr("Check the network, and that the machine is still running."), Error::Kind::Unreachable};
}

} // namespace trainscope
