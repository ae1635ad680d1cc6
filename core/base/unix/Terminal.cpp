#include "core/base/HostText.h"
#include "core/base/Platform.h"

#include <QScopeGuard>

#include <cerrno>
#include <span>
#include <termios.h>
#include <unistd.h>

namespace trainscope::platform {

QStringList arguments(int count, char **values)
{
    QStringList words;
    for (const char *value : std::span(values, count))
        words += fromHostBytes(value);
    return words;
}

void prepareTerminal() {}

void exitAtOnce(int status)
{
    std::fflush(nullptr);
    std::_Exit(status);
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
    QByteArray line = terminal.readLine();
    if (line.isEmpty())
        return std::nullopt;
    while (line.endsWith('\n') || line.endsWith('\r'))
        line.chop(1);
    return QString::fromLocal8Bit(line);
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

bool hasDisplay()
{
#ifdef Q_OS_MACOS
    return true;
#else
    return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY")
           || !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
#endif
}

void drawOffScreen()
{
    // A Mac always has a display, and its offscreen plugin finds no fonts.
#ifndef Q_OS_MACOS
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qunsetenv("QT_QPA_PLATFORMTHEME");
#endif
}

} // namespace trainscope::platform
