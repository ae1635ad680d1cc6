#pragma once

#include "core/base/Waiter.h"
#include "core/host/Pipe.h"
#include "core/ssh/Channel.h"

#include <memory>
#include <vector>

namespace trainscope {

/// How other threads reach a connection's thread. It may outlive the connection.
class Mailbox : public std::enable_shared_from_this<Mailbox>
{
public:
    Waiter &waiter() { return m_waiter; }

    void post(std::unique_ptr<Channel> channel);
    /// Hands `command` to the account's login shell, once logged in.
    std::shared_ptr<Pipe> start(const QByteArray &command, unsigned window, std::function<void()> wakeUser = {});

    // For the connection's thread.
    std::vector<std::unique_ptr<Channel>> take();
    /// Channels that wait, or come later, are lost with `error`.
    void close(const Error &error);

private:
    Waiter m_waiter;
    std::mutex m_mutex;
    std::vector<std::unique_ptr<Channel>> m_channels;
    std::optional<Error> m_end;
};

} // namespace trainscope
