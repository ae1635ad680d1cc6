#include "tests/support/HuaweiCloud.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QMessageAuthenticationCode>
#include <QUrlQuery>

namespace trainscope::test {

using Answer = WebServer::Answer;

namespace {

constexpr int KeysInPage = 3;

QByteArray hexOf(const QByteArray &bytes, QCryptographicHash::Algorithm algorithm = QCryptographicHash::Sha256)
{
    return QCryptographicHash::hash(bytes, algorithm).toHex();
}

bool isSigned(const WebServer::Request &request)
{
    const QString given = QString::fromLatin1(request.headers["authorization"]);
    const QByteArray names = given.section("SignedHeaders=", 1).section(u',', 0, 0).toLatin1();
    QByteArray text = request.method + '\n' + request.url.path().toLatin1() + "/\n\n";
    for (const QByteArray &name : names.split(';'))
        text += name + ':' + request.headers[name] + '\n';
    text += '\n' + names + '\n' + hexOf(request.body);
    const QByteArray signature =
        QMessageAuthenticationCode::hash("SDK-HMAC-SHA256\n" + request.headers["x-sdk-date"] + '\n' + hexOf(text),
                                         "SecretKey", QCryptographicHash::Sha256);
    return given.startsWith("SDK-HMAC-SHA256 Access=AccessKey,") && given.toLatin1().endsWith(signature.toHex());
}

Answer json(const QJsonObject &object, int status = 200)
{
    return {status, QJsonDocument(object).toJson()};
}

/// OBS answers a range that it cannot serve with the whole object.
Answer partOf(const QByteArray &object, const WebServer::Request &request)
{
    const QByteArray tag = "ETag: \"" + hexOf(object, QCryptographicHash::Md5) + "\"\r\n";
    const QByteArrayList range = request.headers["range"].mid(6).split('-');
    const qsizetype first = range[0].toLongLong();
    if (range.size() < 2 || first >= object.size())
        return {200, object, tag};
    return {206, object.mid(first, range[1].toLongLong() - first + 1), tag};
}

} // namespace

Answer HuaweiCloud::answer(const Request &request)
{
    requests += request;
    const QString path = request.url.path();
    if (refusal.status != 0 && path.endsWith(refusedPath))
        return refusal;
    if (path.startsWith("/link/"))
        return partOf(jobs.value(path.section(u'/', 2, 2)).logs.value(path.section(u'-', -1).toInt()), request);
    return path.startsWith("/v2/") ? answerForJobs(request) : answerForStorage(request);
}

QJsonObject HuaweiCloud::describe(const QString &id) const
{
    const Job job = jobs[id];
    QJsonArray tasks;
    for (qsizetype i = 0; i < job.logs.size(); ++i)
        tasks += "worker-" + QString::number(i);
    QJsonObject status = job.status;
    status["phase"] = job.phase;
    status["tasks"] = tasks;
    const QJsonDocument algorithm = QJsonDocument::fromJson(R"({"command": "python train.py",
        "parameters": [{"name": "lr", "value": "0.003"}, {"name": "api_key", "value": "hunter2"}],
        "outputs": [{"local_dir": "/cache/out", "remote": {"obs": {"obs_url": "/runs/out/"}}}]})");
    return {{"metadata", QJsonObject{{"id", id}, {"name", job.name}}},
            {"status", status},
            {"algorithm", algorithm.object()}};
}

Answer HuaweiCloud::answerForJobs(const Request &request) const
{
    if (!isSigned(request))
        return json({{"error_code", "APIGW.0301"}, {"error_msg", "Incorrect IAM authentication information"}}, 401);
    const QStringList parts = request.url.path().split(u'/').mid(3);
    if (parts.value(0) == "training-job-searches") {
        const QJsonDocument search = QJsonDocument::fromJson(request.body);
        QJsonArray items;
        for (const QString &id :
             jobs.keys().mid(search["offset"].toInteger() * search["limit"].toInteger(), search["limit"].toInteger()))
            items += describe(id);
        return json({{"total", jobs.size()}, {"items", items}});
    }

    const QString id = parts.value(1);
    if (!jobs.contains(id))
        return json({{"error_code", "ModelArts.2755"}, {"error_msg", "The job does not exist."}}, 404);
    if (parts.size() == 2)
        return json(describe(id));
    if (parts[2] == "metrics")
        return {200, R"({"metrics": [{"metric": "gpuUtil", "value": [-1, -1]},
            {"metric": "npuUtil", "value": [12, 87, -1]}, {"metric": "npuMemUsage", "value": [40]}]})"};
    if (parts.back() == "url")
        return json({{"obs_url", endpoint() + "/link/" + id + u'/' + parts[3] + "?Signature=s3cr3t"}});
    const QByteArray log = jobs[id].logs.value(parts[3].section(u'-', 1).toInt());
    const QByteArray end = log.right(PreviewBytes);
    return json({{"content", QString::fromUtf8(end)}, {"current_size", end.size()}, {"full_size", log.size()}});
}

Answer HuaweiCloud::answerForStorage(const Request &request) const
{
    const QString key = request.url.path().section(u'/', 2);
    if (key.isEmpty())
        return listing(request.url);
    return objects.contains(key) ? partOf(objects[key], request) : Answer{404, "<Error><Code>NoSuchKey</Code></Error>"};
}

/// Its pages are short, and have no NextMarker.
Answer HuaweiCloud::listing(const QUrl &url) const
{
    const QUrlQuery query(url);
    if (query.hasQueryItem("list-type") || query.hasQueryItem("encoding-type"))
        return {400, "<Error><Code>InvalidArgument</Code></Error>"};
    const QString prefix = query.queryItemValue("prefix", QUrl::FullyDecoded);
    const QString marker = repeatsPages ? QString() : query.queryItemValue("marker", QUrl::FullyDecoded);

    QMap<QString, QString> entries;
    for (const auto &[key, content] : objects.asKeyValueRange()) {
        const qsizetype slash = query.hasQueryItem("delimiter") ? key.indexOf(u'/', prefix.size()) : -1;
        const QString name = slash < 0 ? key : key.first(slash + 1);
        if (!key.startsWith(prefix) || name <= marker)
            continue;
        entries[name] =
            slash >= 0 ? "<CommonPrefixes><Prefix>" + name + "</Prefix></CommonPrefixes>"
                       : QStringLiteral("<Contents><Key>%1</Key><LastModified>2024-05-01T10:00:00.000Z</LastModified>"
                                        "<ETag>\"%2\"</ETag><Size>%3</Size></Contents>")
                             .arg(key, QLatin1StringView(hexOf(content, QCryptographicHash::Md5)),
                                  QString::number(content.size()));
    }
    return {200, "<ListBucketResult><IsTruncated>" + QByteArray(entries.size() > KeysInPage ? "true" : "false")
                     + "</IsTruncated>" + entries.values().mid(0, KeysInPage).join(QString()).toUtf8()
                     + "</ListBucketResult>"};
}

} // namespace trainscope::test
