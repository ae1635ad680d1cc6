#pragma once

#include "core/base/Http.h"
#include "core/cloud/CloudKeys.h"
#include "core/host/RemoteFiles.h"

namespace trainscope {

/// The requests of the S3 protocol for one bucket, and what their answers mean. It sends nothing, so any thread may
/// use it. A path is "/" and a key, and a folder is a prefix.
class Bucket
{
public:
    struct Page
    {
        std::vector<RemoteFile> entries;
        QString nextMarker; ///< Empty on the last page.
    };

    struct Scope
    {
        QString prefix;
        bool isDeep = false; ///< All keys, and no folders.
        int mostKeys = 1000;
    };

    /// Whom a failure concerns.
    enum class Reach { Object, Bucket };

    static Result<Bucket> of(const CloudPlace &place, const CloudKeys &keys);

    const CloudPlace &place() const { return m_place; }
    /// The prefix of the keys below a folder.
    static QString prefixOf(const QString &folder);

    HttpCall listing(const Scope &scope, const QString &marker = {}) const;
    Result<Page> pageIn(const HttpAnswer &answer, const QString &marker) const;

    HttpCall head(const QString &path) const;
    static RemoteFile fileIn(const HttpAnswer &answer, const QString &path);

    /// With a `stamp`, any other version of the object is refused with the status 412.
    HttpCall reading(const QString &path, ByteRange range, const QByteArray &stamp = {}) const;
    /// Fewer bytes than asked for at the end of the object.
    Result<QByteArray> bytesIn(const HttpAnswer &answer, const QString &path, ByteRange range) const;

    /// For an answer that is no success. What may pass is of the kind Unreachable.
    Error errorIn(const HttpAnswer &answer, const QString &path) const;
    static Reach reachOf(const HttpAnswer &answer);

private:
    HttpCall call(const QByteArray &method, const QString &path, const QMap<QString, QString> &query) const;

    CloudPlace m_place;
    CloudKeys m_keys;
    QUrl m_endpoint;
    QString m_root; ///< "/BUCKET", unless the bucket is in the host's name.
    QString m_region;
};

} // namespace trainscope
