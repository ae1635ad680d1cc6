#include "tests/support/LoginTrial.h"
#include "tests/support/Relay.h"

namespace trainscope::test {

using namespace std::chrono_literals;
using State = HostStatus::State;

/// Logins that must go alike through libssh2 and through the user's own ssh.
class BothClientsTest : public QObject
{
    Q_OBJECT

    ScriptedPrompter m_prompter;
    QString m_client;
    std::optional<ScopedVariable> m_choice;

    /// A PAM line that holds the login until the file exists.
    static QByteArray awaiting(const QTemporaryDir &folder, const QString &name)
    {
        QFile::setPermissions(folder.path(), QFile::permissions(folder.path()) | QFile::ExeOther | QFile::ExeGroup);
        const QString script =
            writeScript(folder.filePath("wait"),
                        "while [ -e $0 ] && ! [ -e " + folder.filePath(name).toUtf8() + " ]; do /bin/sleep 0.1; done");
        return "auth required pam_exec.so " + script.toUtf8() + "\nauth required pam_permit.so\n";
    }

    static void letAPersonsPausePass() { QTest::qWait(3500); }

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("client");
        QTest::newRow("builtin") << "builtin";
        QTest::newRow("openssh") << "openssh";
    }

    void init()
    {
        QFETCH_GLOBAL(QString, client);
        m_prompter = {};
        m_choice.emplace("TRAINSCOPE_SSH_CLIENT", client);
        m_client = QLatin1StringView(client == "builtin" ? "libssh2" : "ssh");
    }

    void aPushIsAwaitedAndNeverRepeated()
    {
        const QTemporaryDir phone;
        SshServer server({.methods = "publickey,keyboard-interactive", .pam = awaiting(phone, "approved")});
        Relay relay(server.port());
        const SshTarget target = hastyTarget(server, relay.port(), 2);
        SshHost host(target, m_prompter, QuickTiming);
        host.open();
        EVENTUALLY(server.log().contains("Partial publickey"));
        letAPersonsPausePass();
        QCOMPARE(host.status().state, State::Connecting);
        writeFile(phone.filePath("approved"), {});
        EVENTUALLY(host.isLive());
        QVERIFY(await<std::shared_ptr<Link>>([&](auto reply) { host.openLink(reply); }));

        relay.cut();
        EVENTUALLY_EQUAL(host.status().state, State::Failed);
        VERIFY_HAS(host.status().error->text(), "needs you");
        QVERIFY(!await<std::shared_ptr<Link>>([&](auto reply) { host.openLink(reply); }));
        QCOMPARE(relay.connectionCount(), 1);
        QCOMPARE(clientThatGetsIn(host), m_client);
    }

    void aHostThatStartsToPushIsAwaitedTheSecondTime()
    {
        const QTemporaryDir phone;
        SshServer server({.methods = "keyboard-interactive", .pam = awaiting(phone, "approved")});
        Relay relay(server.port());
        const SshTarget target = hastyTarget(server, relay.port(), 2);
        const QString approval = writeFile(phone.filePath("approved"), {});
        SshHost host(target, m_prompter, {.keepalive = 200ms, .giveUp = 4s, .firstRetry = 50ms});
        QCOMPARE(clientThatGetsIn(host), m_client);

        QFile::remove(approval);
        relay.cut();
        EVENTUALLY_EQUAL(relay.connectionCount(), 3);
        letAPersonsPausePass();
        letAPersonsPausePass();
        writeFile(approval, {});
        EVENTUALLY(host.isLive());
        QCOMPARE(relay.connectionCount(), 3);
        QVERIFY(host.login().needsPerson());
    }

    void timeTakenOverTheHostKeyIsNotTheServers()
    {
        struct SlowPrompter : ScriptedPrompter
        {
            void confirmHostKey(const HostKeyQuestion &, Reply<void> reply) override
            {
                QTimer::singleShot(5s, reply.context(), [reply] { reply.send({}); });
            }
        } prompter;
        SshServer server;
        SshHost host(bareTarget(server, {"IdentityFile " + server.authorizeNewKey("key")}), prompter,
                     {.keepalive = 200ms, .giveUp = 4s});
        QCOMPARE(clientThatGetsIn(host), m_client);
        QVERIFY(host.login().way().getsInAlone);
    }

