#pragma once

#include "core/host/Host.h"
#include "core/host/Pipe.h"

namespace trainscope {

/// An `sh` that is spoken to with blocking calls. Commands may be sent ahead, and their output is read in order, as a
/// stream. A random marker frames it, as in Shell.
class ShellPipe
{
public:
    ShellPipe(std::shared_ptr<Pipe> pipe, const Stop &stop);
    ~ShellPipe();
    Q_DISABLE_COPY_MOVE(ShellPipe)

    void send(const QByteArray &script);
    /// The same for a slow script, which gets SIGTERM if the shell's input closes first. Its standard error is dropped.
    void sendWatched(const QByteArray &script);
    /// Call it once that script has finished, since its process number may then go to another.
    void forgetWatched() { m_pipe->write("wait; watched=\n"); }
    Result<CommandOutput> run(const QByteArray &script);

    /// The next bytes of the oldest command's output; none at its end. They hold until the next call but skip().
    Result<QByteArrayView> peek();
    void skip(qsizetype count) { m_position += count; }
    /// Without its line end.
    Result<QByteArray> readLine();
    /// The rest of that output, and how the command ended.
    Result<CommandOutput> finish();

    /// Replaces the shell with a command, whose input then comes from write().
    Result<> become(const QByteArray &command);
    /// Yields false if the command has ended.
    Result<bool> write(const QByteArray &bytes);
    /// Closes its input, and waits for its end.
    Result<CommandOutput> end();

private:
    Result<> greet();
    Result<QByteArrayView> peekFrame();
    Result<QByteArray> readToMarker();
    Result<> receive();
    void findMarker();

    std::shared_ptr<Pipe> m_pipe;
    const Stop &m_stop;
    QByteArray m_marker;
    Pipe::Output m_received;
    QByteArray m_buffer;
    qsizetype m_position = 0;
    qsizetype m_clear = 0;     ///< No marker starts in m_buffer before this.
    bool m_atMarker = false;   ///< One starts there.
    QDeadlineTimer m_greeting; ///< Forever, once the shell has answered.
};

} // namespace trainscope
