#include "core/transfers/Upload.h"

#include "core/base/Files.h"
#include "core/base/Sha256.h"
#include "core/transfers/PartialName.h"

#include <QDir>
#include <QDirIterator>
#include <QFile>
#include <QFileInfo>
#include <QFileInfoList>

#include <algorithm>

namespace trainscope {

namespace {

constexpr qint64 ChunkBytes = 256 << 10;

QByteArray stampOf(const QString &path)
{
    const QFileInfo file(path);
    return QByteArray::number(file.size()) + ' ' + QByteArray::number(file.lastModified().toMSecsSinceEpoch()) + ' '
           + QByteArray::number(file.metadataChangeTime().toMSecsSinceEpoch());
}

uint permissionsOf(const QFileInfo &file)
{
    const auto bits = uint(file.permissions().toInt());
    return (bits >> 12 & 7U) << 6 | (bits >> 4 & 5U) << 3 | (bits & 5U);
}

} // namespace

Result<Upload::Plan> Upload::plan(const RemoteFiles &remote) const
{
    Plan plan{remote.absolute(m_request.destination)};
    plan.folders += plan.root;
    for (const QString &source : m_request.sources) {
        const QFileInfo top(QDir::cleanPath(QFileInfo(source).absoluteFilePath()));
        const RemotePath topTarget = remote.absolute(joinPath(m_request.destination, top.fileName()));
        if (!top.isFile() && !top.isDir())
            return fail(Tr::tr("%1 does not exist.").arg(source), Tr::tr("Check the path."), Error::Kind::NotFound);
        if (top.fileName().isEmpty() || plan.receipt.targets.contains(pathText(topTarget)))
            return fail(Tr::tr("Two of the sources are named %1.").arg(top.fileName()),
                        Tr::tr("Copy them to different folders."));
        plan.receipt.targets += pathText(topTarget);

        QFileInfoList files = {top};
        for (QDirIterator entries(top.filePath(), QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot,
                                  QDirIterator::Subdirectories);
             entries.hasNext();) {
            files += entries.nextFileInfo();
            if (files.size() > RemoteFiles::MaxEntries)
                return fail(RemoteFiles::tooMany(source.toUtf8()));
        }
        for (const QFileInfo &file : std::as_const(files)) {
            const QByteArray relative = file.filePath().sliced(top.filePath().size()).toUtf8();
            const RemotePath target = topTarget + relative;
            if (!file.isFile() && (!file.isDir() || (file.isSymLink() && !relative.isEmpty()))) {
                plan.receipt.leftOut += file.filePath();
            } else if (!file.isReadable()) {
                return fail(RemoteFiles::unreadable(file.filePath().toUtf8(), Tr::tr("Permission denied")));
            } else if (file.isDir()) {
                plan.folders += target;
            } else {
                const QByteArray stamp = stampOf(file.filePath());
                const PartialName name = PartialName::of(file.fileName().toUtf8(), top.filePath().toUtf8(), stamp);
                plan.items.push_back({file.filePath(), stamp, file.size(), permissionsOf(file), target,
                                      target.left(target.lastIndexOf('/') + 1) + name.text()});
                plan.receipt.source.add(file.size(), file.lastModified().toSecsSinceEpoch());
            }
        }
    }
    return plan;
}

Result<Receipt> Upload::run(RemoteFiles &remote, const Stop &stop)
{
    m_different.clear();
    for (int round = 0;; ++round) {
        TRY(restBefore(round, stop));
        Result<Plan> work = plan(remote);
        TRY(work);
        TRY(choose(*work, remote));
        if (round >= MaxRounds && !work->items.empty())
            return fail(keepsChanging(work->items.front().path));
        const qint64 needed = meter().total - meter().done;
        const Result<std::optional<qint64>> available = remote.freeBytes(work->root);
        TRY(available);
        if (available->value_or(needed) < needed)
            return fail(noRoom(pathText(work->root), needed, **available));
        TRY(remote.makeFolders(work->folders));

        bool isSettled = true;
        for (std::span<const Item> rest = work->items; !rest.empty();) {
            std::size_t count = 0;
            for (qint64 bytes = 0; count < std::min<std::size_t>(rest.size(), BatchFiles) && bytes < BatchBytes;
                 ++count)
                bytes += rest[count].size;
            TRY(sendParts(work->root, rest.first(count), remote));
            TRY(verify(rest.first(count), remote, stop).map([&isSettled](bool all) { isSettled = isSettled && all; }));
            rest = rest.subspan(count);
        }
        if (isSettled) {
            work->receipt.isHashed = remote.canHash() && m_request.verifies;
            work->receipt.files = int(m_delivered.size());
            work->receipt.identical = int(m_delivered.keys(true).size());
            return work->receipt;
        }
    }
}

Result<> Upload::choose(Plan &plan, RemoteFiles &remote)
{
    QList<RemotePath> paths;
    QSet<RemotePath> current;
    for (const Item &item : plan.items) {
        paths += {item.target, item.partial};
        current += item.partial;
    }
    const Result<RemoteFiles::Stats> stats = remote.stat(paths);
    TRY(stats);
    QList<RemotePath> outdated = (std::exchange(m_partials, {}) - current).values();

    meter().total = plan.receipt.source.bytes;
    meter().done = plan.receipt.source.bytes;
    auto found = stats->begin();
    for (Item &item : std::exchange(plan.items, {})) {
        const std::optional<RemoteFile> &target = *found++;
        const std::optional<RemoteFile> &partial = *found++;
        if (m_delivered.contains(item.target))
            continue;
        if (target && target->type != FileInfo::Type::File)
            return fail(Tr::tr("%1 is a folder.").arg(pathText(item.target)),
                        Tr::tr("Move it, or choose another folder."));
        item.isThere = target && target->size == item.size && remote.canHash() && !m_different.contains(item.target);
        if (target && !item.isThere && !m_request.replaces) {
            plan.receipt.conflicts += pathText(item.target);
            continue;
        }
        if (partial && partial->size > item.size)
            outdated += item.partial;
        item.present = item.isThere ? item.size : partial && partial->size <= item.size ? partial->size : 0;
        meter().done -= item.size - item.present;
        if (!item.isThere)
            m_partials += item.partial;
        plan.items.push_back(std::move(item));
    }
    return outdated.isEmpty() ? Result<>() : remote.remove(outdated);
}

Result<> Upload::sendParts(const RemotePath &root, std::span<const Item> batch, RemoteFiles &remote)
{
    QList<RemoteFiles::Part> parts;
    QStringList sources;
    for (const Item &item : batch) {
        if (!item.isThere) {
            parts += RemoteFiles::Part{item.partial, item.present, item.size};
            sources += item.path;
        }
    }
    QFile file;
    qint64 left = 0;
    meter().isChecking = false;
    return remote.send(root, parts, [&](qsizetype index) -> Result<QByteArray> {
        if (file.fileName() != sources[index]) {
            file.close();
            file.setFileName(sources[index]);
            if (!file.open(QIODevice::ReadOnly | QIODevice::Unbuffered) || !file.seek(parts[index].offset))
                return fail(file.exists() ? readError(file) : vanished(sources[index]));
            left = parts[index].size - parts[index].offset;
        }
        const qint64 count = std::min(left, ChunkBytes);
        const QByteArray bytes = file.read(count);
        if (file.error() != QFileDevice::NoError)
            return fail(readError(file));
        left -= count;
        meter().done += count;
        meter().moved += count;
        // The host was promised this many bytes. A file that has shrunk fails its check afterwards.
        return bytes.leftJustified(count, '\0');
    });
}

Result<bool> Upload::verify(std::span<const Item> batch, RemoteFiles &remote, const Stop &stop)
{
    meter().isChecking = true;
    const bool hashes = remote.canHash() && (m_request.verifies || std::ranges::any_of(batch, &Item::isThere));
    QList<RemotePath> paths;
    qint64 bytes = 0;
    for (const Item &item : batch) {
        paths += item.isThere ? item.target : item.partial;
        bytes += item.size;
    }
    QByteArrayList own(paths.size());
    if (hashes) {
        remote.startHashing(paths, bytes);
        for (qsizetype i = 0; i < paths.size(); ++i)
            TRY(Sha256::ofFile(batch[i].path, 0, batch[i].size, stop).map([&](const QByteArray &digest) {
                own[i] = digest;
            }));
    }
    const Result<QByteArrayList> digests = hashes ? remote.digests() : own;
    TRY(digests);
    const Result<RemoteFiles::Stats> stats = remote.stat(paths);
    TRY(stats);

    QList<RemoteFiles::Move> moves;
    QList<RemotePath> spoiled;
    QHash<RemotePath, bool> settled;
    for (qsizetype i = 0; i < paths.size(); ++i) {
        const Item &item = batch[i];
        const bool isSame = (*stats)[i] && (*stats)[i]->size == item.size && own[i] == (*digests)[i]
                            && stampOf(item.path) == item.stamp;
        if (isSame)
            settled.insert(item.target, item.isThere);
        if (isSame && !item.isThere)
            moves += RemoteFiles::Move{item.partial, item.target, item.permissions, m_request.replaces};
        else if (!item.isThere)
            spoiled += item.partial;
        else if (!isSame)
            m_different += item.target;
    }
    TRY(remote.move(moves));
    m_delivered.insert(settled);
    if (!spoiled.isEmpty())
        TRY(remote.remove(spoiled));
    return settled.size() == paths.size();
}

Result<> Upload::discard(RemoteFiles &remote) const
{
    QList<RemotePath> partials = m_partials.values();
    for (const Item &item : plan(remote).value_or(Plan()).items)
        partials += item.partial;
    return remote.remove(partials);
}

} // namespace trainscope
