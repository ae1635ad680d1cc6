/// Debian's Qt is not built with ThreadSanitizer, which therefore misses the locks in Qt's event queue, thread pool and
/// QThread::wait(), and takes everything handed over there for a race. The tsan preset routes those calls through this
/// file with the linker's --wrap, and it declares the order that Qt really gives. The symbols are those of Qt 6.4.

#include <QThread>
#include <QThreadPool>

#include <functional>

#include <dlfcn.h>
#include <sched.h>

namespace trainscope::test {

using Slot = QtPrivate::QSlotObjectBase;

void release(void *address) asm("__tsan_release");
void acquire(void *address) asm("__tsan_acquire");

#define WRAP(Type, name, symbol, parameters)                                                                           \
    Type real##name parameters asm("__real_" symbol);                                                                  \
    Type wrapped##name parameters asm("__wrap_" symbol);                                                               \
    Type wrapped##name parameters

namespace {

/// Its own fields are written before the release and read after the acquire, like any other data.
class AcquiringSlot : public Slot
{
public:
    explicit AcquiringSlot(Slot *inner)
        : Slot(&dispatch)
        , m_inner(inner)
    {}

private:
    static void dispatch(int operation, Slot *slot, QObject *receiver, void **arguments, bool *)
    {
        acquire(slot);
        auto *self = static_cast<AcquiringSlot *>(slot);
        if (operation == Call) {
            self->m_inner->call(receiver, arguments);
            release(slot);
        } else if (operation == Destroy) {
            self->m_inner->destroyIfLastRef();
            delete self;
        }
    }

    Slot *m_inner;
};

class AcquiringJob : public QRunnable
{
public:
    explicit AcquiringJob(std::function<void()> work)
        : m_work(std::move(work))
    {}

    void run() override
    {
        acquire(this);
        m_work();
    }

private:
    std::function<void()> m_work;
};

} // namespace

WRAP(bool, Invoke, "_ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv",
     (QObject * receiver, Slot *slot, Qt::ConnectionType type, void *result))
{
    auto *outer = new AcquiringSlot(slot);
    release(outer);
    return realInvoke(receiver, outer, type, result);
}

WRAP(void, Start, "_ZN11QThreadPool5startESt8functionIFvvEEi",
     (QThreadPool * pool, std::function<void()> work, int priority))
{
    auto *job = new AcquiringJob(std::move(work));
    release(job);
    pool->start(job, priority);
}

WRAP(void, Launch, "_ZN7QThread5startENS_8PriorityE", (QThread * thread, QThread::Priority priority))
{
    QObject::connect(
        thread, &QThread::finished, thread, [] { release(QThread::currentThread()); }, Qt::DirectConnection);
    realLaunch(thread, priority);
}

WRAP(bool, Wait, "_ZN7QThread4waitE14QDeadlineTimer", (QThread * thread, QDeadlineTimer deadline))
{
    const bool hasEnded = realWait(thread, deadline);
    acquire(thread);
    return hasEnded;
}

/// A Qt container is changed in place once a relaxed load finds its reference count at 1. The branch on that count
/// keeps the change behind another thread's last read, but the tool knows no such order. Only Qt's headers and the
/// standard library's make relaxed loads here.
WRAP(int, Load, "__tsan_atomic32_load", (const volatile int *value, int order))
{
    return realLoad(value, order == __ATOMIC_RELAXED ? __ATOMIC_ACQUIRE : order);
}

} // namespace trainscope::test

/// QProcess starts its child in the parent's memory, where ThreadSanitizer's handler for a fork would switch off the
/// parent's checks. So the child gets memory of its own.
int cloneApart(int (*run)(void *), void *stack, int flags, void *argument, int *descriptor) asm("clone");
int cloneApart(int (*run)(void *), void *stack, int flags, void *argument, int *descriptor)
{
    static const auto next = reinterpret_cast<decltype(&cloneApart)>(dlsym(RTLD_NEXT, "clone"));
    return next(run, stack, flags & ~(CLONE_VM | CLONE_VFORK), argument, descriptor);
}
