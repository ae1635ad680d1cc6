#include "tests/support/LoginTrial.h"
#include "tests/support/Relay.h"
#include "tests/support/ScriptedPrompter.h"
#include "tests/support/SshServer.h"
#include "tests/support/Testing.h"

#include <QTcpServer>
#include <QTcpSocket>

namespace trainscope::test {

using State = HostStatus::State;

class LoginTest : public QObject
{
    Q_OBJECT

    ScriptedPrompter m_prompter;

    /// Nothing for a login that works, or else its error.
    QString logIn(const SshTarget &target)
    {
        SshHost host(target, m_prompter, QuickTiming);
        host.open();
        if (!QTest::qWaitFor([&host] { return host.isLive() || host.status().error; }, Patience))
            return "It never ended.";
        return host.status().error.value_or(Error()).text();
    }

private slots:
    void init() { m_prompter = {}; }

    void keyFiles_data()
    {
        QTest::addColumn<QString>("options");
        QTest::addColumn<QString>("passphrase");
        for (const QString &options : QStringList{"-t rsa -b 2048", "-t rsa -b 2048 -m PEM", "-t rsa -b 2048 -m PKCS8",
                                                  "-t ecdsa", "-t ecdsa -m PEM", "-t ed25519"}) {
            QTest::newRow(qPrintable(options)) << options << QString();
            QTest::newRow(qPrintable(options + " locked")) << options << "open sesame";
        }
    }

    void keyFiles()
    {
        QFETCH(QString, options);
        QFETCH(QString, passphrase);
        SshServer server;
        const QString key = server.authorizeNewKey("my key", options.split(u' '), passphrase);
        m_prompter.answers = {"wrong", passphrase};
        QCOMPARE(logIn(bareTarget(server, {"IdentityFile \"" + key + u'"'})), QString());
        QCOMPARE(m_prompter.secretQuestions.size(), passphrase.isEmpty() ? 0 : 2);
    }

    void asksNoPassphraseForAKeyThatWouldNotDo()
    {
        SshServer server({.methods = "publickey password"});
        generateKey(server.path("stranger"), {"-t", "ed25519"}, "open sesame");
        m_prompter.answers = {QLatin1StringView(SshServer::Password)};
        QCOMPARE(logIn(bareTarget(server, {"IdentityFile " + server.path("stranger")})), QString());
        QCOMPARE(m_prompter.secretQuestions.front().kind, SecretQuestion::Kind::Password);
    }

    void agent()
    {
        SshServer server;
        const QString key = server.authorizeNewKey("held", {"-t", "rsa", "-b", "2048"});
        QProcess agent;
        agent.start("ssh-agent", {"-D", "-a", server.path("agent")});
        const auto stop = qScopeGuard([&agent] {
            agent.terminate();
            agent.waitForFinished();
            qunsetenv("SSH_AUTH_SOCK");
        });
        EVENTUALLY(QFile::exists(server.path("agent")));
        qputenv("SSH_AUTH_SOCK", server.path("agent").toLocal8Bit());
        QCOMPARE(runProgram("ssh-add", {key}).status, 0);
        QFile::remove(key);

        QCOMPARE(logIn(bareTarget(server)), QString());
        VERIFY_HAS(logIn(bareTarget(server, {"IdentitiesOnly yes"})), "no way to log in");
    }

    void password_data()
    {
        QTest::addColumn<QString>("methods");
        for (const QString &methods : QStringList{"password", "keyboard-interactive", "keyboard-interactive password"})
            QTest::newRow(qPrintable(methods)) << methods;
    }

    void password()
    {
        QFETCH(QString, methods);
        SshServer server({.methods = methods});
        m_prompter.answers = {"wrong", QLatin1StringView(SshServer::Password)};
        SshHost host(bareTarget(server), m_prompter, QuickTiming);
        host.open();
        EVENTUALLY_EQUAL(host.status().state, State::Failed);
        VERIFY_HAS(host.status().error->text(), "refused the password");
        QCOMPARE(m_prompter.secretQuestions.size(), 1);
        QCOMPARE(server.log().count(QRegularExpression("Failed (password|keyboard)")), 1);

        host.open();
        EVENTUALLY(host.isLive());
        // A password that worked serves the reconnection too.
        server.stop();
        EVENTUALLY(!host.isLive());
        server.start();
        EVENTUALLY(host.isLive());
        QCOMPARE(m_prompter.secretQuestions.size(), 2);
    }

    void keyThenPasswordThenOneTimeCode()
    {
        SshServer server({.methods = "publickey,keyboard-interactive", .asksForCode = true});
        Relay relay(server.port());
        m_prompter.answers = {QLatin1StringView(SshServer::Password), QLatin1StringView(SshServer::Codes[0]),
                              QLatin1StringView(SshServer::Codes[1])};
        m_prompter.isProgram = true;
        SshHost host(server.target(relay.port()), m_prompter, QuickTiming);
        host.open();
        EVENTUALLY(host.isLive());
        QCOMPARE(m_prompter.secretQuestions.size(), 2);
        VERIFY_HAS(m_prompter.secretQuestions[1].prompt, "One-time password");

        relay.cut();
        EVENTUALLY_EQUAL(m_prompter.secretQuestions.size(), 3);
        QCOMPARE(m_prompter.secretQuestions[2].kind, SecretQuestion::Kind::Challenge);
        EVENTUALLY(host.isLive());
    }

