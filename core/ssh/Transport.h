#pragma once

#include "core/ssh/SshConfig.h"

#include <memory>
#include <span>

namespace trainscope {

class LoginQuestions;
class Waiter;

/// The byte stream under an SSH session: a socket, a proxy command, or a tunnel through a jump host. It belongs to
/// the connection's thread and never blocks.
class Transport
{
public:
    virtual ~Transport() = default;

    /// The number of bytes read: 0 if none has arrived, -1 once the stream has ended.
    virtual qint64 receive(std::span<char> buffer) = 0;
    /// Takes all the bytes. A short write would oblige libssh2's caller to repeat the very same call.
    virtual void send(std::span<const char> bytes) = 0;
    /// What the other end said about why the stream ended, if anything.
    virtual QString diagnostics() { return {}; }
    /// Whether a proxy has named an address to visit, so that its silence means that it waits for the user.
    virtual bool awaitsPerson() const { return false; }
};

/// Connects by TCP, or starts the endpoint's ProxyCommand. The last argument must outlive the result.
Result<std::unique_ptr<Transport>> openTransport(const SshEndpoint &endpoint, Waiter &waiter, LoginQuestions &user);

} // namespace trainscope
