#include "core/jobs/JobAddress.h"
#include "core/jobs/kubernetes/Pod.h"
#include "core/logs/Mirror.h"
#include "core/runs/RunStatus.h"
#include "core/workspace/Workspace.h"
#include "tests/support/KubeServer.h"
#include "tests/support/SshServer.h"
#include "tests/support/TestWindow.h"
#include "tests/support/Testing.h"
#include "widgets/charts/ChartView.h"

#include <QComboBox>
#include <QDateTime>
#include <QDir>
#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonValue>
#include <QProcess>
#include <QScopeGuard>

namespace trainscope::test {

class KubernetesTest : public QObject
{
    Q_OBJECT

    std::optional<KubeServer> m_cluster;
    std::optional<QTemporaryDir> m_profile;
    std::optional<TestWindow> m_ui;

    static QString worker(int index) { return "llm-worker-" + QString::number(index); }
    Run &run() { return *m_ui->workspace().runs().front(); }

    Values lossOfRank(int rank)
    {
        for (const Series *series : run().metrics().series()) {
            if (series->info().rank.value_or(0) == rank && series->info().role == Role::Loss)
                return valuesOf(series);
        }
        return {};
    }

    QString mirrored(int file)
    {
        return QString::fromUtf8(readFile(Mirror::dataPath(run().files()[file]->mirrorFolder())));
    }

    static QJsonDocument metrics(const QStringList &arguments)
    {
        return QJsonDocument::fromJson(
            runProgram(trainscopePath(), QStringList{"metrics", "--format", "json"} + arguments).output);
    }

    static QString errorOf(const QString &source) { return runProgram(trainscopePath(), {"metrics", source}).errors; }

private slots:
    void init()
    {
        m_cluster.emplace();
        m_profile.emplace();
    }

    void cleanup()
    {
        m_ui.reset();
        m_cluster.reset();
    }

    void pastedCommandsBecomeAddresses_data()
    {
        QTest::addColumn<QString>("address");
        QTest::newRow("kubectl logs -n vcjob llm-worker-0") << "k8s://vcjob/llm-worker-0";
        QTest::newRow("$ kubectl --context=a/b logs -f --tail 5 job/llm -c main --namespace ns | grep x")
            << "k8s://ns/llm?context=a/b&container=main";
        QTest::newRow("kubectl logs -l volcano.sh/job-name=llm -nvcjob") << "k8s://vcjob/llm";
        QTest::newRow("kubectl logs pod/a") << "k8s:///a";
        QTest::newRow("docker logs -f trainer") << "cmd:docker logs -f trainer";
        QTest::newRow("kubectl get pods") << "";
        QTest::newRow("k8s://ns/$(reboot)") << "";
        QTest::newRow("slurm://1;2") << "";
    }

    void pastedCommandsBecomeAddresses()
    {
        const auto address = JobAddress::fromPasted(QString::fromUtf8(QTest::currentDataTag()));
        QVERIFY(address);
        QTEST(address->map(&JobAddress::text).value_or(QString()), "address");
    }

    void stoppingDeletesTheJobOrALonePod()
    {
        m_cluster->addVolcanoJob("llm", 2);
        for (const int i : {0, 1})
            m_cluster->pod(worker(i)).owner = {
                {"apiVersion", "batch.volcano.sh/v1alpha1"}, {"kind", "Job"}, {"name", "llm"}};
        m_cluster->print("lone", lossLines(1, 5));
        Workspace &workspace = m_ui.emplace(m_profile->path()).workspace();
        const Run &job = workspace.addRun(workspace.localMachine(), "k8s://vcjob/llm");
        EVENTUALLY_EQUAL(job.source().stopLine(),
                         "kubectl '--namespace=vcjob' delete '--wait=false' -- Job.v1alpha1.batch.volcano.sh/llm");

        m_ui->open("k8s://vcjob/lone");
        EVENTUALLY_EQUAL(m_ui->plotted("Loss"), lossValues(1, 5));
        QVERIFY(m_ui->choose(QStringLiteral("Stop Job…")));
        QVERIFY(m_ui->click("Stop Job"));
        EVENTUALLY(!m_cluster->has("lone"));
        QVERIFY(m_cluster->has(worker(0)));
    }

