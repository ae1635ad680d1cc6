#include "core/host/Shell.h"

#include "core/base/Encoding.h"
#include "core/base/HostText.h"
#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/host/Framing.h"

namespace trainscope {

namespace {
constexpr qsizetype ChatterBytes = 300;
}

Shell::Shell(std::unique_ptr<Process> process, QObject *parent)
    : QObject(parent)
    , m_process(std::move(process))
    , m_marker(framing::newMarker())
{
    connect(m_process.get(), &Process::outputReceived, this, &Shell::receive);
    connect(m_process.get(), &Process::finished, this, &Shell::finish);
    connect(m_process.get(), &Process::errorOutputReceived, this,
            [this](const QByteArray &bytes) { m_chatter = (m_chatter + bytes).right(ChatterBytes); });

    m_process->write(framing::prologue(m_marker));
    run("true", {this, [this](const Result<CommandOutput> &greeting) { m_started = greeting.has_value(); }});
}

Shell::~Shell()
{
    for (const Reply<CommandOutput> &reply : m_replies)
        reply.post(fail(closed()));
}

Error Shell::closed()
{
    return {tr("The connection was closed."), {}, Error::Kind::Unreachable};
}

void Shell::run(const QString &script, Reply<CommandOutput> reply)
{
    if (m_end) {
        reply.post(fail(*m_end));
        return;
    }
    if (m_replies.empty())
        m_lastSign.start();
    m_replies.push_back(std::move(reply));
    m_process->write(framing::command(toHostBytes(script)));
}

std::chrono::milliseconds Shell::silence() const
{
    return std::chrono::milliseconds(m_replies.empty() ? 0 : m_lastSign.elapsed());
}

void Shell::receive(const QByteArray &bytes)
{
    if (m_end)
        return;
    m_lastSign.start();
    m_received += bytes;
    while (!m_replies.empty() && takeFrame()) {
    }
    if (m_received.size() > MaxOutputBytes) {
        end({tr("The host sent more than %1 in answer to one command.").arg(formatBytes(MaxOutputBytes)),
             tr("Check that its login scripts do not print without end.")});
    }
}

bool Shell::takeFrame()
{
    const qsizetype opening = m_received.indexOf(m_marker, m_searched);
    m_searched = opening >= 0 ? opening : std::max<qsizetype>(m_received.size() - m_marker.size(), 0);
    const qsizetype trailer = opening + m_marker.size();
    const qsizetype closing = opening >= 0 ? m_received.indexOf(m_marker, trailer) : -1;
    if (closing < 0)
        return false;

    CommandOutput result = framing::outcome(m_received.first(opening), m_received.sliced(trailer, closing - trailer));
    m_received.remove(0, closing + m_marker.size());
    m_searched = 0;

    m_replies.front().post(std::move(result));
    m_replies.pop_front();
    if (isIdle())
        emit becameIdle();
    return true;
}

void Shell::finish(const Result<int> &status)
{
    if (!status) {
        end(status.error());
    } else if (m_started) {
        end({tr("The shell on the host ended."), {}, Error::Kind::Unreachable});
    } else {
        const QString said = printable(decodeText(viewOf(m_received.right(ChatterBytes) + m_chatter))).simplified();
        end(Host::noShell(said));
    }
}

void Shell::end(const Error &error)
{
    if (m_end)
        return;
    m_end = error;
    m_received.clear();
    for (const Reply<CommandOutput> &reply : std::exchange(m_replies, {}))
        reply.post(fail(error));
    emit ended(error);
}

} // namespace trainscope
