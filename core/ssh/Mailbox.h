#pragma once

#include "core/base/Waiter.h"
#include "core/ssh/Carrier.h"
#include "core/ssh/Channel.h"

#include <memory>
#include <vector>

namespace trainscope {

/// How other threads reach the thread of a libssh2 connection.
class Mailbox : public Carrier, public std::enable_shared_from_this<Mailbox>
{
public:
    Waiter &waiter() { return *m_waiter; }

    void post(std::unique_ptr<Channel> channel);
    std::shared_ptr<Pipe> start(const RemoteCommand &command) override;
    Result<std::unique_ptr<RemoteFiles>> openSftp(const Stop &stop) override;

    // For the connection's thread.
    std::vector<std::unique_ptr<Channel>> take();
    /// Channels that wait, or come later, are lost with `error`.
    void close(const Error &error);

private:
    const std::shared_ptr<Waiter> m_waiter = std::make_shared<Waiter>();
    std::mutex m_mutex;
    std::vector<std::unique_ptr<Channel>> m_channels;
    std::optional<Error> m_end;
};

} // namespace trainscope
