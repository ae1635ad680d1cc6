#include "core/base/Platform.h"

#include <QDir>
#include <QProcess>
#include <QStandardPaths>

#include <array>
#include <cerrno>
#include <csignal>
#include <poll.h>
#include <pwd.h>
#include <sys/socket.h>
#include <unistd.h>

#ifdef Q_OS_LINUX
#include <sys/prctl.h>
#endif

namespace trainscope::platform {

QString userName()
{
    const passwd *account = getpwuid(getuid());
    return account ? QString::fromLocal8Bit(account->pw_name) : qEnvironmentVariable("USER");
}

QString userId()
{
    return QString::number(getuid());
}

QString accountHome()
{
    std::array<char, 4096> buffer{};
    passwd record{};
    passwd *found = nullptr;
    getpwuid_r(getuid(), &record, buffer.data(), buffer.size(), &found);
    return found ? QString::fromLocal8Bit(found->pw_dir) : QDir::homePath();
}

bool hasShell()
{
    return !QStandardPaths::findExecutable("sh").isEmpty();
}

QStringList proxyCommandWords(const QString &command)
{
    return {"/bin/sh", "-c", "exec " + command};
}

bool openSshMultiplexes()
{
    return true;
}

void endParentProcess()
{
    kill(getppid(), SIGTERM);
}

void tieToThisThread([[maybe_unused]] QProcess &process)
{
#ifdef Q_OS_LINUX
    process.setChildProcessModifier([] { prctl(PR_SET_PDEATHSIG, SIGTERM); });
#endif
}

QString systemSshFolder()
{
    return QStringLiteral("/etc/ssh");
}

qint64 receiveFromSocket(qintptr socket, void *buffer, std::size_t length)
{
    pollfd readable = {static_cast<int>(socket), POLLIN, 0};
    if (poll(&readable, 1, 100) <= 0)
        return -EAGAIN;
    const ssize_t count = recv(readable.fd, buffer, length, 0);
    return count > 0 ? count : -ECONNRESET;
}

qint64 sendToSocket(qintptr socket, const void *bytes, std::size_t length)
{
    const ssize_t count = send(static_cast<int>(socket), bytes, length, MSG_NOSIGNAL);
    return count >= 0 ? count : -ECONNRESET;
}

QMap<QString, Values> registryKeys(const QString &)
{
    return {};
}

} // namespace trainscope::platform
