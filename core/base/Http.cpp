#include "core/base/Http.h"

#include <QNetworkAccessManager>
#include <QNetworkReply>

namespace trainscope {

namespace {

constexpr int SilenceMilliseconds = 30'000;

Error failureOf(const QNetworkReply &reply)
{
    const QString network = HttpClient::tr("Check this computer's network and proxy.");
    switch (reply.error()) {
    case QNetworkReply::HostNotFoundError:
        return {HttpClient::tr("The service's host was not found."), network, Error::Kind::Unreachable};
    case QNetworkReply::ConnectionRefusedError:
        return {HttpClient::tr("The service's host refused the connection."), network, Error::Kind::Unreachable};
    case QNetworkReply::SslHandshakeFailedError:
        return {HttpClient::tr("No secure connection to the service could be made."),
                HttpClient::tr("Check its certificate, and this computer's clock. The address of a server without TLS "
                               "starts with http://."),
                Error::Kind::Unreachable};
    default:
        return {HttpClient::tr("The service did not answer."), network, Error::Kind::Unreachable};
    }
}

/// Qt counts a status such as 404 as an error too, from this one on.
bool hasBrokenOff(const QNetworkReply &reply)
{
    return reply.error() != QNetworkReply::NoError && reply.error() < QNetworkReply::ContentAccessDenied;
}

} // namespace

void HttpClient::send(HttpCall call, QObject *context, Handler handler)
{
    m_waiting.push_back({std::move(call), context, std::move(handler)});
    startMore();
}

void HttpClient::startMore()
{
    for (; !m_waiting.empty() && m_underWay < MostAtOnce; m_waiting.pop_front()) {
        if (m_waiting.front().context)
            start(m_waiting.front());
    }
}

void HttpClient::start(const Waiting &waiting)
{
    if (!m_network)
        m_network = new QNetworkAccessManager(this);
    const HttpCall &call = waiting.call;
    QNetworkRequest request(call.url);
    request.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::ManualRedirectPolicy);
    // HTTP/2 would put all calls on one connection, and stores limit each connection.
    request.setAttribute(QNetworkRequest::Http2AllowedAttribute, false);
    request.setTransferTimeout(SilenceMilliseconds);
    request.setRawHeader("Accept-Encoding", "identity");
    for (const auto &[name, value] : call.headers.asKeyValueRange())
        request.setRawHeader(name, value);

    ++m_underWay;
    QNetworkReply *reply = call.method == "HEAD"  ? m_network->head(request)
                           : call.method == "GET" ? m_network->get(request)
                                                  : m_network->post(request, call.body);
    const auto conclude = [this, reply, waiting] {
        const bool isFull = reply->bytesAvailable() > waiting.call.limit;
        if (!isFull && !reply->isFinished())
            return;
        reply->disconnect(this);
        HttpAnswer answer{reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt()};
        for (const auto &[name, value] : reply->rawHeaderPairs())
            answer.headers.insert(name.toLower(), value);
        if (reply->isOpen())
            answer.body = reply->read(std::min(reply->bytesAvailable(), waiting.call.limit));
        const bool isWhole = answer.status > 0 && (isFull || !hasBrokenOff(*reply));
        Result<HttpAnswer> result = isWhole ? Result<HttpAnswer>(std::move(answer)) : fail(failureOf(*reply));
        reply->abort();
        reply->deleteLater();

        --m_underWay;
        startMore();
        if (waiting.context)
            waiting.handler(std::move(result));
    };
    connect(reply, &QIODevice::readyRead, this, conclude);
    connect(reply, &QNetworkReply::finished, this, conclude);
}

} // namespace trainscope
