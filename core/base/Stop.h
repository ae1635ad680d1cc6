#pragma once

#include "core/base/Result.h"
#include "core/base/Tr.h"

#include <QDeadlineTimer>

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace trainscope {

/// Asks blocking work on another thread to return early. Any thread.
class Stop
{
public:
    /// Blocking calls look this often.
    static constexpr std::chrono::milliseconds Interval{25};

    void request() { m_requested = true; }
    /// Fails, as cancelled, once a stop has been requested.
    Result<> check() const { return m_requested ? fail(Tr::tr("Cancelled."), {}, Error::Kind::Cancelled) : Result<>(); }

    /// Sleeps on `change` until `done` returns true.
    Result<> wait(std::condition_variable &change, std::unique_lock<std::mutex> &lock,
                  const std::function<bool()> &done) const
    {
        while (!m_requested && !change.wait_for(lock, Interval, done)) {
        }
        return check();
    }

    Result<> sleep(std::chrono::milliseconds duration) const
    {
        for (const QDeadlineTimer end(duration); !m_requested && !end.hasExpired();)
            std::this_thread::sleep_for(Interval);
        return check();
    }

private:
    std::atomic<bool> m_requested = false;
};

} // namespace trainscope
