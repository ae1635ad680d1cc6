#include "core/base/Platform.h"

#include "core/base/HostText.h"

#include <QCoreApplication>
#include <QDateTime>
#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QRegularExpression>
#include <QScopeGuard>

#include <array>
#include <cerrno>
#include <csignal>
#include <span>

#ifdef Q_OS_WIN
#include <io.h>
#include <windows.h>
#else
#include <poll.h>
#include <pwd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>
#endif

namespace trainscope::platform {

namespace {

std::optional<QString> readAnswer(QFile &terminal)
{
    QByteArray line = terminal.readLine();
    if (line.isEmpty())
        return std::nullopt;
    while (line.endsWith('\n') || line.endsWith('\r'))
        line.chop(1);
    return QString::fromLocal8Bit(line);
}

} // namespace

#ifdef Q_OS_WIN

QString userName()
{
    return qEnvironmentVariable("USERNAME");
}

QString userId()
{
    return QStringLiteral("1");
}

QString accountHome()
{
    return QDir::homePath();
}

bool openSshMultiplexes()
{
    return false;
}

void endParentProcess() {}

QStringList shellCommand(const QString &command)
{
    return {"cmd.exe", "/c", command};
}

QString systemSshFolder()
{
    return qEnvironmentVariable("PROGRAMDATA") + "/ssh";
}

QStringList arguments(int, char **)
{
    return QCoreApplication::arguments();
}

std::filesystem::path nativePath(const QString &path)
{
    return path.toStdU16String();
}

QString fromNativePath(const std::filesystem::path &path)
{
    return QString::fromStdU16String(path.generic_u16string());
}

std::optional<FileStatus> fileStatus(const QString &path)
{
    const QFileInfo file(path);
    if (!file.exists())
        return std::nullopt;
    using Type = std::filesystem::file_type;
    const Type type = file.isDir() ? Type::directory : file.isFile() ? Type::regular : Type::unknown;
    return FileStatus{type, file.size(), file.lastModified().toSecsSinceEpoch(), 0,
                      file.lastModified().toMSecsSinceEpoch()};
}

bool syncFile(int descriptor)
{
    return _commit(descriptor) == 0;
}

bool isPlainFileName(const QString &name)
{
    static const QRegularExpression special(R"([\x00-\x1f/\\:*?"<>|]|[. ]\z|\A(con|prn|aux|nul|com\d|lpt\d)(\.|\z))",
                                            QRegularExpression::CaseInsensitiveOption);
    return !name.isEmpty() && !name.contains(special);
}

bool isTerminal(std::FILE *stream)
{
    return _isatty(_fileno(stream)) != 0;
}

std::optional<QString> askOnTerminal(const QString &prompt, bool echo)
{
    const HANDLE console = GetStdHandle(STD_INPUT_HANDLE);
    DWORD mode = 0;
    QFile terminal;
    if (!GetConsoleMode(console, &mode) || !terminal.open(stdin, QIODevice::ReadOnly))
        return std::nullopt;
    SetConsoleMode(console, echo ? mode : mode & ~ENABLE_ECHO_INPUT);
    const auto restore = qScopeGuard([&] { SetConsoleMode(console, mode); });
    std::fputs(qPrintable(prompt), stderr);
    return readAnswer(terminal);
}

QByteArray readStandardInput(qsizetype limit)
{
    QByteArray bytes(limit, Qt::Uninitialized);
    bytes.resize(std::max(_read(0, bytes.data(), static_cast<unsigned>(limit)), 0));
    return bytes;
}

// The agents of Windows speak over a named pipe or shared memory, never a socket.
qint64 receiveFromSocket(qintptr, void *, std::size_t)
{
    return -ENOTSOCK;
}

qint64 sendToSocket(qintptr, const void *, std::size_t)
{
    return -ENOTSOCK;
}

#else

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

bool openSshMultiplexes()
{
    return true;
}

void endParentProcess()
{
    kill(getppid(), SIGTERM);
}

QStringList shellCommand(const QString &command)
{
    return {"/bin/sh", "-c", "exec " + command};
}

QString systemSshFolder()
{
    return QStringLiteral("/etc/ssh");
}

QStringList arguments(int count, char **values)
{
    QStringList words;
    for (const char *value : std::span(values, count))
        words += fromHostBytes(value);
    return words;
}

std::filesystem::path nativePath(const QString &path)
{
    return toHostBytes(path).toStdString();
}

QString fromNativePath(const std::filesystem::path &path)
{
    return fromHostBytes(path.native());
}

std::optional<FileStatus> fileStatus(const QString &path)
{
    struct stat status = {};
    if (::stat(toHostBytes(path).constData(), &status) != 0)
        return std::nullopt;
    using Type = std::filesystem::file_type;
    const Type type = S_ISDIR(status.st_mode)   ? Type::directory
                      : S_ISREG(status.st_mode) ? Type::regular
                                                : Type::unknown;
#ifdef Q_OS_MACOS
    const timespec changed = status.st_ctimespec;
#else
    const timespec changed = status.st_ctim;
#endif
    return FileStatus{type, status.st_size, status.st_mtime, status.st_ino,
                      changed.tv_sec * 1'000'000'000 + changed.tv_nsec};
}

bool syncFile(int descriptor)
{
    return fsync(descriptor) == 0 || errno == EINVAL; // Some file systems cannot.
}

bool isPlainFileName(const QString &name)
{
    static const QRegularExpression special(R"([\x00/]|\A\.{0,2}\z)");
    return !name.contains(special);
}

bool isTerminal(std::FILE *stream)
{
    return isatty(fileno(stream)) != 0;
}

std::optional<QString> askOnTerminal(const QString &prompt, bool echo)
{
    QFile terminal("/dev/tty");
    termios saved = {};
    if (!terminal.open(QIODevice::ReadWrite | QIODevice::Unbuffered) || tcgetattr(terminal.handle(), &saved) != 0)
        return std::nullopt;
    termios asking = saved;
    if (!echo)
        asking.c_lflag = (asking.c_lflag & ~static_cast<tcflag_t>(ECHO)) | ECHONL;
    tcsetattr(terminal.handle(), TCSANOW, &asking);
    const auto restore = qScopeGuard([&] { tcsetattr(terminal.handle(), TCSANOW, &saved); });
    terminal.write(prompt.toLocal8Bit());
    return readAnswer(terminal);
}

QByteArray readStandardInput(qsizetype limit)
{
    QByteArray bytes(limit, Qt::Uninitialized);
    ssize_t count = 0;
    do {
        count = ::read(STDIN_FILENO, bytes.data(), limit);
    } while (count < 0 && errno == EINTR);
    bytes.resize(std::max<ssize_t>(count, 0));
    return bytes;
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

#endif

bool hasDisplay()
{
#if defined(Q_OS_WIN) || defined(Q_OS_MACOS)
    return true;
#else
    return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY")
           || !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
#endif
}

void drawOffScreen()
{
    // Elsewhere there is always a display, and the offscreen plugin finds no fonts.
#if !defined(Q_OS_WIN) && !defined(Q_OS_MACOS)
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qunsetenv("QT_QPA_PLATFORMTHEME");
#endif
}

} // namespace trainscope::platform
