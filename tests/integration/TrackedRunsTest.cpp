#include "core/runs/RunStatus.h"
#include "tests/support/Commands.h"
#include "tests/support/Encoders.h"
#include "tests/support/LocalRuns.h"
#include "tests/support/SshServer.h"
#include "tests/support/TestWindow.h"
#include "tests/support/Testing.h"
#include "tests/support/TrackerFiles.h"
#include "widgets/log/LogView.h"

#include <QJsonArray>

namespace trainscope::test {

/// Finding and following the runs of W&B and SwanLab.
class TrackedRunsTest : public QObject
{
    Q_OBJECT

    static QString stateOf(const Run &run, qint64 later = 0)
    {
        return RunStatus::of(run, QDateTime::currentSecsSinceEpoch() + later).id();
    }
    static Values lossOf(const Run &run) { return valuesOf(run.headline(Role::Loss, Phase::Train)); }

    /// With all that W&B leaves beside it.
    static QString writeWandbRun(const QString &project, int hour, const QString &id, const QByteArrayList &records)
    {
        const QString folder = project + "/wandb/offline-run-20260101_" + QString::number(hour) + "0000-" + id;
        writeFile(folder + "/logs/debug.log", lossLines(1, 3));
        writeFile(folder + "/files/output.log", lossLines(1, 3));
        writeFile(project + "/wandb/debug-internal.log", lossLines(1, 3));
        QFile::remove(project + "/wandb/latest-run");
        QFile::link(folder, project + "/wandb/latest-run");
        return writeFile(folder + "/run-" + id + ".wandb",
                         wandbFile(QByteArrayList{wandbRun(id.toLatin1(), "named-" + id.toLatin1())} + records));
    }

private slots:
    void eachIdIsOneRun()
    {
        const QTemporaryDir project;
        writeWandbRun(project.path(), 10, "a", wandbLosses(1, 3));
        writeWandbRun(project.path(), 11, "b", wandbLosses(1, 3, 100));
        writeWandbRun(project.path(), 12, "a", wandbLosses(4, 5, 200));
        writeFile(project.filePath("nohup.out"), "wandb: Tracking run\n");
        for (const char *path : {"", "wandb", "wandb/*", "wandb/*/*.wandb"})
            QCOMPARE(runsIn(project.filePath(QString::fromUtf8(path))).replaceInStrings(QRegularExpression(".*/"), {}),
                     (QStringList{"named-a", "named-b"}));
        QCOMPARE(runsIn(project.filePath("wandb/*/files/output.log")).size(), 3);
        QCOMPARE(runsIn(project.filePath("wandb/**/output.log")).size(), 3);
        QCOMPARE(runsIn(project.filePath("**/*.log")), QStringList());

        const QTemporaryDir profile;
        TestWindow ui(profile.path());
        ui.open(project.filePath("wandb"));
        const auto lossNamed = [&ui](const QString &name) {
            const QList<Run *> runs = ui.workspace().runs();
            const auto run = std::ranges::find(runs, name, [](const Run *each) { return each->spec().name; });
            return run == runs.end() ? Values() : lossOf(**run);
        };
        EVENTUALLY_EQUAL(lossNamed("named-a"), (Values{99, 98, 97, 96, 95}));
        QCOMPARE(ui.workspace().runs().size(), 2);
        writeWandbRun(project.path(), 13, "b", wandbLosses(4, 4, 300));
        EVENTUALLY_EQUAL(lossNamed("named-b"), (Values{99, 98, 97, 96}));
        QCOMPARE(ui.workspace().runs().size(), 2);
    }

    void foldersWithLogsOfTheirOwnStayTheRuns()
    {
        const QTemporaryDir project;
        for (const QString &name : QStringList{"lr1", "lr2"}) {
            writeFile(project.filePath(name + "/train.log"), lossLines(1, 3));
            writeWandbRun(project.path(), 10, name, wandbLosses(1, 3));
        }
        QCOMPARE(runsIn(project.path()), (QStringList{"lr1", "lr2"}));
    }

    void aTrackerAndALogAreOneTimeline()
    {
        // The tracker was given no step, so it counted its calls.
        LocalRuns runs;
        QByteArrayList rows;
        QByteArray log;
        for (int call = 0; call < 6; ++call) {
            const double loss = 3.123456 / (call + 1);
            rows += wandbRow(call, {{"loss", QByteArray::number(loss, 'f', 8)}});
            log += "step " + QByteArray::number(50 * (call + 1)) + " loss " + QByteArray::number(loss, 'f', 4) + '\n';
        }
        writeWandbRun(runs.path("job"), 10, "a", rows);
        writeFile(runs.path("job/train.log"), log);

        QCOMPARE(runsIn(runs.path("job")), QStringList{"job"});
        const Run &run = runs.open("job");
        QCOMPARE(run.files().size(), 2);
        QCOMPARE(run.metrics().series().size(), 1U);
        QCOMPARE(stepsOf(run.headline(Role::Loss, Phase::Train)), (Steps{50, 100, 150, 200, 250, 300}));
    }

