#include "core/notify/Courier.h"

#include <QDateTime>
#include <QNetworkAccessManager>
#include <QNetworkReply>
#include <QTimer>

namespace trainscope {

namespace {

constexpr std::chrono::seconds Patience{30};
constexpr qint64 MaxAnswerBytes = 64 << 10;

/// Qt's own text may quote the address.
Error failureOf(const QNetworkReply &reply)
{
    const QString network = Courier::tr("It is tried again. Check this computer's network and proxy.");
    switch (reply.error()) {
    case QNetworkReply::HostNotFoundError:
        return {Courier::tr("The service's host was not found."), network};
    case QNetworkReply::ConnectionRefusedError:
        return {Courier::tr("The service's host refused the connection."), network};
    case QNetworkReply::SslHandshakeFailedError:
        return {Courier::tr("No secure connection to the service could be made."),
                Courier::tr("It is tried again. Check its certificate, and this computer's clock.")};
    default:
        return {Courier::tr("The service did not answer."), network};
    }
}

} // namespace

void Courier::post(const Webhook &hook, const Message &message, const Reply<Webhook::Verdict> &reply)
{
    if (!m_network)
        m_network = new QNetworkAccessManager(this);
    const Webhook::Request parts = hook.requestFor(message, QDateTime::currentMSecsSinceEpoch());
    QNetworkRequest request(parts.url);
    request.setHeader(QNetworkRequest::ContentTypeHeader, "application/json");
    request.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::ManualRedirectPolicy);
    for (const auto &[name, value] : parts.headers.asKeyValueRange())
        request.setRawHeader(name, value);

    QNetworkReply *answer = m_network->post(request, parts.body);
    QTimer::singleShot(Patience, answer, &QNetworkReply::close);
    connect(answer, &QIODevice::readyRead, answer, [answer] {
        if (answer->bytesAvailable() > MaxAnswerBytes)
            answer->close();
    });
    connect(answer, &QNetworkReply::finished, this, [answer, hook, reply] {
        answer->deleteLater();
        const int status = answer->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
        const QByteArray body = answer->isOpen() ? answer->readAll() : QByteArray();
        reply.post(status == 0 ? Webhook::Verdict{Webhook::Verdict::Kind::Later, failureOf(*answer)}
                               : hook.judge({status, body, answer->rawHeader("Retry-After")}));
    });
}

} // namespace trainscope
