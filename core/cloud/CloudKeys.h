#pragma once

#include "core/cloud/CloudPlace.h"

#include <QUrl>

namespace trainscope {

/// Keys, with the one endpoint that they are for.
struct CloudKeys
{
    QString accessKey;
    QString secretKey;
    QString token; ///< Of temporary keys.
    QString region;
    QString endpoint; ///< Empty for the maker's own in that region.
    QString projectId;

    bool isEmpty() const { return accessKey.isEmpty() || secretKey.isEmpty(); }
    /// Where requests for that place go, without a bucket.
    Result<QUrl> endpointFor(const CloudPlace &place) const;
    /// The keys of a ModelArts account, for the OBS of its region.
    CloudKeys forStorageOf(const CloudPlace &account) const;

    /// From the usual variables and profile files, and never from a metadata service. They may be empty.
    static CloudKeys ofEnvironment(const CloudPlace &place);
    /// For the keychain.
    QString toJson() const;
    static CloudKeys fromJson(const QString &json);
};

} // namespace trainscope
