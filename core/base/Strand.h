#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <mutex>

namespace trainscope {

/// Runs jobs on the global thread pool, one at a time and in order. Each job queues anew, so one busy strand cannot
/// starve the others. Jobs already posted still run after the strand is destroyed.
class Strand
{
public:
    void post(std::function<void()> job);
    /// The jobs of an urgent strand go ahead of those of all others.
    void setUrgent(bool urgent);

private:
    struct Queue
    {
        std::mutex mutex;
        bool isUrgent = false;
        std::deque<std::function<void()>> jobs; ///< The front one is running.
    };

    static void runFront(const std::shared_ptr<Queue> &queue);

    std::shared_ptr<Queue> m_queue = std::make_shared<Queue>();
};

} // namespace trainscope
