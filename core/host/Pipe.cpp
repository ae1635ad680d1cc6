#include "core/host/Pipe.h"

namespace trainscope {

namespace {
constexpr qsizetype MaxErrorBytes = 64 << 10;
}

Pipe::Pipe(std::function<void()> wakeServer, std::function<void()> wakeUser)
    : m_wakeServer(std::move(wakeServer))
    , m_wakeUser(std::move(wakeUser))
{}

void Pipe::write(const QByteArray &bytes)
{
    if (bytes.isEmpty())
        return;
    changeInput([&] {
        m_input += bytes;
        m_inputBytes += bytes.size();
    });
}

void Pipe::closeInput()
{
    changeInput([this] { m_inputClosed = true; });
}

void Pipe::abandon()
{
    changeInput([this] { m_abandoned = true; });
}

Pipe::Output Pipe::take()
{
    std::unique_lock lock(m_mutex);
    Output output{std::exchange(m_output.chunks, {}), std::exchange(m_output.errors, {}), m_output.end};
    const bool wasFull = std::exchange(m_outputBytes, 0) >= Capacity;
    lock.unlock();
    if (wasFull)
        m_wakeServer();
    return output;
}

Result<> Pipe::waitForOutput(const Stop &stop, QDeadlineTimer deadline)
{
    std::unique_lock lock(m_mutex);
    return stop.wait(m_change, lock, [&] { return hasOutput() || deadline.hasExpired(); });
}

Result<bool> Pipe::waitForRoom(const Stop &stop)
{
    std::unique_lock lock(m_mutex);
    return stop.wait(m_change, lock, [this] { return m_inputBytes < Capacity || m_output.end; }).map([this] {
        return !m_output.end;
    });
}

Pipe::Input Pipe::takeInput()
{
    const std::scoped_lock lock(m_mutex);
    if (m_input.isEmpty())
        return {{}, m_inputClosed};
    m_inputBytes -= m_input.front().size();
    m_change.notify_one();
    return {m_input.takeFirst()};
}

bool Pipe::hasRoom() const
{
    const std::scoped_lock lock(m_mutex);
    return m_outputBytes < Capacity;
}

bool Pipe::isAbandoned() const
{
    const std::scoped_lock lock(m_mutex);
    return m_abandoned;
}

void Pipe::deliver(QByteArray bytes, bool isError)
{
    changeOutput([&] {
        m_outputBytes += isError ? 0 : bytes.size();
        if (isError)
            m_output.errors = (m_output.errors + bytes).right(MaxErrorBytes);
        else
            m_output.chunks += std::move(bytes);
    });
}

void Pipe::finish(const Result<int> &status)
{
    changeOutput([&] { m_output.end = m_output.end.value_or(status); });
}

bool Pipe::hasOutput() const
{
    return !m_output.chunks.isEmpty() || !m_output.errors.isEmpty() || m_output.end;
}

void Pipe::changeInput(const std::function<void()> &change)
{
    {
        const std::scoped_lock lock(m_mutex);
        change();
    }
    m_wakeServer();
}

void Pipe::changeOutput(const std::function<void()> &change)
{
    std::unique_lock lock(m_mutex);
    const bool isNews = !hasOutput();
    change();
    lock.unlock();
    m_change.notify_one();
    if (isNews && m_wakeUser)
        m_wakeUser();
}

} // namespace trainscope
