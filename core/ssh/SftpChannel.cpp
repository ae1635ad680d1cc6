#include "core/ssh/SftpChannel.h"

#include "core/ssh/Session.h"

namespace trainscope {

namespace {

Error noSftp(const QString &reason)
{
    return {Tr::tr("The host's SFTP did not start: %1.").arg(reason),
            Tr::tr("Check that \"sftp HOST\" works, and that its login scripts print nothing.")};
}

} // namespace

Result<SftpChannel::Answer> SftpChannel::Caller::call(Call call, const Stop &stop, QDeadlineTimer deadline)
{
    std::unique_lock lock(m_mutex);
    m_call = std::move(call);
    m_answer.reset();
    if (const std::shared_ptr<Mailbox> mailbox = m_mailbox.lock())
        mailbox->waiter().wake();
    TRY(stop.wait(m_change, lock, [&] { return m_answer || m_end || deadline.hasExpired(); }));
    if (m_answer)
        return *m_answer;
    return fail(m_end.value_or(noSftp(Tr::tr("no answer came"))));
}

void SftpChannel::Caller::abandon()
{
    const std::scoped_lock lock(m_mutex);
    m_abandoned = true;
    if (const std::shared_ptr<Mailbox> mailbox = m_mailbox.lock())
        mailbox->waiter().wake();
}

std::shared_ptr<SftpChannel::Caller> SftpChannel::open(const std::shared_ptr<Mailbox> &mailbox)
{
    auto channel = std::make_unique<SftpChannel>();
    std::shared_ptr<Caller> caller = channel->m_caller;
    caller->m_mailbox = mailbox;
    mailbox->post(std::move(channel));
    return caller;
}

SftpChannel::~SftpChannel()
{
    shutDown();
}

int SftpChannel::advance(Session &session)
{
    m_handles.session = session.handle();
    if (!m_handles.sftp)
        m_handles.sftp = libssh2_sftp_init(session.handle());
    if (!m_handles.sftp) {
        if (session.lastCode() == LIBSSH2_ERROR_EAGAIN || session.hasEnded())
            return session.lastCode();
        lose(noSftp(session.lastMessage()));
        return 0;
    }

    std::unique_lock lock(m_caller->m_mutex);
    if (!m_current)
        m_current = std::exchange(m_caller->m_call, {});
    const bool isAbandoned = m_caller->m_abandoned;
    lock.unlock();
    if (m_current) {
        const qint64 code = m_current(m_handles);
        if (code == LIBSSH2_ERROR_EAGAIN || session.hasEnded())
            return LIBSSH2_ERROR_EAGAIN;
        m_current = {};
        lock.lock();
        m_caller->m_answer = {code, code == LIBSSH2_ERROR_SFTP_PROTOCOL ? libssh2_sftp_last_error(m_handles.sftp)
                                                                        : LIBSSH2_FX_OK};
        m_caller->m_change.notify_one();
    }
    return isAbandoned ? shutDown() : LIBSSH2_ERROR_EAGAIN;
}

int SftpChannel::shutDown()
{
    if (m_handles.file && libssh2_sftp_close_handle(m_handles.file) == LIBSSH2_ERROR_EAGAIN)
        return LIBSSH2_ERROR_EAGAIN;
    m_handles.file = nullptr;
    if (m_handles.sftp && libssh2_sftp_shutdown(m_handles.sftp) == LIBSSH2_ERROR_EAGAIN)
        return LIBSSH2_ERROR_EAGAIN;
    m_handles.sftp = nullptr;
    return 0;
}

void SftpChannel::lose(const Error &error)
{
    const std::scoped_lock lock(m_caller->m_mutex);
    m_caller->m_end = error;
    m_caller->m_change.notify_one();
}

} // namespace trainscope
