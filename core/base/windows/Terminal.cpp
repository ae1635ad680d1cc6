#include "core/base/Platform.h"

#include <QCoreApplication>
#include <QScopeGuard>

#include <array>
#include <fcntl.h>
#include <io.h>
#include <windows.h>

namespace trainscope::platform {

namespace {

/// The console belongs to the shell, which goes on using it.
const UINT ShellsCodePage = GetConsoleOutputCP();

std::optional<DWORD> consoleMode(DWORD stream)
{
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(stream), &mode) != 0 ? std::optional(mode) : std::nullopt;
}

void restoreTerminal()
{
    std::fflush(nullptr);
    SetConsoleOutputCP(ShellsCodePage);
}

BOOL WINAPI noteInterruption(DWORD)
{
    restoreTerminal();
    return FALSE;
}

} // namespace

QStringList arguments(int, char **)
{
    return QCoreApplication::arguments();
}

void prepareTerminal()
{
    for (std::FILE *stream : {stdin, stdout, stderr})
        _setmode(_fileno(stream), _O_BINARY);
    if (const std::optional<DWORD> mode = consoleMode(STD_ERROR_HANDLE))
        SetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), *mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    SetConsoleOutputCP(CP_UTF8);
    SetConsoleCtrlHandler(noteInterruption, TRUE);
    std::atexit(restoreTerminal);
}

void exitAtOnce(int status)
{
    restoreTerminal();
    // _Exit() would kill the other threads and then unload Qt, which waits for them for ever.
    TerminateProcess(GetCurrentProcess(), UINT(status));
    std::abort();
}

bool isTerminal(std::FILE *stream)
{
    // _isatty() holds for NUL too.
    return consoleMode(stream == stdin    ? STD_INPUT_HANDLE
                       : stream == stdout ? STD_OUTPUT_HANDLE
                                          : STD_ERROR_HANDLE)
        .has_value();
}

std::optional<QString> askOnTerminal(const QString &prompt, bool echo)
{
    const std::optional<DWORD> mode = consoleMode(STD_INPUT_HANDLE);
    if (!mode)
        return std::nullopt;
    HANDLE console = GetStdHandle(STD_INPUT_HANDLE);
    SetConsoleMode(console, ENABLE_PROCESSED_INPUT | ENABLE_LINE_INPUT | (echo ? ENABLE_ECHO_INPUT : 0));
    const auto restore = qScopeGuard([&] { SetConsoleMode(console, *mode); });
    std::fputs(qUtf8Printable(prompt), stderr);
    std::fflush(stderr);

    std::array<wchar_t, 4096> line{};
    DWORD count = 0;
    if (ReadConsoleW(console, line.data(), DWORD(line.size()), &count, nullptr) == 0 || count == 0)
        return std::nullopt;
    if (!echo)
        std::fputs("\n", stderr);
    return QString::fromWCharArray(line.data(), count).remove(u'\r').remove(u'\n');
}

QByteArray readStandardInput(qsizetype limit)
{
    QByteArray bytes(limit, Qt::Uninitialized);
    bytes.resize(std::max(_read(_fileno(stdin), bytes.data(), unsigned(limit)), 0));
    return bytes;
}

bool hasDisplay()
{
    return true;
}

void drawOffScreen() {}

} // namespace trainscope::platform
