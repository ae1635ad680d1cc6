#include "core/away/Handover.h"

#include "core/base/Sha256.h"

#include <QFileInfo>
#include <QLocalServer>
#include <QLocalSocket>

namespace trainscope {

namespace {

constexpr int ConnectMilliseconds = 1000;
/// Saving a large workspace takes a while.
constexpr int ReleaseMilliseconds = 30'000;

QString nameFor(const QString &workspaceFile)
{
    const QByteArray digest = Sha256::of(QFileInfo(workspaceFile).canonicalFilePath().toUtf8());
    return "trainscope-watch-" + QString::fromLatin1(digest.left(16));
}

} // namespace

Handover::Handover(const QString &workspaceFile)
    : m_server(new QLocalServer(this))
{
    // Only the holder of the workspace's lock listens, so a socket of this name is a dead program's.
    QLocalServer::removeServer(nameFor(workspaceFile));
    m_server->setSocketOptions(QLocalServer::UserAccessOption);
    m_server->listen(nameFor(workspaceFile));
    connect(m_server, &QLocalServer::newConnection, this, &Handover::requested);
}

void Handover::request(const QString &workspaceFile)
{
    QLocalSocket socket;
    socket.connectToServer(nameFor(workspaceFile));
    if (socket.waitForConnected(ConnectMilliseconds))
        socket.waitForDisconnected(ReleaseMilliseconds);
}

} // namespace trainscope
