#include "core/base/Platform.h"

#include <QDir>
#include <QFileInfo>
#include <QScopeGuard>

#include <io.h>
#include <memory>
#include <windows.h>

namespace trainscope::platform {

namespace {

constexpr qint64 TicksPerSecond = 10'000'000;
constexpr qint64 SecondsFrom1601To1970 = 11'644'473'600;
constexpr int MostRenameTries = 25;

using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;

/// The form that may be longer than 260 characters.
std::wstring nativePath(const QString &path)
{
    const QString whole = QDir::toNativeSeparators(QDir::cleanPath(QFileInfo(path).absoluteFilePath()));
    return QString(whole.startsWith(R"(\\)") ? R"(\\?\UNC)" + whole.sliced(1) : R"(\\?\)" + whole).toStdWString();
}

tl::unexpected<std::error_code> lastError()
{
    return tl::unexpected(std::error_code(int(GetLastError()), std::system_category()));
}

SystemResult<Handle> openShared(const QString &path, DWORD access)
{
    const std::wstring name = nativePath(path);
    HANDLE file = CreateFileW(name.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                              OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    if (file == INVALID_HANDLE_VALUE)
        return lastError();
    return Handle(file, CloseHandle);
}

quint64 joined(DWORD high, DWORD low)
{
    return quint64(high) << 32 | low;
}

} // namespace

std::optional<FileStatus> fileStatus(const QString &path)
{
    // The size in a folder's listing lags while a writer holds the file open. A handle has the true one.
    const SystemResult<Handle> file = openShared(path, FILE_READ_ATTRIBUTES);
    BY_HANDLE_FILE_INFORMATION info = {};
    if (!file || GetFileInformationByHandle(file->get(), &info) == 0)
        return std::nullopt;
    const bool isFolder = (info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
    const auto written = qint64(joined(info.ftLastWriteTime.dwHighDateTime, info.ftLastWriteTime.dwLowDateTime));
    return FileStatus{isFolder ? std::filesystem::file_type::directory : std::filesystem::file_type::regular,
                      qint64(joined(info.nFileSizeHigh, info.nFileSizeLow)),
                      written / TicksPerSecond - SecondsFrom1601To1970, joined(info.nFileIndexHigh, info.nFileIndexLow),
                      written};
}

SystemResult<QStringList> listFolder(const QString &path, qsizetype limit)
{
    const std::wstring pattern = nativePath(path + "/*");
    WIN32_FIND_DATAW entry = {};
    HANDLE search = FindFirstFileW(pattern.c_str(), &entry);
    if (search == INVALID_HANDLE_VALUE) // The root of an empty drive has not even a ".".
        return GetLastError() == ERROR_FILE_NOT_FOUND ? SystemResult<QStringList>() : lastError();
    const auto closing = qScopeGuard([search] { FindClose(search); });
    QStringList names;
    do {
        if (const QString name = QString::fromWCharArray(entry.cFileName); name != "." && name != "..")
            names += name;
    } while (names.size() < limit && FindNextFileW(search, &entry) != 0);
    return names;
}

SystemResult<QByteArray> readSharedFile(const QString &path, qint64 offset, qint64 length)
{
    const SystemResult<Handle> file = openShared(path, GENERIC_READ);
    if (!file)
        return tl::unexpected(file.error());
    QByteArray bytes(length, Qt::Uninitialized);
    DWORD count = 0;
    if (SetFilePointerEx(file->get(), {.QuadPart = offset}, nullptr, FILE_BEGIN) == 0
        || ReadFile(file->get(), bytes.data(), DWORD(length), &count, nullptr) == 0)
        return lastError();
    bytes.truncate(count);
    return bytes;
}

SystemResult<void> replaceFile(const QString &from, const QString &to)
{
    const std::wstring source = nativePath(from);
    const std::wstring target = nativePath(to);
    // A virus scanner, or another of our threads, may have either one open for a moment.
    for (int tries = 1; MoveFileExW(source.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING) == 0; ++tries) {
        const bool isInUse = GetLastError() == ERROR_ACCESS_DENIED || GetLastError() == ERROR_SHARING_VIOLATION;
        if (!isInUse || tries == MostRenameTries)
            return lastError();
        Sleep(20);
    }
    return {};
}

bool openFile(QFile &file, QIODevice::OpenMode mode, QFile::Permissions)
{
    return file.open(mode);
}

bool syncFile(int descriptor)
{
    return _commit(descriptor) == 0;
}

bool canWatchFiles()
{
    return false;
}

NameRules nameRules()
{
    return {.isLikeWindows = true, .ignoresCase = true};
}

} // namespace trainscope::platform