    void aPushThatNobodyAnswersIsSentOnce()
    {
        const QTemporaryDir phone;
        SshServer server(
            {.methods = "keyboard-interactive", .extraConfig = "LoginGraceTime 6", .pam = awaiting(phone, "never")});
        Relay relay(server.port());
        SshHost host(server.target(relay.port()), m_prompter, QuickTiming);
        host.open();
        EVENTUALLY_EQUAL(host.status().state, State::Failed);
        QCOMPARE(relay.connectionCount(), 1);
    }

    void aCodeIsNotAskedForAgainUnbidden()
    {
        SshServer server({.methods = "keyboard-interactive", .asksForCode = true});
        Relay relay(server.port());
        m_prompter.answers = {QLatin1StringView(SshServer::Password), QLatin1StringView(SshServer::Codes[0]),
                              QLatin1StringView(SshServer::Codes[1])};
        SshHost host(server.target(relay.port()), m_prompter, QuickTiming);
        QCOMPARE(clientThatGetsIn(host), m_client);
        relay.cut();
        EVENTUALLY_EQUAL(host.status().state, State::Failed);
        QCOMPARE(m_prompter.secretQuestions.size(), 2);
        server.stop();
        VERIFY_HAS(clientThatGetsIn(host), "needs you");
        server.start();

        QCOMPARE(clientThatGetsIn(host), m_client);
        QCOMPARE(m_prompter.secretQuestions.size(), 3);
        const QString record = host.login().record().steps.join(u'\n');
        VERIFY_HAS(record, "One-time password");
        QVERIFY(!record.contains(QLatin1StringView(SshServer::Password)) && !record.contains("287082"));
    }

    void aBannerIsShownWhileTheServerWaits()
    {
        const QTemporaryDir browser;
        const QString banner =
            writeFile(browser.filePath("banner"), "To authenticate, visit: https://example.org/a/1\n");
        SshServer server({.methods = "keyboard-interactive",
                          .extraConfig = "Banner " + banner.toUtf8(),
                          .pam = awaiting(browser, "visited")});
        SshHost host(server.target(), m_prompter, QuickTiming);
        host.open();
        EVENTUALLY_EQUAL(host.status().notice, "To authenticate, visit: https://example.org/a/1");
        writeFile(browser.filePath("visited"), {});
        EVENTUALLY(host.isLive());
        QCOMPARE(host.status().notice, QString());
    }

    void aProxyIsHeardAndAwaited()
    {
        SshServer server;
        const QByteArray script = "echo Open https://example.org/sso >&2; until [ -e " + server.path("done").toUtf8()
                                  + " ]; do sleep 0.1; done; exec " + unpackedPath("bin/busybox").toUtf8()
                                  + " nc \"$@\"";
        SshTarget target = server.target();
        target.options = QStringList{"ProxyCommand " + writeScript(server.path("proxy"), script) + " %h %p"};
        SshHost host(target, m_prompter, QuickTiming);
        host.open();
        EVENTUALLY_EQUAL(host.status().notice, "Open https://example.org/sso");
        letAPersonsPausePass();
        writeFile(server.path("done"), {});
        EVENTUALLY(host.isLive());
        QVERIFY(host.login().needsPerson());
    }

