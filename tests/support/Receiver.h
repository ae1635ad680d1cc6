#pragma once

#include "tests/support/WebServer.h"

#include <QJsonObject>

namespace trainscope::test {

/// Stands in for a chat service, on loopback.
class Receiver : public WebServer
{
public:
    struct Post
    {
        QUrl url;
        QByteArray head;
        QJsonObject body;
    };

    QString address(const QString &path = "/hook/s3cr3t-t0ken") const;
    /// "event run" for each post that got a status of 200, with "+N" for the further events in it.
    QStringList taken() const { return m_taken; }

    QList<Post> posts;
    QList<Answer> nextAnswers;
    Answer usualAnswer;

private:
    Answer answer(const Request &request) override;

    QStringList m_taken;
};

} // namespace trainscope::test
