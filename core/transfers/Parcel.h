#pragma once

#include "core/transfers/Copy.h"

namespace trainscope {

/// One local file that a download makes: a copy of a remote file, or a tar of a folder. Its layout is known before
/// any content arrives, so either kind resumes from its length alone.
struct Parcel
{
    struct Piece
    {
        RemoteFile file;
        QByteArray tarName; ///< Empty outside a tar.
        qint64 offset = 0;  ///< Of its content.

        qint64 size() const { return file.isFolder() ? 0 : file.size; }
        /// The bytes just before and after the content.
        QByteArray header() const;
        QByteArray padding() const;
    };

    QString target;
    QString partial;
    std::vector<Piece> pieces;
    qint64 size = 0; ///< What follows the last piece is zeros.
    qint64 modified = 0;
    uint permissions = 0644;
};

/// What a download is to make, from what the host holds now.
struct DownloadPlan
{
    std::vector<Parcel> parcels;
    QStringList folders; ///< To make, parents first.
    QStringList targets;
    QStringList leftOut;
    QMap<QString, QString> renamed;
    Fingerprint source;
    bool isOfObjects = false;

    /// Fails if a name from the host would lead outside the destination.
    static Result<DownloadPlan> of(const CopyRequest &request, RemoteFiles &remote);
};

} // namespace trainscope
