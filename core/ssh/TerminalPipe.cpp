#include "core/ssh/TerminalPipe.h"

#include "core/base/Tr.h"
#include "core/host/Framing.h"
#include "core/host/ShellWords.h"

namespace trainscope {

namespace {

constexpr qsizetype MostHeldBytes = 64 << 10;

/// It is typed at the prompt of any shell. The space keeps it out of the history, and the quotes inside the marker keep
/// its echo from being taken for its answer.
QByteArray typedLine(const QByteArray &marker)
{
    return " exec sh -c 'stty raw -echo -iexten; printf " + marker.left(4) + "\"\"" + marker.mid(4)
           + R"sh(; read n; eval "$(dd bs=1 count=$n 2>/dev/null)"')sh" + '\n';
}

/// `cat` hides the terminal from the command, which might otherwise prompt or use colours. `kill` ends the loop, which
/// is still waiting for input.
QByteArray scriptFor(const QByteArray &command, const QByteArray &marker)
{
    return R"(while read n && [ "$n" -gt 0 ]; do dd bs=$n count=1 iflag=fullblock; done 2>/dev/null | {
{ e=$(sh -c )"
           + shellQuotedBytes(command) + R"( 2>&1 >&3 3>&-); printf '%s%s %s%s' )" + marker + R"( $? "$e" )" + marker
           + "; } 3>&1 | cat; sleep 1; kill 0; }";
}

QByteArray counted(const QByteArray &bytes)
{
    return QByteArray::number(bytes.size()) + '\n' + bytes;
}

} // namespace

TerminalPipe::TerminalPipe(QByteArray command, std::function<void()> wakeServer, std::function<void()> wakeUser)
    : Pipe(std::move(wakeServer), std::move(wakeUser))
    , m_command(std::move(command))
    , m_marker('_' + framing::newMarker())
{}

Pipe::Input TerminalPipe::takeInput()
{
    if (m_stage == Stage::New) {
        m_stage = Stage::Typed;
        return {typedLine(m_marker)};
    }
    if (m_stage == Stage::Raw) {
        m_stage = Stage::Running;
        return {counted(scriptFor(m_command, m_marker))};
    }
    if (m_stage != Stage::Running || m_inputEnded)
        return {};
    const Input input = Pipe::takeInput();
    m_inputEnded = input.isLast;
    return {input.isLast || !input.bytes.isEmpty() ? counted(input.bytes) : QByteArray()};
}

void TerminalPipe::deliver(QByteArray bytes, bool isError)
{
    if (isError)
        return Pipe::deliver(std::move(bytes), true);
    m_received += bytes;
    if (m_stage <= Stage::Typed)
        awaitRawTerminal();
    if (m_stage == Stage::Running)
        passOutput();
    if (m_stage == Stage::Trailer)
        readTrailer();
}

void TerminalPipe::awaitRawTerminal()
{
    if (!m_received.contains(m_marker)) {
        m_received = m_received.right(MostHeldBytes);
        return;
    }
    m_received.clear();
    m_stage = Stage::Raw;
    wakeServer();
}

void TerminalPipe::passOutput()
{
    const qsizetype end = m_received.indexOf(m_marker);
    qsizetype undecided = std::min(m_marker.size() - 1, m_received.size());
    while (end < 0 && !m_received.endsWith(QByteArrayView(m_marker).first(undecided)))
        --undecided;
    const qsizetype clear = end >= 0 ? end : m_received.size() - undecided;
    if (clear > 0)
        Pipe::deliver(m_received.first(clear), false);
    m_received.remove(0, end >= 0 ? end + m_marker.size() : clear);
    if (end >= 0)
        m_stage = Stage::Trailer;
}

void TerminalPipe::readTrailer()
{
    const qsizetype end = m_received.indexOf(m_marker);
    if (end < 0 && m_received.size() < Capacity)
        return;
    const QByteArray trailer = std::exchange(m_received, {}).left(end);
    const qsizetype space = trailer.indexOf(' ');
    if (space + 1 < trailer.size())
        Pipe::deliver(trailer.mid(space + 1), true);
    Pipe::finish(trailer.left(space).toInt());
}

void TerminalPipe::finish(const Result<int> &status)
{
    if (status && m_stage <= Stage::Typed)
        Pipe::deliver(m_received, true); // It may say why there was no shell.
    if (status && m_stage > Stage::Typed)
        Pipe::finish(fail(Tr::tr("The shell on the host ended."), {}, Error::Kind::Unreachable));
    Pipe::finish(status);
}

} // namespace trainscope
