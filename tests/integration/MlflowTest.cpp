#include "core/runs/RunStatus.h"
#include "core/sources/Lookout.h"
#include "tests/support/Commands.h"
#include "tests/support/LocalRuns.h"
#include "tests/support/LoginTrial.h"
#include "tests/support/MlflowStores.h"
#include "tests/support/TestWindow.h"
#include "tests/support/Testing.h"

#include <QDir>
#include <QJsonArray>
#include <QThread>

namespace trainscope::test {

class MlflowTest : public QObject
{
    Q_OBJECT

    static QString stateOf(const Run &run, qint64 later = 0)
    {
        return RunStatus::of(run, QDateTime::currentSecsSinceEpoch() + later).id();
    }
    static Values lossOf(const Run &run) { return valuesOf(run.headline(Role::Loss, Phase::Train)); }

    /// A database is copied by a script on a host, and without one on this computer.
    struct BothHosts
    {
        SshServer server;
        ScriptedPrompter prompter;
        SshHost remote{server.target(), prompter};
        LocalHost local;

        BothHosts() { clientThatGetsIn(remote); }
    };

    /// The lines of the only run's loss, as a new copy of the database has them.
    static qsizetype pointsInCopyOf(Host &host, const QString &path)
    {
        DatabaseCopy copy(host, path);
        const Result<DatabaseImage> image =
            await<DatabaseImage>([&copy](const Reply<DatabaseImage> &reply) { copy.get(reply); });
        Result<MlflowNews> news =
            image.and_then([](const DatabaseImage &whole) { return mlflowDatabase::newsOf(whole, {}, {}); });
        return news && news->notice.isEmpty() ? news->metrics["loss"].count('\n') : -1;
    }

private slots:
    void aRunOfTheFileStoreIsFollowedAndOpensOffline()
    {
        SshServer server;
        const QString root = server.home() + "/mlruns";
        const QString folder = writeMlflowRun(root, 1, "brisk-otter", 1);
        writeFile(folder + "/params/optim/lr", "0.05");
        writeFile(folder + "/metrics/system/cpu", "1700000000000 50 0\n");
        writeFile(folder + "/artifacts/train.log", lossLines(1, 9));
        const QString loss = writeFile(folder + "/metrics/train/loss",
                                       "1700000001000 3 1\n1700000002000 2.5 2 digits abc\n1700000003000 2");

        const QTemporaryDir profile;
        std::optional<TestWindow> ui(profile.path());
        const auto run = [&ui]() -> const Run & { return *ui->workspace().runs().front(); };
        ui->workspace().addRun({server.target(), root});
        EVENTUALLY_EQUAL(run().spec().name, "brisk-otter");
        EVENTUALLY_EQUAL(lossOf(run()), (Values{3, 2.5}));
        QCOMPARE(run().metrics().series().size(), 1U);
        QCOMPARE(run().settings().value("optim/lr").value, "0.05");
        QCOMPARE(run().spec().tags, QStringList{"digits"});

        // It goes on where its mirror ends.
        ui.reset();
        appendToFile(loss, ".25 3\n");
        ui.emplace(profile.path());
        EVENTUALLY_EQUAL(lossOf(run()), (Values{3, 2.5, 2.25}));
        writeFile(folder + "/metrics/val acc", "1700000004000 0.5 3\n");
        writeMlflowRun(root, 1, "brisk-otter", 4);
        EVENTUALLY_EQUAL(stateOf(run()), "failed");
        QCOMPARE(valuesOf(run().headline(Role::Accuracy, Phase::Eval)), Values{0.5});

        server.stop();
        ui.emplace(profile.path());
        EVENTUALLY_EQUAL(lossOf(run()), (Values{3, 2.5, 2.25}));
    }

    void aMirrorThatWasCutInALineGoesOnWithoutAWrongPoint()
    {
        const QTemporaryDir profile;
        const QString folder = writeMlflowRun(profile.filePath("mlruns"), 1, "a", 1);
        const QString loss = writeFile(folder + "/metrics/loss", "1000 3 1\n2000 2.125 25\n");
        std::optional<TestWindow> ui(profile.path());
        const Run &first = ui->open(folder);
        EVENTUALLY_EQUAL(lossOf(first), (Values{3, 2.125}));
        const QString mirror = first.files().back()->mirrorFolder() + "/log";
        ui.reset();

        QVERIFY(QFile::resize(mirror, readFile(mirror).indexOf("2.125 25") + 7));
        appendToFile(loss, "3000 1 30\n");
        ui.emplace(profile.path());
        EVENTUALLY_EQUAL(stepsOf(ui->workspace().runs().front()->headline(Role::Loss, Phase::Train)),
                         (Steps{1, 25, 30}));
    }

