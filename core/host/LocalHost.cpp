#include "core/host/LocalHost.h"

#include "core/base/Files.h"
#include "core/base/HostText.h"
#include "core/base/Platform.h"
#include "core/host/Link.h"
#include "core/host/LocalPipe.h"
#include "core/host/LocalWatch.h"
#include "core/host/PipeProcess.h"

#include <QDateTime>
#include <QDir>
#include <QProcess>

namespace trainscope {

namespace {

class LocalLink : public Link
{
public:
    std::shared_ptr<Pipe> start(const QString &command) override { return startLocally(command); }
};

QString resolved(const QString &path)
{
    return expandHome(path, QDir::homePath());
}

Error noLocalShell()
{
    return {LocalHost::tr("This computer has no \"sh\", so its own processes and devices cannot be listed."),
            LocalHost::tr("Its log files can still be opened, and SSH hosts are not affected."), Error::Kind::NotFound};
}

std::optional<FileInfo> describe(const QString &path)
{
    const std::optional<platform::FileStatus> file = platform::fileStatus(path);
    if (!file)
        return std::nullopt;
    FileInfo info{baseName(path), FileInfo::Type::Other, file->size, file->modified, file->identity};
    if (file->type == std::filesystem::file_type::directory)
        info.type = FileInfo::Type::Folder;
    else if (file->type == std::filesystem::file_type::regular)
        info.type = FileInfo::Type::File;
    return info;
}

} // namespace

LocalHost::LocalHost(QObject *parent)
    : Host(parent)
{
    setStatus({HostStatus::State::Live});
}

bool LocalHost::lacksShell(const Host &host)
{
    return qobject_cast<const LocalHost *>(&host) && !platform::hasShell();
}

void LocalHost::stat(const QStringList &paths, Reply<FileInfos> reply)
{
    const auto work = [paths] {
        FileInfos infos;
        for (const QString &path : paths)
            infos.push_back(describe(resolved(path)));
        return infos;
    };
    runInBackground(work, std::move(reply));
}

void LocalHost::list(const QString &folder, Reply<Listing> reply)
{
    const auto work = [folder]() -> Result<Listing> {
        Listing listing{QDir::cleanPath(QFileInfo(resolved(folder)).absoluteFilePath())};
        const auto names = platform::listFolder(listing.path, MaxListedEntries + 1);
        if (!names)
            return fail(failureWith(folder, names.error()));
        for (const QString &name : names->mid(0, MaxListedEntries)) {
            if (const std::optional<FileInfo> file = describe(joinPath(listing.path, name)))
                listing.entries.push_back(*file);
        }
        listing.truncated = names->size() > MaxListedEntries;
        return listing;
    };
    runInBackground(work, std::move(reply));
}

void LocalHost::read(const QString &path, ByteRange range, Reply<QByteArray> reply)
{
    const auto work = [path, range]() -> Result<QByteArray> {
        return platform::readSharedFile(resolved(path), range.offset, range.length)
            .map_error(std::bind_front(failureWith, path));
    };
    runInBackground(work, std::move(reply));
}

std::unique_ptr<FileWatch> LocalHost::watchFiles()
{
    return platform::canWatchFiles() ? std::make_unique<LocalWatch>(*this) : nullptr;
}

void LocalHost::run(const QString &script, Reply<CommandOutput> reply)
{
    if (!platform::hasShell())
        return reply.post(fail(noLocalShell()));
    // It has no parent, since destroying a QProcess waits for a program that may hang.
    auto *shell = new QProcess;
    connect(shell, &QProcess::finished, shell, [shell, reply](int status) {
        reply.post(CommandOutput{status, shell->readAllStandardOutput(),
                                 QString::fromLocal8Bit(shell->readAllStandardError())});
        shell->deleteLater();
    });
    connect(shell, &QProcess::errorOccurred, shell, [shell, reply](QProcess::ProcessError error) {
        if (error != QProcess::FailedToStart)
            return;
        reply.post(fail(noLocalShell()));
        shell->deleteLater();
    });
    // As an argument, the script could be neither long nor hold a name that is not UTF-8.
    shell->start("sh", QStringList());
    shell->write("LC_ALL=C; export LC_ALL; { " + toHostBytes(script) + "\n} </dev/null\n");
    shell->closeWriteChannel();
}

Error LocalHost::failureWith(const QString &path, std::error_code error)
{
    if (error == std::errc::no_such_file_or_directory)
        return missing(path);
    return unreadable(path, QString::fromLocal8Bit(error.message()).trimmed());
}

std::unique_ptr<Process> LocalHost::start(const QString &command)
{
    return std::make_unique<PipeProcess>(std::bind_front(startLocally, command));
}

void LocalHost::openLink(Reply<std::shared_ptr<Link>> reply)
{
    reply.post(std::make_shared<LocalLink>());
}

} // namespace trainscope
