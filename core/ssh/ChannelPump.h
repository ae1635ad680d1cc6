#pragma once

#include "core/ssh/Channel.h"
#include "core/ssh/Session.h"

namespace trainscope {

/// Serves the channels of a logged-in session, without ever blocking. It belongs to the connection's thread, and the
/// session is of no use after it.
class ChannelPump
{
public:
    explicit ChannelPump(Session &session)
        : m_session(session)
    {}
    ~ChannelPump();
    Q_DISABLE_COPY_MOVE(ChannelPump)

    void add(std::unique_ptr<Channel> channel) { m_channels.push_back(std::move(channel)); }
    /// Does all that can be done now. Fails if the session is broken.
    Result<> pump();

private:
    Session &m_session;
    std::vector<std::unique_ptr<Channel>> m_channels;
};

} // namespace trainscope