    void experimentsAreParentsOfTheirRuns()
    {
        const QTemporaryDir project;
        const QString root = project.filePath("files/mlruns");
        for (const auto &[run, name, stage] :
             {std::tuple(1, "a", "active"), std::tuple(2, "b", "active"), std::tuple(3, "gone", "deleted")})
            writeFile(writeMlflowRun(root, run, name, 3, stage) + "/metrics/loss", "1000 3 1\n");
        for (const char *path : {"files", "files/mlruns", "files/mlruns/1", "files/mlruns/1/*"})
            QCOMPARE(runsIn(project.filePath(QString::fromUtf8(path))), (QStringList{"a", "b"}));

        QDir(project.path()).mkdir("db");
        const QString path = project.filePath("db/mlflow.db");
        MlflowWriter writer(path);
        QVERIFY(writer.addRun(1, "a") && writer.addRun(2, "b") && writer.addRun(3, "c", 2) && writer.addRun(4, "gone"));
        QVERIFY(writer.execute("UPDATE runs SET lifecycle_stage = 'deleted' WHERE name = 'gone'"));
        QCOMPARE(runsIn(project.filePath("db")), (QStringList{"a", "b", "c"}));
        QCOMPARE(runsIn(path), (QStringList{"a", "b", "c"}));
        QCOMPARE(runsIn(path + "#digits"), (QStringList{"a", "b"}));
        QCOMPARE(runsIn(project.filePath("*/mlflow.db")), (QStringList{"db/a", "db/b", "db/c"}));
        VERIFY_HAS(metricsOf(path)["notices"][0].toString(), "holds several runs");
        VERIFY_HAS(runProgram(trainscopePath(), {"metrics", path + "#cats"}).errors,
                   "holds no run or experiment \"cats\"");
    }

    void aDatabaseIsFollowedWithoutALockOrAChange_data()
    {
        QTest::addColumn<QString>("journal");
        QTest::addColumn<bool>("busyBox");
        QTest::newRow("a journal") << "DELETE" << false;
        QTest::newRow("a write-ahead log, with BusyBox") << "WAL" << true;
    }

    void aDatabaseIsFollowedWithoutALockOrAChange()
    {
        QFETCH(QString, journal);
        QFETCH(bool, busyBox);
        SshServer server({.busyBox = busyBox});
        const QString folder = server.home() + "/my job";
        QDir().mkpath(folder);
        MlflowWriter writer(folder + "/mlflow.db", journal);
        QVERIFY(writer.addRun(1, "first") && writer.addLosses(1, 1, 2));

        const QTemporaryDir profile;
        TestWindow ui(profile.path());
        ui.workspace().addRun({server.target(), folder + "/mlflow.db"});
        EVENTUALLY_EQUAL(ui.workspace().runs().front()->spec().name, "first");
        const Run &run = *ui.workspace().runs().front();
        EVENTUALLY_EQUAL(lossOf(run), (Values{99, 98}));

        QVERIFY(writer.addLosses(1, 3, 3) && writer.addRun(2, "second"));
        QVERIFY(writer.execute("INSERT INTO metrics VALUES ('grad_norm', 0, 1, '" + mlflowId(1)
                               + "', 1, 1), ('grad_norm', 1.7976931348623157e308, 2, '" + mlflowId(1)
                               + "', 2, 0); UPDATE runs SET status = 'FINISHED' WHERE name = 'first'"));
        const QStringList files = filesIn(folder);
        EVENTUALLY_EQUAL(stateOf(run), "finished");
        QCOMPARE(lossOf(run), (Values{99, 98, 97}));
        QCOMPARE(valuesOf(run.headline(Role::GradNorm, Phase::Train)).size(), 2);
        QVERIFY(std::isnan(run.headline(Role::GradNorm, Phase::Train)->value(0))
                && std::isinf(run.headline(Role::GradNorm, Phase::Train)->value(1)));
        EVENTUALLY_EQUAL(ui.workspace().runs().size(), 2);
        QCOMPARE(filesIn(folder), files);
    }

