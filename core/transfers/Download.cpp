#include "core/transfers/Download.h"

#include "core/base/Files.h"
#include "core/base/HostText.h"
#include "core/transfers/LocalNames.h"
#include "core/transfers/PartialName.h"

#include <QDir>
#include <QDirIterator>
#include <QFileInfo>
#include <QStorageInfo>

#include <algorithm>

namespace trainscope {

using Mode = ParcelFile::Mode;

namespace {

void forEachPartial(const QString &folder, bool goesDown,
                    const std::function<void(const QString &, const PartialName &)> &visit)
{
    QDirIterator files(folder, {"*.part"}, QDir::Files | QDir::Hidden | QDir::System,
                       goesDown ? QDirIterator::Subdirectories : QDirIterator::NoIteratorFlags);
    while (files.hasNext()) {
        const QString path = files.next();
        if (const std::optional<PartialName> name = PartialName::parse(baseName(path).toUtf8()))
            visit(path, *name);
    }
}

/// The parts of earlier versions can never be completed.
void removeOutdatedPartials(const DownloadPlan &plan)
{
    QHash<QString, QHash<QByteArray, QByteArray>> versions;
    for (const Parcel &parcel : plan.parcels) {
        const PartialName name = *PartialName::parse(baseName(parcel.partial).toUtf8());
        versions[parentPath(parcel.partial)].insert(name.family(), name.version);
    }
    for (const QString &folder : versions.keys()) {
        forEachPartial(folder, false, [&](const QString &path, const PartialName &name) {
            if (versions[folder].value(name.family(), name.version) != name.version)
                QFile::remove(path);
        });
    }
}

bool hasTimeOf(const Parcel &parcel)
{
    return QFileInfo(parcel.target).lastModified().toSecsSinceEpoch() == parcel.modified;
}

Result<> checkSpace(const QString &folder, const std::deque<ParcelFile> &files)
{
    qint64 needed = 0;
    for (const ParcelFile &file : files)
        needed += file.missing();
    const QStorageInfo disk(folder);
    if (disk.isValid() && disk.bytesTotal() > 0 && disk.bytesAvailable() < needed)
        return fail(noRoom(QDir::toNativeSeparators(folder), needed, disk.bytesAvailable()));
    return {};
}

} // namespace

Result<Receipt> Download::run(RemoteFiles &remote, const Stop &stop)
{
    m_different.clear();
    for (int number = 0;; ++number) {
        TRY(restBefore(number, stop));
        const Result<DownloadPlan> plan = DownloadPlan::of(m_request, remote);
        TRY(plan);
        TRY(noteVanished(*plan));
        TRY(makeFolders(*plan));
        removeOutdatedPartials(*plan);

        Round round;
        TRY(choose(*plan, remote.canHash(), round));
        if (round.files.empty())
            return receiptOf(*plan, round);
        if (number >= MaxRounds)
            return fail(keepsChanging(pathText(round.files.front().parcel().pieces.front().file.path)));
        TRY(checkSpace(parentPath(plan->targets.front()), round.files));
        TRY(fetchAll(round, remote, stop));
        if (round.error)
            return fail(*round.error);
        if (round.failed.isEmpty() && !m_request.isOneSet)
            return receiptOf(*plan, round);
    }
}

Result<> Download::noteVanished(const DownloadPlan &plan)
{
    QSet<RemotePath> absent = std::exchange(m_awaited, {});
    for (const Parcel &parcel : plan.parcels) {
        for (const Parcel::Piece &piece : parcel.pieces)
            absent.remove(piece.file.path);
    }
    return absent.isEmpty() ? Result<>() : fail(vanished(pathText(*absent.cbegin())));
}

Result<> Download::makeFolders(const DownloadPlan &plan) const
{
    const QString root = parentPath(plan.targets.front());
    for (const QString &folder : QStringList{root} + plan.folders) {
        const QString shown = QDir::toNativeSeparators(folder);
        if (folder != root && QFileInfo(folder).isSymLink())
            return fail(Tr::tr("%1 is a link, which could lead outside the destination.").arg(shown),
                        Tr::tr("Move it, or choose another folder."));
        if (!QDir().mkpath(folder))
            return fail(Tr::tr("Cannot make the folder %1.").arg(shown),
                        Tr::tr("Check the permissions, and that no file has that name."));
    }
    return {};
}

Result<> Download::choose(const DownloadPlan &plan, bool canHash, Round &round)
{
    meter().total = plan.source.bytes;
    meter().done = plan.source.bytes;
    for (const Parcel &parcel : plan.parcels) {
        const QFileInfo target(parcel.target);
        const auto earlier = m_delivered.constFind(parcel.target);
        const bool isOurs = earlier != m_delivered.cend() && target.exists();
        if (isOurs && (earlier->version == parcel.partial || !m_request.isOneSet))
            continue;
        if (target.isDir())
            return fail(Tr::tr("%1 is a folder.").arg(QDir::toNativeSeparators(parcel.target)),
                        Tr::tr("Move it, or choose another folder."));

        const bool maybeSame =
            !isOurs && target.isFile() && target.size() == parcel.size && !m_different.contains(parcel.target);
        const bool canCompare = canHash || std::ranges::all_of(parcel.pieces, [](const Parcel::Piece &piece) {
                                    return piece.file.isFolder() || !piece.file.md5.isEmpty();
                                });
        if (maybeSame && !(canCompare && m_request.verifies) && hasTimeOf(parcel)) {
            m_delivered.insert(parcel.target, {parcel.partial, false, true});
        } else if (maybeSame && canCompare) {
            round.files.emplace_back(parcel, Mode::Compare);
        } else if ((target.exists() || target.isSymLink()) && !isOurs && !m_request.replaces) {
            round.conflicts += QDir::toNativeSeparators(parcel.target);
        } else {
            const ParcelFile &file = round.files.emplace_back(parcel, Mode::Write);
            for (const Parcel::Piece &piece : parcel.pieces) {
                meter().done -= piece.size() - file.present(piece);
                m_awaited += piece.file.path;
            }
        }
    }
    return {};
}

Result<> Download::fetchAll(Round &round, RemoteFiles &remote, const Stop &stop)
{
    std::vector<Item> batch;
    qint64 bytes = 0;
    for (ParcelFile &file : round.files) {
        for (const Parcel::Piece &piece : file.parcel().pieces) {
            if (round.failed.contains(&file))
                break;
            batch.push_back({&file, &piece});
            bytes += piece.size();
            if (std::ssize(batch) >= BatchFiles || bytes >= BatchBytes) {
                TRY(fetch(batch, round, remote, stop));
                batch.clear();
                bytes = 0;
            }
        }
    }
    return batch.empty() ? Result<>() : fetch(batch, round, remote, stop);
}

Result<> Download::fetch(std::vector<Item> &batch, Round &round, RemoteFiles &remote, const Stop &stop)
{
    const bool hashes = remote.canHash() && (m_request.verifies || std::ranges::any_of(batch, [](const Item &item) {
                                                 return item.file->mode() == Mode::Compare;
                                             }));
    QList<RemotePath> paths;
    qint64 bytes = 0;
    for (const Item &item : batch) {
        paths += item.piece->file.path;
        bytes += item.piece->size();
    }
    if (hashes)
        remote.startHashing(paths, bytes);
    const Result<RemoteFiles::Refusals> refusals = fill(batch, hashes, remote, stop);
    TRY(refusals);

    meter().isChecking = true;
    const Result<QByteArrayList> digests = hashes ? remote.digests() : QByteArrayList(paths.size());
    TRY(digests);
    const Result<RemoteFiles::Stats> now = remote.stat(paths);
    TRY(now);

    for (qsizetype i = 0; i < paths.size(); ++i) {
        const auto &[file, piece, digest] = batch[i];
        if (round.failed.contains(file))
            continue;
        const std::optional<RemoteFile> &current = (*now)[i];
        const bool isUnchanged = current && (piece->file.isFolder() || current->stamp == piece->file.stamp);
        const bool isUnread = refusals->contains(i) || (hashes && (*digests)[i].isEmpty() && !piece->file.isFolder());
        const QByteArray expected = hashes || !current ? (*digests)[i] : current->md5;
        const bool isProven = piece->file.isFolder() || (!expected.isEmpty() && digest != QByteArray());
        if (!isProven)
            file->noteUnproven();
        // Without a digest, only its time says that a file which was there already is this one.
        const bool isSame = isProven ? piece->file.isFolder() || digest == expected
                                     : file->mode() == Mode::Write || hasTimeOf(file->parcel());
        if (isUnchanged && !isUnread && digest && isSame) {
            if (piece == &file->parcel().pieces.back())
                TRY(deliver(*file));
            continue;
        }
        file->discard();
        round.failed += file;
        if (!current || (isUnchanged && isUnread)) {
            m_awaited.remove(paths[i]);
            round.error = round.error.value_or(
                current ? RemoteFiles::unreadable(paths[i], refusals->value(i, Tr::tr("Permission denied")))
                        : vanished(pathText(paths[i])));
        } else if (isUnchanged && file->mode() == Mode::Compare) {
            m_different += file->parcel().target;
        }
    }
    return {};
}

/// Makes each piece whole, in order, from what is on the disk and what the host sends.
Result<RemoteFiles::Refusals> Download::fill(std::vector<Item> &batch, bool hashes, RemoteFiles &remote,
                                             const Stop &stop)
{
    QList<RemoteFiles::Part> parts;
    QList<qsizetype> itemOfPart;
    for (qsizetype i = 0; i < std::ssize(batch); ++i) {
        const auto &[file, piece, digest] = batch[i];
        if (file->present(*piece) < piece->size()) {
            parts += RemoteFiles::Part{piece->file.path, file->present(*piece), piece->size()};
            itemOfPart += i;
        }
    }

    const auto hashFor = [&](const Item &item) -> std::optional<Digest::Kind> {
        if (hashes)
            return Digest::Kind::Sha256;
        const bool isWanted = m_request.verifies || item.file->mode() == Mode::Compare;
        return isWanted && !item.piece->file.md5.isEmpty() ? std::optional(Digest::Kind::Md5) : std::nullopt;
    };
    qsizetype current = -1;
    const auto advanceTo = [&](qsizetype wanted) -> Result<> {
        while (current < wanted) {
            if (current >= 0)
                TRY(batch[current].file->end().map([&](const auto &digest) { batch[current].digest = digest; }));
            if (++current < std::ssize(batch))
                TRY(batch[current].file->begin(*batch[current].piece, hashFor(batch[current]), stop));
        }
        return {};
    };
    meter().isChecking = parts.isEmpty();
    const Result<RemoteFiles::Refusals> refused =
        remote.fetch(parts, [&](qsizetype part, QByteArrayView bytes) -> Result<> {
            TRY(advanceTo(itemOfPart[part]));
            meter().moved += bytes.size();
            return batch[current].file->write(bytes).map([this](qint64 taken) { meter().done += taken; });
        });
    TRY(refused);
    TRY(advanceTo(std::ssize(batch)));

    RemoteFiles::Refusals byItem;
    for (const auto &[part, reason] : refused->asKeyValueRange())
        byItem.insert(itemOfPart[part], reason);
    return byItem;
}

Result<> Download::deliver(ParcelFile &file)
{
    const Parcel &parcel = file.parcel();
    if (file.mode() == Mode::Write)
        TRY(file.commit(m_request.replaces || m_delivered.contains(parcel.target), m_request.verifies));
    m_delivered.insert(parcel.target, {parcel.partial, file.isProven(), file.mode() == Mode::Compare});
    for (const Parcel::Piece &piece : parcel.pieces)
        m_awaited.remove(piece.file.path);
    return {};
}

Receipt Download::receiptOf(const DownloadPlan &plan, const Round &round) const
{
    Receipt receipt{.source = plan.source,
                    .targets = plan.targets,
                    .copy = Fingerprint::ofLocal(plan.targets),
                    .leftOut = plan.leftOut,
                    .conflicts = round.conflicts,
                    .renamed = plan.renamed,
                    .isOfObjects = plan.isOfObjects};
    for (const Delivery &delivery : m_delivered) {
        receipt.isHashed = receipt.isHashed && delivery.isHashed;
        receipt.files += 1;
        receipt.identical += delivery.wasThere ? 1 : 0;
    }
    return receipt;
}

void Download::discard(const CopyRequest &request)
{
    for (const QString &source : request.sources) {
        const auto remove = [origin = PartialName::originOf(source.toUtf8())](const QString &path,
                                                                              const PartialName &name) {
            if (name.origin == origin)
                QFile::remove(path);
        };
        forEachPartial(request.destination, false, remove);
        if (!baseName(source).isEmpty()) {
            const QString name = LocalNames().choose(request.destination, toHostBytes(baseName(source)));
            forEachPartial(joinPath(request.destination, name), true, remove);
        }
    }
}

} // namespace trainscope
