#include "tests/support/Browser.h"

#include "tests/support/SshServer.h"
#include "tests/support/Testing.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QNetworkProxy>
#include <QNetworkReply>

#include <unistd.h>

namespace trainscope::test {

Browser::Browser()
{
    const QString port = QString::number(freePort());
    m_address = "http://127.0.0.1:" + port;
    m_network.setProxy(QNetworkProxy::NoProxy);
    m_driver.start("chromedriver", {"--port=" + port, "--silent"});
    if (!QTest::qWaitFor([this] { return call("GET", "/status")["ready"].toBool(); }, Patience))
        qFatal("chromedriver did not start. Run ./dev test once.");

    QJsonArray arguments = {"--headless",
                            "--disable-gpu",
                            "--disable-dev-shm-usage",
                            "--disable-background-networking",
                            "--disable-component-update",
                            "--host-resolver-rules=MAP * ~NOTFOUND",
                            "--no-proxy-server",
                            "--window-size=1280,900",
                            "--user-data-dir=" + m_profile.path()};
    if (geteuid() == 0)
        arguments += "--no-sandbox"; // It does not start as root otherwise.
    const QJsonObject wanted = {{"goog:chromeOptions", QJsonObject{{"args", arguments}}},
                                {"goog:loggingPrefs", QJsonObject{{"browser", "ALL"}}}};
    const QJsonValue session = call("POST", "/session", {{"capabilities", QJsonObject{{"alwaysMatch", wanted}}}});
    if (!session["sessionId"].isString())
        qFatal("Chromium did not start: %s", qPrintable(session["message"].toString()));
    m_address += "/session/" + session["sessionId"].toString();
}

Browser::~Browser()
{
    call("DELETE", {});
    m_driver.terminate();
    m_driver.waitForFinished();
}

QJsonValue Browser::call(const QByteArray &verb, const QString &path, const QJsonObject &body)
{
    QNetworkRequest request(QUrl(m_address + path));
    request.setHeader(QNetworkRequest::ContentTypeHeader, QStringLiteral("application/json"));
    const std::unique_ptr<QNetworkReply> reply(
        m_network.sendCustomRequest(request, verb, verb == "POST" ? QJsonDocument(body).toJson() : QByteArray()));
    if (!QTest::qWaitFor([&reply] { return reply->isFinished(); }, 6 * Patience))
        qFatal("chromedriver did not answer");
    return QJsonDocument::fromJson(reply->readAll())["value"];
}

void Browser::open(const QString &file)
{
    call("POST", "/url", {{"url", QUrl::fromLocalFile(file).toString()}});
}

QJsonValue Browser::evaluate(const QString &expression)
{
    return call("POST", "/execute/sync", {{"script", "return " + expression}, {"args", QJsonArray()}});
}

void Browser::pointAt(const QString &selector, double x, double y)
{
    const QString element = "document.querySelector('" + selector + "')";
    evaluate(element + ".scrollIntoView({block: 'center'})");
    const QJsonValue box = evaluate(element + ".getBoundingClientRect().toJSON()");
    const QJsonObject move = {{"type", "pointerMove"},
                              {"x", qRound(box["x"].toDouble() + x * box["width"].toDouble())},
                              {"y", qRound(box["y"].toDouble() + y * box["height"].toDouble())}};
    const QJsonObject mouse = {{"type", "pointer"}, {"id", "mouse"}, {"actions", QJsonArray{move}}};
    call("POST", "/actions", {{"actions", QJsonArray{mouse}}});
}

QStringList Browser::complaints()
{
    QStringList messages;
    const QJsonArray entries = call("POST", "/se/log", {{"type", "browser"}}).toArray();
    for (const QJsonValue entry : entries)
        messages += entry["message"].toString();
    return messages;
}

} // namespace trainscope::test
