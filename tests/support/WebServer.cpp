#include "tests/support/WebServer.h"

#include <QTcpSocket>

namespace trainscope::test {

WebServer::WebServer()
{
    listen(QHostAddress::LocalHost);
    connect(this, &QTcpServer::newConnection, this, [this] {
        QTcpSocket *socket = nextPendingConnection();
        connect(socket, &QTcpSocket::disconnected, socket, &QObject::deleteLater);
        connect(socket, &QTcpSocket::readyRead, this, [this, socket] { serve(*socket); });
    });
}

void WebServer::serve(QTcpSocket &socket)
{
    const QByteArray bytes = socket.peek(socket.bytesAvailable());
    const qsizetype end = bytes.indexOf("\r\n\r\n");
    if (end < 0)
        return;
    const QByteArrayList words = bytes.first(end).split(' ');
    Request request{words[0], QUrl::fromEncoded(words.value(1)), bytes.first(end), {}, bytes.sliced(end + 4)};
    for (const QByteArray &line : request.head.split('\n').mid(1))
        request.headers.insert(line.left(line.indexOf(':')).toLower(), line.mid(line.indexOf(':') + 1).trimmed());
    if (request.body.size() < request.headers.value("content-length").toInt())
        return;

    socket.skip(bytes.size());
    const Answer given = answer(request);
    socket.write("HTTP/1.1 " + QByteArray::number(given.status) + " X\r\nConnection: close\r\n" + given.headers
                 + "Content-Length: " + QByteArray::number(given.body.size()) + "\r\n\r\n"
                 + (request.method == "HEAD" ? QByteArray() : given.body));
    socket.disconnectFromHost();
}

} // namespace trainscope::test