    void thisComputerNeedsNoShell()
    {
        m_cluster->addVolcanoJob("llm", 2);
        m_cluster->print(worker(0), lossLines(1, 50));
        const ScopedVariable onlyKubectl("PATH", m_cluster->path("bin"));
        m_ui.emplace(m_profile->path());
        QVERIFY(m_ui->click("Find jobs here") && m_ui->enter("Namespace", "vcjob"));
        QVERIFY(m_ui->selectRow("Jobs", "llm|Running|2 pods") && m_ui->click("Watch"));
        EVENTUALLY_EQUAL(m_ui->plotted("Loss"), lossValues(1, 50));
        m_cluster->print(worker(0), lossLines(51, 60));
        EVENTUALLY_EQUAL(m_ui->plotted("Loss"), lossValues(1, 60));
        m_ui.reset();
        EVENTUALLY_EQUAL(m_cluster->streamCount(worker(0)), 0);
    }

    void eightPodsLoseAndRepeatNothing()
    {
        m_cluster->addVolcanoJob("llm", 8);
        m_cluster->addVolcanoJob("llm2", 1);
        const auto printAll = [this](int first, int last, int seconds = 0) {
            for (int i = 0; i < 8; ++i)
                m_cluster->print(worker(i), lossLines(first, last), seconds);
        };
        printAll(1, 50);
        m_ui.emplace(m_profile->path());
        QVERIFY(m_ui->click("Find jobs here") && m_ui->enter("Namespace", "vcjob"));
        QVERIFY(m_ui->selectRow("Jobs", "llm|Running|8 pods") && m_ui->click("Watch"));
        EVENTUALLY_EQUAL(m_ui->plotted("Loss"), lossValues(1, 50));
        QCOMPARE(m_ui->chart("Loss")->plan().traces.size(), 1);

        // One stream drops within a second, and within a stamp. One container dies with lines unread.
        EVENTUALLY(m_cluster->streamCount(worker(0)) == 1 && m_cluster->streamCount(worker(3)) == 1);
        m_cluster->dropStreams(worker(0));
        m_cluster->dropStreams(worker(3));
        printAll(51, 100);
        m_cluster->restart(worker(3));
        printAll(101, 150);
        for (int i = 0; i < 8; ++i)
            EVENTUALLY_EQUAL(lossOfRank(i), lossValues(1, 150));
        EVENTUALLY(m_ui->text().contains("llm-worker-3 was restarted"));
        VERIFY_HAS(mirrored(3), "restarted here");
        QVERIFY(!mirrored(0).contains("[trainscope]") && !mirrored(3).contains("missing"));

        // While the window is closed, one log is rotated.
        m_ui.reset();
        EVENTUALLY_EQUAL(m_cluster->streamCount(worker(0)), 0);
        printAll(151, 160, 2);
        m_cluster->pod(worker(5)).log.clear();
        printAll(161, 170, 2);
        m_ui.emplace(m_profile->path());
        for (int i = 0; i < 8; ++i)
            EVENTUALLY_EQUAL(lossOfRank(i), i == 5 ? lossValues(1, 150) + lossValues(161, 170) : lossValues(1, 170));
        VERIFY_HAS(mirrored(5), "Output may be missing here");
        QCOMPARE(run().settings()["lr"].value, "0.5");

        for (int step = 171; step < 175; ++step) {
            for (const int i : {0, 1, 2, 3, 4, 5, 7})
                m_cluster->print(worker(i), lossLines(step, step), 20);
        }
        m_ui->showTab("Ranks");
        EVENTUALLY(m_ui->text().contains("8 ranks. Behind the others: 6."));
        auto *view = m_ui->find<QComboBox>("Ranks on the charts");
        const auto isBesideMean = [](const ChartDrawing::Line &each) { return each.line->isBesideMean; };
        for (const int lines : {8, 1}) {
            QTest::keyClick(view, Qt::Key_Down);
            m_ui->showTab("Charts");
            EVENTUALLY(m_ui->chart("Loss")->plan().traces.size() == 8
                       && std::ranges::count(m_ui->chart("Loss")->complete().lines, false, isBesideMean) == lines);
        }

        for (int i = 0; i < 8; ++i)
            m_cluster->end(worker(i), i == 6 ? 137 : 1, i == 6 ? QStringLiteral("OOMKilled") : QStringLiteral("Error"));
        EVENTUALLY(m_ui->text().contains("Pod llm-worker-6: It went over its memory limit"));
        QCOMPARE(RunStatus::of(run(), 0).id(), "failed");
    }

