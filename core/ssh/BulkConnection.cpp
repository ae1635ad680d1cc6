#include "core/ssh/BulkConnection.h"

#include "core/ssh/SshConnection.h"

namespace trainscope {

namespace {
/// Enough for 300 MB/s at a round trip of 100 ms.
constexpr unsigned Window = 32 << 20;
} // namespace

BulkConnection::BulkConnection(LoginMemory &memory, LinkTiming timing)
    : m_memory(memory)
    , m_timing(timing)
{
    m_watchdog.setInterval(timing.stale / 6);
    connect(&m_watchdog, &QTimer::timeout, this, &BulkConnection::check);
}

BulkConnection::~BulkConnection()
{
    close();
}

void BulkConnection::open(const SshTarget &target, Reply<std::shared_ptr<Link>> reply)
{
    m_waiting.push_back(std::move(reply));
    if (m_link)
        answer(m_link);
    if (m_connection)
        return;
    m_connection = std::make_unique<SshConnection>(target, m_memory, m_timing);
    connect(m_connection.get(), &SshConnection::loggedIn, this, [this] {
        m_link = m_connection->link(Window);
        m_watchdog.start();
        answer(m_link);
    });
    connect(
        m_connection.get(), &SshConnection::ended, this,
        [this, connection = QPointer(m_connection.get())](const Error &error) {
            if (connection)
                drop(error);
        },
        Qt::QueuedConnection);
}

void BulkConnection::close()
{
    drop({tr("The connection was closed."), {}, Error::Kind::Unreachable});
}

void BulkConnection::closeIfStale()
{
    if (m_link && m_connection->silence() >= m_timing.stale)
        close();
}

void BulkConnection::answer(const Result<std::shared_ptr<Link>> &link)
{
    m_unused.setRemainingTime(m_timing.stale);
    for (const Reply<std::shared_ptr<Link>> &reply : std::exchange(m_waiting, {}))
        reply.post(link);
}

void BulkConnection::drop(const Error &error)
{
    m_watchdog.stop();
    m_link.reset();
    m_connection.reset();
    answer(fail(error));
}

void BulkConnection::check()
{
    if (m_link.use_count() > 1)
        m_unused.setRemainingTime(m_timing.stale);
    if (m_unused.hasExpired() || m_connection->silence() >= m_timing.giveUp)
        close();
}

} // namespace trainscope
