#include "core/ssh/OpenSshCarrier.h"

#include "core/base/Platform.h"
#include "core/base/Tr.h"
#include "core/ssh/Launcher.h"
#include "core/ssh/SshSettings.h"

#include <QDir>
#include <QProcess>

namespace trainscope {

namespace {

/// `ssh` ends with this for troubles of its own.
constexpr int SshFailure = 255;

/// The first value of a keyword wins, so these hold whatever the config says.
const QStringList OnlyACommand = {"-a", "-x", "-oClearAllForwardings=yes", "-oPermitLocalCommand=no",
                                  "-oRemoteCommand=none"};

QStringList terminalOptions(const RemoteCommand &command)
{
    return command.inTerminal ? QStringList{"-tt", "-e", "none"} : QStringList{"-T"};
}

QString lineOf(const RemoteCommand &command)
{
    return command.inTerminal ? QString() : QString::fromUtf8(command.line);
}

QStringList socketOptions(const QString &socket)
{
    return {"-S", QString(socket).replace(u'%', "%%")};
}

} // namespace

OpenSshCarrier::OpenSshCarrier(SshTarget target, QString usersMaster, bool sharesLogin,
                               const QProcessEnvironment &environment)
    : m_target(std::move(target))
    , m_environment(environment)
    , m_socket(std::move(usersMaster))
{
    if (sharesLogin && m_socket.isEmpty() && platform::openSshMultiplexes()
        && launcher::runsOpenSsh(m_target.launcher)) {
        m_folder.emplace(QDir::tempPath() + "/trainscope-XXXXXX");
        m_socket = m_folder->filePath("s");
    }
}

QString OpenSshCarrier::name() const
{
    return m_target.launcher.value(0, "ssh");
}

bool OpenSshCarrier::isMasterAlive(const QString &socket)
{
    if (socket.isEmpty() || !QFile::exists(socket))
        return false;
    QProcess ssh;
    ssh.start(openSshProgram(), socketOptions(socket) + QStringList{"-F", "none", "-O", "check", "host"});
    return ssh.waitForFinished(5000) && ssh.exitStatus() == QProcess::NormalExit && ssh.exitCode() == 0;
}

QStringList OpenSshCarrier::loginWords(const RemoteCommand &command, QStringList options) const
{
    options += terminalOptions(command) + OnlyACommand;
    if (m_socket.isEmpty())
        options += "-oControlPath=none";
    // gcloud runs PuTTY where OpenSSH does not multiplex.
    if (!m_target.launcher.isEmpty())
        return launcher::commandLine(m_target.launcher, platform::openSshMultiplexes() ? options : QStringList(),
                                     lineOf(command));
    QStringList words = QStringList{"ssh"} + options + openSshArguments(m_target);
    return command.inTerminal ? words : words << lineOf(command);
}

QStringList OpenSshCarrier::sharingWords(const RemoteCommand &command) const
{
    // Without the ProxyCommand, it would make a login of its own when the master refuses.
    QStringList words = QStringList{"ssh", "-F", "none", "-oProxyCommand=false"} + socketOptions(m_socket)
                        + terminalOptions(command) + QStringList{"--", m_target.host};
    return command.inTerminal ? words : words << lineOf(command);
}

std::shared_ptr<Pipe> OpenSshCarrier::startFirst(const RemoteCommand &command)
{
    if (!m_socket.isEmpty() && !m_folder)
        return launch({sharingWords(command)}, command);
    QStringList options = {"-oConnectTimeout=20"};
    if (m_target.launcher.isEmpty())
        options = {"-v"};
    if (m_folder)
        options += socketOptions(m_socket) + QStringList{"-oControlMaster=yes", "-oControlPersist=no"};
    return launch({loginWords(command, options)}, command);
}

std::shared_ptr<Pipe> OpenSshCarrier::start(const RemoteCommand &command)
{
    const auto judge = [socket = m_socket, label = m_target.label()](int status,
                                                                     const QByteArray &errors) -> Result<int> {
        if (status != SshFailure)
            return status;
        if (errors.contains("open refused"))
            return fail(Tr::tr("%1 allows no further session.").arg(label), Tr::tr("Check the server's MaxSessions."),
                        Error::Kind::Refused);
        if (isMasterAlive(socket))
            return status;
        return fail(Tr::tr("The connection to %1 was lost.").arg(label),
                    Tr::tr("Check the network, and that the machine is still running."), Error::Kind::Unreachable);
    };
    return launch({.words = m_socket.isEmpty() ? loginWords(command, {}) : sharingWords(command), .judge = judge},
                  command);
}

std::shared_ptr<Pipe> OpenSshCarrier::launch(LocalProgram program, const RemoteCommand &command)
{
    const std::scoped_lock lock(m_mutex);
    if (m_end) {
        std::shared_ptr<Pipe> pipe = command.makePipe([] {});
        pipe->finish(fail(*m_end));
        return pipe;
    }
    program.environment = m_environment;
    std::shared_ptr<Pipe> pipe = startProgram(program, std::bind_front(&RemoteCommand::makePipe, command));
    std::erase_if(m_pipes, [](const std::weak_ptr<Pipe> &each) { return each.expired(); });
    m_pipes.push_back(pipe);
    return pipe;
}

void OpenSshCarrier::close(const Error &error)
{
    const std::scoped_lock lock(m_mutex);
    m_end = error;
    for (const std::weak_ptr<Pipe> &each : std::exchange(m_pipes, {})) {
        if (const std::shared_ptr<Pipe> pipe = each.lock()) {
            pipe->finish(fail(error));
            pipe->abandon();
        }
    }
    if (m_folder)
        m_folder->remove();
}

} // namespace trainscope
