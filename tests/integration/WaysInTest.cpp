#include "core/ssh/SshSettings.h"
#include "core/workspace/Workspace.h"
#include "tests/support/LoginTrial.h"
#include "tests/support/TestWindow.h"
#include "widgets/hosts/HostPage.h"

#include <QApplication>
#include <QClipboard>
#include <QDir>
#include <QInputDialog>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace trainscope::test {

/// From the pasted text to a live host, in the window. gcloud, az, tsh and docker are stand-ins.
class WaysInTest : public QObject
{
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;
    std::optional<TestWindow> m_ui;

    Machine &machine() { return *m_ui->workspace().machines().back(); }
    bool isLive() { return machine().kind() == Machine::Kind::Ssh && machine().host().isLive(); }
    QByteArray savedWorkspace() { return readFile(m_folder->filePath("profile/workspace.yaml")); }

    static QString commandFor(const SshServer &server)
    {
        return QStringLiteral("ssh -F none -o StrictHostKeyChecking=no -o UserKnownHostsFile=%1 -p %2 tester@127.0.0.1")
            .arg(server.path("known_hosts"), QString::number(server.port()));
    }

    void paste(const QString &text)
    {
        QApplication::clipboard()->setText(text);
        auto *field = m_ui->find<QLineEdit>("Paste your ssh command");
        field->selectAll();
        field->paste();
        QTest::keyClick(field, Qt::Key_Return);
    }

    void followsALog(const SshServer &server)
    {
        const QString log = writeFile(server.home() + "/train.log", lossLines(1, 3));
        m_ui->window().select(&m_ui->workspace().addRun(machine(), log));
        appendToFile(log, lossLines(4, 5));
        EVENTUALLY_EQUAL(m_ui->plotted("Loss"), lossValues(1, 5));
    }

private slots:
    void init()
    {
        m_folder.emplace();
        m_ui.emplace(m_folder->filePath("profile"));
    }

    void cleanup() { m_ui.reset(); }

    void aPastedPasswordIsUsedAndKeptNowhere()
    {
        SshServer server({.methods = "password"});
        paste(commandFor(server) + "\nwrong");
        EVENTUALLY(m_ui->text().contains("refused the password"));
        QCOMPARE(m_ui->find<QLineEdit>("Paste your ssh command")->text(), commandFor(server));

        paste("sshpass -p 'correct horse' " + commandFor(server));
        EVENTUALLY(isLive());
        m_ui.reset();
        VERIFY_HAS(QString::fromUtf8(savedWorkspace()), "127.0.0.1");
        QCOMPARE(runProgram("grep", {"-r", "horse", m_folder->path(), QDir::homePath()}).output, QByteArray());
    }

    void theStepsExplainAFailureAndOfferTheOtherClient()
    {
        SshServer server;
        generateKey(server.path("key"));
        paste(commandFor(server) + " -i " + server.path("key"));
        QVERIFY(m_ui->click("Why can't I connect?"));
        const QString steps = m_ui->find<QPlainTextEdit>("Steps of the login")->toPlainText();
        VERIFY_HAS(steps, "The server accepts: publickey.");
        VERIFY_HAS(steps, "The key " + server.path("key") + " was refused.");

        appendToFile(server.path("authorized_keys"), readFile(server.path("key.pub")));
        QVERIFY(m_ui->pick("Connect with", "My own ssh") && m_ui->click("Connect again"));
        QVERIFY(m_ui->click("through your ssh"));
        VERIFY_HAS(m_ui->text(), "That is your choice for this host.");

        m_ui.emplace(m_folder->filePath("profile"));
        EVENTUALLY(isLive());
        QVERIFY(machine().login()->usesOpenSsh());
    }

    void aMasterThatIsLoggedInIsShared()
    {
        SshServer server;
        const QString config = server.configFile();
        appendToFile(config, " ControlMaster auto\n ControlPath " + m_folder->filePath("%C").toUtf8() + '\n');
        QProcess master;
        master.start("ssh", {"-F", config, "-N", "box"});
        EVENTUALLY(runProgram("ssh", {"-F", config, "-O", "check", "box"}).status == 0);
        QFile::remove(server.path("authorized_keys"));

        paste("ssh -F " + config + " box");
        EVENTUALLY(isLive());
        VERIFY_HAS(machine().login()->record().client, "ControlMaster");
        followsALog(server);
        QCOMPARE(
            runProgram(trainscopePath(), {"get", "box:train.log", m_folder->filePath("copy"), "-F", config}).errors,
            "");
        QCOMPARE(server.log().count("Accepted publickey"), 1);

        machine().setConnected(false);
        EVENTUALLY_EQUAL(server.sessionProcesses(), QStringList());
        QCOMPARE(master.state(), QProcess::Running);
        master.terminate();
        master.waitForFinished();
    }

