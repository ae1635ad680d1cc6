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

void PipeProcess::announce()
{
    const Pipe::Output output = m_pipe->take();
    const QPointer self(this);
    if (!output.errors.isEmpty())
        emit errorOutputReceived(output.errors);
    if (self && !output.chunks.isEmpty())
        emit outputReceived(output.chunks.join());
    if (self && output.end)
        emit finished(*output.end);
}

} // namespace trainscope
