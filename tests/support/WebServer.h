#pragma once

#include "core/base/Http.h"

#include <QTcpServer>

namespace trainscope::test {

/// What the stand-ins for web services share: HTTP on loopback, with one request to a connection.
class WebServer : public QTcpServer
{
public:
    struct Request
    {
        QByteArray method;
        QUrl url;
        QByteArray head;
        HttpHeaders headers; ///< Their names are in lower case.
        QByteArray body;
    };

    struct Answer
    {
        int status = 200;
        QByteArray body = "{}";
        QByteArray headers;
    };

    WebServer();

    QString endpoint() const { return "http://127.0.0.1:" + QString::number(serverPort()); }

protected:
    virtual Answer answer(const Request &request) = 0;

private:
    void serve(QTcpSocket &socket);
};

} // namespace trainscope::test
