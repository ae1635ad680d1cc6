#include "core/base/Strand.h"

#include <QCoreApplication>
#include <QThreadPool>

#include <future>

namespace trainscope {

namespace {

class Turns
{
public:
    static Turns &shared()
    {
        static auto *const turns = new Turns; // Pool threads may outlive static objects.
        return *turns;
    }

    void run(std::function<void()> work)
    {
        const std::scoped_lock lock(m_mutex);
        m_waiting.push_back(std::move(work));
        startNext();
    }

private:
    void startNext()
    {
        if (m_waiting.empty() || m_taken >= 2 * QThreadPool::globalInstance()->maxThreadCount())
            return;
        ++m_taken;
        QThreadPool::globalInstance()->start([this, work = std::move(m_waiting.front())] {
            work();
            QMetaObject::invokeMethod(QCoreApplication::instance(), [this] { giveBack(); }, Qt::QueuedConnection);
        });
        m_waiting.pop_front();
    }

    void giveBack()
    {
        const std::scoped_lock lock(m_mutex);
        --m_taken;
        startNext();
    }

    std::mutex m_mutex;
    std::deque<std::function<void()>> m_waiting;
    int m_taken = 0;
};

} // namespace

void Strand::post(std::function<void()> job)
{
    const std::scoped_lock lock(m_queue->mutex);
    m_queue->jobs.push_back(std::move(job));
    if (m_queue->jobs.size() == 1)
        runFront(m_queue);
}

void Strand::drain(std::chrono::milliseconds patience)
{
    const auto drained = std::make_shared<std::promise<void>>();
    post([drained] { drained->set_value(); });
    drained->get_future().wait_for(patience);
}

void Strand::setPaced(bool paced)
{
    const std::scoped_lock lock(m_queue->mutex);
    m_queue->isPaced = paced;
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
    if (queue->isPaced)
        Turns::shared().run(std::move(work));
    else
        QThreadPool::globalInstance()->start(std::move(work));
}

} // namespace trainscope
