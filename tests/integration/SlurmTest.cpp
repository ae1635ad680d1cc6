#include "core/host/LocalHost.h"
#include "core/jobs/slurm/SlurmQueue.h"
#include "core/runs/RunStatus.h"
#include "core/workspace/Workspace.h"
#include "tests/support/SlurmCluster.h"
#include "tests/support/TestWindow.h"
#include "tests/support/Testing.h"

#include <QCheckBox>
#include <QDateTime>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QJsonValue>

namespace trainscope::test {

using namespace std::chrono_literals;

class SlurmTest : public QObject
{
    Q_OBJECT

    std::optional<SlurmCluster> m_cluster;

    static QByteArray printing(int first, int last) { return "printf '" + lossLines(first, last) + "'\n"; }
    static QByteArray awaiting(const QByteArray &file) { return "until [ -e " + file + " ]; do sleep 0.1; done\n"; }

    static bool reaches(const QString &id, const QByteArray &state)
    {
        return QTest::qWaitFor(
            [&] { return runProgram("squeue", {"-h", "-t", "all", "-o", "%T", "-j", id}).output.contains(state); },
            Patience);
    }

    static QJsonDocument json(const QStringList &arguments)
    {
        return QJsonDocument::fromJson(
            runProgram(trainscopePath(), arguments + QStringList{"--format", "json"}).output);
    }

    static QString statesIn(Workspace &workspace)
    {
        QStringList states;
        for (const Run *run : workspace.runs())
            states += RunStatus::of(*run, QDateTime::currentSecsSinceEpoch()).id();
        return states.join(u' ');
    }

    static Values lossOf(const Run &run) { return valuesOf(run.headline(Role::Loss, Phase::Train)); }

private slots:
    void initTestCase()
    {
        m_cluster.emplace();
        QCOMPARE(m_cluster->listeningAddresses(), (QStringList{"0100007F", "0100007F"}));
    }

    void cleanupTestCase() { m_cluster.reset(); }

    void nodeListsAndAccountingAreRead()
    {
        QCOMPARE(SlurmEntry{.nodeList = "a,gpu[08-10,15],r[1-2]n[1]"}.nodes(),
                 (QStringList{"a", "gpu08", "gpu09", "gpu10", "gpu15", "r1n1", "r2n1"}));
        const QList<SlurmEntry> entries = SlurmEntry::fromSacct(
            "7_2|~|9|~|CANCELLED by "
            "5|~|n1|~|0:15|~|me|~|/w|~|x\n8|~|8|~|FAILED|~|n1|~|0:11|~|me|~|/w|~|y|~|%x-%4j.log|~|\n");
        QCOMPARE(entries[0].outputPath() + u' ' + entries[0].jobState().cause->id(), "/w/slurm-7_2.out preempted");
        QCOMPARE(entries[1].outputPath() + u' ' + entries[1].jobState().cause->id(), "/w/y-0008.log segfault");
    }

    void newerPatternsAreExpanded()
    {
        // The cluster here is older than these letters, so its answers are prepared.
        struct NewerHost : LocalHost
        {
            void run(const QString &script, Reply<CommandOutput> reply) override
            {
                const char *entry = "me\n9|~|7|~|13|~|RUNNING|~||~|n1|~|0|~|2|~|me|~|/w|~|%b/%r.log|~|%S.err|~|x\n";
                reply.post(CommandOutput{0, script.contains("scontrol") ? "/w/sABC.err\n/w/3/%r.log\n" : entry});
            }
        } host;
        SlurmQueue queue(host);
        const auto found = await<SlurmQueue::Entries>([&queue](auto reply) { queue.find("7_13", reply); });
        QCOMPARE(found->value(0).outputPath() + u' ' + found->value(0).errorPath(), "/w/3/2.log /w/sABC.err");
        QCOMPARE((SlurmEntry{.id = "7_13", .folder = "/w", .output = "%b-%2r"}.outputPath()), "/w/3-00");
    }

