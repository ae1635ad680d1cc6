#pragma once

#include <QJsonObject>
#include <QTcpServer>
#include <QUrl>

namespace trainscope::test {

/// Stands in for a chat service, on loopback.
class Receiver : public QTcpServer
{
public:
    struct Post
    {
        QUrl url;
        QByteArray head;
        QJsonObject body;
    };

    struct Answer
    {
        int status = 200;
        QByteArray body = "{}";
        QByteArray headers;
    };

    Receiver();

    QString address(const QString &path = "/hook/s3cr3t-t0ken") const;
    /// "event run" for each post that got a status of 200, with "+N" for the further events in it.
    QStringList taken() const { return m_taken; }

    QList<Post> posts;
    QList<Answer> nextAnswers;
    Answer usualAnswer;

private:
    void answer(QTcpSocket &socket);

    QStringList m_taken;
};

} // namespace trainscope::test
