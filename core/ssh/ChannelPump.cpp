#include "core/ssh/ChannelPump.h"

#include "core/ssh/Session.h"

namespace trainscope {

ChannelPump::~ChannelPump()
{
    m_session.disconnect();
    for (const std::unique_ptr<Channel> &channel : m_channels)
        channel->lose(m_session.lost());
}

Result<> ChannelPump::pump()
{
    // Reading for one channel can queue packets for another, so go round until nothing more has come in.
    for (qint64 before = -1; before != m_session.bytesReceived();) {
        before = m_session.bytesReceived();
        bool opening = false;
        for (auto entry = m_channels.begin(); entry != m_channels.end();) {
            Channel &channel = **entry;
            const int code = opening && channel.isOpening() ? LIBSSH2_ERROR_EAGAIN : channel.advance(m_session);
            if (code != 0 && code != LIBSSH2_ERROR_EAGAIN)
                return fail(m_session.lost());
            if (code == 0 && m_session.hasEnded())
                channel.lose(m_session.lost());
            opening = opening || (code != 0 && channel.isOpening());
            entry = code == 0 ? m_channels.erase(entry) : std::next(entry);
        }
    }
    return m_session.hasEnded() ? fail(m_session.lost()) : Result<>();
}

} // namespace trainscope
