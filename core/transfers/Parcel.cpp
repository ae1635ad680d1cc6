#include "core/transfers/Parcel.h"

#include "core/base/Encoding.h"
#include "core/base/Files.h"
#include "core/base/Sha256.h"
#include "core/base/Text.h"
#include "core/transfers/LocalNames.h"
#include "core/transfers/PartialName.h"

#include <QFileInfo>

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>

namespace trainscope {

namespace {

constexpr qint64 TarBlock = 512;

Parcel makeParcel(const QString &target, const QString &source, std::vector<Parcel::Piece> pieces)
{
    Parcel parcel{target, {}, std::move(pieces)};
    Sha256 stamp;
    for (Parcel::Piece &piece : parcel.pieces) {
        piece.offset = parcel.size + piece.header().size();
        parcel.size = piece.offset + piece.size() + piece.padding().size();
        parcel.modified = std::max(parcel.modified, piece.file.modified);
        stamp.add(piece.file.path + '\0' + piece.file.stamp + '\0');
    }
    if (const Parcel::Piece &first = parcel.pieces.front(); first.tarName.isEmpty())
        parcel.permissions = first.file.permissions;
    else
        parcel.size += 2 * TarBlock;
    const PartialName name = PartialName::of(baseName(target).toUtf8(), source.toUtf8(), stamp.finish());
    parcel.partial = joinPath(parentPath(target), QString::fromUtf8(name.text()));
    return parcel;
}

QByteArray nameOf(const RemotePath &path)
{
    return path.sliced(path.lastIndexOf('/') + 1);
}

/// Gives each file and folder of a plan its place on this computer.
class Places
{
public:
    explicit Places(DownloadPlan &plan)
        : m_plan(plan)
    {}

    QString inFolder(const QString &folder, const RemotePath &path, const QByteArray &ending = {})
    {
        const QByteArray name = nameOf(path) + ending;
        const QString chosen = m_names.choose(folder, name);
        const QString place = joinPath(folder, chosen);
        if (chosen != decodeText(viewOf(name)))
            m_plan.renamed.insert(pathText(path), place);
        m_places.insert(path, place);
        return place;
    }

    /// For an entry below one that has its place.
    QString of(const RemotePath &path)
    {
        const auto known = m_places.constFind(path);
        return known != m_places.cend() ? *known : inFolder(of(path.first(path.lastIndexOf('/'))), path);
    }

private:
    DownloadPlan &m_plan;
    LocalNames m_names;
    QHash<RemotePath, QString> m_places;
};

Result<> addFolder(DownloadPlan &plan, Places &places, const RemoteFile &folder, const QString &source, bool asTar,
                   std::vector<RemoteFile> entries)
{
    const QString target = plan.targets.back();
    const qsizetype nameStart = folder.path.lastIndexOf('/') + 1;
    std::vector<Parcel::Piece> members = {{folder, folder.path.sliced(nameStart)}};
    if (!asTar)
        plan.folders += target;

    std::ranges::sort(entries, {}, &RemoteFile::path);
    for (const RemoteFile &entry : entries) {
        const QByteArrayList steps = entry.path.mid(folder.path.size() + 1).split('/');
        const bool isInside = entry.path.startsWith(folder.path + '/') && !steps.contains("..") && !steps.contains("");
        if (!isInside || entry.size < 0)
            return fail(Tr::tr("The host listed \"%1\", which is not inside %2.").arg(pathText(entry.path), source),
                        Tr::tr("Do not trust this host."));
        if (entry.type == FileInfo::Type::Other) {
            plan.leftOut += pathText(entry.path);
            continue;
        }
        if (!entry.isFolder())
            plan.source.add(entry.size, entry.modified);
        if (asTar) {
            members.push_back({entry, entry.path.sliced(nameStart)});
            continue;
        }
        if (entry.isFolder())
            plan.folders += places.of(entry.path);
        else
            plan.parcels.push_back(makeParcel(places.of(entry.path), source, {{entry}}));
    }
    if (asTar)
        plan.parcels.push_back(makeParcel(target, source, std::move(members)));
    return {};
}

} // namespace

QByteArray Parcel::Piece::header() const
{
    if (tarName.isEmpty())
        return {};
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(), archive_entry_free);
    archive_entry_copy_pathname(entry.get(), tarName.constData());
    archive_entry_set_filetype(entry.get(), file.isFolder() ? AE_IFDIR : AE_IFREG);
    archive_entry_set_perm(entry.get(), quint16(file.permissions));
    archive_entry_set_size(entry.get(), size());
    archive_entry_set_mtime(entry.get(), file.modified, 0);

