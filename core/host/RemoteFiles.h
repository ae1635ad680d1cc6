#pragma once

#include "core/host/Host.h"

#include <QByteArrayList>
#include <QMap>

namespace trainscope {

/// A path on a host. It is kept as bytes, since a name there need not be UTF-8.
using RemotePath = QByteArray;

struct RemoteFile
{
    RemotePath path;
    FileInfo::Type type = FileInfo::Type::File;
    qint64 size = 0;
    qint64 modified = 0; ///< Unix seconds.
    uint permissions = 0;
    QByteArray stamp; ///< Differs after any change that the host can tell.
    QByteArray md5;   ///< In hexadecimal, where a store has it. Only that from stat() is certain to be one.

    bool isFolder() const { return type == FileInfo::Type::Folder; }
    static FileInfo::Type typeOfMode(uint mode)
    {
        const uint format = mode & 0xf000U;
        return format == 0x4000   ? FileInfo::Type::Folder
               : format == 0x8000 ? FileInfo::Type::File
                                  : FileInfo::Type::Other;
    }
};

/// A host's files, for moving many bytes. Every call blocks, so it belongs to a transfer's thread. Paths are absolute.
/// After a call has failed, the object is of no further use.
class RemoteFiles
{
public:
    static constexpr qsizetype MaxEntries = 200'000;

    using Stats = std::vector<std::optional<RemoteFile>>;

    /// The bytes of a file from `offset` up to `size`.
    struct Part
    {
        RemotePath path;
        qint64 offset = 0;
        qint64 size = 0;
    };

    struct Move
    {
        RemotePath from;
        RemotePath to;
        uint permissions = 0;
        bool replaces = false;
    };

    /// These get the index of a part. A part's bytes come in order, and so do the parts.
    using Sink = std::function<Result<>(qsizetype, QByteArrayView)>;
    /// Never yields more than the part's length, and nothing at its end.
    using Feed = std::function<Result<QByteArray>(qsizetype)>;
    /// The host's reason, for each part that it could not read.
    using Refusals = QMap<qsizetype, QString>;

    virtual ~RemoteFiles() = default;

    virtual RemotePath home() const = 0;
    /// Follows links.
    virtual Result<Stats> stat(const QList<RemotePath> &paths) = 0;
    /// All that lies below `folder`. A link to a folder, or to nothing, is of the type Other.
    virtual Result<std::vector<RemoteFile>> walk(const RemotePath &folder) = 0;
    /// A file that has changed may give more or fewer bytes than asked for.
    virtual Result<Refusals> fetch(const QList<Part> &parts, const Sink &sink) = 0;

    virtual bool isObjectStorage() const { return false; }
    virtual bool canHash() const { return false; }
    /// Works out SHA-256 digests, beside other calls where the host allows that. `bytes` is their sizes' sum.
    virtual void startHashing(const QList<RemotePath> &, qint64 /*bytes*/) {}
    /// In hexadecimal; empty for a file that cannot be read.
    virtual Result<QByteArrayList> digests() { return {}; }

    /// Of the disk that holds, or would hold, `folder`. Empty where unknown.
    virtual Result<std::optional<qint64>> freeBytes(const RemotePath &) { return std::nullopt; }
    /// With their parents.
    virtual Result<> makeFolders(const QList<RemotePath> &folders) = 0;
    /// Each file lies below `root`, and is absent or ends at its part's offset.
    virtual Result<> send(const RemotePath &root, const QList<Part> &parts, const Feed &feed) = 0;
    virtual Result<> move(const QList<Move> &moves) = 0;
    /// Files that are absent are no failure.
    virtual Result<> remove(const QList<RemotePath> &paths) = 0;

    /// Resolves "~" and relative paths, and drops needless slashes and dots.
    RemotePath absolute(const QString &path) const;

    static Error tooMany(const RemotePath &folder);
    static Error unreadable(const RemotePath &path, const QString &reason);
    static Error unwritable(const QString &reason);
};

/// For people.
QString pathText(const RemotePath &path);
/// What precedes the last slash, or "/".
RemotePath folderOf(const RemotePath &path);

} // namespace trainscope
