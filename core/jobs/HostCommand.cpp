#include "core/jobs/HostCommand.h"

#include "core/base/Encoding.h"
#include "core/base/HostText.h"
#include "core/base/Text.h"
#include "core/host/Framing.h"
#include "core/host/LocalHost.h"
#include "core/host/ShellWords.h"

#include <QTimer>

namespace trainscope {

namespace {

constexpr qsizetype MaxErrorBytes = 4000;
/// The status with which `timeout` reports that it has ended a command.
constexpr int TimedOut = 124;

void runWithoutShell(Host &host, const QString &line, const Reply<CommandOutput> &reply)
{
    auto *command = new HostCommand(host, line, HostCommand::Errors::Apart);
    command->setParent(reply.context());
    const auto output = std::make_shared<QByteArray>();
    const auto finish = [command, output, reply](Result<CommandOutput> result) {
        command->disconnect();
        command->deleteLater();
        if (result)
            result->output = *output;
        reply.post(result);
    };
    QObject::connect(command, &HostCommand::outputReceived, command,
                     [output](const QByteArray &bytes) { *output += bytes; });
    QObject::connect(command, &HostCommand::finished, command, finish);
    QTimer::singleShot(HostCommand::Patience, command, [finish] { finish(CommandOutput{TimedOut}); });
}

} // namespace

void HostCommand::runLine(Host &host, const QString &line, const Reply<CommandOutput> &reply)
{
    if (LocalHost::lacksShell(host))
        runWithoutShell(host, line, reply);
    else
        host.run(preamble() + "limited " + line, reply);
}

HostCommand::HostCommand(Host &host, const QString &script)
{
    startScript(host, script);
}

HostCommand::HostCommand(Host &host, const QString &line, Errors errors)
{
    if (!LocalHost::lacksShell(host)) {
        startScript(host, preamble() + QLatin1StringView(errors == Errors::InOutput ? "exec 2>&1\n" : "exec ") + line);
        return;
    }
    start(host, line);
    if (errors == Errors::InOutput)
        connect(m_process.get(), &Process::errorOutputReceived, this, &HostCommand::receive);
}

void HostCommand::start(Host &host, const QString &command)
{
    m_stream = host.takeStream();
    m_process = host.start(command);
    connect(m_process.get(), &Process::outputReceived, this, &HostCommand::receive);
    connect(m_process.get(), &Process::errorOutputReceived, this,
            [this](const QByteArray &bytes) { m_errors = (m_errors + bytes).right(MaxErrorBytes); });
    connect(m_process.get(), &Process::finished, this, [this](const Result<int> &status) {
        m_stream.reset();
        emit finished(status.map([this](int code) { return CommandOutput{code, {}, decodeText(viewOf(m_errors))}; }));
    });
}

void HostCommand::startScript(Host &host, const QString &script)
{
    start(host, "sh");
    m_marker = framing::newMarker();
    // The second background job waits for the shell's input to close, and then ends the first one's process group.
    m_process->write("{ printf " + m_marker + "; exec 4<&0\n$(command -v setsid) sh -c "
                     + toHostBytes(shellQuoted(script)) + R"( </dev/null 4<&- & c=$!
{ read -r _ <&4; kill -TERM -$c || kill $c; } >/dev/null 2>&1 & w=$!
wait $c; s=$?; kill $w; exit $s; }
)");
}

QString HostCommand::preamble()
{
    return "PATH=$PATH:/usr/local/bin:/snap/bin:/opt/homebrew/bin:/opt/slurm/bin:$HOME/.local/bin:$HOME/bin\n"
           + defineLimited(Patience);
}

void HostCommand::receive(const QByteArray &bytes)
{
    if (m_marker.isEmpty()) {
        emit outputReceived(bytes);
        return;
    }
    m_chatter = m_chatter.right(m_marker.size()) + bytes;
    if (const qsizetype at = m_chatter.indexOf(m_marker); at >= 0)
        emit outputReceived(std::exchange(m_chatter, {}).sliced(at + std::exchange(m_marker, {}).size()));
}

} // namespace trainscope