    // Closing the archive would write the content as zeros, so the writer takes nothing after the header.
    std::optional<QByteArray> bytes = QByteArray();
    const auto write = [](archive *, void *data, const void *buffer, size_t length) -> la_ssize_t {
        auto &output = *static_cast<std::optional<QByteArray> *>(data);
        if (output)
            output->append(static_cast<const char *>(buffer), qsizetype(length));
        return output ? la_ssize_t(length) : -1;
    };
    const std::unique_ptr<archive, decltype(&archive_write_free)> tar(archive_write_new(), archive_write_free);
    archive_write_set_format_gnutar(tar.get());
    archive_write_set_bytes_per_block(tar.get(), 0);
    archive_write_open(tar.get(), &bytes, nullptr, write, nullptr);
    archive_write_header(tar.get(), entry.get());
    return *std::exchange(bytes, std::nullopt);
}

QByteArray Parcel::Piece::padding() const
{
    return QByteArray(tarName.isEmpty() ? 0 : (TarBlock - size() % TarBlock) % TarBlock, '\0');
}

Result<DownloadPlan> DownloadPlan::of(const CopyRequest &request, RemoteFiles &remote)
{
    QList<RemotePath> paths;
    for (const QString &source : request.sources)
        paths += remote.absolute(source);
    const Result<RemoteFiles::Stats> files = remote.stat(paths);
    TRY(files);

    DownloadPlan plan{.isOfObjects = remote.isObjectStorage()};
    Places places(plan);
    for (qsizetype i = 0; i < paths.size(); ++i) {
        const std::optional<RemoteFile> &file = (*files)[i];
        const QString &source = request.sources[i];
        if (!file)
            return fail(Tr::tr("%1 does not exist on the host, or may not be read.").arg(source),
                        Tr::tr("Check the path."), Error::Kind::NotFound);
        if (file->type == FileInfo::Type::Other || file->size < 0)
            return fail(Tr::tr("%1 is neither a file nor a folder.").arg(source), Tr::tr("Check the path."));
        if (nameOf(paths[i]).isEmpty())
            return fail(Tr::tr("\"%1\" cannot be the name of a file on this computer.").arg(source),
                        Tr::tr("Name a file or a folder inside it."));

        const bool isTar = file->isFolder() && request.asTar;
        const bool isRenamed = request.mayRename && paths.size() == 1 && (isTar || !file->isFolder())
                               && !QFileInfo(request.destination).isDir();
        const QString target =
            isRenamed ? request.destination : places.inFolder(request.destination, file->path, isTar ? ".tar" : "");
        if (plan.targets.contains(target))
            return fail(Tr::tr("Two of the sources are named %1.").arg(baseName(target)),
                        Tr::tr("Copy them to different folders."));
        plan.targets += target;
        if (file->isFolder()) {
            TRY(remote.walk(file->path)
                    .and_then(std::bind_front(addFolder, std::ref(plan), std::ref(places), *file, source, isTar)));
        } else {
            plan.source.add(file->size, file->modified);
            plan.parcels.push_back(makeParcel(target, source, {{*file}}));
        }
    }
    return plan;
}

} // namespace trainscope
