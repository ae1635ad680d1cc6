#include "core/away/Handover.h"
#include "core/away/JobStop.h"
#include "core/runs/RunStatus.h"
#include "tests/support/PuppetJob.h"
#include "tests/support/Receiver.h"
#include "tests/support/Relay.h"
#include "tests/support/TestWindow.h"
#include "tests/support/Testing.h"

#include <QDir>

namespace trainscope::test {

using namespace std::chrono_literals;

/// Alerts about real processes behind sshd, from the window and from `trainscope watch`.
class AwayTest : public QObject
{
    Q_OBJECT

    std::optional<SshServer> m_server;
    std::optional<Relay> m_relay;
    std::optional<QTemporaryDir> m_profile;
    std::optional<Receiver> m_receiver;
    MemoryStore m_secrets;
    std::optional<TestWindow> m_ui;

    Machine &machine() { return m_ui->workspace().addMachine(m_server->target(m_relay->port())); }
    Run &watch(const PuppetJob &job) { return job.watchIn(m_ui->workspace(), machine()); }
    QString awayFile() { return m_ui->workspace().store().localFile("away.yaml"); }
    bool isRemembered(const Run &run) { return readFile(awayFile()).contains(run.spec().id.toUtf8()); }

    bool addChannel()
    {
        return m_ui->trigger(QStringLiteral("Phone and Chat Alerts…"))
               && m_ui->enter("Webhook address", m_receiver->address()) && m_ui->click("Close");
    }

    static bool saysSoon(QProcess &process, const QByteArray &text)
    {
        QByteArray said;
        return QTest::qWaitFor([&] { return (said += process.readAllStandardError()).contains(text); }, Patience);
    }

private slots:
    void init()
    {
        m_relay.emplace(m_server.emplace(SshServer::Options{.hidesDeviceTools = true}).port());
        m_receiver.emplace();
        m_secrets = {};
        m_ui.emplace(m_profile.emplace().path(), &m_secrets);
    }

    void cleanup() { m_ui.reset(); }

    void eachEventIsOneMessageAcrossACutLinkAndARestart()
    {
        const PuppetJob first(*m_server, "first");
        const PuppetJob second(*m_server, "second");
        const PuppetJob third(*m_server, "third");
        QVERIFY(addChannel());
        watch(first);
        watch(second);
        const Run &last = watch(third);
        EVENTUALLY(isRemembered(last));

        first.tell("save('step_10.pt'); raise RuntimeError('CUDA out of memory. Tried to allocate 2.00 GiB @all')");
        EVENTUALLY_EQUAL(m_receiver->taken(), QStringList{"failed first"});
        const QJsonObject body = m_receiver->posts.front().body;
        QCOMPARE(body["cause"].toString(), "device_oom");
        VERIFY_HAS(body["source"].toString(), ":" + first.path("train.log"));
        VERIFY_HAS(body["message"].toString(), "RuntimeError: CUDA out of memory");
        VERIFY_HAS(body["line"].toString(), "Line ");
        VERIFY_HAS(body["message"].toString(), "step 10, loss 0.1");
        VERIFY_HAS(body["message"].toString(), first.path("ckpt/step_10.pt"));

        // The second ends while the link is down, and the service is down when that is noticed.
        m_relay->setDropping(true);
        m_relay->cut();
        second.tell("print('Training completed.'); sys.exit()");
        EVENTUALLY_EQUAL(m_receiver->taken(), QStringList({"failed first", "offline"}));
        m_receiver->usualAnswer.status = 503;
        m_relay->setDropping(false);
        m_relay->cut();
        EVENTUALLY(m_ui->text().contains("An alert did not reach Webhook"));
        QVERIFY(!readFile(awayFile()).contains("s3cr3t"));

        m_ui.reset();
        m_receiver->usualAnswer.status = 200;
        m_ui.emplace(m_profile->path(), &m_secrets);
        EVENTUALLY_EQUAL(m_receiver->taken().value(2), "finished second");

        // The third ends while Trainscope is closed.
        EVENTUALLY(m_ui->watchman().outbox().isEmpty());
        m_ui.reset();
        third.tell("raise KeyboardInterrupt");
        EVENTUALLY(!third.isRunning());
        m_ui.emplace(m_profile->path(), &m_secrets);
        EVENTUALLY(m_ui->watchman().hasSeenAllEnd() && m_ui->watchman().outbox().isEmpty());
        m_ui.reset();
        m_ui.emplace(m_profile->path(), &m_secrets);
        EVENTUALLY(m_ui->watchman().hasSeenAllEnd() && m_ui->watchman().outbox().isEmpty());
        QCOMPARE(m_receiver->taken(), QStringList({"failed first", "offline", "finished second", "stopped third"}));
        QCOMPARE(runProgram("grep", {"-r", "s3cr3t", m_profile->path()}).status, 1);
    }

