#include "tests/support/PuppetJob.h"
#include "tests/support/Receiver.h"
#include "tests/support/Relay.h"
#include "tests/support/TestWindow.h"
#include "tests/support/Testing.h"

#include <QFileInfo>

namespace trainscope::test {

using namespace std::chrono_literals;
using Stage = AutoSwitchOff::Stage;

/// The shutdown command here only leaves a line in a file.
class AutoSwitchOffTest : public QObject
{
    Q_OBJECT

    std::optional<SshServer> m_server;
    std::optional<Relay> m_relay;
    std::optional<PuppetJob> m_job;
    std::optional<QTemporaryDir> m_profile;
    std::optional<Receiver> m_receiver;
    MemoryStore m_secrets;
    std::optional<TestWindow> m_ui;

    Machine &machine() { return *m_ui->workspace().machines().back(); }
    const AutoSwitchOff *armed() { return m_ui->watchman().switchOffOf(machine()); }
    qsizetype shutdowns() const { return readFile(m_server->home() + "/.off").count('\n'); }

    QString copyOf(const QString &name) const
    {
        const QString folder = m_profile->filePath("downloads");
        return folder + u'/' + filesIn(folder).filter(name).value(0, "absent");
    }

    void start(const SshServer::Options &options = {.hidesDeviceTools = true})
    {
        m_relay.emplace(m_server.emplace(options).port());
        m_job.emplace(*m_server, "job");
        Workspace &workspace = m_ui.emplace(m_profile->path(), &m_secrets).workspace();
        m_job->watchIn(workspace, workspace.addMachine(m_server->target(m_relay->port())));
        machine().setShutdownCommand("echo off >>~/.off");
        m_ui->watchman().outbox().add(*Webhook::parse(m_receiver->address()), {this, [](const Result<> &) {}});
    }

    bool arm(std::chrono::seconds grace, bool takesAll = true)
    {
        const SwitchOffOrder order{.takesEveryCheckpoint = takesAll, .grace = grace};
        return await<void>([&](auto reply) { m_ui->watchman().arm(machine(), order, reply); }).has_value();
    }

    void finish() const
    {
        m_job->tell("save('step_5.pt'); save('step_10.pt'); open('answers.bin', 'wb').write(os.urandom(50000)); "
                    "print('Training completed.'); sys.exit()");
    }

    bool reaches(Stage stage)
    {
        return QTest::qWaitFor([&] { return !armed() || armed()->stage() == stage; }, 3 * Patience) && armed();
    }

    QString outcome()
    {
        const auto ended = [this] { return m_ui->watchman().outcomeOf(machine()); };
        if (!QTest::qWaitFor([&] { return ended().has_value(); }, 3 * Patience))
            return "It never ended: " + (armed() ? armed()->status() : QString());
        return ended()->title + ": " + ended()->text;
    }

    /// Neither its size nor its time shows it.
    static void flipOneByte(const QString &path)
    {
        const QDateTime time = QFileInfo(path).lastModified();
        QByteArray bytes = readFile(path);
        bytes[2000] = char(~bytes[2000]);
        QFile file(writeFile(path, bytes));
        QVERIFY(file.open(QIODevice::ReadOnly) && file.setFileTime(time, QFileDevice::FileModificationTime));
    }

private slots:
    void init()
    {
        m_profile.emplace();
        m_receiver.emplace();
        m_secrets = {};
    }

    void cleanup()
    {
        m_ui.reset();
        m_job.reset();
    }

