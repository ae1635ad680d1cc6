#pragma once

#include <QString>
#include <QStringList>

class QTcpSocket;

namespace trainscope::test {

/// Answers "kubectl exec --stdin" with as much of SPDY/3 as that takes, by running the command in `folder`.
void serveExec(QTcpSocket &socket, const QStringList &command, const QString &folder);

} // namespace trainscope::test
