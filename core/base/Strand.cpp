#include "core/base/Strand.h"

#include <QThreadPool>

namespace trainscope {

void Strand::post(std::function<void()> job)
{
    const std::scoped_lock lock(m_queue->mutex);
    m_queue->jobs.push_back(std::move(job));
    if (m_queue->jobs.size() == 1)
        runFront(m_queue);
}

void Strand::setUrgent(bool urgent)
{
    const std::scoped_lock lock(m_queue->mutex);
    m_queue->isUrgent = urgent;
}

void Strand::runFront(const std::shared_ptr<Queue> &queue)
{
    auto work = [queue, job = std::move(queue->jobs.front())] {
        job();
        const std::scoped_lock lock(queue->mutex);
        queue->jobs.pop_front();
        if (!queue->jobs.empty())
            runFront(queue);
    };
    // The short jobs that are posted to the pool directly, such as reading a page of a log, have priority 0.
    QThreadPool::globalInstance()->start(std::move(work), queue->isUrgent ? 0 : -1);
}

} // namespace trainscope
