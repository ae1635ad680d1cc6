#include "core/runs/Ranks.h"
#include "core/runs/RunStatus.h"
#include "core/sources/PaneReader.h"
#include "core/workspace/Workspace.h"
#include "tests/support/Relay.h"
#include "tests/support/SshServer.h"
#include "tests/support/TestWindow.h"
#include "tests/support/Testing.h"
#include "widgets/charts/ChartView.h"
#include "widgets/log/LogView.h"

#include <QApplication>
#include <QClipboard>
#include <QDateTime>
#include <QFile>
#include <QInputDialog>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QJsonValue>
#include <QScopeGuard>

namespace trainscope::test {

class HostJobsTest : public QObject
{
    Q_OBJECT

    std::optional<SshServer> m_server;
    std::optional<QTemporaryDir> m_profile;
    std::optional<TestWindow> m_ui;

    QString home(const QString &name) const { return m_server->home() + u'/' + name; }
    Run &run() { return *m_ui->workspace().runs().back(); }
    Values loss() { return valuesOf(run().headline(Role::Loss, Phase::Train)); }
    QString state() { return RunStatus::of(run(), QDateTime::currentSecsSinceEpoch()).id(); }

    ProgramResult onHost(const QString &command)
    {
        return runProgram("ssh", {"-F", m_server->configFile(), "box", "PATH=/usr/bin:/bin; " + command});
    }
    ProgramResult trainscope(const QStringList &arguments)
    {
        return runProgram(trainscopePath(), arguments + QStringList{"-F", m_server->configFile()});
    }
    QJsonDocument json(const QStringList &arguments)
    {
        return QJsonDocument::fromJson(trainscope(arguments + QStringList{"--format", "json"}).output);
    }

    /// Those of this server, by name. Other tests run as the same user.
    QMap<QString, QJsonObject> jobs()
    {
        QMap<QString, QJsonObject> byName;
        for (const auto &each : json({"jobs", "box"})["jobs"].toArray()) {
            if (const QJsonObject job = each.toObject(); job["folder"].toString().startsWith(m_server->home()))
                byName.insert(job["name"].toString(), job);
        }
        return byName;
    }

    void showJobs(int port = 0)
    {
        m_ui.emplace(m_profile->path());
        m_ui->window().select(&m_ui->workspace().addMachine(m_server->target(port)));
    }

    /// It prints what is appended to the file "feed", for as long as the file "alive" is there.
    void writeTrainer(const QString &name, const QByteArray &opening = {})
    {
        writeFile(home("alive"), {});
        writeFile(home(name), "import os, subprocess, sys, time\n" + opening
                                  + "\nfeed = open('feed')\nwhile os.path.exists('alive'):\n    "
                                    "sys.stdout.write(feed.read()); sys.stdout.flush(); time.sleep(0.05)\n");
    }

private slots:
    void init()
    {
        m_profile.emplace();
        m_server.emplace();
        writeFile(home("feed"), lossLines(1, 5));
    }

    void cleanup()
    {
        m_ui.reset();
        m_server.reset();
    }