    void aStrictServerIsReached_data()
    {
        QTest::addColumn<QByteArray>("config");
        QTest::addColumn<QString>("client");
        const QByteArray gateway = "ForceCommand test -t 0 && exec sh -i\n";
        QTest::newRow("a key exchange that libssh2 lacks")
            << QByteArray("KexAlgorithms sntrup761x25519-sha512@openssh.com\n") << "auto";
        QTest::newRow("one session") << QByteArray("MaxSessions 1\n") << "openssh";
        QTest::newRow("a silent gateway") << gateway << "builtin";
        QTest::newRow("a silent gateway, own ssh") << gateway << "openssh";
    }

    void aStrictServerIsReached()
    {
        QFETCH(QByteArray, config);
        QFETCH(QString, client);
        const ScopedVariable choice("TRAINSCOPE_SSH_CLIENT", client);
        SshServer server({.extraConfig = config});
        const QString log = writeFile(server.home() + "/train.log", lossLines(1, 3));
        const QString copy = m_folder->filePath("copy");
        QCOMPARE(runProgram(trainscopePath(), {"metrics", "box:" + log, "-F", server.configFile()}).status, 0);
        QCOMPARE(runProgram(trainscopePath(), {"get", "box:" + log, copy, "-F", server.configFile()}).status, 0);
        QCOMPARE(readFile(copy), readFile(log));
        EVENTUALLY_EQUAL(server.sessionProcesses(), QStringList());
    }

    void aProvidersCommandLogsIn_data()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QByteArray>("standIn");
        QTest::addColumn<bool>("logsInOnce");
        QTest::newRow("gcloud") << "gcloud compute ssh vm --zone z"
                                << QByteArray(R"(c=${6#--command=}; shift 7; ssh -F $config box "$@" -- "$c")") << true;
        QTest::newRow("az") << "az ssh vm -n vm" << QByteArray(R"(shift 5; ssh box -F $config "$@")") << true;
        QTest::newRow("tsh") << "tsh ssh me@vm" << QByteArray(R"(shift 2; ssh -F $config box "$@")") << false;
    }

    void aProvidersCommandLogsIn()
    {
        QFETCH(QString, command);
        QFETCH(QByteArray, standIn);
        SshServer server;
        const QString config = server.configFile();
        const QString ssh = openSshProgram();
        // This machine may have the real tool, which must not run.
        const ScopedVariable path("PATH", m_folder->filePath("bin"));
        paste(command);
        EVENTUALLY(m_ui->text().contains("is not installed"));

        writeScript(m_folder->filePath("bin/" + command.section(u' ', 0, 0)),
                    "config=" + config.toUtf8() + "; " + standIn);
        QVERIFY(QFile::link(ssh, m_folder->filePath("bin/ssh")));
        paste(command);
        EVENTUALLY(isLive());
        followsALog(server);
        QTEST(server.log().count("Accepted publickey") == 1, "logsInOnce");
        m_ui.reset();
        VERIFY_HAS(QString::fromUtf8(savedWorkspace()), "launcher");
    }

    void aContainerIsAHostOfItsOwn()
    {
        const QByteArray docker =
            R"(case $1 in ps) printf 'db\ntrainer\n';; exec) cd "$3" && shift 3 && HOME=$PWD exec "$@";; esac)";
        SshServer server({.scripts = {{"docker", docker}}});
        writeFile(server.home() + "/trainer/train.log", lossLines(1, 4));
        paste("ssh -F " + server.configFile() + " box");
        EVENTUALLY(isLive());
        EVENTUALLY(m_ui->find<HostPage>());
        QVERIFY(m_ui->trigger(QStringLiteral("Open a Container…")));
        EVENTUALLY(m_ui->find<QInputDialog>());
        m_ui->find<QInputDialog>()->setTextValue("trainer");
        QVERIFY(m_ui->click("OK"));
        EVENTUALLY_EQUAL(machine().spec().name, "trainer (box)");

        m_ui.emplace(m_folder->filePath("profile"));
        m_ui->window().select(&m_ui->workspace().addRun(machine(), "~/train.log"));
        EVENTUALLY_EQUAL(m_ui->plotted("Loss"), lossValues(1, 4));
        m_ui->workspace().transfers().add(machine().spec().id, "log",
                                          {.sources = {"~/train.log"}, .destination = m_folder->path()});
        EVENTUALLY_EQUAL(readFile(m_folder->filePath("train.log")), lossLines(1, 4));
    }
};

TRAINSCOPE_TEST(WaysInTest)

} // namespace trainscope::test

#include "WaysInTest.moc"
