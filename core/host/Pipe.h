#pragma once

#include "core/base/Stop.h"

#include <QByteArrayList>

#include <optional>

namespace trainscope {

/// The bytes to and from one running command. Its user and the connection that serves it are on different threads.
/// Output is held back once Capacity bytes are waiting, so a slow reader slows the command.
class Pipe
{
public:
    static constexpr qsizetype Capacity = 8 << 20;

    struct Output
    {
        QByteArrayList chunks;
        QByteArray errors;
        std::optional<Result<int>> end; ///< The exit status, or why the command could not start or was lost.
    };

    struct Input
    {
        QByteArray bytes;
        bool isLast = false;
    };

    /// Each is called, on the other side's thread, when its side has something to do.
    explicit Pipe(std::function<void()> wakeServer, std::function<void()> wakeUser = {});
    virtual ~Pipe() = default;
    Q_DISABLE_COPY_MOVE(Pipe)

    // For the user.
    void write(const QByteArray &bytes);
    void closeInput();
    /// The command is no longer wanted.
    void abandon();
    Output take();
    Result<> waitForOutput(const Stop &stop, QDeadlineTimer deadline = QDeadlineTimer::Forever);
    /// Yields false if the command has ended.
    Result<bool> waitForRoom(const Stop &stop);

    // For the connection.
    virtual Input takeInput();
    bool hasRoom() const;
    bool isAbandoned() const;
    virtual void deliver(QByteArray bytes, bool isError);
    /// Only the first call counts.
    virtual void finish(const Result<int> &status);

protected:
    void wakeServer() const { m_wakeServer(); }

private:
    bool hasOutput() const;
    void changeInput(const std::function<void()> &change);
    void changeOutput(const std::function<void()> &change);

    const std::function<void()> m_wakeServer;
    const std::function<void()> m_wakeUser;
    mutable std::mutex m_mutex;
    std::condition_variable m_change;
    QByteArrayList m_input;
    qsizetype m_inputBytes = 0;
    Output m_output;
    qsizetype m_outputBytes = 0;
    bool m_inputClosed = false;
    bool m_abandoned = false;
};

} // namespace trainscope
