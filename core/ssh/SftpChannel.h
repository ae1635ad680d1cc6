#pragma once

#include "core/ssh/Mailbox.h"
#include "core/ssh/Session.h"

#include <libssh2_sftp.h>

namespace trainscope {

/// The SFTP subsystem of a session. Another thread makes libssh2 calls on it, one at a time, through a Caller.
class SftpChannel : public Channel
{
public:
    struct Handles
    {
        LIBSSH2_SESSION *session = nullptr;
        LIBSSH2_SFTP *sftp = nullptr;
        LIBSSH2_SFTP_HANDLE *file = nullptr; ///< The one open file or folder.
    };

    /// It is repeated until it yields something other than LIBSSH2_ERROR_EAGAIN. It may outlive its caller.
    using Call = std::function<qint64(Handles &)>;

    struct Answer
    {
        qint64 code = 0;
        unsigned long status = LIBSSH2_FX_OK; ///< The server's, where the code is negative.
    };

    class Caller
    {
    public:
        Result<Answer> call(Call call, const Stop &stop, QDeadlineTimer deadline = QDeadlineTimer::Forever);
        void abandon();

    private:
        friend class SftpChannel;

        std::weak_ptr<Mailbox> m_mailbox;
        std::mutex m_mutex;
        std::condition_variable m_change;
        Call m_call;
        std::optional<Answer> m_answer;
        std::optional<Error> m_end;
        bool m_abandoned = false;
    };

    static std::shared_ptr<Caller> open(const std::shared_ptr<Mailbox> &mailbox);
    ~SftpChannel() override;

    int advance(Session &session) override;
    bool isOpening() const override { return !m_handles.sftp; }
    void lose(const Error &error) override;

private:
    int shutDown();

    std::shared_ptr<Caller> m_caller = std::make_shared<Caller>();
    Handles m_handles;
    Call m_current;
};

} // namespace trainscope
