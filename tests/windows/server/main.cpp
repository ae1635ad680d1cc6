#include "tests/support/SshServer.h"
#include "tests/support/Testing.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QLocalSocket>
#include <QTcpServer>
#include <QTcpSocket>

using namespace trainscope::test;

namespace {

/// A program under Wine cannot reach a Unix socket.
void relayToAgent(QTcpSocket *client, const QString &agentPath)
{
    auto *agent = new QLocalSocket(client);
    agent->connectToServer(agentPath);
    QObject::connect(client, &QIODevice::readyRead, agent, [=] { agent->write(client->readAll()); });
    QObject::connect(agent, &QIODevice::readyRead, client, [=] { client->write(agent->readAll()); });
}

} // namespace

/// Runs the command in its arguments beside a real sshd and ssh-agent. tests/windows/Server.h reads the variables.
int main(int argc, char *argv[])
{
    const QCoreApplication application(argc, argv);
    SshServer server({.methods = "publickey password"});
    const QString key = server.authorizeNewKey("key.pem", {"-t", "rsa", "-b", "2048", "-m", "PEM"});
    runProgram("puttygen", {key, "-o", server.path("key.ppk")});

    const QString agentPath = server.path("agent");
    QProcess agent;
    agent.start("ssh-agent", {"-D", "-a", agentPath});
    if (!QTest::qWaitFor([&agentPath] { return QFile::exists(agentPath); }, Patience))
        qFatal("ssh-agent did not start");
    runProgram("env", {"SSH_AUTH_SOCK=" + agentPath, "ssh-add", key});
    QTcpServer relay;
    relay.listen(QHostAddress::LocalHost);
    QObject::connect(&relay, &QTcpServer::newConnection, &relay,
                     [&] { relayToAgent(relay.nextPendingConnection(), agentPath); });

    qputenv("TEST_SERVER_FOLDER", QFileInfo(key).path().toUtf8());
    qputenv("TEST_SERVER_PORT", QByteArray::number(server.port()));
    qputenv("TEST_AGENT_PORT", QByteArray::number(relay.serverPort()));
    QProcess command;
    command.setProcessChannelMode(QProcess::ForwardedChannels);
    QObject::connect(&command, &QProcess::finished, &application, &QCoreApplication::exit);
    command.start(QCoreApplication::arguments().value(1), QCoreApplication::arguments().mid(2));
    const int status = command.waitForStarted() ? QCoreApplication::exec() : 1;
    agent.terminate();
    agent.waitForFinished();
    return status;
}