    void oldLinesAreNoSignOfLife()
    {
        m_cluster->addVolcanoJob("llm", 1);
        m_cluster->print(worker(0), lossLines(1, 9000), -3600);
        m_ui.emplace(m_profile->path()).open("k8s://vcjob/llm");
        EVENTUALLY(lossOfRank(0).size() == 9000 && run().isSettled());
        QCOMPARE(RunStatus::of(run(), QDateTime::currentSecsSinceEpoch()).id(), "quiet");

        m_cluster->print(worker(0), lossLines(9001, 9003));
        EVENTUALLY_EQUAL(lossOfRank(0).size(), 9003);
        EVENTUALLY_EQUAL(RunStatus::of(run(), QDateTime::currentSecsSinceEpoch()).id(), "running");
    }

    void morePodsThanChannelsWorkOverSsh()
    {
        SshServer server({.lacks = {"kubectl"}});
        QVERIFY(QFile::copy(unpackedPath("usr/bin/kubectl"), server.path("programs/kubectl")));
        writeFile(server.home() + "/.kube/config", readFile(m_cluster->path("config")));
        QFile::setPermissions(server.home() + "/.kube", QFile::Permissions(0x7777));
        m_cluster->addVolcanoJob("llm", 12);
        m_cluster->print(worker(11), lossLines(1, 5));
        m_cluster->restart(worker(11));
        m_cluster->print(worker(11), lossLines(6, 9));
        m_cluster->print(worker(6), "hello\n");

        const QJsonDocument json = metrics({"k8s://vcjob/llm", "--on", "box", "-F", server.configFile()});
        QCOMPARE(json["series"].toArray().size(), 1);
        QCOMPARE(json["series"][0]["steps"], (QJsonArray{1, 2, 3, 4, 5, 6, 7, 8, 9}));
        QCOMPARE(json["series"][0]["rank"], 11);
        QVERIFY(std::abs(json["series"][0]["times"][0].toDouble() - double(QDateTime::currentSecsSinceEpoch())) < 600);

        Workspace &workspace = m_ui.emplace(m_profile->path()).workspace();
        m_ui->window().select(&workspace.addRun(workspace.addMachine(server.target()), "k8s://vcjob/llm"));
        EVENTUALLY_EQUAL(m_cluster->streamCount(worker(11)), 1);
        m_cluster->print(worker(7), lossLines(1, 3));
        EVENTUALLY_EQUAL(lossOfRank(7), lossValues(1, 3));
        EVENTUALLY(m_ui->workspace().siteOf(run()).host().isLive());
        QCOMPARE(run().problem(), std::nullopt);

        // The pod whose log is chosen is followed, until another is.
        auto *logs = m_ui->find<QComboBox>("Log file");
        for (const int rank : {7, 8}) {
            logs->setCurrentText(worker(rank));
            emit logs->activated(logs->currentIndex());
            EVENTUALLY_EQUAL(m_cluster->streamCount(worker(rank)), 1);
        }
        EVENTUALLY_EQUAL(m_cluster->streamCount(worker(7)), 0);
        m_ui.reset();
        EVENTUALLY_EQUAL(server.sessionProcesses(), QStringList());
    }