    void aChangedHostKeyStopsBeforeAnySecret()
    {
        SshServer server({.methods = "password"});
        m_prompter.answers = {QLatin1StringView(SshServer::Password), QLatin1StringView(SshServer::Password)};
        QCOMPARE(logIn(bareTarget(server)), QString());
        QCOMPARE(m_prompter.keyQuestions.size(), 1);
        VERIFY_HAS(QString::fromUtf8(runProgram("ssh-keygen", {"-l", "-f", server.path("host_ed25519.pub")}).output),
                   m_prompter.keyQuestions[0].fingerprint);

        server.stop();
        server.replaceHostKeys();
        server.start();
        m_prompter.trustsKeys = false;
        QCOMPARE(logIn(bareTarget(server, {"StrictHostKeyChecking no"})), "Not trusted.");
        QVERIFY(m_prompter.keyQuestions.back().changed);
        QCOMPARE(m_prompter.secretQuestions.size(), 1);

        m_prompter.trustsKeys = true;
        QCOMPARE(logIn(bareTarget(server)), QString());
        QCOMPARE(readFile(server.path("known_hosts")).count('\n'), 1);
    }

    void aKeyThatCannotBeRecordedIsReported()
    {
        SshServer server;
        const QString file = writeFile(server.path("plain"), {}) + "/known_hosts";
        QCOMPARE(logIn(bareTarget(server, {"UserKnownHostsFile " + file,
                                           "IdentityFile " + server.authorizeNewKey("key", {"-t", "ed25519"}, {})})),
                 QString());
        QCOMPARE(m_prompter.warnings.size(), 1);
        VERIFY_HAS(m_prompter.warnings[0], "was not recorded");
        VERIFY_HAS(m_prompter.warnings[0], file);
    }

    void aHostKnownUnderAnotherKeyTypeIsKnown()
    {
        SshServer server;
        const QString key = "IdentityFile " + server.authorizeNewKey("key");
        VERIFY_HAS(logIn(bareTarget(server, {key, "StrictHostKeyChecking yes"})), "is unknown");
        writeFile(server.path("known_hosts"),
                  "[127.0.0.1]:" + QByteArray::number(server.port()) + ' ' + readFile(server.path("host_ecdsa.pub")));
        QCOMPARE(logIn(bareTarget(server, {key})), QString());
        QVERIFY(m_prompter.keyQuestions.isEmpty());
    }

    void jumpsAndProxyCommands()
    {
        SshServer jump;
        SshServer inner;
        const QString config = writeFile(inner.path("both"), readFile(jump.configFile()).replace("Host box", "Host hop")
                                                                 + readFile(inner.configFile()));
        QCOMPARE(logIn({.host = "box", .options = {"ProxyJump hop,hop"}, .configFile = config}), QString());
        QCOMPARE(jump.log().count("Accepted publickey"), 2);
        QCOMPARE(
            logIn(
                {.host = "box", .options = {"ProxyCommand ssh -F " + config + " -W %h:%p hop"}, .configFile = config}),
            QString());
        QCOMPARE(jump.log().count("Accepted publickey"), 3);
        QCOMPARE(inner.log().count("Accepted publickey"), 2);

        VERIFY_HAS(logIn({.host = "box", .port = freePort(), .options = {"ProxyJump hop"}, .configFile = config}),
                   "cannot reach");
        VERIFY_HAS(logIn({.host = "box", .options = {"ProxyCommand no-such-proxy"}, .configFile = config}),
                   "no-such-proxy");
    }

    void badInputIsExplained()
    {
        SshServer server;
        generateKey(server.path("stranger"));
        writeFile(server.path("broken"), readFile(server.path("stranger")).remove(60, 140));
        VERIFY_HAS(logIn(bareTarget(server, {"IdentityFile " + server.path("stranger")})), "refused the key");
        VERIFY_HAS(logIn(bareTarget(server, {"IdentityFile " + server.path("absent")})), "does not exist");
        VERIFY_HAS(logIn(bareTarget(server, {"IdentityFile " + server.path("passwd")})), "is not a private key");
        VERIFY_HAS(logIn(bareTarget(server, {"IdentityFile " + server.path("broken")})), "cannot be used");
        VERIFY_HAS(logIn(server.target(freePort())), "Connection refused");

        QTcpServer web;
        web.listen(QHostAddress::LocalHost);
        connect(&web, &QTcpServer::newConnection, &web, [&web] {
            QTcpSocket *socket = web.nextPendingConnection();
            socket->write("HTTP/1.1 400 Bad Request\r\n\r\n");
            socket->disconnectFromHost();
        });
        VERIFY_HAS(logIn(server.target(web.serverPort())), "did not answer as an SSH server");

        SshServer forced({.extraConfig = "ForceCommand echo Please log in as ubuntu"});
        VERIFY_HAS(logIn(forced.target()), "Please log in as ubuntu");
    }

    void aHangingHostDoesNotHoldUpTheEnd()
    {
        SshServer server;
        Relay relay(server.port());
        relay.setDropping(true);
        SshTarget target = server.target(relay.port());
        target.options += "ConnectTimeout 100000"; // If closing waited for this, the test would never end.
        SshHost host(target, m_prompter);
        host.open();
        EVENTUALLY_EQUAL(relay.connectionCount(), 1);
        host.close();
        QCOMPARE(host.status().state, State::Offline);

        target.options = QStringList{"ConnectTimeout 1"};
        VERIFY_HAS(logIn(target), "did not answer");
    }
};

TRAINSCOPE_TEST(LoginTest)

} // namespace trainscope::test

#include "LoginTest.moc"
