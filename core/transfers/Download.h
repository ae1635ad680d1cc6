#pragma once

#include "core/transfers/ParcelFile.h"

#include <QHash>
#include <QSet>

#include <deque>

namespace trainscope {

/// From a host to this computer. It goes in rounds: each looks at the host, and fetches what is not yet here as it is
/// there. A file that changes meanwhile is left to the next round.
class Download : public Copy
{
public:
    explicit Download(CopyRequest request)
        : m_request(std::move(request))
    {}

    Result<Receipt> run(RemoteFiles &remote, const Stop &stop) override;

    /// Deletes the partial files that attempts at this request have left. It blocks.
    static void discard(const CopyRequest &request);

private:
    struct Item
    {
        ParcelFile *file;
        const Parcel::Piece *piece;
        std::optional<QByteArray> digest; ///< Once it is whole.
    };

    struct Delivery
    {
        QString version; ///< Its temporary name.
        bool isHashed = false;
        bool wasThere = false;
    };

    /// What one round has found out.
    struct Round
    {
        std::deque<ParcelFile> files;
        QStringList conflicts;
        QSet<const ParcelFile *> failed;
        std::optional<Error> error; ///< Of the first file that no further round can help.
    };

    Result<> noteVanished(const DownloadPlan &plan);
    Result<> makeFolders(const DownloadPlan &plan) const;
    Result<> choose(const DownloadPlan &plan, bool canHash, Round &round);
    Result<> fetchAll(Round &round, RemoteFiles &remote, const Stop &stop);
    Result<> fetch(std::vector<Item> &batch, Round &round, RemoteFiles &remote, const Stop &stop);
    Result<RemoteFiles::Refusals> fill(std::vector<Item> &batch, bool hashes, RemoteFiles &remote, const Stop &stop);
    Result<> deliver(ParcelFile &file);
    Receipt receiptOf(const DownloadPlan &plan, const Round &round) const;

    CopyRequest m_request;
    QHash<QString, Delivery> m_delivered; ///< By target.
    QSet<QString> m_different;            ///< Targets that were compared, and are not the host's files.
    QSet<RemotePath> m_awaited;           ///< What the last round set out to fetch.
};

} // namespace trainscope