    void itFetchesVerifiesTellsAndSwitchesOffOnce()
    {
        start();
        QVERIFY(arm(1s));
        m_ui.emplace(m_profile->path(), &m_secrets);
        EVENTUALLY(armed() && armed()->status() == "It waits for job to end.");
        m_relay->cutAfter(60'000);
        finish();
        VERIFY_HAS(outcome(), "was told to switch off");
        QCOMPARE(shutdowns(), 1);
        for (const QString &name : QStringList{"ckpt/step_5.pt", "ckpt/step_10.pt", "answers.bin"})
            QVERIFY2(readFile(copyOf(name)) == readFile(m_job->path(name)), qPrintable(name));
        const auto isNotice = [](const Receiver::Post &post) {
            return post.body["message"].toString().contains("switches off in");
        };
        QVERIFY(std::ranges::any_of(m_receiver->posts, isNotice));
        m_ui.emplace(m_profile->path(), &m_secrets);
        QVERIFY(!armed());
    }

    void itIsArmedAndCancelledInTheWindow()
    {
        start();
        m_ui->window().select(&machine());
        m_ui->showTab("Switch off");
        QVERIFY(m_ui->click(QStringLiteral("When everything has ended, fetch and switch off…")));
        QVERIFY(m_ui->pick("Checkpoints", "Each run's best and latest, and those that I chose") && m_ui->click("Arm"));
        EVENTUALLY(m_ui->text().contains("It waits for job to end."));

        // The workspace's file alone arms nothing.
        const QTemporaryDir elsewhere;
        EVENTUALLY(readFile(m_profile->filePath("workspace.yaml")).contains("echo off"));
        QFile::copy(m_profile->filePath("workspace.yaml"), elsewhere.filePath("workspace.yaml"));
        std::optional<TestWindow> other(elsewhere.path());
        QVERIFY(!other->watchman().switchOffOf(*other->workspace().machines().back()));
        other.reset();

        finish();
        QVERIFY(reaches(Stage::Grace));
        QVERIFY(QFile::exists(copyOf("step_10.pt")) && !QFile::exists(copyOf("step_5.pt")));
        QVERIFY(m_ui->click("Keep it on"));
        QVERIFY(!armed());
        QCOMPARE(m_ui->watchman().outcomeOf(machine()).value_or(Event()).text, "The switch-off was cancelled.");
        m_ui.emplace(m_profile->path(), &m_secrets);
        QVERIFY(!armed() && shutdowns() == 0);
    }

    void oneWrongByteLeavesItOn_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<bool>("isLocal");
        QTest::newRow("in a checkpoint's copy") << "ckpt/step_5.pt" << true;
        QTest::newRow("in an output on the host") << "answers.bin" << false;
    }

    void oneWrongByteLeavesItOn()
    {
        QFETCH(QString, name);
        QFETCH(bool, isLocal);
        start();
        QVERIFY(arm(2s));
        finish();
        QVERIFY(reaches(Stage::Grace));
        flipOneByte(isLocal ? copyOf(name) : m_job->path(name));
        VERIFY_HAS(outcome(), baseName(name) + " is not the same as the host's file");
        QCOMPARE(shutdowns(), 0);
    }

    void aDoubtLeavesItOnAndSaysWhy_data()
    {
        QTest::addColumn<QString>("reason");
        QTest::newRow("no hashes") << "only the size was checked";
        QTest::newRow("an unreadable file") << "has not finished";
        QTest::newRow("no notice") << "The notice could not be delivered";
        QTest::newRow("another command") << "not the one that you armed";
        QTest::newRow("a restart") << "started again";
    }

    void aDoubtLeavesItOnAndSaysWhy()
    {
        QFETCH(QString, reason);
        const QByteArray fault = QTest::currentDataTag();
        start(
            {.hidesDeviceTools = true,
             .lacks = fault == "no hashes" ? QStringList{"sha256sum", "openssl", "shasum", "busybox"} : QStringList()});
        QVERIFY(arm(0s));
        if (fault == "an unreadable file")
            m_job->tell("open('secret.bin', 'w').write('x'); os.chmod('secret.bin', 0)");
        if (fault == "no notice")
            m_receiver->usualAnswer.status = 403;
        if (fault == "another command")
            machine().setShutdownCommand("echo other >>~/.off");
        if (fault == "a restart") {
            const QString file = m_ui->workspace().store().localFile("away.yaml");
            m_ui.reset();
            writeFile(file, readFile(file).replace("start: ", "start: 0"));
            m_ui.emplace(m_profile->path(), &m_secrets);
        }
        finish();
        VERIFY_HAS(outcome(), "was left on");
        VERIFY_HAS(outcome(), reason);
        QVERIFY(!armed() && shutdowns() == 0);
    }

    void aJobThatStartsMeanwhileIsWaitedFor()
    {
        start();
        QVERIFY(arm(3s));
        finish();
        QVERIFY(reaches(Stage::Grace));
        const PuppetJob next(*m_server, "next");
        QVERIFY(reaches(Stage::Waiting));
        VERIFY_HAS(armed()->status(), "It is not watched, and is still running");
        QCOMPARE(shutdowns(), 0);
    }
};

TRAINSCOPE_TEST(AutoSwitchOffTest)

} // namespace trainscope::test

#include "AutoSwitchOffTest.moc"
