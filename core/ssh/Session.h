#pragma once

#include "core/ssh/KnownHosts.h"
#include "core/ssh/Transport.h"

#include <libssh2.h>

#include <functional>

namespace trainscope {

/// One libssh2 session over a Transport, on the connection's thread. It owns its channels: libssh2 frees those that
/// are left when the session is freed.
class Session
{
public:
    Session(SshEndpoint endpoint, std::unique_ptr<Transport> transport, Waiter &waiter);
    ~Session();
    Q_DISABLE_COPY_MOVE(Session)

    /// Exchanges keys, asking for a host key of one of `knownTypes` first, and yields the server's key.
    Result<PublicKey> handshake(const QByteArrayList &knownTypes);

    /// A stream to `next`, through this logged-in session, which it takes over.
    static Result<std::unique_ptr<Transport>> tunnel(std::unique_ptr<Session> session, const SshEndpoint &next);

    /// Repeats a non-blocking libssh2 call until it has an answer, and yields its return code. Fails if the link does.
    Result<int> complete(const std::function<int()> &call);

    /// complete() bears a silence of this length, or of the ConnectTimeout if that is longer.
    void setPatience(std::chrono::milliseconds patience) { m_patience = patience; }
    /// Whether the handshake failed because the server offers only what libssh2 lacks.
    bool sharesNoAlgorithm() const { return lastCode() == LIBSSH2_ERROR_KEX_FAILURE; }
    /// Whether the handshake had to wait for the user to visit an address.
    bool waitedForPerson() const { return m_waitedForPerson; }

    static Session &of(void **abstract) { return *static_cast<Session *>(*abstract); }
    LIBSSH2_SESSION *handle() const { return m_handle; }
    const SshEndpoint &endpoint() const { return m_endpoint; }
    int lastCode() const { return libssh2_session_last_errno(m_handle); }
    QString lastMessage() const;

    qint64 bytesReceived() const { return m_bytesReceived; }
    bool hasEnded() const { return m_ended; }
    /// Whether the server ended the session on purpose, rather than the link failing.
    bool wasDismissed() const { return !m_farewell.isEmpty(); }
    Error lost() const;
    /// Sends and receives nothing more.
    void abandon() { m_ended = true; }
    /// The same, after saying goodbye. From here libssh2 sees a dead link, so it waits for nothing.
    void disconnect();

    /// These take the parts of keyboard-interactive, during a login: a message that asks nothing, and a prompt.
    std::function<void(const QString &message)> messageHandler;
    std::function<QString(const QString &prompt, bool echo)> challengeHandler;

private:
    void installCallbacks();
    ssize_t receiveFromAgent(libssh2_socket_t socket, void *buffer, size_t length) const;

    SshEndpoint m_endpoint;
    std::unique_ptr<Transport> m_transport;
    Waiter &m_waiter;
    LIBSSH2_SESSION *m_handle = nullptr;
    qint64 m_bytesReceived = 0;
    bool m_ended = false;
    std::chrono::milliseconds m_patience{};
    bool m_waitedForPerson = false;
    QString m_farewell;
};

} // namespace trainscope