    void kubeflowAndPlainJobsAreOneRun()
    {
        for (const QString &name : QStringList{"gpt-worker-0", "gpt-master-0", "gpt-worker-1"}) {
            m_cluster->pod(name).labels = {{"training.kubeflow.org/job-name", "gpt"},
                                           {"training.kubeflow.org/replica-type", name.section(u'-', 1, 1)},
                                           {"training.kubeflow.org/replica-index", name.right(1)}};
            m_cluster->print(name, lossLines(1, 3));
        }
        QMap<QString, int> ranks;
        for (const auto &series : metrics({"k8s://vcjob/gpt"})["series"].toArray())
            ranks.insert(series.toObject()["file"].toString(), series.toObject()["rank"].toInt(-1));
        QCOMPARE(ranks, (QMap<QString, int>{{"gpt-master-0", 0}, {"gpt-worker-0", 1}, {"gpt-worker-1", 2}}));
        QCOMPARE(metrics({"k8s:///gpt-worker-1?context=other&container=monitor"})["series"][0]["values"],
                 QJsonArray{77});

        m_cluster->pod("plain-x7k2p").labels = {{"job-name", "plain"}};
        m_cluster->print("plain-x7k2p", lossLines(1, 3));
        m_cluster->end("plain-x7k2p", 0);
        QCOMPARE(metrics({"k8s://vcjob/plain"})["outcome"], "finished");
        m_cluster->pod("plain-x7k2p").status = {
            {"phase", "Failed"}, {"reason", "Evicted"}, {"message", "The node was low on memory."}};
        QCOMPARE(metrics({"k8s://vcjob/plain"})["cause"]["kind"], "preempted");

        const QJsonArray jobs =
            QJsonDocument::fromJson(
                runProgram(trainscopePath(), {"jobs", "-n", "vcjob", "--format", "json"}).output)["jobs"]
                .toArray();
        const auto gpt =
            std::ranges::find_if(jobs, [](const QJsonValue &job) { return job["kind"] == QJsonValue("k8s"); });
        QVERIFY(gpt != jobs.end());
        QCOMPARE(metrics({gpt->toObject()["source"].toString()})["series"].toArray().size(), 3);
    }

    void devicesAndCheckpointsComeThroughExec()
    {
        m_cluster->addVolcanoJob("llm", 2);
        m_cluster->print(worker(0), lossLines(1, 5) + "Saving checkpoint to out/step_5.pt\n");
        backdate(writeFile(m_cluster->path("workdir/out/step_5.pt"), randomBytes(3 << 20, 1)), 600);
        m_ui.emplace(m_profile->path());
        QVERIFY(m_ui->enter("Paste your ssh command", "kubectl logs -n vcjob job/llm"));
        EVENTUALLY(m_ui->workspace().siteOf(run()).devices().reading().load.cores);
        QVERIFY(!m_ui->workspace().localMachine().devices().hasAnswered());
        m_ui->showTab("Checkpoints");
        QVERIFY(m_ui->selectRow("Checkpoints", "step_5.pt") && m_ui->click("Download"));
        EVENTUALLY(m_ui->tableText("Checkpoints").contains("Downloaded and verified"));
        QVERIFY(readFile(m_profile->filePath("downloads/llm/out/step_5.pt")) == randomBytes(3 << 20, 1));

        m_cluster->refuse("/exec", 403);
        m_ui->showTab("Devices");
        QTest::keyClick(m_ui->find<QComboBox>("Pod or node"), Qt::Key_Down);
        EVENTUALLY(m_ui->text().contains("You may not run commands in this pod"));
        m_cluster->print(worker(0), lossLines(6, 7));
        EVENTUALLY_EQUAL(lossOfRank(0), lossValues(1, 7));
    }