    void aFileIsFollowedBlockByBlock()
    {
        SshServer server;
        const QByteArray run = Proto()
                                   .message(17, Proto()
                                                    .bytes(1, "a")
                                                    .bytes(3, "zoo")
                                                    .bytes(6, "seeds")
                                                    .bytes(8, "otter")
                                                    .bytes(10, "small")
                                                    .bytes(10, "fp16"))
                                   .data();
        const QByteArray whole = wandbFile(QByteArrayList{run, wandbOutput("hello\n")} + wandbLosses(1, 1000)
                                           + QByteArrayList{wandbExit(0)});
        const QString path = writeFile(server.home() + "/run-20260101_100000-a/run-a.wandb", whole.first(7));

        const QTemporaryDir profile;
        std::optional<TestWindow> ui(profile.path());
        Run &live = ui->workspace().addRun({server.target(), path});
        ui->window().select(&live);
        EVENTUALLY(live.isSettled() && live.mirroredBytes() == 7);
        QCOMPARE(stateOf(live, 7200), "starting");

        appendToFile(path, whole.sliced(7, 32768 - 7));
        EVENTUALLY(lossOf(live).size() > 400);
        EVENTUALLY_EQUAL(ui->find<LogView>()->lineText(0), "hello");
        QCOMPARE(live.notices(), QStringList());
        QCOMPARE(stateOf(live, 600), "running"); // A block has taken over 400 seconds.
        QCOMPARE(stateOf(live, 7200), "quiet");
        QCOMPARE(live.spec().name, "otter");
        QCOMPARE(live.spec().group, "seeds");
        EVENTUALLY_EQUAL(ui->workspace().projectOf(live).title(), "zoo");
        QCOMPARE(live.spec().tags, (QStringList{"small", "fp16"}));

        live.edit([](RunSpec &spec) { spec.tags = {"mine"}; });
        appendToFile(path, whole.sliced(32768));
        ui.emplace(profile.path());
        const Run &reopened = *ui->workspace().runs().front();
        EVENTUALLY_EQUAL(stateOf(reopened), "finished");
        QCOMPARE(lossOf(reopened).size(), 1000);
        QCOMPARE(reopened.spec().tags, QStringList{"mine"});
    }

    void aCutFileGivesWhatIsGoodAndANotice()
    {
        const QTemporaryDir folder;
        const QJsonObject cut =
            metricsOf(writeFile(folder.filePath("run-a.wandb"), wandbFile(wandbLosses(1, 3)).chopped(5)));
        QCOMPARE(cut["series"][0]["values"].toArray(), (QJsonArray{99, 98}));
        VERIFY_HAS(cut["notices"][0].toString(), "run-a.wandb ends inside a record");
    }

    void swanLabKeepsItsSettingsBesideIt()
    {
        const QTemporaryDir project;
        const QString folder = project.filePath("swanlog/run-20260101_100000-a");
        const QByteArray scalar =
            Proto().message(13, Proto().bytes(1, "loss").message(5, Proto().number(1, 2.5))).data();
        const QString file = writeFile(folder + "/run-a.swanlab", swanLabFile(2, {scalar}));
        writeFile(folder + "/files/config.yaml", "lr:\n  desc: ''\n  sort: 0\n  value: 0.01\n");
        writeFile(folder + "/logs/0/1000.log", "{\"index\": 0, \"data\": 7}\n");
        writeFile(project.filePath("swanlog/runs.swanlab"), "SQLite format 3");

        for (const QString &source : {project.path(), file}) {
            const QJsonObject run = metricsOf(source);
            QCOMPARE(run["series"].toArray().size(), 1);
            QCOMPARE(run["settings"].toObject(), (QJsonObject{{"lr", "0.01"}}));
        }
    }

    void theTrialsOfOneWriterAreRuns()
    {
        const QTemporaryDir folder;
        const QString own = writeFile(folder.filePath("events.out.tfevents.1.box"), eventFileHeader());
        const QStringList trials = {"1700000000.25", "1700000001.5"};
        for (const QString &trial : trials)
            writeFile(folder.filePath(trial + "/events.out.tfevents.2.box"),
                      eventFileHeader() + scalarEvent("hparam/accuracy", 0, 0.5F));
        QCOMPARE(runsIn(folder.path()), trials);

        appendToFile(own, scalarEvent("loss", 1, 2) + scalarEvent("loss", 2, 1));
        QCOMPARE(runsIn(folder.path()).size(), 1);
    }

    void mindSporeSummariesAreFoundByTheirNames()
    {
        const QTemporaryDir folder;
        const QByteArray start = eventRecord(Proto().bytes(3, "MindSpore.Event:1").data());
        const QString name = folder.filePath("summary_dir/events.out.events.summary.1700000000.0.box");
        writeFile(name + "_MS", start + summaryEvent(10, Proto().bytes(1, "loss/auto").single(3, 2.5F)));
        writeFile(name + "_lineage", start + summaryEvent(10, Proto().bytes(1, "other").single(3, 9)));
        const QJsonArray series = metricsOf(folder.path()).value("series").toArray();
        QCOMPARE(series.size(), 1);
        QCOMPARE(series[0]["values"].toArray(), QJsonArray{2.5});
    }
};

TRAINSCOPE_TEST(TrackedRunsTest)

} // namespace trainscope::test

#include "TrackedRunsTest.moc"
