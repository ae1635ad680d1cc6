#pragma once

#include "core/base/Result.h"

#include <QDeadlineTimer>

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>

class QAbstractEventDispatcher;

namespace trainscope {

/// How a connection's thread sleeps. Its code is sequential, since libssh2's callbacks are; it sleeps only here,
/// until a socket stirs or another thread wakes or cancels it.
class Waiter : public std::enable_shared_from_this<Waiter>
{
public:
    /// The owning thread calls these first and last.
    void attach();
    void detach();

    /// Sleeps until `done` returns true. Fails with `timeout` at the deadline, or when cancelled.
    Result<> until(const std::function<bool()> &done, QDeadlineTimer deadline, const Error &timeout = {});

    /// Any thread.
    void wake();
    void cancel();
    bool isCancelled() const { return m_cancelled; }

private:
    std::mutex m_mutex;
    QAbstractEventDispatcher *m_dispatcher = nullptr;
    std::atomic<bool> m_cancelled = false;
};

} // namespace trainscope
