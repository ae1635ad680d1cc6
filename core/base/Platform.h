#pragma once

#include <QString>
#include <QStringList>

#include <cstdio>
#include <filesystem>
#include <optional>

/// All that differs between Linux, macOS and Windows.
namespace trainscope::platform {

QString userName();
QString userId();
/// The home folder in the account's record, whatever the environment says.
QString accountHome();

/// Whether this system's OpenSSH can run several sessions over one login.
bool openSshMultiplexes();
void endParentProcess();

/// The program and arguments that run `command` in the local shell.
QStringList shellCommand(const QString &command);

/// The folder of the system-wide ssh_config and ssh_known_hosts.
QString systemSshFolder();

/// The program's arguments, and the local paths below, keep names that are not UTF-8 as HostText.h describes.
QStringList arguments(int count, char **values);
std::filesystem::path nativePath(const QString &path);
QString fromNativePath(const std::filesystem::path &path);

struct FileStatus
{
    std::filesystem::file_type type = std::filesystem::file_type::unknown;
    qint64 size = 0;
    qint64 modified = 0;
    quint64 identity = 0; ///< It stays with a file that is renamed. 0 where there is none.
    qint64 changed = 0;   ///< It rises with any change to the file. Its unit is the finest that the system has.
};

/// Follows links.
std::optional<FileStatus> fileStatus(const QString &path);

/// Waits until what was written to an open file is on the disk.
bool syncFile(int descriptor);

/// Whether `name` can only mean a plain entry of a folder: no path, device or stream.
bool isPlainFileName(const QString &name);

bool isTerminal(std::FILE *stream);

/// Asks on the controlling terminal. Empty where there is none, or at the end of input.
std::optional<QString> askOnTerminal(const QString &prompt, bool echo);

/// Waits for some bytes of standard input. Empty at its end.
QByteArray readStandardInput(qsizetype limit);

bool hasDisplay();
/// Lets a QApplication draw without one. Call it before that is made.
void drawOffScreen();

/// Plain calls on a blocking socket. A negative result is an errno; -EAGAIN means that nothing came within 100 ms.
qint64 receiveFromSocket(qintptr socket, void *buffer, std::size_t length);
qint64 sendToSocket(qintptr socket, const void *bytes, std::size_t length);

} // namespace trainscope::platform