    void processesAreFoundWithTheirOutput()
    {
        writeTrainer("main.py");
        writeTrainer("piped.py");
        writeTrainer("logs.py", "sys.stdout = open('own.log', 'w')");
        writeTrainer("mute.py");
        writeTrainer("launch.py", "for i in range(2): subprocess.Popen([sys.executable, 'main.py', '--rank', str(i)])");
        writeTrainer("rank.py");
        QCOMPARE(onHost("exec </dev/null >/dev/null 2>&1; CUDA_VISIBLE_DEVICES=2,3 nohup python3 -u main.py --lr 0.1 "
                        ">'my out' & python3 piped.py 2>&1 | grep --line-buffered . | tee -a t.log & python3 logs.py & "
                        "python3 mute.py & python3 launch.py >nohup.out & mkdir ranks; for i in 0 1; do RANK_ID=$i "
                        "python3 rank.py $i >ranks/rank_$i.log & done")
                     .status,
                 0);
        writeFile(home("old/run1/train.log"), lossLines(1, 3));
        writeFile(home("old/install.log"), "nothing of interest\n");
        onHost("cp -r old mine");
        EVENTUALLY(jobs().value("launch.py")["members"] == QJsonValue(3) && QFile::exists(home("own.log")));

        const QMap<QString, QJsonObject> found = jobs();
        QStringList lines;
        for (const QJsonObject &job : found)
            lines += job["name"].toString() + u' ' + job["state"].toString() + u' '
                     + job["source"].toString().remove(m_server->home()).replace("old/", "mine/");
        QCOMPARE(lines, (QStringList{"launch.py running box:/nohup.out", "logs.py running box:/own.log",
                                     "main.py running box:/my out", "mute.py running ", "piped.py running box:/t.log",
                                     "rank.py running box:/ranks", "run1 ended box:/mine/run1/train.log"}));
        QCOMPARE(found["main.py"]["devices"], "2,3");
        QCOMPARE(found["main.py"]["command"], "python3 -u main.py --lr 0.1");
        QCOMPARE(json({"metrics", found["piped.py"]["source"].toString()})["series"][0]["steps"].toArray().size(), 5);

        showJobs();
        QVERIFY(m_ui->selectRow("Jobs", "main.py|Running") && m_ui->click("Watch"));
        EVENTUALLY_EQUAL(m_ui->plotted("Loss"), lossValues(1, 5));
        EVENTUALLY_EQUAL(run().settings()["lr"].value, "0.1");
        m_ui.reset();
        m_ui.emplace(m_profile->path());
        EVENTUALLY_EQUAL(run().source().state().id(), "running");
        QFile::remove(home("alive"));
        EVENTUALLY_EQUAL(state(), "gone");
    }

    void aContainersJobIsReadThroughItsRoot()
    {
        // A real mount namespace, in which "box" holds what the host cannot see.
        if (onHost("unshare -rm true").status != 0)
            QSKIP("This kernel allows no user namespaces.");
        writeTrainer("main.py");
        onHost("mkdir box; exec </dev/null >/dev/null 2>&1; unshare -rm sh -c 'mount -t tmpfs none box && cd box && "
               "cp ../main.py ../feed ../alive . && exec python3 main.py >inside.log' &");
        showJobs();
        QVERIFY(m_ui->selectRow("Jobs", "box/inside.log") && m_ui->click("Watch"));
        EVENTUALLY_EQUAL(m_ui->plotted("Loss"), lossValues(1, 5));
        QVERIFY(!QFile::exists(home("box/inside.log")));
        onHost(QStringLiteral("kill %1").arg(run().spec().job.pid));
    }

    void aProcessThatEndsAtItsLastStepHasFinished()
    {
        writeTrainer("main.py");
        onHost("python3 main.py --max_steps 10 </dev/null >train.log 2>&1 &");
        EVENTUALLY(jobs().contains("main.py"));
        showJobs();
        QVERIFY(m_ui->selectRow("Jobs", "main.py|Running") && m_ui->click("Watch"));
        EVENTUALLY(m_ui->text().contains("step 5 of 10"));
        appendToFile(home("feed"), lossLines(6, 10));
        EVENTUALLY_EQUAL(loss().size(), 10);
        QCOMPARE(state(), "running");
        QFile::remove(home("alive"));
        EVENTUALLY_EQUAL(state(), "finished");
        EVENTUALLY(m_ui->text().contains("Done"));
    }