    void accountingIsAskedAgainAfterALostLink()
    {
        // The cluster here keeps no accounts, so sacct's answer is prepared.
        struct FlakyHost : LocalHost
        {
            void run(const QString &script, Reply<CommandOutput> reply) override
            {
                if (!script.contains("sacct"))
                    LocalHost::run(script, reply);
                else if (++asked == 1)
                    reply.post(fail(Error{"The link was lost.", {}, Error::Kind::Unreachable}));
                else
                    reply.post(CommandOutput{0, "900|~|900|~|COMPLETED|~|n1|~|0:0|~|me|~|/w|~|old\n"});
            }

            int asked = 0;
        } host;
        host.open();
        SlurmQueue queue(host);
        const auto found = await<SlurmQueue::Entries>([&queue](auto reply) { queue.find("900", reply); });
        QCOMPARE(errorText(found), QString());
        QCOMPARE(found->value(0).name, "old");
        QCOMPARE(host.asked, 2);
    }

    void aJobGivesItsLogsAndItsEnd()
    {
        const QString good = m_cluster->submit(printing(1, 3) + "printf 'epoch 1 val_acc 0.5\\n' >&2",
                                               {"-J", "my job", "-o", "%x-%3j.log", "-e", "%j.err"});
        const QString bad = m_cluster->submit(printing(1, 2) + "kill -SEGV $$");
        const QString held = m_cluster->submit("true", {"--hold"});
        QVERIFY(reaches(good, "COMPLETED") && reaches(bad, "FAILED"));

        const QJsonDocument first = json({"metrics", "slurm://" + good});
        QCOMPARE(first["outcome"], "finished");
        QCOMPARE(first["series"].toArray().size(), 2);
        const QJsonDocument second = json({"metrics", "slurm://" + bad});
        QCOMPARE(second["series"][0]["steps"], (QJsonArray{1, 2}));
        QCOMPARE(second["cause"]["kind"], "segfault");
        VERIFY_HAS(runProgram(trainscopePath(), {"metrics", "slurm://" + held}).errors, "PENDING (JobHeld");
        VERIFY_HAS(runProgram(trainscopePath(), {"metrics", "slurm://9999"}).errors, "Slurm knows no job 9999");

        QStringList listed;
        for (const auto &each : json({"jobs"})["jobs"].toArray()) {
            if (const QJsonObject job = each.toObject(); job["kind"] == QJsonValue("slurm"))
                listed += job["source"].toString() + u' ' + job["state"].toString() + u' '
                          + baseName(job["output"].toString());
        }
        QCOMPARE(listed, (QStringList{"slurm://3 pending slurm-3.out", "slurm://2 failed slurm-2.out",
                                      "slurm://1 finished my job-001.log"}));
        runProgram("scancel", {held});
    }

    void aJobGivesTheFilesThatItWrites()
    {
        backdate(writeFile(m_cluster->path("work/logs/old/metrics.csv"), "step,val_acc\n3,0.25\n"), 600);
        const QString id = m_cluster->submit(printing(1, 3) + "mkdir -p logs/new; echo 'Logging to logs/new'\n"
                                             + "printf 'step,val_acc\\n3,0.5\\n' >logs/new/metrics.csv\n");
        QVERIFY(reaches(id, "COMPLETED"));
        const QJsonDocument result = json({"metrics", "slurm://" + id});
        QCOMPARE(result["series"].toArray().size(), 2);
        QCOMPARE(result["series"][1]["values"], QJsonArray{0.5});
    }

    void anArrayBecomesItsRuns()
    {
        const QString id = m_cluster->submit("echo step 1 loss $SLURM_ARRAY_TASK_ID\n" + awaiting("go"),
                                             {"--array=1-3%1", "-J", "sweep"});
        QVERIFY(reaches(id, "RUNNING"));
        const QTemporaryDir profile;
        TestWindow ui(profile.path());
        SlurmQueue &queue = ui.workspace().localMachine().lookout().slurm;
        queue.setInterval(3s);
        const qsizetype before = m_cluster->calls("squeue");
        QVERIFY(ui.click("Find jobs here") && ui.selectRow("Jobs", "sweep|Running|Slurm array of 3")
                && ui.click("Watch"));
        EVENTUALLY_EQUAL(statesIn(ui.workspace()), "running queued queued");

        QCOMPARE(m_cluster->calls("squeue") - before, 1);

        writeFile(m_cluster->path("work/go"), {});
        EVENTUALLY_EQUAL(statesIn(ui.workspace()), "finished finished finished");
        for (int i = 0; i < 3; ++i)
            EVENTUALLY_EQUAL(lossOf(*ui.workspace().runs()[i]), Values{double(i + 1)});
        QCOMPARE(json({"compare", "slurm://" + id})["best"], "sweep " + id + "_1");
    }

