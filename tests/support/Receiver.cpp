#include "tests/support/Receiver.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QTcpSocket>

namespace trainscope::test {

Receiver::Receiver()
{
    listen(QHostAddress::LocalHost);
    connect(this, &QTcpServer::newConnection, this, [this] {
        QTcpSocket *socket = nextPendingConnection();
        connect(socket, &QTcpSocket::disconnected, socket, &QObject::deleteLater);
        connect(socket, &QTcpSocket::readyRead, this, [this, socket] { answer(*socket); });
    });
}

QString Receiver::address(const QString &path) const
{
    return "http://127.0.0.1:" + QString::number(serverPort()) + path;
}

void Receiver::answer(QTcpSocket &socket)
{
    static const QRegularExpression length(R"(content-length: (\d+))", QRegularExpression::CaseInsensitiveOption);
    const QByteArray request = socket.peek(socket.bytesAvailable());
    const qsizetype end = request.indexOf("\r\n\r\n");
    const QByteArray head = request.left(end);
    if (end < 0 || request.size() < end + 4 + length.match(QString::fromLatin1(head)).captured(1).toInt())
        return;

    const QJsonObject body = QJsonDocument::fromJson(socket.readAll().sliced(end + 4)).object();
    posts += {QUrl::fromEncoded(head.split(' ').value(1)), head, body};
    const Answer given = nextAnswers.isEmpty() ? usualAnswer : nextAnswers.takeFirst();
    if (given.status == 200) {
        const qsizetype further = body["events"].toArray().size() - 1;
        m_taken += QString(body["event"].toString() + u' ' + body["run"].toString()).trimmed()
                   + (further > 0 ? " +" + QString::number(further) : QString());
    }
    socket.write("HTTP/1.1 " + QByteArray::number(given.status) + " X\r\nConnection: close\r\n" + given.headers
                 + "Content-Length: " + QByteArray::number(given.body.size()) + "\r\n\r\n" + given.body);
    socket.disconnectFromHost();
}

} // namespace trainscope::test