    void aRealCrashGivesABanner()
    {
        onHost("mkdir checkpoint-5; echo w | tee checkpoint-5/model.safetensors checkpoint-5/optimizer.pt "
               ">checkpoint-5/trainer_state.json");
        writeTrainer("train.py", "import atexit, ctypes; atexit.register(ctypes.string_at, 0)");
        onHost("python3 -X faulthandler train.py --lr 1 >train.log 2>&1 </dev/null &");
        showJobs();
        QVERIFY(m_ui->selectRow("Jobs", "train.py|Running") && m_ui->click("Watch"));
        EVENTUALLY_EQUAL(m_ui->plotted("Loss"), lossValues(1, 5));

        QVERIFY(m_ui->trigger(QStringLiteral("Tell Me When…")) && m_ui->enter("Threshold", "0.5"));
        EVENTUALLY(m_ui->text().contains("Running") && run().spec().thresholds.size() == 1);
        QTimer feeder;
        connect(&feeder, &QTimer::timeout, this, [this, step = 5]() mutable {
            appendToFile(home("feed"), "step " + QByteArray::number(++step) + " loss 0.25\n");
        });
        feeder.start(100);
        EVENTUALLY(m_ui->text().contains("loss is below 0.5"));
        feeder.stop();

        QFile::remove(home("alive"));
        EVENTUALLY(m_ui->text().contains("crashed with a segmentation fault") && m_ui->text().contains("has failed"));
        EVENTUALLY(m_ui->text().contains("The last complete checkpoint before that is checkpoint-5."));
        QCOMPARE(m_ui->chart("Loss")->complete().marks.front().label, "failed");
        QVERIFY(m_ui->click("Next problem"));
        VERIFY_HAS(m_ui->text(), "Problem 1 of 1");
        QVERIFY(m_ui->click("Show the line"));
        EVENTUALLY_EQUAL(m_ui->find<LogView>()->lineText(m_ui->find<LogView>()->currentLine()),
                         "Fatal Python error: Segmentation fault");
        QVERIFY(m_ui->click(QStringLiteral("How to resume…")) && m_ui->click("Copy"));
        QCOMPARE(QApplication::clipboard()->text().remove(m_server->home()),
                 "cd  && python3 -X faulthandler train.py --lr 1 --resume_from_checkpoint /checkpoint-5");
    }

    void aTmuxPaneIsReadWithoutLoss()
    {
        writeTrainer("train.py");
        const QString tmux = "tmux -S " + home("socket") + u' ';
        const auto stop = qScopeGuard([&] { onHost(tmux + "kill-server"); });
        QCOMPARE(
            onHost(
                tmux
                + "-f /dev/null set -g history-limit 500 ';' new-session -d -x 12 -y 10 'python3 train.py; sleep 60'")
                .status,
            0);
        EVENTUALLY(jobs().contains("train.py"));
        QCOMPARE(json({"metrics", jobs()["train.py"]["source"].toString()})["series"][0]["steps"].toArray().size(), 5);

        showJobs();
        QVERIFY(m_ui->selectRow("Jobs", "tmux pane %0") && m_ui->click("Watch"));
        EVENTUALLY_EQUAL(loss(), lossValues(1, 5));
        appendToFile(home("feed"), lossLines(6, 150) + "step 151 loss 1.2");
        EVENTUALLY_EQUAL(loss(), lossValues(1, 150));

        m_ui.reset();
        appendToFile(home("feed"), "5\n" + lossLines(152, 160));
        m_ui.emplace(m_profile->path());
        const Values before = lossValues(1, 150) + Values{1.25} + lossValues(152, 160);
        EVENTUALLY_EQUAL(loss(), before);
        QCOMPARE(run().notices(), QStringList());

        m_ui.reset();
        appendToFile(home("feed"), lossLines(161, 2000));
        EVENTUALLY(onHost(tmux + "capture-pane -p -J").output.contains("step 2000 "));
        m_ui.emplace(m_profile->path());
        EVENTUALLY(m_ui->text().contains("some output is missing"));
        EVENTUALLY_EQUAL(loss().mid(loss().size() - 100), lossValues(1901, 2000));
        QCOMPARE(loss().first(160), before);
        QCOMPARE(onHost(tmux + "display -p '#{session_attached} #{pane_in_mode} #{pane_width}'").output, "0 0 12\n");
    }