    void anArrayKeepsTasksThatSlurmHasForgotten()
    {
        // Task 1 has left only its log, as it does five minutes after its end.
        const QString id =
            m_cluster->submit("echo step 1 loss 2\n" + awaiting("end"), {"--array=2", "-o", "a b-%A_%2a.log"});
        writeFile(m_cluster->path("work/a b-" + id + "_01.log"), "step 1 loss 1\n");
        QVERIFY(reaches(id, "RUNNING"));
        const QTemporaryDir profile;
        TestWindow ui(profile.path());
        ui.workspace().localMachine().lookout().slurm.setInterval(200ms);
        const qsizetype before = m_cluster->calls("squeue");
        QVERIFY(ui.enter("Paste your ssh command", "slurm://" + id));
        EVENTUALLY_EQUAL(ui.workspace().runs().size(), 2);
        for (int i = 0; i < 2; ++i)
            EVENTUALLY_EQUAL(lossOf(*ui.workspace().runs()[i]), Values{double(i + 1)});
        EVENTUALLY(m_cluster->calls("squeue") > before + 2);
        QVERIFY(!m_cluster->commands().contains(QRegularExpression(R"(squeue --(user|jobs)=\S*,)")));
        writeFile(m_cluster->path("work/end"), {});
    }

    void aRequeueLosesNothing()
    {
        const QString id = m_cluster->submit("if [ -z \"$SLURM_RESTART_COUNT\" ]; then " + printing(1, 20) + "else "
                                                 + printing(21, 25) + "fi\n" + awaiting("stop"),
                                             {"--open-mode=truncate"});
        const QTemporaryDir profile;
        std::optional<TestWindow> ui(profile.path());
        ui->workspace().localMachine().lookout().slurm.setInterval(500ms);
        QVERIFY(ui->enter("Paste your ssh command", "slurm://" + id));
        EVENTUALLY_EQUAL(ui->plotted("Loss"), lossValues(1, 20));

        // Devices are read only when asked for, and then on the node.
        Run &run = *ui->workspace().runs().front();
        ui->showTab("Devices");
        EVENTUALLY(ui->find<QCheckBox>("Read devices on the node"));
        QCOMPARE(m_cluster->calls("srun"), 0);
        ui->find<QCheckBox>("Read devices on the node")->click();
        EVENTUALLY(ui->workspace().siteOf(run).devices().hasAnswered());
        QCOMPARE(ui->workspace().siteOf(run).devices().reading().error, "");
        QVERIFY(ui->workspace().siteOf(run).devices().reading().load.cores);
        QCOMPARE(m_cluster->calls("srun"), 1);
        QVERIFY(!ui->workspace().localMachine().devices().hasAnswered());

        QCOMPARE(runProgram("scontrol", {"requeue", id}).errors, "");
        QVERIFY(reaches(id, "PENDING"));

        EVENTUALLY_EQUAL(lossOf(run), lossValues(1, 25));
        QVERIFY(!readFile(m_cluster->path("work/slurm-" + id + ".out")).contains("step 1 "));
        QVERIFY(ui->choose(QStringLiteral("Stop Job…")));
        VERIFY_HAS(ui->text(), "scancel " + id);
        QVERIFY(ui->click("Stop Job"));
        EVENTUALLY_EQUAL(statesIn(ui->workspace()), "stopped");

        // Its end and its log are remembered without Slurm.
        ui.reset();
        m_cluster->stopMunge();
        ui.emplace(profile.path());
        EVENTUALLY_EQUAL(ui->plotted("Loss"), lossValues(1, 25));
        QCOMPARE(statesIn(ui->workspace()), "stopped");
        VERIFY_HAS(runProgram(trainscopePath(), {"metrics", "slurm://" + id}).errors,
                   "did not accept your credentials");
    }
};

TRAINSCOPE_TEST(SlurmTest)

} // namespace trainscope::test

#include "SlurmTest.moc"
