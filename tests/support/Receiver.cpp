#include "tests/support/Receiver.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace trainscope::test {

QString Receiver::address(const QString &path) const
{
    return endpoint() + path;
}

WebServer::Answer Receiver::answer(const Request &request)
{
    const QJsonObject body = QJsonDocument::fromJson(request.body).object();
    posts += {request.url, request.head, body};
    Answer given = nextAnswers.isEmpty() ? usualAnswer : nextAnswers.takeFirst();
    if (given.status == 200) {
        const qsizetype further = body["events"].toArray().size() - 1;
        m_taken += QString(body["event"].toString() + u' ' + body["run"].toString()).trimmed()
                   + (further > 0 ? " +" + QString::number(further) : QString());
    }
    return given;
}

} // namespace trainscope::test
