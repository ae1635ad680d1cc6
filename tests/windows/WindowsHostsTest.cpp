#include "core/ssh/SavedSessions.h"
#include "tests/support/TestWindow.h"
#include "tests/windows/Server.h"

#include <QDir>
#include <QLocalServer>
#include <QLocalSocket>
#include <QScopeGuard>
#include <QSettings>
#include <QTcpSocket>

namespace trainscope::test {

/// Logins and downloads from Windows, against a real sshd.
class WindowsHostsTest : public QObject
{
    Q_OBJECT

    std::optional<Server> m_server;

    QString local(const QString &name) const { return m_server->profile.filePath(name); }

    QString logIn(const QStringList &options, const QStringList &answers = {}) const
    {
        ScriptedPrompter prompter;
        prompter.answers = answers;
        SshHost host(m_server->target(options), prompter, QuickTiming);
        return clientThatGetsIn(host);
    }

    /// Runs "trainscope get", which finds the key and the host's key in the user's folder.
    ProgramResult get(const QString &path, const QStringList &options = {}) const
    {
        const QString address = QStringLiteral("ssh://tester@127.0.0.1:%1/~/%2").arg(m_server->port).arg(path);
        writeFile(QDir::homePath() + "/.ssh/id_rsa", readFile(m_server->here("key.pem")));
        writeFile(QDir::homePath() + "/.ssh/known_hosts", readFile(local("known_hosts")));
        const auto cleanUp = qScopeGuard([] { QDir(QDir::homePath() + "/.ssh").removeRecursively(); });
        return runProgram(trainscopePath(),
                          QStringList{"get", address, QDir::toNativeSeparators(local("saved/"))} + options);
    }

private slots:
    void initTestCase()
    {
        if (!qEnvironmentVariableIsSet("TEST_SERVER_PORT"))
            qFatal("These tests change the user's registry and .ssh folder. Run them with ./dev test windows.");
    }

    void init() { m_server.emplace(); }

    void passwordsAndKeyFilesGetIn()
    {
        QCOMPARE(logIn({}, {QLatin1StringView(SshServer::Password)}), "libssh2");
        const QString key = writeFile(local(QStringLiteral("我的 密钥.pem")), readFile(m_server->here("key.pem")));
        QCOMPARE(logIn({"IdentityFile \"" + QDir::toNativeSeparators(key) + u'"'}), "libssh2");
        QCOMPARE(logIn({"IdentityFile " + m_server->here("key.ppk")}), "libssh2");
        VERIFY_HAS(logIn({}), "No answer");
    }

    void theAgentIsReachedThroughItsPipe()
    {
        const auto relay = [](QLocalSocket *client) {
            auto *agent = new QTcpSocket(client);
            agent->connectToHost(QHostAddress::LocalHost, quint16(qEnvironmentVariableIntValue("TEST_AGENT_PORT")));
            connect(client, &QIODevice::readyRead, agent, [=] { agent->write(client->readAll()); });
            connect(agent, &QIODevice::readyRead, client, [=] { client->write(agent->readAll()); });
        };
        QLocalServer pipe;
        connect(&pipe, &QLocalServer::newConnection, &pipe, [&] { relay(pipe.nextPendingConnection()); });
        QVERIFY(pipe.listen("openssh-ssh-agent"));
        QCOMPARE(logIn({}), "libssh2");
    }

    void theCredentialManagerKeepsASecret()
    {
        Keychain keychain;
        const QString secret = QStringLiteral("密码 one");
        const auto read = [&] { return await<QString>([&](auto reply) { keychain.read("test", reply); }); };
        QCOMPARE(errorText(await<void>([&](auto reply) { keychain.write("test", secret, reply); })), "");
        QCOMPARE(read().value_or(QString()), secret);
        keychain.remove("test");
        EVENTUALLY(!read());
    }

    void aSavedSessionLeadsToALiveRun()
    {
        QSettings registry("HKEY_CURRENT_USER\\Software", QSettings::NativeFormat);
        const auto cleanUp = qScopeGuard([&registry] {
            registry.remove("Martin Prikryl");
            registry.remove("SimonTatham");
            QDir(QDir::homePath() + "/.ssh").removeRecursively();
        });
        const QString winScp = "Martin Prikryl/WinSCP 2/Sessions/Rented\\gpu%201/";
        registry.setValue(winScp + "HostName", "127.0.0.1");
        registry.setValue(winScp + "PortNumber", m_server->port);
        registry.setValue(winScp + "UserName", "tester");
        registry.setValue(winScp + "PublicKeyFile", m_server->here("key.ppk").replace(u'/', "%5C"));
        registry.setValue("SimonTatham/PuTTY/Sessions/lab/HostName", "me@lab.invalid");
        registry.sync();
        QCOMPARE(SavedSession::all().size(), 2);
        QCOMPARE(SavedSession::all().back().command.value_or(QString()), "ssh me@lab.invalid");

        const auto print = [this](int first, int last) {
            return m_server->run("printf '" + QString::fromUtf8(lossLines(first, last)) + "' >>live.log");
        };
        QCOMPARE(print(1, 10), "");
        writeFile(QDir::homePath() + "/.ssh/known_hosts", readFile(local("known_hosts")));
        TestWindow ui(local("profile"));
        QVERIFY(ui.click("Rented/gpu 1"));
        EVENTUALLY(ui.workspace().machines().size() == 2 && ui.workspace().machines().back()->host().isLive());
        ui.window().select(&ui.workspace().addRun(*ui.workspace().machines().back(), "~/live.log"));
        EVENTUALLY_EQUAL(ui.plotted("Loss"), lossValues(1, 10));
        QCOMPARE(print(11, 20), "");
        EVENTUALLY_EQUAL(ui.plotted("Loss"), lossValues(1, 20));
    }

    void namesThatWindowsForbidsAreSavedUnderOthers()
    {
        QCOMPARE(m_server->run(QStringLiteral(R"(mkdir -p odd/12:30 odd/Sub odd/sub && cd odd
for name in Model.pt model.pt CON 'a\b' end. 12:30/best? Sub/x sub/x 权重.pt; do printf %s "$name" >"$name"; done)")),
                 "");
        const ProgramResult first = get("odd");
        QVERIFY2(first.status == 0, qPrintable(first.errors));
        VERIFY_HAS(first.errors, "odd/CON is saved as");
        QMap<QByteArray, QString> byContent;
        for (const QString &name : filesIn(local("saved/odd")))
            byContent.insert(readFile(local("saved/odd/" + name)), name);
        QCOMPARE(byContent.size(), 9);
        QCOMPARE(byContent["12:30/best?"], "12%3A30/best%3F");
        QCOMPARE(byContent["Model.pt"], "Model.pt");
        VERIFY_HAS(first.errors, byContent["model.pt"]);

        VERIFY_HAS(QString::fromUtf8(get("odd").output), "9 already there");
        QCOMPARE(get("odd/Model.pt").status, 0);
        QCOMPARE(get("odd/model.pt", {"--overwrite"}).status, 0);
        QCOMPARE(readFile(local("saved/Model.pt")), "Model.pt");

        QCOMPARE(get("odd", {"--tar"}).status, 0);
        const QByteArray tar = readFile(local("saved/odd.tar"));
        QVERIFY(tar.contains(QStringLiteral("odd/权重.pt").toUtf8()) && tar.contains("odd/12:30/best?"));
    }
};

TRAINSCOPE_TEST(WindowsHostsTest)

} // namespace trainscope::test

#include "WindowsHostsTest.moc"
