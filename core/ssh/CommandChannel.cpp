#include "core/ssh/CommandChannel.h"

#include "core/ssh/Session.h"

namespace trainscope {

namespace {
constexpr qsizetype BufferBytes = 256 << 10;
constexpr int MaxRefusals = 3;
constexpr qint64 WindowPerMillisecond = 256 << 10;
} // namespace

CommandChannel::CommandChannel(const RemoteCommand &command, std::shared_ptr<Pipe> pipe)
    : m_command(command.line)
    , m_inTerminal(command.inTerminal)
    , m_pipe(std::move(pipe))
    , m_window(command.window)
    , m_buffer(BufferBytes, Qt::Uninitialized)
{}

int CommandChannel::advance(Session &session)
{
    if (m_stage < Stage::Running) {
        if (const int code = open(session); code != 0 || !m_handle)
            return code;
    }
    const bool isWanted = !m_pipe->isAbandoned();
    if (m_stage == Stage::Running && isWanted) {
        if (const int code = exchange(); code != 0)
            return code;
        m_stage = Stage::Ending;
    }
    if (m_stage == Stage::Ending && isWanted) {
        // The exit status comes between the end of output and the close.
        if (const int code = libssh2_channel_wait_closed(m_handle); code != 0)
            return code;
        m_pipe->finish(exitStatus());
    }
    m_stage = Stage::Freeing;
    return libssh2_channel_free(m_handle);
}

int CommandChannel::open(Session &session)
{
    int code = 0;
    if (m_stage == Stage::Opening) {
        m_handle = libssh2_channel_open_session(session.handle());
        m_roundTrip.start();
        code = m_handle ? 0 : session.lastCode();
        // OpenSSH counts a channel that has just closed against MaxSessions for a moment longer.
        if (code == LIBSSH2_ERROR_CHANNEL_FAILURE && ++m_refusals < MaxRefusals)
            return open(session);
    }
    if (m_handle)
        code = startCommand();
    if (code == LIBSSH2_ERROR_EAGAIN || session.hasEnded())
        return code;
    m_window = unsigned(std::min<qint64>(m_roundTrip.elapsed() * WindowPerMillisecond, m_window));
    m_stage = code == 0 ? Stage::Running : Stage::Freeing;
    if (code != 0) {
        m_pipe->finish(
            fail(Tr::tr("%1 would not run a command: %2.").arg(session.endpoint().label(), session.lastMessage()),
                 Tr::tr("Check that \"ssh HOST sh\" works, and the server's MaxSessions."),
                 m_handle ? Error::Kind::Failed : Error::Kind::Refused));
    }
    return 0;
}

int CommandChannel::startCommand()
{
    if (m_inTerminal && m_stage != Stage::Starting) {
        m_stage = Stage::AskingForTerminal;
        if (const int code = libssh2_channel_request_pty(m_handle, "dumb"); code != 0)
            return code;
    }
    m_stage = Stage::Starting;
    if (m_inTerminal)
        return libssh2_channel_shell(m_handle);
    return libssh2_channel_process_startup(m_handle, "exec", 4, m_command.constData(),
                                           static_cast<unsigned>(m_command.size()));
}

int CommandChannel::exchange()
{
    feed();
    for (const int stream : {0, SSH_EXTENDED_DATA_STDERR}) {
        if (const int code = drain(stream); code != 0 && code != LIBSSH2_ERROR_EAGAIN)
            return code;
    }
    return libssh2_channel_eof(m_handle) != 0 ? 0 : LIBSSH2_ERROR_EAGAIN;
}

void CommandChannel::feed()
{
    while (!m_inputEnded) {
        if (m_inputSent == m_input.bytes.size()) {
            m_input = m_pipe->takeInput();
            m_inputSent = 0;
        }
        if (m_input.bytes.isEmpty()) {
            m_inputEnded = m_input.isLast && libssh2_channel_send_eof(m_handle) != LIBSSH2_ERROR_EAGAIN;
            return;
        }
        // A command that has ended takes no input; reading finds that out.
        const QByteArrayView rest = QByteArrayView(m_input.bytes).sliced(m_inputSent);
        const ssize_t count = libssh2_channel_write(m_handle, rest.data(), rest.size());
        if (count <= 0)
            return;
        m_inputSent += count;
    }
}

int CommandChannel::drain(int stream)
{
    while (stream != 0 || m_pipe->hasRoom()) {
        widenWindow();
        const ssize_t count = libssh2_channel_read_ex(m_handle, stream, m_buffer.data(), m_buffer.size());
        if (count <= 0)
            return static_cast<int>(count);
        m_pipe->deliver(QByteArray(m_buffer.constData(), count), stream != 0);
    }
    return 0;
}

void CommandChannel::widenWindow()
{
    const auto open = unsigned(libssh2_channel_window_read_ex(m_handle, nullptr, nullptr));
    if (open < m_window - m_window / 8)
        libssh2_channel_receive_window_adjust2(m_handle, m_window - open, 1, nullptr);
}

/// libssh2 gives 0 for a command that a signal has ended.
int CommandChannel::exitStatus() const
{
    size_t length = 0;
    libssh2_channel_get_exit_signal(m_handle, nullptr, &length, nullptr, nullptr, nullptr, nullptr);
    return length > 0 ? 255 : libssh2_channel_get_exit_status(m_handle);
}

} // namespace trainscope
