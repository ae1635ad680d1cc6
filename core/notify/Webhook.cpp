#include "core/notify/Webhook.h"

#include "core/base/Encoding.h"
#include "core/base/Secrets.h"
#include "core/base/Text.h"
#include "core/base/Tr.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QMessageAuthenticationCode>
#include <QTextBoundaryFinder>
#include <QUrlQuery>

namespace trainscope {

namespace {

using Values = QHash<QString, QString>;

constexpr qsizetype LongestAddress = 2000;
constexpr qint64 MaxAnswerBytes = 64 << 10;
constexpr qsizetype MaxTitleBytes = 300;
constexpr qsizetype MostEventsInJson = 200;
constexpr qsizetype ShortestSecret = 6;
constexpr double LongestWaitSeconds = 3600;
/// A bot can be told to take only messages that hold this word.
const QString Keyword = QStringLiteral("Trainscope: ");

/// A value is never searched for further names.
QString filled(const QString &form, const Values &values, bool asJson = false)
{
    static const QRegularExpression name(R"(\$(\w+))");
    QString text;
    qsizetype done = 0;
    for (const QRegularExpressionMatch &match : name.globalMatch(form)) {
        const QString value = values.value(match.captured(1));
        text += form.sliced(done, match.capturedStart() - done);
        text += asJson ? QString::fromUtf8(jsonString(value)) : value;
        done = match.capturedEnd();
    }
    return text + form.sliced(done);
}

QString cutTo(QString text, qsizetype bytes)
{
    const QString ellipsis = QStringLiteral("…");
    if (text.toUtf8().size() <= bytes)
        return text;
    text.truncate(bytes);
    QTextBoundaryFinder characters(QTextBoundaryFinder::Grapheme, text);
    characters.toEnd();
    while (QString(text + ellipsis).toUtf8().size() > bytes)
        text.truncate(characters.toPreviousBoundary());
    return text + ellipsis;
}

/// Every mention, tag and link of these services needs one of these signs. Each gets a look-alike.
QString disarmed(QString text, const ChatService &service)
{
    text.replace(u'@', u'＠').replace(u'<', u'‹').replace(u'>', u'›').replace("](", "] (");
    return service.escapedAs.isEmpty() ? text : text.replace(service.escaped, service.escapedAs);
}

QJsonObject eventsAsJson(const Message &message)
{
    QJsonObject object = message.events.front().toJson();
    object["message"] = joinNonEmpty({message.title, message.details}, "\n");
    QJsonArray events;
    for (const Event &event : message.events.mid(0, MostEventsInJson))
        events += event.toJson();
    object["events"] = events;
    return object;
}

void addToQuery(QUrl &url, const ChatService::Templates &items, const Values &values)
{
    QUrlQuery query(url);
    for (const auto &[key, form] : items.asKeyValueRange()) {
        query.removeAllQueryItems(key);
        query.addQueryItem(key, QString::fromLatin1(QUrl::toPercentEncoding(filled(form, values))));
    }
    if (!items.isEmpty())
        url.setQuery(query);
}

/// A server's answer may quote what it was sent.
QString withoutSecretsOf(const Webhook &hook, QString text)
{
    static const QRegularExpression separator("[/?&=:@]");
    const QString address = hook.url.toString(QUrl::RemoveScheme).remove(hook.url.host());
    const QStringList parts = address.split(separator) + QStringList{hook.secret};
    for (const QString &part : parts) {
        if (part.size() >= ShortestSecret)
            text.replace(part, secrets::Mask.toString());
    }
    return printable(text).simplified().left(300);
}

} // namespace

Result<Webhook> Webhook::parse(const QString &text)
{
    const QUrlQuery options(text.trimmed().section(u'#', 1));
    const QString id = options.queryItemValue("service").toLower();
    if (!id.isEmpty() && !ChatService::withId(id)) {
        QStringList ids;
        std::ranges::transform(ChatService::all(), std::back_inserter(ids), &ChatService::id);
        return fail(Tr::tr("The address names an unknown service."), Tr::tr("Choose from: %1.").arg(ids.join(", ")));
    }
    return of(text.section(u'#', 0, 0), ChatService::withId(id), options.queryItemValue("secret", QUrl::FullyDecoded));
}

Result<Webhook> Webhook::of(const QString &address, const ChatService *service, const QString &secret)
{
    const QString trimmed = address.trimmed();
    const Webhook hook{service ? service : &ChatService::of(trimmed), QUrl(trimmed).adjusted(QUrl::RemoveFragment),
                       printable(secret).trimmed()};
    const bool isOfWeb = hook.url.scheme() == "https" || hook.url.scheme() == "http";
    if (!isOfWeb || hook.url.host().isEmpty() || trimmed.size() > LongestAddress
        || !trimmed.contains(hook.service->needs)) {
        return fail(Tr::tr("That is not a whole address for %1.").arg(hook.service->name),
                    Tr::tr("It looks like this: %1").arg(hook.service->example));
    }
    return hook;
}

QString Webhook::text() const
{
    return url.toString(QUrl::FullyEncoded) + "#service=" + service->id
           + "&secret=" + QString::fromLatin1(QUrl::toPercentEncoding(secret));
}

QString Webhook::label() const
{
    // Some receivers have their token as the first part of the host's name.
    const QString host = url.host();
    const bool hidesStart = host.count(u'.') > 1 && host.section(u'.', 0, 0).size() > 2 * ShortestSecret;
    return service->name + QStringLiteral(" · ") + (hidesStart ? host.section(u'.', 1) : host);
}

HttpCall Webhook::requestFor(const Message &message, qint64 now) const
{
    const QString title = cutTo(Keyword + disarmed(message.title, *service), MaxTitleBytes);
    const QString details = cutTo(disarmed(message.details, *service), MaxMessageBytes - title.toUtf8().size() - 1);
    Values values = {{"title", title},
                     {"details", details.isEmpty() ? title : details},
                     {"text", joinNonEmpty({title, details}, "\n")},
                     {"secret", secret},
                     {"seconds", QString::number(now / 1000)},
                     {"milliseconds", QString::number(now)},
                     {"origin", url.toString(QUrl::RemovePath | QUrl::RemoveQuery | QUrl::FullyEncoded)},
                     {"first", url.path().section(u'/', 1, 1)},
                     {"chat_id", QUrlQuery(url).queryItemValue("chat_id", QUrl::FullyDecoded)}};

    HttpCall request{.url = service->postTo.isEmpty() ? url : QUrl(filled(service->postTo, values)),
                     .headers = {{"Content-Type", "application/json"}},
                     .method = "POST",
                     .limit = MaxAnswerBytes};
    addToQuery(request.url, service->query, values);
    for (const auto &[name, form] : service->headers.asKeyValueRange()) {
        if (!secret.isEmpty() || !form.contains("$secret"))
            request.headers.insert(name.toUtf8(), filled(form, values).toUtf8());
    }

    QJsonObject body = service->body.isEmpty()
                           ? eventsAsJson(message)
                           : QJsonDocument::fromJson(filled(service->body, values, true).toUtf8()).object();
    if (const auto &signature = service->signature; signature && !secret.isEmpty()) {
        const QByteArray code =
            QMessageAuthenticationCode::hash(filled(signature->message, values).toUtf8(),
                                             filled(signature->key, values).toUtf8(), QCryptographicHash::Sha256);
        values.insert("signature", QString::fromLatin1(code.toBase64()));
        addToQuery(request.url, signature->query, values);
        for (const auto &[name, form] : signature->fields.asKeyValueRange())
            body[name] = filled(form, values);
    }
    request.body = QJsonDocument(body).toJson(QJsonDocument::Compact);
    return request;
}

Webhook::Verdict Webhook::judge(const HttpAnswer &answer) const
{
    using Kind = Verdict::Kind;
    const QJsonDocument json = QJsonDocument::fromJson(answer.body);
    const QString code = json[service->codeField.isEmpty() ? "code" : service->codeField].toVariant().toString();
    if (answer.isSuccess() && (service->codeField.isEmpty() || code == service->successCode))
        return {};

    const QString reason = json[service->reasonField].toString(decodeText(viewOf(answer.body.left(1000))));
    const QString number = answer.status == 200 && !code.isEmpty() ? code : "HTTP " + QString::number(answer.status);
    const QString cause = Tr::tr("%1 refused the message (%2): \"%3\".")
                              .arg(service->name, withoutSecretsOf(*this, number), withoutSecretsOf(*this, reason));
    if (answer.status == 404 || answer.status == 410)
        return {Kind::Gone, {cause, Tr::tr("The address is wrong, or its bot was deleted. Add it again.")}};

    const bool isTooFast = service->tooFastCodes.contains(code);
    const bool mayPass = isTooFast || answer.status == 429 || answer.status == 408 || answer.status / 100 == 5;
    if (!mayPass || service->finalCodes.contains(code))
        return {Kind::Refused,
                {cause,
                 Tr::tr("Check the address and the secret, the bot's security settings, and this computer's clock.")}};

    const double seconds =
        std::max({answer.headers["retry-after"].toDouble(), json["retry_after"].toDouble(),
                  json["parameters"]["retry_after"].toDouble(), isTooFast ? double(service->block.count()) : 0.0});
    const std::chrono::milliseconds wait(qint64(1000 * (seconds > 0 ? std::min(seconds, LongestWaitSeconds) : 0)));
    return {Kind::Later, {cause, Tr::tr("It is tried again.")}, wait};
}

} // namespace trainscope
