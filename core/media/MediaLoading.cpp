#include "core/media/MediaLoading.h"

#include "core/base/Files.h"
#include "core/base/Sha256.h"
#include "core/base/Tr.h"
#include "core/base/Units.h"
#include "core/host/LocalHost.h"
#include "core/host/LongRead.h"
#include "core/logs/Mirror.h"
#include "core/series/BatchWriter.h"

#include <QDir>
#include <QFile>

namespace trainscope {

namespace {

constexpr qint64 MaxBytes = BatchWriter::MaxMediaBytes;

/// A name from a host never becomes a local one.
QString copyPathOf(const MediaSource &source, const QString &path)
{
    const bool needsCopy = !source.mirrorFolder.isEmpty() && !qobject_cast<LocalHost *>(source.host);
    return needsCopy ? source.mirrorFolder + "/media/" + QString::fromLatin1(Sha256::of(path.toUtf8()).left(24))
                     : QString();
}

Result<QString> pathOnHost(const MediaSource &source, const QString &named)
{
    if (named.isEmpty() || source.path.isEmpty())
        return named.isEmpty() ? source.path : named;
    if (named.startsWith(u'/') || QDir::fromNativeSeparators(named).split(u'/').contains("..") || named.contains("//"))
        return fail(Tr::tr("The path %1 leads out of the run's folder, so it is not read.").arg(named), {});
    return joinPath(parentPath(source.path), named);
}

void fetch(Host &host, const QString &path, const Reply<QByteArray> &reply)
{
    const auto read = [host = QPointer(&host), path, reply](const Result<FileInfos> &infos) {
        if (!infos || !host)
            return reply.send(fail(infos ? Host::notConnected() : infos.error()));

        const std::optional<FileInfo> &file = infos->front();
        if (!file || file->type != FileInfo::Type::File)
            reply.send(fail(Host::missing(path)));
        else if (file->size > MaxBytes)
            reply.send(fail(Tr::tr("%1 is larger than the limit of %2.").arg(baseName(path), formatBytes(MaxBytes)),
                            Tr::tr("Download it to see it.")));
        else
            readInPieces(*host, path, {0, file->size}, reply);
    };
    host.stat({path}, {reply.context(), read});
}

void loadFile(const MediaSource &source, const QString &named, const QString &caption, const Reply<MediaContent> &reply)
{
    const Result<QString> path = pathOnHost(source, named);
    if (!path)
        return reply.send(fail(path.error()));

    const auto keepOrRecall = [copy = copyPathOf(source, named), caption, reply](const Result<QByteArray> &fetched) {
        const auto work = [=]() -> Result<MediaContent> {
            if (fetched && !copy.isEmpty())
                writeAtomically(copy, *fetched);
            const Result<QByteArray> bytes = fetched || !QFile::exists(copy) ? fetched : readSmallFile(copy, MaxBytes);
            TRY(bytes);
            return MediaContent{*bytes, caption};
        };
        runInBackground(work, reply);
    };
    if (source.host && source.host->isLive())
        fetch(*source.host, *path, {reply.context(), keepOrRecall});
    else
        keepOrRecall(fail(Tr::tr("It is only on the host."), Tr::tr("Connect to see it.")));
}

} // namespace

Result<QByteArray> storedBytesOf(const MediaSource &source, const MediaItem &item)
{
    QByteArray bytes(item.length, Qt::Uninitialized);
    if (!item.isInMirror) {
        source.log.bytes.read(item.offset, {bytes.data(), item.length});
        return bytes;
    }

    QFile mirror(Mirror::dataPath(source.mirrorFolder));
    if (!mirror.open(QIODevice::ReadOnly) || !mirror.seek(item.offset)
        || mirror.read(bytes.data(), item.length) != item.length)
        return fail(readError(mirror));
    return bytes;
}

void loadMedia(const MediaSource &source, const MediaItem &item, const Reply<MediaContent> &reply)
{
    const auto take = [source, item, reply](const Result<QByteArray> &bytes) {
        if (!bytes)
            return reply.send(fail(bytes.error()));
        if (item.form != MediaForm::PictureFile && item.form != MediaForm::TextFile)
            return reply.send(MediaContent{*bytes});

        const QString text = QString::fromUtf8(*bytes);
        loadFile(source, text.section(u'\n', 0, 0), text.section(u'\n', 1), reply);
    };
    runInBackground(std::bind_front(storedBytesOf, source, item), Reply<QByteArray>(reply.context(), take));
}

} // namespace trainscope
