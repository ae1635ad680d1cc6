#include "core/host/PipeProcess.h"

#include "core/base/Reply.h"

namespace trainscope {

PipeProcess::PipeProcess(const std::function<std::shared_ptr<Pipe>(std::function<void()>)> &start)
    : m_pipe(start([reply = Reply<void>(this, [this](const Result<> &) { announce(); })] { reply.post({}); }))
{}

PipeProcess::~PipeProcess()
{
    m_pipe->abandon();
}

std::unique_ptr<Process> PipeProcess::failing(const Error &error)
{
    return std::make_unique<PipeProcess>([&error](std::function<void()> wakeUser) {
        auto pipe = std::make_shared<Pipe>([] {}, std::move(wakeUser));
        pipe->finish(fail(error));
        return pipe;
    });
}

void PipeProcess::setPaused(bool paused)
{
    if (std::exchange(m_isPaused, paused) && !paused)
        QMetaObject::invokeMethod(this, &PipeProcess::announce, Qt::QueuedConnection);
}

void PipeProcess::announce()
{
    if (m_isPaused || m_hasEnded)
        return;
    const Pipe::Output output = m_pipe->take();
    m_hasEnded = output.end.has_value();
    const QPointer self(this);
    if (!output.errors.isEmpty())
        emit errorOutputReceived(output.errors);
    if (self && !output.chunks.isEmpty())
        emit outputReceived(output.chunks.join());
    if (self && output.end)
        emit finished(*output.end);
}

} // namespace trainscope
