#include "core/base/Waiter.h"

#include "core/base/Tr.h"

#include <QAbstractEventDispatcher>
#include <QTimer>

namespace trainscope {

void Waiter::attach()
{
    const std::scoped_lock lock(m_mutex);
    m_dispatcher = QAbstractEventDispatcher::instance();
}

void Waiter::detach()
{
    const std::scoped_lock lock(m_mutex);
    m_dispatcher = nullptr;
}

Result<> Waiter::until(const std::function<bool()> &done, QDeadlineTimer deadline, const Error &timeout)
{
    QTimer alarm;
    alarm.setTimerType(Qt::PreciseTimer);
    while (!m_cancelled) {
        if (done())
            return {};
        if (deadline.hasExpired())
            return fail(timeout);
        if (!deadline.isForever())
            alarm.start(static_cast<int>(deadline.remainingTime()) + 1);
        m_dispatcher->processEvents(QEventLoop::WaitForMoreEvents);
    }
    return fail(Tr::tr("Cancelled."), {}, Error::Kind::Cancelled);
}

void Waiter::wake()
{
    const std::scoped_lock lock(m_mutex);
    if (m_dispatcher)
        m_dispatcher->wakeUp();
}

void Waiter::cancel()
{
    m_cancelled = true;
    wake();
}

} // namespace trainscope
