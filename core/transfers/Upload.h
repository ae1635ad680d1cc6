#pragma once

#include "core/transfers/Copy.h"

#include <QHash>
#include <QSet>

#include <span>

namespace trainscope {

/// From this computer to a host, in rounds like a Download.
class Upload : public Copy
{
public:
    explicit Upload(CopyRequest request)
        : m_request(std::move(request))
    {}

    Result<Receipt> run(RemoteFiles &remote, const Stop &stop) override;
    /// Deletes the partial files that attempts at this request have left on the host.
    Result<> discard(RemoteFiles &remote) const;

private:
    struct Item
    {
        QString path;
        QByteArray stamp;
        qint64 size = 0;
        uint permissions = 0;
        RemotePath target;
        RemotePath partial;
        qint64 present = 0;
        bool isThere = false; ///< The target has the right size, and is only compared.
    };

    struct Plan
    {
        RemotePath root;
        QList<RemotePath> folders;
        std::vector<Item> items;
        Receipt receipt;
    };

    Result<Plan> plan(const RemoteFiles &remote) const;
    /// Leaves the items that there is work on.
    Result<> choose(Plan &plan, RemoteFiles &remote);
    Result<> sendParts(const RemotePath &root, std::span<const Item> batch, RemoteFiles &remote);
    /// Yields whether every item was settled.
    Result<bool> verify(std::span<const Item> batch, RemoteFiles &remote, const Stop &stop);

    CopyRequest m_request;
    QHash<RemotePath, bool> m_delivered; ///< Whether it was there already.
    QSet<RemotePath> m_different;
    QSet<RemotePath> m_partials; ///< All that this object has begun.
};

} // namespace trainscope