    void aPodGivesTheFilesThatItWrites()
    {
        m_cluster->addVolcanoJob("llm", 1);
        m_cluster->print(worker(0), lossLines(1, 5));
        writeFile(m_cluster->path("workdir/train.py"), "import sys; sys.stdin.read()\n");
        QProcess training;
        training.setWorkingDirectory(m_cluster->path("workdir"));
        training.start("python3", {"train.py", "--output_dir", "out"});
        const auto stop = qScopeGuard([&training] {
            training.closeWriteChannel();
            training.waitForFinished();
        });
        QVERIFY(training.waitForStarted());
        const QString table = writeFile(m_cluster->path("workdir/out/results.csv"), "step,val_acc\n5,0.5\n");
        m_ui.emplace(m_profile->path());
        QVERIFY(m_ui->enter("Paste your ssh command", "kubectl logs -n vcjob job/llm"));
        EVENTUALLY_EQUAL(valuesOf(run().headline(Role::Accuracy, Phase::Eval)), Values{0.5});
        appendToFile(table, "6,0.75\n");
        EVENTUALLY_EQUAL(valuesOf(run().headline(Role::Accuracy, Phase::Eval)), (Values{0.5, 0.75}));
        QCOMPARE(lossOfRank(0), lossValues(1, 5));
    }

    void eachFailureHasItsCause()
    {
        m_cluster->pod("waits").state = {};
        m_cluster->pod("waits").status = {
            {"phase", "Pending"},
            {"conditions", QJsonArray{QJsonObject{{"type", "PodScheduled"},
                                                  {"reason", "Unschedulable"},
                                                  {"message", "Insufficient huawei.com/Ascend910"}}}}};
        VERIFY_HAS(errorOf("k8s://vcjob/waits"), "is pending. Unschedulable: Insufficient huawei.com/Ascend910");
        VERIFY_HAS(errorOf("k8s://vcjob/absent"), "No pod or job is named absent in the namespace vcjob");
        VERIFY_HAS(errorOf("k8s://vcjob/waits?container=x"), "It has: monitor, trainer");
        VERIFY_HAS(errorOf("k8s://vcjob/waits?context=x"), "not set up for that cluster");
        m_cluster->pod("runs");
        m_cluster->refuse("/log", 403);
        VERIFY_HAS(errorOf("k8s://vcjob/runs"), "denied access");
        m_cluster->refuse("/api", 401);
        VERIFY_HAS(errorOf("k8s://vcjob/runs"), "probably expired");

        QFile::remove(m_cluster->path("bin/kubectl"));
        writeScript(m_cluster->path("bin/kubectl"), "exit 127");
        const ProgramResult result = runProgram(trainscopePath(), {"metrics", "k8s://vcjob/runs"});
        VERIFY_HAS(result.errors, "kubectl is not installed");
        QCOMPARE(result.status, 1);
    }

    void anMpiJobEndsWithItsLauncher()
    {
        const auto pod = [](const QString &role, const QString &state) {
            return QStringLiteral(
                       "{'metadata': {'name': 'mpi-%1-0', 'labels': {'training.kubeflow.org/job-name': 'mpi', "
                       "'training.kubeflow.org/job-role': '%1'}}, 'spec': {'containers': [{'name': 'c'}]}, "
                       "'status': {'containerStatuses': [{'name': 'c', 'state': %2}]}}")
                .arg(role, state);
        };
        const auto stateWith = [&pod](const QString &launcher) {
            QString list = "{'items': [" + pod("launcher", launcher) + u',' + pod("worker", "{'running': {}}") + "]}";
            return Pod::stateOf(*Pod::parseList(list.replace(u'\'', u'"').toUtf8(), {})).id();
        };
        QCOMPARE(stateWith("{'running': {}}"), "running");
        QCOMPARE(stateWith("{'terminated': {'exitCode': 0}}"), "finished");
        QCOMPARE(stateWith("{'terminated': {'exitCode': 1}}"), "failed");
    }
};

TRAINSCOPE_TEST(KubernetesTest)

} // namespace trainscope::test

#include "KubernetesTest.moc"