    void noCopyIsTornWhileTheWriterGoesOn_data()
    {
        QTest::addColumn<QString>("journal");
        QTest::addColumn<bool>("isLocal");
        QTest::newRow("a journal") << "DELETE" << false;
        QTest::newRow("a write-ahead log") << "WAL" << false;
        QTest::newRow("a local journal") << "DELETE" << true;
        QTest::newRow("a local write-ahead log") << "WAL" << true;
    }

    void noCopyIsTornWhileTheWriterGoesOn()
    {
        QFETCH(QString, journal);
        QFETCH(bool, isLocal);
        constexpr int RowsPerCommit = 100;
        BothHosts hosts;
        const QString path = hosts.server.home() + "/mlflow.db";
        MlflowWriter writer(path, journal);
        QVERIFY(writer.addRun(1, "a") && writer.addLosses(1, 1, RowsPerCommit));

        std::atomic<bool> isDone = false;
        std::atomic<bool> wasRefused = false;
        const std::unique_ptr<QThread> thread(QThread::create([&] {
            for (int commit = 1; !isDone; ++commit) {
                wasRefused =
                    wasRefused || !writer.addLosses(1, commit * RowsPerCommit + 1, (commit + 1) * RowsPerCommit);
                QThread::msleep(commit % 8 == 0 ? 150 : 3);
            }
        }));
        thread->start();
        QList<qsizetype> counts;
        for (int copy = 0; copy < 25; ++copy)
            counts += pointsInCopyOf(isLocal ? static_cast<Host &>(hosts.local) : hosts.remote, path);
        isDone = true;
        thread->wait();

        QVERIFY(!wasRefused);
        counts.removeAll(-1); // A busy machine may find no pause.
        QVERIFY(counts.size() > 12 && counts.back() > counts.front());
        for (const qsizetype count : std::as_const(counts))
            QCOMPARE(count % RowsPerCommit, 0);
    }

    void aCommitThatIsUnderWayIsLeftOut()
    {
        BothHosts hosts;
        const QString path = hosts.server.home() + "/mlflow.db";
        MlflowWriter writer(path);
        QVERIFY(writer.addRun(1, "a") && writer.addLosses(1, 1, 10));
        const qint64 size = QFileInfo(path).size();

        // With so small a cache, the pages reach the file before the commit.
        QVERIFY(writer.execute("PRAGMA cache_size = 2; BEGIN") && writer.addLosses(1, 11, 20'000));
        QVERIFY(QFileInfo(path).size() > size && QFileInfo::exists(path + "-journal"));
        QCOMPARE(pointsInCopyOf(hosts.local, path), 10);
        QCOMPARE(pointsInCopyOf(hosts.remote, path), 10);
        QVERIFY(writer.execute("COMMIT"));
        QCOMPARE(pointsInCopyOf(hosts.local, path), 20'000);
        QCOMPARE(pointsInCopyOf(hosts.remote, path), 20'000);
    }

    void badDatabasesSayWhatIsWrong()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("mlflow.db");
        {
            MlflowWriter writer(path);
            QVERIFY(writer.addRun(1, "a") && writer.addLosses(1, 1, 20'000));
        }
        const QByteArray bytes = readFile(path);
        const QJsonObject cut = metricsOf(writeFile(folder.filePath("cut.db"), bytes.first(bytes.size() * 9 / 10)));
        const QJsonArray values = cut["series"][0]["values"].toArray();
        QVERIFY(!values.isEmpty() && values.size() < 20'000);
        QCOMPARE(values.last().toInt(), 100 - values.size());
        VERIFY_HAS(cut["notices"][0].toString(), "is damaged, so some of it is missing");

        const QString other =
            writeFile(folder.filePath("other.db"),
                      QByteArray(bytes).replace("CREATE TABLE runs (run_uuid", "CREATE TABLE runs (run_uxid"));
        VERIFY_HAS(runProgram(trainscopePath(), {"metrics", other}).errors, "is no MLflow database of a known version");
        VERIFY_HAS(
            runProgram(trainscopePath(), {"metrics", writeFile(folder.filePath("text.db"), lossLines(1, 99))}).errors,
            "is no MLflow database");
    }
};

TRAINSCOPE_TEST(MlflowTest)

} // namespace trainscope::test

#include "MlflowTest.moc"
