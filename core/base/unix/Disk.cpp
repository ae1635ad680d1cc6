#include "core/base/HostText.h"
#include "core/base/Platform.h"

#include <cerrno>
#include <fstream>
#include <sys/stat.h>
#include <unistd.h>

namespace trainscope::platform {

namespace {

#ifdef Q_OS_MACOS
constexpr bool IgnoresCase = true;
#else
constexpr bool IgnoresCase = false;
#endif

std::filesystem::path nativePath(const QString &path)
{
    return toHostBytes(path).toStdString();
}

tl::unexpected<std::error_code> lastError()
{
    return tl::unexpected(std::error_code(errno, std::generic_category()));
}

} // namespace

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

SystemResult<QStringList> listFolder(const QString &path, qsizetype limit)
{
    QStringList names;
    std::error_code error;
    std::filesystem::directory_iterator entry(nativePath(path), error);
    for (; entry != std::filesystem::directory_iterator() && names.size() < limit; entry.increment(error))
        names += fromHostBytes(entry->path().filename().native());
    if (error)
        return tl::unexpected(error);
    return names;
}

SystemResult<QByteArray> readSharedFile(const QString &path, qint64 offset, qint64 length)
{
    std::ifstream file(nativePath(path), std::ios::binary);
    if (!file.seekg(offset))
        return lastError();
    QByteArray bytes(length, Qt::Uninitialized);
    if (file.read(bytes.data(), length).bad())
        return lastError();
    bytes.truncate(file.gcount());
    return bytes;
}

SystemResult<void> replaceFile(const QString &from, const QString &to)
{
    if (std::rename(nativePath(from).c_str(), nativePath(to).c_str()) != 0)
        return lastError();
    return {};
}

bool openFile(QFile &file, QIODevice::OpenMode mode, QFile::Permissions permissions)
{
    return file.open(mode, permissions);
}

bool syncFile(int descriptor)
{
    return fsync(descriptor) == 0 || errno == EINVAL; // Some file systems cannot.
}

bool canWatchFiles()
{
    return true;
}

NameRules nameRules()
{
    return {.ignoresCase = IgnoresCase};
}

} // namespace trainscope::platform
