#pragma once

#include "core/base/Result.h"

#include <QMap>
#include <QObject>
#include <QPointer>
#include <QUrl>

#include <deque>
#include <functional>

class QNetworkAccessManager;

namespace trainscope {

using HttpHeaders = QMap<QByteArray, QByteArray>;

struct HttpCall
{
    QUrl url;
    HttpHeaders headers;
    QByteArray method = "GET";
    QByteArray body;
    qint64 limit = 32 << 20; ///< No more of the answer's body is read.
};

struct HttpAnswer
{
    int status = 0;
    QByteArray body;
    HttpHeaders headers; ///< By their names in lower case.

    bool isSuccess() const { return status / 100 == 2; }
};

/// Makes requests, through the system's proxy if it has one. It follows no redirection, and its errors never quote an
/// address, which may hold a secret. It belongs to the thread that made it.
class HttpClient : public QObject
{
    Q_OBJECT

public:
    /// Further calls wait for their turn.
    static constexpr int MostAtOnce = 6;

    /// Any status is an answer. An error is always of the kind Unreachable.
    using Handler = std::function<void(Result<HttpAnswer>)>;

    /// The handler is not called once `context` or the client is gone.
    void send(HttpCall call, QObject *context, Handler handler);

private:
    struct Waiting
    {
        HttpCall call;
        QPointer<QObject> context;
        Handler handler;
    };

    void startMore();
    void start(const Waiting &waiting);

    QNetworkAccessManager *m_network = nullptr; ///< Made at its first use, since that loads TLS.
    std::deque<Waiting> m_waiting;
    int m_underWay = 0;
};

} // namespace trainscope
