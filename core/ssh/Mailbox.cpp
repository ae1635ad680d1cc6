#include "core/ssh/Mailbox.h"

#include "core/ssh/CommandChannel.h"
#include "core/ssh/SftpFiles.h"

namespace trainscope {

void Mailbox::post(std::unique_ptr<Channel> channel)
{
    const std::scoped_lock lock(m_mutex);
    if (m_end)
        channel->lose(*m_end);
    else
        m_channels.push_back(std::move(channel));
    m_waiter->wake();
}

std::shared_ptr<Pipe> Mailbox::start(const RemoteCommand &command)
{
    std::shared_ptr<Pipe> pipe = command.makePipe([mailbox = weak_from_this()] {
        if (const std::shared_ptr<Mailbox> self = mailbox.lock())
            self->m_waiter->wake();
    });
    post(std::make_unique<CommandChannel>(command, pipe));
    return pipe;
}

Result<std::unique_ptr<RemoteFiles>> Mailbox::openSftp(const Stop &stop)
{
    return SftpFiles::open(shared_from_this(), stop);
}

std::vector<std::unique_ptr<Channel>> Mailbox::take()
{
    const std::scoped_lock lock(m_mutex);
    return std::exchange(m_channels, {});
}

void Mailbox::close(const Error &error)
{
    const std::scoped_lock lock(m_mutex);
    m_end = error;
    for (const std::unique_ptr<Channel> &channel : std::exchange(m_channels, {}))
        channel->lose(error);
}

} // namespace trainscope
