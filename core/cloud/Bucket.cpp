#include "core/cloud/Bucket.h"

#include "core/base/Text.h"
#include "core/base/Tr.h"
#include "core/cloud/Signing.h"

#include <QRegularExpression>
#include <QXmlStreamReader>

namespace trainscope {

namespace {

constexpr qint64 MaxErrorBytes = 64 << 10;

const QStringList OfWrongKeys = {"InvalidAccessKeyId", "SignatureDoesNotMatch", "InvalidSecurity"};
const QStringList OfOldToken = {"ExpiredToken", "InvalidToken", "InvalidTokenId", "TokenRefreshRequired"};
const QStringList OfWrongRegion = {"AuthorizationHeaderMalformed", "PermanentRedirect", "TemporaryRedirect",
                                   "IllegalLocationConstraintException", "InvalidRegion"};
const QStringList OfWrongStyle = {"VirtualHostDomainRequired", "PathStyleDomainForbidden"};

/// The texts of an element's children, by name.
QHash<QString, QString> fieldsOf(QXmlStreamReader &xml)
{
    QHash<QString, QString> fields;
    while (xml.readNextStartElement()) {
        const QString name = xml.name().toString();
        fields.insert(name, xml.readElementText(QXmlStreamReader::SkipChildElements));
    }
    return fields;
}

QHash<QString, QString> errorFieldsIn(const HttpAnswer &answer)
{
    QXmlStreamReader xml(answer.body.left(MaxErrorBytes));
    return xml.readNextStartElement() ? fieldsOf(xml) : QHash<QString, QString>();
}

RemoteFile objectAt(const QString &path, qint64 size, const QDateTime &modified, const QByteArray &tag)
{
    // The tag of an upload in parts ends with their count.
    static const QRegularExpression plain(R"re(\A"?([0-9a-fA-F]{32})"?\z)re");
    return {.path = path.toUtf8(),
            .size = size,
            .modified = modified.isValid() ? modified.toSecsSinceEpoch() : 0,
            .permissions = 0644,
            .stamp = tag,
            .md5 = plain.match(QString::fromLatin1(tag)).captured(1).toLower().toLatin1()};
}

/// Some tools make an empty object whose key ends with a slash, to stand for a folder.
RemoteFile entryOf(const QHash<QString, QString> &fields)
{
    const QString key = fields.value("Key", fields["Prefix"]);
    if (key.endsWith(u'/'))
        return {.path = '/' + key.chopped(1).toUtf8(), .type = FileInfo::Type::Folder, .permissions = 0755};
    return objectAt(u'/' + key, fields["Size"].toLongLong(),
                    QDateTime::fromString(fields["LastModified"], Qt::ISODateWithMs), fields["ETag"].toLatin1());
}

} // namespace

Result<Bucket> Bucket::of(const CloudPlace &place, const CloudKeys &keys)
{
    static const QRegularExpression ofMaker(
        R"(\.(amazonaws\.com(\.cn)?|myhuaweicloud\.\w+|aliyuncs\.com|myqcloud\.com)\z)");
    static const QRegularExpression inName(R"(\A(?:obs\.|s3[.-]|cos\.|oss-)([a-z]{2}-[a-z0-9-]+)\.)");
    static const QRegularExpression byNumber(R"(\A([\d.]+|.*:.*|localhost)\z)");
    const Result<QUrl> endpoint = keys.endpointFor(place);
    TRY(endpoint);

    Bucket bucket;
    bucket.m_place = place;
    bucket.m_keys = keys;
    bucket.m_endpoint = *endpoint;
    const QString host = endpoint->host();
    const QString named = inName.match(host).captured(1);
    bucket.m_region = !keys.region.isEmpty() ? keys.region : named.isEmpty() ? QStringLiteral("us-east-1") : named;
    // AWS's certificate does not cover a bucket with a dot.
    const bool isInHost = place.kind == CloudPlace::Kind::Obs
                              ? !host.contains(byNumber)
                              : host.contains(ofMaker) && !(place.name.contains(u'.') && host.contains("amazonaws"));
    if (isInHost)
        bucket.m_endpoint.setHost(place.name + u'.' + host);
    else
        bucket.m_root = u'/' + place.name;
    return bucket;
}

QString Bucket::prefixOf(const QString &folder)
{
    return folder == "/" ? QString() : folder.mid(1) + u'/';
}

HttpCall Bucket::call(const QByteArray &method, const QString &path, const QMap<QString, QString> &query) const
{
    HttpCall made{.url = signing::urlOf(m_endpoint, m_root + path, query), .method = method};
    signing::signForS3(made, m_keys, m_region, QDateTime::currentDateTimeUtc());
    return made;
}

HttpCall Bucket::listing(const Scope &scope, const QString &marker) const
{
    // Version 1, and without encoding-type, is the one that every store has right.
    QMap<QString, QString> query = {{"max-keys", QString::number(scope.mostKeys)}, {"prefix", scope.prefix}};
    if (!scope.isDeep)
        query.insert("delimiter", "/");
    if (!marker.isEmpty())
        query.insert("marker", marker);
    return call("GET", "/", query);
}

Result<Bucket::Page> Bucket::pageIn(const HttpAnswer &answer, const QString &marker) const
{
    QXmlStreamReader xml(answer.body);
    const bool isListing = xml.readNextStartElement() && xml.name() == u"ListBucketResult";
    Page page;
    QByteArray lastKey;
    bool isTruncated = false;
    while (isListing && xml.readNextStartElement()) {
        if (xml.name() == u"Contents" || xml.name() == u"CommonPrefixes") {
            const QHash<QString, QString> fields = fieldsOf(xml);
            page.entries.push_back(entryOf(fields));
            lastKey = std::max(lastKey, fields.value("Key", fields["Prefix"]).toUtf8());
        } else if (xml.name() == u"IsTruncated") {
            isTruncated = xml.readElementText() == "true";
        } else if (xml.name() == u"NextMarker") {
            page.nextMarker = xml.readElementText();
        } else {
            xml.skipCurrentElement();
        }
    }
    if (!isListing || xml.hasError())
        return fail(Tr::tr("%1 did not answer with a list of objects.").arg(m_endpoint.host()),
                    Tr::tr("Check that the endpoint is the store's API, and not its console."));
    if (!isTruncated)
        return Page{page.entries};
    if (page.nextMarker.isEmpty())
        page.nextMarker = QString::fromUtf8(lastKey);
    if (page.nextMarker.isEmpty() || page.nextMarker == marker)
        return fail(Tr::tr("%1 keeps answering with the same page of objects.").arg(m_endpoint.host()),
                    Tr::tr("Name a folder further down."));
    return page;
}

HttpCall Bucket::head(const QString &path) const
{
    return call("HEAD", path, {});
}

RemoteFile Bucket::fileIn(const HttpAnswer &answer, const QString &path)
{
    const QString time = QString::fromLatin1(answer.headers["last-modified"]).replace("GMT", "+0000");
    RemoteFile file = objectAt(path, answer.headers["content-length"].toLongLong(),
                               QDateTime::fromString(time, Qt::RFC2822Date), answer.headers["etag"]);
    // The tag of an encrypted object only looks like an MD5. AWS's usual encryption is the exception.
    const bool isUsualOfAws =
        answer.headers["server"] == "AmazonS3" && answer.headers["x-amz-server-side-encryption"] == "AES256";
    const auto saysEncrypted = [](const QByteArray &name) { return name.contains("server-side-encryption"); };
    if (!isUsualOfAws && std::ranges::any_of(answer.headers.keys(), saysEncrypted))
        file.md5.clear();
    return file;
}

HttpCall Bucket::reading(const QString &path, ByteRange range, const QByteArray &stamp) const
{
    HttpCall made = call("GET", path, {});
    made.headers.insert("Range", "bytes=" + QByteArray::number(range.offset) + '-'
                                     + QByteArray::number(range.offset + range.length - 1));
    if (!stamp.isEmpty())
        made.headers.insert("If-Match", stamp);
    made.limit = std::max(range.length, MaxErrorBytes);
    return made;
}

Result<QByteArray> Bucket::bytesIn(const HttpAnswer &answer, const QString &path, ByteRange range) const
{
    // OBS answers a range beyond the end with the whole object.
    if (answer.status == 416 || (answer.status == 200 && range.offset > 0))
        return QByteArray();
    if (!answer.isSuccess())
        return fail(errorIn(answer, path));
    return answer.body.left(range.length);
}

Bucket::Reach Bucket::reachOf(const HttpAnswer &answer)
{
    static const QStringList codes =
        OfWrongKeys + OfOldToken + OfWrongRegion + OfWrongStyle + QStringList{"RequestTimeTooSkewed", "NoSuchBucket"};
    const bool isOfObject =
        answer.status / 100 == 4 && answer.status != 429 && !codes.contains(errorFieldsIn(answer)["Code"]);
    return isOfObject ? Reach::Object : Reach::Bucket;
}

Error Bucket::errorIn(const HttpAnswer &answer, const QString &path) const
{
    const QHash<QString, QString> fields = errorFieldsIn(answer);
    const QString code = fields["Code"];
    const QString store = m_place.text();
    const QString object = store + printable(path);
    if (OfWrongKeys.contains(code))
        return {Tr::tr("%1 does not accept the keys (%2).").arg(m_endpoint.host(), code),
                Tr::tr("Check the access key and the secret key, and that they are for this service.")};
    if (OfOldToken.contains(code))
        return {Tr::tr("The security token for %1 has expired, or is not valid.").arg(store),
                Tr::tr("Get new temporary keys, and connect again.")};
    if (code == "RequestTimeTooSkewed")
        return {Tr::tr("This computer's clock differs too much from that of %1.").arg(m_endpoint.host()),
                Tr::tr("Correct its time and time zone, and connect again.")};
    if (OfWrongRegion.contains(code) || answer.status / 100 == 3) {
        const QString region =
            printable(fields.value("Region", QString::fromLatin1(answer.headers["x-amz-bucket-region"]))).left(40);
        return {Tr::tr("%1 is not in the region %2.").arg(store, m_region),
                region.isEmpty() ? Tr::tr("Check the region and the endpoint.")
                                 : Tr::tr("Its region is %1. Give that with the keys.").arg(region)};
    }
    if (OfWrongStyle.contains(code))
        return {Tr::tr("%1 wants the bucket in its host name.").arg(m_endpoint.host()),
                Tr::tr("Write the address with obs://, and give the endpoint by its name.")};
    if (code == "NoSuchBucket")
        return {Tr::tr("%1 has no bucket %2.").arg(m_endpoint.host(), m_place.name),
                Tr::tr("Check its name and its region.")};
    if (code == "InvalidObjectState")
        return {Tr::tr("%1 is archived.").arg(object), Tr::tr("Restore it in the provider's console, and try again.")};
    if (answer.status == 429 || code == "SlowDown")
        return {Tr::tr("%1 is limiting the rate of requests.").arg(store),
                Tr::tr("Wait a little, or watch fewer runs."), Error::Kind::Unreachable};
    if (answer.status == 404)
        return Host::missing(object);
    if (answer.status == 403)
        return {Tr::tr("These keys may not read or list %1.").arg(object),
                Tr::tr("Ask for the rights to list the bucket and to get its objects.")};

    const QString said =
        printable(joinNonEmpty({QString::number(answer.status), code, fields["Message"]}, " ")).left(300);
    return {Tr::tr("%1 answered: \"%2\".").arg(m_endpoint.host(), said), Tr::tr("Check the endpoint, or try later."),
            answer.status / 100 == 5 ? Error::Kind::Unreachable : Error::Kind::Failed};
}

} // namespace trainscope