    void aRedrawnBarIsOneLine()
    {
        PaneReader reader;
        QCOMPARE(reader.read("a\nb\n 10%|# | loss=3\n", true)->text, "a\nb\n 10%|# | loss=3\r");
        QCOMPARE(reader.read("a\nb\n 10%|# | loss=3\n", false)->text, "");
        QCOMPARE(reader.read("a\nb\n100%|##| loss=2\nb\n\n", false)->text, "100%|##| loss=2\nb\n");
        reader.resume("a\nb\n 10%|# | loss=3\r100%|##| loss=2\nb\n");
        QCOMPARE(reader.read("100%|##| loss=2\nb\nc\n\n", true)->text, "c\n");
        QVERIFY(!reader.read("x\ny\n\n", false));
        QVERIFY(reader.read("x\ny\n\n", true)->followsGap);
    }

    void aCommandsEndIsItsOutcome_data()
    {
        QTest::addColumn<QString>("outcome");
        QTest::newRow("true") << "finished ";
        QTest::newRow("exit 3") << "failed exception";
        QTest::newRow("exit 139") << "failed segfault";
        QTest::newRow("kill -ABRT $$") << "failed abort";
        QTest::newRow("kill -KILL $$") << "failed host_oom";
        QTest::newRow("kill -TERM $$") << "failed preempted";
    }

    void aCommandsEndIsItsOutcome()
    {
        const QString source =
            "cmd:echo 'step 1 loss 2' >&2; printf 'step 2 loss 1'; " + QString::fromUtf8(QTest::currentDataTag());
        for (const QStringList &place : {QStringList(), QStringList{"--on", "box"}}) {
            const QJsonDocument result = json(QStringList{"metrics", source} + place);
            QCOMPARE(result["series"][0]["values"], (QJsonArray{2, 1}));
            QTEST(result["outcome"].toString() + u' ' + result["cause"]["kind"].toString(), "outcome");
        }
    }

    void commandsMayBeLongOrMissing()
    {
        const QString many = "cmd:seq 1 600000 | sed 's/.*/step & loss 1.5/'";
        VERIFY_HAS(QString::fromUtf8(trainscope({"metrics", many}).output), " 600000 ");
        QCOMPARE(
            trainscope({"metrics", "cmd:cat feed", "--on", "box", "--follow", "--format", "csv"}).output.count('\n'),
            6);
        const ProgramResult missing = trainscope({"metrics", "cmd:no-such-program x"});
        VERIFY_HAS(missing.errors, "The command was not found");
        QCOMPARE(missing.status, 1);
    }

    void aCommandIsNeverRerunUnasked()
    {
        Relay relay(m_server->port());
        showJobs(relay.port());
        QVERIFY(m_ui->click(QStringLiteral("Watch a command…")));
        m_ui->find<QInputDialog>()->setTextValue("echo x >>starts; cat feed; sleep 600 | cat");
        m_ui->find<QInputDialog>()->accept();
        EVENTUALLY_EQUAL(loss(), lossValues(1, 5));
        QCOMPARE(state(), "running");

        relay.cut();
        EVENTUALLY(relay.connectionCount() == 2 && m_ui->text().contains("not run again unless"));
        EVENTUALLY(!m_server->sessionProcesses().contains("sleep"));
        m_ui.reset();
        m_ui.emplace(m_profile->path());
        EVENTUALLY(run().host().isLive() && run().isSettled());
        QVERIFY(m_ui->click(QStringLiteral("Run…")));
        VERIFY_HAS(m_ui->text(), "echo x >>starts; cat feed");
        QCOMPARE(readFile(home("starts")), "x\n");

        writeFile(home("feed"), lossLines(6, 8));
        QVERIFY(m_ui->click("Run"));
        EVENTUALLY_EQUAL(loss(), lossValues(1, 8));
        QVERIFY(m_ui->click("Stop"));
        EVENTUALLY(state() == "stopped" && !m_server->sessionProcesses().contains("sleep"));
    }

