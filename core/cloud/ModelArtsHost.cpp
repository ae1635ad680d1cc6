#include "core/cloud/ModelArtsHost.h"

#include "core/base/Text.h"
#include "core/cloud/Signing.h"

#include <QJsonDocument>

namespace trainscope {

namespace {

Error errorIn(const HttpAnswer &answer)
{
    const QJsonDocument json = QJsonDocument::fromJson(answer.body);
    // A complaint about a signature goes on to quote the request, with its token.
    const QString message = json["error_msg"].toString().section("canonical", 0, 0);
    const QString said =
        printable(joinNonEmpty({json["error_code"].toString(QString::number(answer.status)), message}, " "))
            .simplified()
            .left(300);
    if (answer.status == 401)
        return {
            ModelArtsHost::tr("ModelArts does not accept the keys: \"%1\".").arg(said),
            ModelArtsHost::tr("Check the keys, the region and this computer's clock. Temporary keys may have expired."),
            Error::Kind::Refused};
    if (answer.status == 403)
        return {ModelArtsHost::tr("ModelArts denied access: \"%1\".").arg(said),
                ModelArtsHost::tr("Check the project's id, and ask for the rights modelarts:trainJob:list and :get.")};
    if (answer.status == 429)
        return {ModelArtsHost::tr("ModelArts is limiting the rate of requests."),
                ModelArtsHost::tr("Wait a little, or watch fewer runs."), Error::Kind::Unreachable};
    return {ModelArtsHost::tr("ModelArts answered: \"%1\".").arg(said),
            ModelArtsHost::tr("Check the job's id and its region, or try later."),
            answer.status / 100 == 5 ? Error::Kind::Unreachable
            : answer.status == 404   ? Error::Kind::NotFound
                                     : Error::Kind::Failed};
}

} // namespace

ModelArtsHost::ModelArtsHost(const CloudPlace &place, const Options &options)
    : CloudHost(place, options)
{}

void ModelArtsHost::signIn(CloudKeys &keys, const Reply<void> &reply)
{
    const Result<QUrl> endpoint = keys.endpointFor(place());
    if (!endpoint)
        return reply.send(fail(endpoint.error()));
    m_endpoint = *endpoint;
    if (keys.projectId.isEmpty())
        return findProject(keys, reply);
    send(callFor("/training-job-searches", {{"limit", 1}, {"offset", 0}}),
         {reply.context(),
          [reply](const Result<QJsonObject> &jobs) { reply.send(jobs.map([](const QJsonObject &) {})); }});
}

void ModelArtsHost::findProject(CloudKeys &keys, const Reply<void> &reply)
{
    const Error unknown{
        tr("The id of your project in %1 is not known.").arg(place().name),
        tr("Enter it with the keys, or set HUAWEICLOUD_SDK_PROJECT_ID. The console has it under My Credentials.")};
    // Keys that were given an endpoint go to no other.
    if (!keys.endpoint.isEmpty())
        return reply.send(fail(unknown));
    const QUrl iam("https://iam." + place().name + ".myhuaweicloud.com");
    const auto take = [this, &keys, reply, unknown](const Result<QJsonObject> &answer) {
        if (!answer && answer.error().kind != Error::Kind::Failed)
            return reply.send(fail(answer.error()));
        keys.projectId = answer.value_or(QJsonObject()).value("projects")[0]["id"].toString();
        if (keys.projectId.isEmpty())
            return reply.send(fail(unknown));
        signIn(keys, reply);
    };
    send({signing::urlOf(iam, "/v3/projects", {{"name", place().name}})}, {reply.context(), take});
}

HttpCall ModelArtsHost::callFor(const QString &path, const QJsonObject &body) const
{
    HttpCall call{signing::urlOf(m_endpoint, "/v2/" + keys().projectId + path)};
    if (!body.isEmpty()) {
        call.method = "POST";
        call.headers.insert("Content-Type", "application/json");
        call.body = QJsonDocument(body).toJson(QJsonDocument::Compact);
    }
    return call;
}

void ModelArtsHost::send(HttpCall call, const Reply<QJsonObject> &reply)
{
    signing::signForHuawei(call, keys(), QDateTime::currentDateTimeUtc());
    http().send(call, reply.context(), [reply](const Result<HttpAnswer> &answer) {
        if (!answer || !answer->isSuccess())
            return reply.send(fail(answer ? errorIn(*answer) : answer.error()));
        // The end of a log is megabytes.
        const auto parse = [body = answer->body]() -> Result<QJsonObject> {
            const QJsonDocument json = QJsonDocument::fromJson(body);
            if (!json.isObject())
                return fail(tr("ModelArts did not answer with JSON."), tr("Check the endpoint, or try later."));
            return json.object();
        };
        runInBackground(parse, reply);
    });
}

void ModelArtsHost::ask(const QString &path, const QJsonObject &body, const Reply<QJsonObject> &reply)
{
    if (!isLive())
        return reply.post(fail(notConnected()));
    send(callFor(path, body), {this, [this, reply](const Result<QJsonObject> &answer) {
                                   const bool concernsAll = !answer
                                                            && (answer.error().kind == Error::Kind::Unreachable
                                                                || answer.error().kind == Error::Kind::Refused);
                                   reply.send(concernsAll ? fail(goDown(answer.error())) : answer);
                               }});
}

void ModelArtsHost::readLink(const QUrl &link, ByteRange range, const Reply<QByteArray> &reply)
{
    if (link.scheme() != "https" && !(link.scheme() == m_endpoint.scheme() && link.host() == m_endpoint.host()))
        return reply.post(fail(tr("ModelArts gave no HTTPS link to the whole log."),
                               tr("Open the job's log folder in OBS instead.")));
    const QByteArray bytes =
        "bytes=" + QByteArray::number(range.offset) + '-' + QByteArray::number(range.offset + range.length - 1);
    const HttpCall call{.url = link, .headers = {{"Range", bytes}}, .limit = range.length};
    http().send(call, reply.context(), [range, reply](const Result<HttpAnswer> &answer) {
        if (!answer)
            reply.send(fail(answer.error()));
        else if (answer->status == 416 || (answer->status == 200 && range.offset > 0))
            reply.send(QByteArray());
        else if (answer->isSuccess())
            reply.send(answer->body);
        else
            reply.send(fail(tr("The link to the whole log was refused, with the status %1.").arg(answer->status),
                            tr("It is tried again.")));
    });
}

} // namespace trainscope
