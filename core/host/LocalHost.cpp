#include "core/host/LocalHost.h"

#include "core/base/Files.h"
#include "core/base/Platform.h"
#include "core/host/Link.h"
#include "core/host/LocalPipe.h"
#include "core/host/PipeProcess.h"

#include <QDateTime>
#include <QDirIterator>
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

FileInfo describe(const QFileInfo &file)
{
    using Type = FileInfo::Type;
    const Type type = file.isDir() ? Type::Folder : file.isFile() ? Type::File : Type::Other;
    return {file.fileName(), type, file.size(), file.lastModified().toSecsSinceEpoch(),
            platform::fileIdentity(file.filePath())};
}

} // namespace

LocalHost::LocalHost(QObject *parent)
    : Host(parent)
{
    setStatus({HostStatus::State::Live});
}

void LocalHost::stat(const QStringList &paths, Reply<FileInfos> reply)
{
    const auto work = [paths] {
        FileInfos infos;
        for (const QString &path : paths) {
            const QFileInfo file(resolved(path));
            infos.push_back(file.exists() ? std::optional(describe(file)) : std::nullopt);
        }
        return infos;
    };
    runInBackground(work, std::move(reply));
}

void LocalHost::list(const QString &folder, Reply<Listing> reply)
{
    const auto work = [folder]() -> Result<Listing> {
        const QFileInfo self(resolved(folder));
        if (!self.exists())
            return fail(missing(folder));
        if (!self.isDir() || !self.isReadable())
            return fail(unreadable(folder, self.isDir() ? tr("Permission denied") : tr("Not a folder")));

        Listing listing{QDir::cleanPath(self.absoluteFilePath())};
        QDirIterator entries(listing.path, QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot);
        while (entries.hasNext() && listing.entries.size() < MaxListedEntries)
            listing.entries.push_back(describe(entries.nextFileInfo()));
        listing.truncated = entries.hasNext();
        return listing;
    };
    runInBackground(work, std::move(reply));
}

void LocalHost::read(const QString &path, ByteRange range, Reply<QByteArray> reply)
{
    const auto work = [path, range]() -> Result<QByteArray> {
        QFile file(resolved(path));
        if (!file.open(QIODevice::ReadOnly | QIODevice::Unbuffered) || !file.seek(range.offset))
            return fail(file.exists() ? unreadable(path, file.errorString()) : missing(path));
        QByteArray bytes = file.read(range.length);
        if (file.error() != QFileDevice::NoError)
            return fail(unreadable(path, file.errorString()));
        return bytes;
    };
    runInBackground(work, std::move(reply));
}

void LocalHost::run(const QString &script, Reply<CommandOutput> reply)
{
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
        reply.post(fail(tr("This computer has no \"sh\" to run commands with."), {}, Error::Kind::NotFound));
        shell->deleteLater();
    });
    shell->setStandardInputFile(QProcess::nullDevice());
    shell->start("sh", {"-c", "LC_ALL=C; export LC_ALL; " + script});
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
