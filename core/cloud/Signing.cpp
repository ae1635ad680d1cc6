#include "core/cloud/Signing.h"

#include "core/base/Sha256.h"

#include <QMessageAuthenticationCode>

namespace trainscope::signing {

namespace {

QByteArray hmac(const QByteArray &key, const QByteArray &message)
{
    return QMessageAuthenticationCode::hash(message, key, QCryptographicHash::Sha256);
}

QByteArray stampOf(const QDateTime &time)
{
    return QLocale::c().toString(time.toUTC(), u"yyyyMMdd'T'hhmmss'Z'").toLatin1();
}

struct Canonical
{
    QByteArray hash;
    QByteArray names; ///< Of the signed headers.
};

/// Adds `headers` to the call, and signs them with its host.
Canonical canonicalOf(HttpCall &call, HttpHeaders headers, const QByteArray &path, const QByteArray &payloadHash)
{
    headers.removeIf([](const HttpHeaders::iterator &header) { return header.value().isEmpty(); });
    call.headers.insert(headers);
    headers.insert("host", call.url.authority(QUrl::FullyEncoded).toLatin1());
    QByteArray lines;
    for (const auto &[name, value] : headers.asKeyValueRange())
        lines += name + ':' + value + '\n';
    const QByteArray names = headers.keys().join(';');
    const QByteArrayList parts = {call.method, path,  call.url.query(QUrl::FullyEncoded).toLatin1(),
                                  lines,       names, payloadHash};
    return {Sha256::of(parts.join('\n')), names};
}

} // namespace

QUrl urlOf(const QUrl &endpoint, const QString &path, const Query &query)
{
    QByteArrayList items;
    for (const auto &[name, value] : query.asKeyValueRange())
        items += QUrl::toPercentEncoding(name) + '=' + QUrl::toPercentEncoding(value);
    return QUrl::fromEncoded(endpoint.toEncoded() + QUrl::toPercentEncoding(path, "/")
                             + (items.isEmpty() ? QByteArray() : '?' + items.join('&')));
}

void signForS3(HttpCall &call, const CloudKeys &keys, const QString &region, const QDateTime &time)
{
    const QByteArray payload = "UNSIGNED-PAYLOAD";
    const QByteArray stamp = stampOf(time);
    const Canonical request = canonicalOf(
        call, {{"x-amz-content-sha256", payload}, {"x-amz-date", stamp}, {"x-amz-security-token", keys.token.toUtf8()}},
        call.url.path(QUrl::FullyEncoded).toLatin1(), payload);
    const QByteArrayList scope = {stamp.left(8), region.toUtf8(), "s3", "aws4_request"};
    QByteArray key = "AWS4" + keys.secretKey.toUtf8();
    for (const QByteArray &part : scope)
        key = hmac(key, part);
    const QByteArray signature = hmac(key, "AWS4-HMAC-SHA256\n" + stamp + '\n' + scope.join('/') + '\n' + request.hash);
    call.headers.insert("Authorization", "AWS4-HMAC-SHA256 Credential=" + keys.accessKey.toUtf8() + '/'
                                             + scope.join('/') + ", SignedHeaders=" + request.names
                                             + ", Signature=" + signature.toHex());
}

void signForHuawei(HttpCall &call, const CloudKeys &keys, const QDateTime &time)
{
    const QByteArray stamp = stampOf(time);
    const QByteArray path = call.url.path(QUrl::FullyEncoded).toLatin1();
    const Canonical request = canonicalOf(
        call,
        {{"x-project-id", keys.projectId.toUtf8()}, {"x-sdk-date", stamp}, {"x-security-token", keys.token.toUtf8()}},
        path.endsWith('/') ? path : path + '/', Sha256::of(call.body));
    const QByteArray signature = hmac(keys.secretKey.toUtf8(), "SDK-HMAC-SHA256\n" + stamp + '\n' + request.hash);
    call.headers.insert("Authorization", "SDK-HMAC-SHA256 Access=" + keys.accessKey.toUtf8()
                                             + ", SignedHeaders=" + request.names + ", Signature=" + signature.toHex());
}

} // namespace trainscope::signing