    void aWrongPasswordIsSentOnceAndARightOneIsKept()
    {
        SshServer server({.methods = "password"});
        m_prompter.answers = {"wrong", QLatin1StringView(SshServer::Password)};
        SshHost host(bareTarget(server), m_prompter, QuickTiming);
        VERIFY_HAS(clientThatGetsIn(host), "refused the password");
        QCOMPARE(m_prompter.keyQuestions.size(), 1);
        QCOMPARE(clientThatGetsIn(host), m_client);
        QCOMPARE(server.log().count(QRegularExpression("Failed (password|none)")), 1);
        QCOMPARE(m_prompter.secretQuestions.back().subject, "tester@127.0.0.1:" + QString::number(server.port()));

        server.stop();
        EVENTUALLY(!host.isLive());
        server.start();
        EVENTUALLY(host.isLive());
        QCOMPARE(m_prompter.secretQuestions.size(), 2);
    }

    void aRefusalIsNotTriedAgain()
    {
        SshServer server({.methods = "keyboard-interactive"});
        Relay relay(server.port());
        SshTarget target = server.target(relay.port());
        target.options += "BatchMode yes";
        SshHost host(target, m_prompter, QuickTiming);
        QVERIFY(clientThatGetsIn(host) != m_client);
        QCOMPARE(host.status().state, State::Failed);
        QCOMPARE(relay.connectionCount(), 1);
    }

    void aDeclinedQuestionSendsNothing()
    {
        SshServer server({.methods = "password"});
        SshHost host(bareTarget(server), m_prompter, QuickTiming);
        QCOMPARE(clientThatGetsIn(host), "No answer.");
        EVENTUALLY(server.log().contains("[preauth]") && server.descendants().isEmpty());
        QCOMPARE(server.log().count(QRegularExpression("Failed (password|none)")), 0);
    }

    void aPassphraseIsAskedAgain()
    {
        SshServer server;
        const QString key = server.authorizeNewKey("my key", {"-t", "ed25519"}, "open sesame");
        m_prompter.answers = {"wrong", "open sesame"};
        SshHost host(bareTarget(server, {"IdentityFile \"" + key + u'"'}), m_prompter, QuickTiming);
        QCOMPARE(clientThatGetsIn(host), m_client);
        QCOMPARE(m_prompter.secretQuestions.back().subject, key);
        QVERIFY(m_prompter.secretQuestions.back().again);
    }

    void aPastedPasswordDoesNotGoToTheJumpHost()
    {
        SshServer jump({.methods = "password"});
        SshServer inner({.methods = "password"});
        const QByteArray hop = readFile(jump.configFile()).replace("Host box", "Host hop\n HostKeyAlias hop");
        const QString config = writeFile(inner.path("both"), hop + readFile(inner.configFile()));
        m_prompter.answers = {QLatin1StringView(SshServer::Password)};
        SshHost host({.host = "box", .options = {"ProxyJump hop"}, .configFile = config}, m_prompter, QuickTiming);
        host.login().offerPassword(QLatin1StringView(SshServer::Password));
        QCOMPARE(clientThatGetsIn(host), m_client);
        QCOMPARE(m_prompter.secretQuestions.size(), 1);
        QCOMPARE(m_prompter.secretQuestions.front().subject, "tester@127.0.0.1:" + QString::number(jump.port()));
    }

    void aSilentLinkGoesStaleAndRecovers()
    {
        SshServer server;
        Relay relay(server.port());
        SshHost host(server.target(relay.port()), m_prompter, {200ms, 1500ms, 4s, 50ms, 200ms});
        QCOMPARE(clientThatGetsIn(host), m_client);
        relay.setDropping(true);
        EVENTUALLY_EQUAL(host.status().state, State::Stale);
        relay.setDropping(false);
        EVENTUALLY(host.isLive());
        QCOMPARE(relay.connectionCount(), 2);
        static_assert(LinkTiming().stale + LinkTiming().stale / 6 < 30s);
    }

    void aClosedPortIsTriedAgain()
    {
        SshServer server;
        server.stop();
        SshHost host(server.target(), m_prompter, QuickTiming);
        VERIFY_HAS(clientThatGetsIn(host), "Connection refused");
        server.start();
        EVENTUALLY(host.isLive());
    }
};

TRAINSCOPE_TEST(BothClientsTest)

} // namespace trainscope::test

#include "BothClientsTest.moc"
