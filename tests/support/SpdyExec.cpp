#include "tests/support/SpdyExec.h"

#include <QObject>
#include <QProcess>
#include <QTcpSocket>
#include <QtEndian>

namespace trainscope::test {

namespace {

/// kubectl opens these streams, in this order.
enum Stream : quint32 { Verdict = 1, Input = 3, Printed = 5, Errors = 7 };

constexpr quint32 SynStream = 0x80030001;
constexpr quint32 SynReply = 0x80030002;
constexpr quint32 Fin = 1 << 24;

QByteArray word(quint32 value)
{
    QByteArray bytes(4, '\0');
    qToBigEndian(value, bytes.data());
    return bytes;
}

QByteArray frame(quint32 head, const QByteArray &body, quint32 flags = 0)
{
    return word(head) + word(flags | quint32(body.size())) + body;
}

/// No headers, as a stored block of the connection's zlib stream, and an empty block that flushes it.
QByteArray noHeaders(bool isFirst)
{
    return QByteArray::fromHex(QByteArray(isFirst ? "7801" : "") + "000400fbff00000000" + "000000ffff");
}

} // namespace

void serveExec(QTcpSocket &socket, const QStringList &command, const QString &folder)
{
    auto *process = new QProcess(&socket);
    process->setWorkingDirectory(folder);
    const auto forward = [&socket](Stream stream, const QByteArray &bytes) {
        for (qsizetype at = 0; at < bytes.size(); at += 1 << 16)
            socket.write(frame(stream, bytes.mid(at, 1 << 16)));
    };
    QObject::connect(process, &QProcess::readyReadStandardOutput, process,
                     [=] { forward(Printed, process->readAllStandardOutput()); });
    QObject::connect(process, &QProcess::readyReadStandardError, process,
                     [=] { forward(Errors, process->readAllStandardError()); });
    QObject::connect(process, &QProcess::finished, process, [&socket] {
        for (const Stream stream : {Printed, Errors, Verdict})
            socket.write(frame(stream, {}, Fin));
    });
    QObject::connect(&socket, &QTcpSocket::disconnected, process, [process] {
        process->disconnect();
        process->kill();
        process->waitForFinished();
    });
    QObject::connect(&socket, &QTcpSocket::readyRead, process, [&socket, process, command] {
        while (socket.bytesAvailable() >= 8) {
            const QByteArray heading = socket.peek(8);
            const auto head = qFromBigEndian<quint32>(heading.constData());
            const auto tail = qFromBigEndian<quint32>(heading.constData() + 4);
            if (socket.bytesAvailable() < 8 + tail % Fin)
                return;
            const QByteArray body = socket.read(8 + tail % Fin).sliced(8);
            if (head == SynStream)
                socket.write(frame(SynReply, body.first(4) + noHeaders(body.startsWith(word(Verdict)))));
            if (head == SynStream && body.startsWith(word(Errors)))
                process->start(command.front(), command.mid(1));
            if (head == Input)
                process->write(body);
            if (head == Input && (tail & Fin) != 0)
                process->closeWriteChannel();
        }
    });
    socket.write("HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: "
                 "SPDY/3.1\r\nX-Stream-Protocol-Version: v4.channel.k8s.io\r\n\r\n");
}

} // namespace trainscope::test