    void aStrangersWorkspaceRunsNothing()
    {
        const QByteArray touch = "touch " + m_profile->filePath("ran").toUtf8();
        writeFile(m_profile->filePath("workspace.yaml"),
                  "version: 2\nid: theirs\nhosts: [{id: h, host: 127.0.0.1, options: [ProxyCommand " + touch
                      + "]}]\nruns: [{id: r, name: r, path: 'cmd:" + touch + "'}]\n");
        m_ui.emplace(m_profile->path());
        EVENTUALLY(run().isSettled());
        VERIFY_HAS(m_ui->text(), "may run a command from this workspace file");
        QCOMPARE(m_ui->workspace().machines().back()->host().status().state, HostStatus::State::Offline);
        QVERIFY(!QFile::exists(m_profile->filePath("ran")));
        QVERIFY(m_ui->click(QStringLiteral("Run…")) && m_ui->click("Run"));
        EVENTUALLY(QFile::exists(m_profile->filePath("ran")));
    }

    void aBenchmarksTimingsAreSingleValues()
    {
        const auto benchmark = [](const char *average) {
            return "cmd:echo 'PrepareTime = 30.5 ms'; echo 'Model = a.ms, NumThreads = 2, MinRunTime = 6.5 ms, "
                   "MaxRuntime = 9.25 ms, AvgRunTime = "
                   + QString::fromLatin1(average) + " ms'";
        };
        const QJsonDocument table = json({"compare", benchmark("8.5"), benchmark("7.25")});
        QCOMPARE(table["runs"][1]["results"][table["best_by"].toString()], 7.25);
        QCOMPARE(table["best"], table["runs"][1]["name"]);

        m_ui.emplace(m_profile->path());
        QVERIFY(m_ui->enter("Paste your ssh command", benchmark("7.25")));
        EVENTUALLY(m_ui->text().contains("\n7.25 ms\n"));
        VERIFY_HAS(m_ui->text(), "\n30.5 ms\n");
    }

    void anArraysOldLogsAreOneRow()
    {
        onHost("for task in 7_0 7_1 7_12 8_0; do echo 'step 1 loss 2' >slurm-$task.out; done");
        showJobs();
        QVERIFY(m_ui->selectRow("Jobs", "|3 logs|"));
        VERIFY_HAS(m_ui->tableText("Jobs"), "/slurm-8_0.out");
        QVERIFY(!m_ui->tableText("Jobs").contains("slurm-7_1"));
        QVERIFY(m_ui->click("Watch"));
        EVENTUALLY_EQUAL(m_ui->workspace().runs().size(), 3);
    }

    void modelArtsIsRecognised()
    {
        m_server.emplace(SshServer::Options{.extraConfig = "SetEnv MA_JOB_DIR=/job\n"});
        onHost("mkdir -p modelarts/log work; for i in 0 1; do echo \"step 1 loss $i\" "
               ">modelarts/log/modelarts-job-7-proc-rank-$i-device-$i.txt; done; echo 'step 1 loss 2' | tee work/a.log "
               ">b.log");
        showJobs();
        QVERIFY(m_ui->selectRow("Jobs", "|2 logs|") && m_ui->click("Watch"));
        EVENTUALLY_EQUAL(ranksOf(run(), 0).size(), 2);

        Machine &machine = m_ui->workspace().machineOf(run());
        m_ui->window().select(&m_ui->workspace().addRun(machine, "b.log"));
        EVENTUALLY(m_ui->text().contains("b.log is outside ModelArts' persistent storage"));
        QVERIFY(!machine.modelArts().warningAbout({"~/work/a.log", home("modelarts/log")}));
        VERIFY_HAS(machine.modelArts().warningAbout({"/cache/out"})->cause, "empties when the instance stops");
    }
};

TRAINSCOPE_TEST(HostJobsTest)

} // namespace trainscope::test

#include "HostJobsTest.moc"
