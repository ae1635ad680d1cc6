#pragma once

#include "core/host/Pipe.h"
#include "core/host/Process.h"

#include <memory>

namespace trainscope {

/// A Pipe as the main thread sees it.
class PipeProcess : public Process
{
public:
    /// `start` makes the pipe, given the call that wakes its user.
    explicit PipeProcess(const std::function<std::shared_ptr<Pipe>(std::function<void()>)> &start);
    ~PipeProcess() override;

    void write(const QByteArray &bytes) override { m_pipe->write(bytes); }

    void setPaused(bool paused) override;

    /// One that ends at once, with that error.
    static std::unique_ptr<Process> failing(const Error &error);

private:
    void announce();

    std::shared_ptr<Pipe> m_pipe;
    bool m_isPaused = false;
    bool m_hasEnded = false;
};

} // namespace trainscope
