#pragma once

#include "core/host/Pipe.h"

namespace trainscope {

/// Runs a command through a gateway that gives nothing but a terminal with a shell in it. The terminal is made raw, so
/// bytes pass unchanged. It has no end of input and no exit status, so input goes in counted chunks, and a random
/// marker ends the output. Standard error arrives when the command has ended.
class TerminalPipe : public Pipe
{
public:
    TerminalPipe(QByteArray command, std::function<void()> wakeServer, std::function<void()> wakeUser);

    Input takeInput() override;
    void deliver(QByteArray bytes, bool isError) override;
    void finish(const Result<int> &status) override;

private:
    enum class Stage { New, Typed, Raw, Running, Trailer };

    void awaitRawTerminal();
    void passOutput();
    void readTrailer();

    const QByteArray m_command;
    /// Output that might be its start is held back, so it starts with what no answer ends in.
    const QByteArray m_marker;
    std::atomic<Stage> m_stage = Stage::New;
    QByteArray m_received;
    bool m_inputEnded = false;
};

} // namespace trainscope
