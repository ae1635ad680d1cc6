#pragma once

#include <QFile>
#include <QMap>
#include <QStringList>

#include <tl/expected.hpp>

#include <cstdio>
#include <filesystem>
#include <optional>

class QProcess;

/// All that differs between Linux, macOS and Windows. The build takes unix/ or windows/.
namespace trainscope::platform {

template<typename T>
using SystemResult = tl::expected<T, std::error_code>;

// The account and other programs

QString userName();
QString userId();
/// The home folder in the account's record, whatever the environment says.
QString accountHome();

/// Whether this computer runs `sh` scripts.
bool hasShell();
/// The program and arguments that OpenSSH would start for a ProxyCommand.
QStringList proxyCommandWords(const QString &command);
/// Whether this system's OpenSSH can run several sessions over one login.
bool openSshMultiplexes();
void endParentProcess();
/// Has the system end the process when the calling thread ends, however it ends. Only Linux can.
void tieToThisThread(QProcess &process);

/// The folder of the system-wide ssh_config and ssh_known_hosts.
QString systemSshFolder();

/// Plain calls on a blocking socket. A negative result is an errno; -EAGAIN means that nothing came within 100 ms.
qint64 receiveFromSocket(qintptr socket, void *buffer, std::size_t length);
qint64 sendToSocket(qintptr socket, const void *bytes, std::size_t length);

using Values = QMap<QString, QString>;
/// The values of each key below one of the user's registry keys. Only Windows has any.
QMap<QString, Values> registryKeys(const QString &parent);

// Files. Their paths keep names that are not UTF-8 as HostText.h describes.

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
/// The names in a folder, of which it reads `limit` at most.
SystemResult<QStringList> listFolder(const QString &path, qsizetype limit);
/// Another program may write, rename or delete the file meanwhile. Yields fewer bytes at its end.
SystemResult<QByteArray> readSharedFile(const QString &path, qint64 offset, qint64 length);
/// Renames a file over another in one step.
SystemResult<void> replaceFile(const QString &from, const QString &to);

/// A file that this creates gets the permissions, where files do not inherit theirs from the folder.
bool openFile(QFile &file, QIODevice::OpenMode mode, QFile::Permissions permissions);
/// Waits until what was written to an open file is on the disk.
bool syncFile(int descriptor);
/// False where a watch would keep other programs from renaming the file's folder.
bool canWatchFiles();

struct NameRules
{
    bool isLikeWindows = false; ///< Some characters, endings and device names are forbidden.
    bool ignoresCase = false;
};
NameRules nameRules();

// The terminal and the display

/// The program's arguments. Call it once the application exists.
QStringList arguments(int count, char **values);

/// Makes the standard streams carry bytes unchanged, and a console show them as UTF-8.
void prepareTerminal();
/// Flushes the streams and restores the terminal. It runs no destructor, and waits for no thread.
[[noreturn]] void exitAtOnce(int status);
bool isTerminal(std::FILE *stream);
/// Asks on the controlling terminal. Empty where there is none, or at the end of input.
std::optional<QString> askOnTerminal(const QString &prompt, bool echo);
/// Waits for some bytes of standard input. Empty at its end.
QByteArray readStandardInput(qsizetype limit);

bool hasDisplay();
/// Lets a QApplication draw without one. Call it before that is made.
void drawOffScreen();

} // namespace trainscope::platform
