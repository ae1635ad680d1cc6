#pragma once

#include "core/ssh/Carrier.h"
#include "core/ssh/Channel.h"
#include "core/ssh/Session.h"

#include <QElapsedTimer>

#include <libssh2.h>

namespace trainscope {

/// Runs a command, and moves bytes between it and a Pipe.
class CommandChannel : public Channel
{
public:
    /// The server may send a window of bytes before it hears from us, which bounds the speed of a distant one. The
    /// window follows the round trip, up to its own: OpenSSH spends more on a deep one than a near host gains by it.
    CommandChannel(const RemoteCommand &command, std::shared_ptr<Pipe> pipe);

    int advance(Session &session) override;
    bool isOpening() const override { return m_stage == Stage::Opening; }
    void lose(const Error &error) override { m_pipe->finish(fail(error)); }

private:
    enum class Stage { Opening, AskingForTerminal, Starting, Running, Ending, Freeing };

    /// Each yields 0 once its stage is over, or else a libssh2 code.
    int open(Session &session);
    int startCommand();
    int exchange();
    int drain(int stream);
    void feed();
    void widenWindow();
    int exitStatus() const;

    QByteArray m_command;
    bool m_inTerminal;
    std::shared_ptr<Pipe> m_pipe;
    unsigned m_window;
    QElapsedTimer m_roundTrip;
    LIBSSH2_CHANNEL *m_handle = nullptr; ///< The session frees it if this class does not.
    Stage m_stage = Stage::Opening;
    int m_refusals = 0;
    Pipe::Input m_input;
    qsizetype m_inputSent = 0;
    bool m_inputEnded = false;
    QByteArray m_buffer;
};

} // namespace trainscope