    void aSweepThatFailsAtOnceIsOneMessage()
    {
        QVERIFY(addChannel());
        const QString sweep = m_profile->filePath("sweep");
        for (int i = 0; i < 12; ++i)
            writeFile(sweep + "/lr" + QString::number(i) + "/train.log", lossLines(1, 5));
        m_ui->open(sweep);
        EVENTUALLY(m_ui->workspace().runs().size() == 12 && isRemembered(*m_ui->workspace().runs().back()));
        for (const QString &log : filesIn(sweep))
            appendToFile(sweep + u'/' + log, "Segmentation fault (core dumped)\n");
        EVENTUALLY(m_ui->watchman().hasSeenAllEnd() && m_ui->watchman().outbox().isEmpty());
        QCOMPARE(m_receiver->taken().size(), 1);
        QVERIFY(m_receiver->taken().front().endsWith(" +11"));

        writeFile(sweep + "/late/train.log", lossLines(1, 5) + "Segmentation fault (core dumped)\n");
        EVENTUALLY_EQUAL(m_receiver->taken().value(1), "failed late");
    }

    void aTestShowsAnErrorThatCameWithStatus200()
    {
        m_receiver->nextAnswers = {{200, R"({"errcode":310000,"errmsg":"keywords not in content"})"},
                                   {200, R"({"errcode":0})"}};
        QVERIFY(m_ui->trigger(QStringLiteral("Phone and Chat Alerts…")));
        QVERIFY(m_ui->enter("Webhook address", m_receiver->address("/robot/send?access_token=s3cr3t")));
        QVERIFY(m_ui->click("Send a test"));
        EVENTUALLY(m_ui->text().contains("(310000): \"keywords not in content\""));
        QVERIFY(m_ui->click("Send a test"));
        EVENTUALLY(m_ui->tableText("Channels").contains("Delivered at"));
        QVERIFY(m_ui->selectRow("Channels", "DingTalk") && m_ui->click("Remove"));
        QVERIFY(m_secrets.secrets.isEmpty());
    }

    void theCommandWatchesASourceToItsEnd()
    {
        const PuppetJob job(*m_server, "job");
        const QStringList arguments = {"watch",    "box:" + job.path("train.log"), "-F", m_server->configFile(),
                                       "--notify", m_receiver->address()};
        const QString state = QDir::homePath() + "/.local/share/trainscope/watch";
        m_receiver->usualAnswer.status = 500;
        QProcess watcher;
        watcher.start(trainscopePath(), arguments);
        EVENTUALLY(!filesIn(state).filter("away.yaml").isEmpty());
        VERIFY_HAS(runProgram(trainscopePath(), arguments).errors, "Another \"trainscope watch\" has these sources");
        job.tell("raise ValueError('bad batch')");
        QVERIFY(saysSoon(watcher, "HTTP 500"));
        watcher.kill();
        watcher.waitForFinished();
        VERIFY_HAS(QString::fromUtf8(watcher.readAllStandardOutput()), "has failed");

        m_receiver->usualAnswer.status = 200;
        QCOMPARE(runProgram(trainscopePath(), arguments).status, 0);
        QCOMPARE(m_receiver->taken(), QStringList{"failed job"});
        QCOMPARE(filesIn(state), QStringList());
    }

