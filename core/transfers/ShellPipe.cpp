#include "core/transfers/ShellPipe.h"

#include "core/base/Encoding.h"
#include "core/base/Text.h"
#include "core/host/Framing.h"
#include "core/host/RemoteFiles.h"

namespace trainscope {

using namespace std::chrono_literals;

namespace {

constexpr qsizetype MaxOutputBytes = 64 << 20;
constexpr qsizetype MaxLineBytes = 64 << 10;

Error overlong()
{
    return {Tr::tr("The host's answer is longer than any that can be read."), Tr::tr("Copy fewer files at once.")};
}

} // namespace

ShellPipe::ShellPipe(std::shared_ptr<Pipe> pipe, const Stop &stop)
    : m_pipe(std::move(pipe))
    , m_stop(stop)
    , m_marker(framing::newMarker())
    , m_greeting(30s)
{
    m_pipe->write(framing::prologue(m_marker)
                  + "watched=; trap '[ -z \"$watched\" ] || kill $watched' EXIT; printf $m\n");
}

ShellPipe::~ShellPipe()
{
    m_pipe->abandon();
}

void ShellPipe::send(const QByteArray &script)
{
    m_pipe->write(framing::command(script));
}

void ShellPipe::sendWatched(const QByteArray &script)
{
    m_pipe->write("e=; { " + script + "\nframe; } 2>/dev/null </dev/null & watched=$!\n");
}

Result<CommandOutput> ShellPipe::run(const QByteArray &script)
{
    send(script);
    return finish();
}

/// Drops whatever login scripts print.
Result<> ShellPipe::greet()
{
    if (!m_greeting.isForever())
        TRY(readToMarker());
    m_greeting = QDeadlineTimer::Forever;
    return {};
}

Result<QByteArrayView> ShellPipe::peek()
{
    return greet().and_then([this] { return peekFrame(); });
}

Result<QByteArrayView> ShellPipe::peekFrame()
{
    while (m_position == m_clear && !m_atMarker) {
        TRY(receive());
        m_buffer = m_buffer.sliced(m_position) + m_received.chunks.takeFirst();
        m_position = 0;
        findMarker();
    }
    return QByteArrayView(m_buffer).sliced(m_position, m_clear - m_position);
}

void ShellPipe::findMarker()
{
    const qsizetype found = m_buffer.indexOf(m_marker, m_position);
    qsizetype undecided = std::min(m_marker.size() - 1, m_buffer.size() - m_position);
    while (found < 0 && !m_buffer.endsWith(QByteArrayView(m_marker).first(undecided)))
        --undecided;
    m_atMarker = found >= 0;
    m_clear = m_atMarker ? found : m_buffer.size() - undecided;
}

Result<> ShellPipe::receive()
{
    while (m_received.chunks.isEmpty()) {
        if (m_received.end && !*m_received.end)
            return fail(m_received.end->error());
        if (m_received.end && m_greeting.isForever())
            return fail(Tr::tr("The shell on the host ended."), {}, Error::Kind::Unreachable);
        if (m_received.end || m_greeting.hasExpired()) {
            Error error = Host::noShell(pathText(m_buffer.right(300) + m_received.errors).simplified());
            // A host that wants a terminal ends the command. Silence may be the link's.
            if (!m_received.end)
                error.kind = Error::Kind::Failed;
            return fail(error);
        }
        TRY(m_pipe->waitForOutput(m_stop, m_greeting));
        const QByteArray errors = m_received.errors;
        m_received = m_pipe->take();
        m_received.errors = (errors + m_received.errors).right(300);
    }
    return m_stop.check();
}

Result<QByteArray> ShellPipe::readLine()
{
    QByteArray line;
    for (qsizetype end = -1; end < 0 && line.size() < MaxLineBytes;) {
        const Result<QByteArrayView> bytes = peek();
        TRY(bytes);
        if (bytes->isEmpty())
            break;
        end = bytes->indexOf('\n');
        line += end < 0 ? *bytes : bytes->first(end);
        skip(end < 0 ? bytes->size() : end + 1);
    }
    return line;
}

Result<QByteArray> ShellPipe::readToMarker()
{
    QByteArray all;
    while (m_position < m_clear || !m_atMarker) {
        const Result<QByteArrayView> bytes = peekFrame();
        TRY(bytes);
        all += *bytes;
        skip(bytes->size());
        if (all.size() > MaxOutputBytes)
            return fail(overlong());
    }
    skip(m_marker.size());
    findMarker();
    return all;
}

Result<CommandOutput> ShellPipe::finish()
{
    TRY(greet());
    const Result<QByteArray> output = readToMarker();
    TRY(output);
    return readToMarker().map([&output](const QByteArray &trailer) { return framing::outcome(*output, trailer); });
}

Result<> ShellPipe::become(const QByteArray &command)
{
    // The shell reads ahead, so the command's input must wait until it has read this line.
    m_pipe->write("printf $m; exec " + command + '\n');
    TRY(greet());
    TRY(readToMarker());
    m_received.errors.clear();
    return {};
}

Result<bool> ShellPipe::write(const QByteArray &bytes)
{
    m_pipe->write(bytes);
    return m_pipe->waitForRoom(m_stop);
}

Result<CommandOutput> ShellPipe::end()
{
    m_pipe->closeInput();
    QByteArray output = m_buffer.sliced(m_position) + m_received.chunks.join();
    QByteArray errors = m_received.errors;
    while (!m_received.end) {
        TRY(m_pipe->waitForOutput(m_stop));
        m_received = m_pipe->take();
        output = (output + m_received.chunks.join()).right(MaxLineBytes);
        errors = (errors + m_received.errors).right(MaxLineBytes);
    }
    return m_received.end->map([&](int status) { return CommandOutput{status, output, decodeText(viewOf(errors))}; });
}

} // namespace trainscope
