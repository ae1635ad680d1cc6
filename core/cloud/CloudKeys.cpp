#include "core/cloud/CloudKeys.h"

#include "core/base/Files.h"
#include "core/base/Ini.h"
#include "core/base/Tr.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace trainscope {

namespace {

const std::pair<QString, QString CloudKeys::*> JsonKeys[] = {
    {"access_key", &CloudKeys::accessKey}, {"secret_key", &CloudKeys::secretKey}, {"token", &CloudKeys::token},
    {"region", &CloudKeys::region},        {"endpoint", &CloudKeys::endpoint},    {"project", &CloudKeys::projectId}};

/// The first of them that is set, or else `fallback`.
QString variable(std::initializer_list<const char *> names, const QString &fallback = {})
{
    for (const char *name : names) {
        if (const QString value = qEnvironmentVariable(name).trimmed(); !value.isEmpty())
            return value;
    }
    return fallback;
}

QMap<QString, QString> sectionOf(const QString &file, const QString &name)
{
    return readIni(expandHome(file, QDir::homePath())).value_or(IniSections()).value(name);
}

CloudKeys awsKeys()
{
    const QString name = variable({"AWS_PROFILE", "AWS_DEFAULT_PROFILE"}, "default");
    QMap<QString, QString> profile =
        sectionOf(variable({"AWS_CONFIG_FILE"}, "~/.aws/config"), name == "default" ? name : "profile " + name);
    profile.insert(sectionOf(variable({"AWS_SHARED_CREDENTIALS_FILE"}, "~/.aws/credentials"), name));

    CloudKeys keys{variable({"AWS_ACCESS_KEY_ID"}), variable({"AWS_SECRET_ACCESS_KEY"}),
                   variable({"AWS_SESSION_TOKEN"})};
    if (keys.isEmpty())
        keys = {profile["aws_access_key_id"], profile["aws_secret_access_key"], profile["aws_session_token"]};
    keys.region = variable({"AWS_REGION", "AWS_DEFAULT_REGION"}, profile["region"]);
    keys.endpoint = variable({"AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL"}, profile["endpoint_url"]);
    return keys;
}

/// obsutil encrypts the keys in its file, so only its endpoint is taken.
QString obsEndpoint()
{
    const QString own = sectionOf("~/.obsutilconfig", {}).value("endpoint");
    return variable({"OBS_ENDPOINT"}, own.contains("your-endpoint") ? QString() : own);
}

CloudKeys huaweiKeys()
{
    const CloudKeys ofObs{variable({"OBS_ACCESS_KEY_ID"}), variable({"OBS_SECRET_ACCESS_KEY"}),
                          variable({"OBS_SECURITY_TOKEN"})};
    const CloudKeys ofSdk{variable({"HUAWEICLOUD_SDK_AK"}), variable({"HUAWEICLOUD_SDK_SK"}),
                          variable({"HUAWEICLOUD_SDK_SECURITY_TOKEN"})};
    return ofObs.isEmpty() ? ofSdk : ofObs;
}

} // namespace

CloudKeys CloudKeys::ofEnvironment(const CloudPlace &place)
{
    if (place.kind == CloudPlace::Kind::S3)
        return awsKeys();
    CloudKeys keys = huaweiKeys();
    if (place.kind == CloudPlace::Kind::ModelArts) {
        keys.projectId = variable({"HUAWEICLOUD_SDK_PROJECT_ID"});
        keys.endpoint =
            variable({qPrintable("HUAWEICLOUD_SDK_REGION_MODELARTS_" + place.name.toUpper().replace(u'-', u'_'))});
        return keys;
    }

    // AWS's keys serve only where the user has given them an endpoint, and so never reach Huawei by accident.
    CloudKeys aws = awsKeys();
    if (keys.isEmpty() && !aws.isEmpty() && !aws.endpoint.isEmpty())
        return aws;
    keys.endpoint = obsEndpoint();
    if (keys.endpoint.isEmpty())
        keys.endpoint = variable({"AWS_ENDPOINT_URL"});
    return keys;
}

CloudKeys CloudKeys::forStorageOf(const CloudPlace &account) const
{
    return {accessKey, secretKey, token, account.name, variable({"OBS_ENDPOINT"})};
}

Result<QUrl> CloudKeys::endpointFor(const CloudPlace &place) const
{
    static const QRegularExpression plain(R"(\A[a-z0-9-]*\z)");
    if (!region.contains(plain))
        return fail(Tr::tr("\"%1\" is not a region.").arg(region),
                    Tr::tr("Write its id, such as cn-north-4 or us-east-1."));
    QString text = endpoint;
    if (text.isEmpty() && place.kind == CloudPlace::Kind::S3)
        text = "s3." + (region.isEmpty() ? QStringLiteral("us-east-1") : region)
               + QLatin1StringView(region.startsWith("cn-") ? ".amazonaws.com.cn" : ".amazonaws.com");
    else if (text.isEmpty() && place.kind == CloudPlace::Kind::ModelArts)
        text = "modelarts." + place.name + ".myhuaweicloud.com";
    else if (text.isEmpty() && !region.isEmpty())
        text = "obs." + region + ".myhuaweicloud.com";
    else if (text.isEmpty())
        return fail(
            Tr::tr("%1 does not say its region.").arg(place.text()),
            Tr::tr("Enter the region with the keys, or set OBS_ENDPOINT, as to obs.cn-north-4.myhuaweicloud.com."));

    QUrl url = QUrl(text.contains("://") ? text : "https://" + text).adjusted(QUrl::StripTrailingSlash);
    const bool isOfWeb = url.scheme() == "https" || url.scheme() == "http";
    if (!isOfWeb || url.host().isEmpty() || url.path().size() > 1 || url.hasQuery() || !url.userInfo().isEmpty())
        return fail(Tr::tr("The endpoint is not a plain address."),
                    Tr::tr("Write only its host, such as https://s3.example.org:9000."));
    // The port is signed as it is sent, and a proxy may drop the usual one.
    if (url.port() == (url.scheme() == "https" ? 443 : 80))
        url.setPort(-1);
    url.setPath({});
    return url;
}

QString CloudKeys::toJson() const
{
    QJsonObject object;
    for (const auto &[key, field] : JsonKeys)
        object[key] = this->*field;
    return QString::fromUtf8(QJsonDocument(object).toJson(QJsonDocument::Compact));
}

CloudKeys CloudKeys::fromJson(const QString &json)
{
    const QJsonDocument object = QJsonDocument::fromJson(json.toUtf8());
    CloudKeys keys;
    for (const auto &[key, field] : JsonKeys)
        keys.*field = object[key].toString();
    return keys;
}

} // namespace trainscope