    void theCommandAndTheWindowTakeTurns()
    {
        const PuppetJob job(*m_server, "job");
        const QString folder = QDir::homePath() + "/.local/share/trainscope";
        m_ui.emplace(folder, &m_secrets);
        QVERIFY(addChannel());
        Run &run = watch(job);
        run.edit([this](RunSpec &spec) {
            spec.fetch = RunSpec::Fetch::Latest;
            spec.downloadFolder = m_profile->filePath("saved");
        });
        EVENTUALLY(isRemembered(run) && QFile::exists(folder + "/workspace.yaml"));

        QProcess watcher;
        const ScopedVariable address("TRAINSCOPE_NOTIFY", m_receiver->address());
        watcher.start(trainscopePath(), {"watch", "--workspace", folder + "/workspace.yaml"});
        QVERIFY(saysSoon(watcher, "takes over when that closes"));
        job.tell("print('step 11 loss nan\\nstep 12 loss nan\\nstep 13 loss nan')");
        EVENTUALLY(m_receiver->taken().size() == 1 && m_ui->watchman().outbox().isEmpty());
        m_ui.reset();
        QVERIFY(saysSoon(watcher, "Runs: 1; channels: 1"));
        job.tell("save('step_13.pt'); raise ValueError('bad')");
        QTRY_VERIFY_WITH_TIMEOUT(m_receiver->taken().size() == 2
                                     && QFile::exists(m_profile->filePath("saved/ckpt/step_13.pt")),
                                 2 * Patience);

        Handover::request(folder + "/workspace.yaml");
        m_ui.emplace(folder, &m_secrets);
        QVERIFY(!m_ui->workspace().problem());
        EVENTUALLY(m_ui->watchman().hasSeenAllEnd() && m_ui->watchman().outbox().isEmpty());
        QCOMPARE(m_receiver->taken(), QStringList({"nan job", "failed job"}));
        watcher.kill();
        watcher.waitForFinished();
    }

    void aPaidHostShowsItsCostAndTellsWhenItIsIdle()
    {
        m_ui.reset();
        const QByteArray tool =
            "case $* in *query-gpu*) echo 'index, uuid, name, memory.used [MiB], memory.total [MiB], "
            "utilization.gpu [%]'; echo '0, GPU-1, A100, 500 MiB, 81920 MiB, 0 %';; esac";
        m_relay.emplace(m_server.emplace(SshServer::Options{.scripts = {{"nvidia-smi", tool}}}).port());
        m_ui.emplace(m_profile->path(), &m_secrets);
        const PuppetJob job(*m_server, "job");
        QVERIFY(addChannel());
        Run &run = watch(job);
        m_ui->window().select(&machine());
        m_ui->showTab("Switch off");
        QVERIFY(m_ui->enter("Price per hour", "$3600/h"));
        EVENTUALLY_EQUAL(m_receiver->taken(), QStringList{"idle"});
        VERIFY_HAS(m_receiver->posts.front().body["message"].toString(), "at $3,600.00 an hour");

        m_ui->window().select(&run);
        const qint64 start = run.source().startedAt().value_or(0);
        EVENTUALLY(
            m_ui->text().contains(QStringLiteral("$%1.00 so far").arg(QDateTime::currentSecsSinceEpoch() - start)));
    }

    void aJobIsStoppedAfterAConfirmation()
    {
        const PuppetJob job(*m_server, "job");
        const PuppetJob other(*m_server, "other");
        Run &run = watch(job);
        m_ui->window().select(&run);
        QVERIFY(m_ui->choose(QStringLiteral("Stop Job…")));
        VERIFY_HAS(m_ui->text(), "Stop job on box?");
        VERIFY_HAS(m_ui->text(), "Process " + QString::number(job.pid()));
        QVERIFY(job.isRunning() && m_ui->click("Stop Job"));
        EVENTUALLY_EQUAL(RunStatus::of(run, QDateTime::currentSecsSinceEpoch()).id(), "stopped");
        QVERIFY(!job.isRunning() && other.isRunning());
    }

    void onlyTheSameProcessIsSignalled()
    {
        const PuppetJob job(*m_server, "job");
        job.tell("signal.signal(signal.SIGINT, lambda *_: print('not now')); print('deaf')");
        const Run &run = watch(job);
        const std::optional<JobStop> stop = JobStop::of(run);
        QVERIFY(stop);
        EVENTUALLY(readFile(job.path("train.log")).contains("deaf"));
        const auto carryOut = [this](const JobStop &order) {
            return errorText(await<void>([&](auto reply) { order.run(machine(), reply, 1s); }));
        };

        JobStop ofEarlierProcess = *stop;
        ofEarlierProcess.process.started = "1";
        JobStop ofEarlierBoot = *stop;
        ofEarlierBoot.process.began -= 86'400;
        VERIFY_HAS(carryOut(ofEarlierProcess), "nothing was signalled");
        VERIFY_HAS(carryOut(ofEarlierBoot), "nothing was signalled");
        QVERIFY(job.isRunning() && !readFile(job.path("train.log")).contains("not now"));

        QCOMPARE(carryOut(*stop), "");
        QVERIFY(!job.isRunning() && readFile(job.path("train.log")).contains("not now"));
        EVENTUALLY_EQUAL(RunStatus::of(run, QDateTime::currentSecsSinceEpoch()).id(), "stopped");
    }
};

TRAINSCOPE_TEST(AwayTest)

} // namespace trainscope::test

#include "AwayTest.moc"
