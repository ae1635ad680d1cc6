#pragma once

#include "core/host/Pipe.h"
#include "core/ssh/Channel.h"
#include "core/ssh/Session.h"

#include <libssh2.h>

namespace trainscope {

/// Runs a command, and moves bytes between it and a Pipe.
class CommandChannel : public Channel
{
public:
    /// The server may send `window` bytes before it hears from us, which bounds the speed of a distant one.
    CommandChannel(QByteArray command, std::shared_ptr<Pipe> pipe, unsigned window);

    int advance(Session &session) override;
    bool isOpening() const override { return m_stage == Stage::Opening; }
    void lose(const Error &error) override { m_pipe->finish(fail(error)); }

private:
    enum class Stage { Opening, Starting, Running, Ending, Freeing };

    /// Each yields 0 once its stage is over, or else a libssh2 code.
    int open(Session &session);
    int exchange();
    int drain(int stream);
    void feed();
    int exitStatus() const;

    QByteArray m_command;
    std::shared_ptr<Pipe> m_pipe;
    unsigned m_window;
    LIBSSH2_CHANNEL *m_handle = nullptr; ///< The session frees it if this class does not.
    Stage m_stage = Stage::Opening;
    Pipe::Input m_input;
    bool m_inputEnded = false;
    QByteArray m_buffer;
};

} // namespace trainscope
