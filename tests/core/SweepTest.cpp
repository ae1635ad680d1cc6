#include "core/workspace/Workspace.h"
#include "tests/support/LocalRuns.h"
#include "tests/support/ScriptedPrompter.h"
#include "tests/support/TestWindow.h"
#include "tests/support/Testing.h"

#include <QDir>
#include <QDirIterator>

#include <chrono>
#include <memory>
#include <optional>

namespace trainscope::test {

class SweepTest : public QObject
{
    Q_OBJECT

    ScriptedPrompter m_prompter;
    std::optional<LocalRuns> m_files;

    QString path(const QString &name) const { return m_files->path(name); }

    std::unique_ptr<Workspace> open()
    {
        return std::make_unique<Workspace>(Workspace::Options{.file = path("workspace.yaml"),
                                                              .mirrorsFolder = path("mirrors"),
                                                              .rulesFile = path("rules.yaml"),
                                                              .sweepInterval = std::chrono::milliseconds(20)},
                                           m_prompter);
    }

    static QString namesIn(const Workspace &workspace)
    {
        QStringList names;
        for (const Run *run : workspace.runs())
            names += run->spec().name;
        return names.join(u' ');
    }

private slots:
    void init() { m_files.emplace(); }

    void tellsASweepFromARun_data()
    {
        QTest::addColumn<QString>("files");
        QTest::addColumn<QString>("asked");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char *name, const char *files, const char *asked, const char *expected) {
            QTest::newRow(name) << QString::fromUtf8(files) << QString::fromUtf8(asked) << QString::fromUtf8(expected);
        };
        row("folders", "r10/train.log r9/logs/x.log code/a.py nohup.out", "", "r9 r10");
        row("decimals", "lr0.1/train.log lr0.03/train.log", "", "lr0.03 lr0.1");
        row("lr and seed", "lr1/s0/train.log lr1/s1/train.log lr2/s0/train.log", "", "lr1/s0 lr1/s1 lr2/s0");
        row("only begun", "first/train.log", "", "first");
        row("logs", "slurm-7.out slurm-8.out notes.md", "", "slurm-7 slurm-8");
        row("Lightning versions", "version_0/metrics.csv version_1/metrics.csv", "", "version_0 version_1");
        row("phases", "train/events.out.tfevents.1 validation/events.out.tfevents.2", "", "one");
        row("add_scalars", "events.out.tfevents.1 loss_a/events.out.tfevents.2 loss_b/events.out.tfevents.3", "",
            "one");
        row("ranks", "rank_0/x.log rank_1/x.log log_rank0.txt log_rank1.txt", "", "one");
        row("restarts", "20260101_101010.log 20260102_101010.log", "", "one");
        row("train and eval", "net_train.log net_eval.log", "", "one");
        row("one start of MMEngine", "20260101_101010/20260101_101010.log", "", "one");
        row("a file", "a.log", "a.log", "one");
        row("missing", "a.log", "b.log", "one");
        row("literal brackets", "a[1].log a1.log", "a[1].log", "one");
        row("glob of folders", "a/train.log b/train.log c/x.py README.md", "*", "a b");
        row("glob of logs", "a/s0/train.log a/s1/train.log b/s0/train.log b/s0/eval.log", "*/s?/train.log",
            "a/s0 a/s1 b/s0");
        row("any depth", "x.log a/b/c/y.log .git/z.log", "**/*.log", "a/b/c/y x");
        row("Chinese", "实验一/train.log 别的/train.log", "实验*", "实验一");
        row("no match", "a.log", "*.txt", "");
    }

    void tellsASweepFromARun()
    {
        QFETCH(QString, files);
        QFETCH(QString, asked);
        QFETCH(QString, expected);
        for (const QString &file : files.split(u' '))
            writeFile(path("runs/" + file), "x\n");
        const Result<FoundRuns> found = await<FoundRuns>(
            [&](Reply<FoundRuns> reply) { RunSearch{path("runs/" + asked)}.start(m_files->lookout(), reply); });
        QVERIFY(found);
        QStringList names;
        for (const FoundRuns::Match &match : found->matches)
            names += match.name;
        QCOMPARE(found->isOneRun ? QStringLiteral("one") : names.join(u' '), expected);
    }

    void laterMatchesAreAddedAndRemovedOnesStayAway()
    {
        {
            const std::unique_ptr<Workspace> workspace = open();
            workspace->addRun(workspace->localMachine(), path("runs/*/train.log"));
        }
        {
            const std::unique_ptr<Workspace> workspace = open();
            writeFile(path("runs/a/train.log"), lossLines(1, 3));
            EVENTUALLY_EQUAL(namesIn(*workspace), "a");
            QCOMPARE(workspace->runs().front()->spec().color, 0);
            writeFile(path("runs/b/train.log"), lossLines(1, 3));
            EVENTUALLY_EQUAL(namesIn(*workspace), "a b");
            workspace->removeRun(*workspace->runs().front());
        }
        writeFile(path("runs/c/train.log"), lossLines(1, 3));
        const std::unique_ptr<Workspace> workspace = open();
        EVENTUALLY_EQUAL(namesIn(*workspace), "b c");
        for (Run *run : workspace->runs())
            workspace->removeRun(*run);
        EVENTUALLY(!readFile(path("workspace.yaml")).contains("sweeps"));
    }

#ifdef Q_OS_UNIX // Wine takes minutes for so many files.
    void aSearchStopsAtItsLimit()
    {
        for (int i = 0; i <= RunSearch::MaxMatches; ++i)
            writeFile(path(QStringLiteral("runs/%1.log").arg(i)), "x\n");
        const Result<FoundRuns> found = await<FoundRuns>(
            [&](Reply<FoundRuns> reply) { RunSearch{path("runs/*.log")}.start(m_files->lookout(), reply); });
        QVERIFY(found->isCutShort);
        QCOMPARE(found->matches.size(), RunSearch::MaxMatches);
    }
#endif

    void settingsOutliveTheirFiles()
    {
        writeFile(path("a/config.yaml"), "lr: 0.25\n");
        {
            const std::unique_ptr<Workspace> workspace = open();
            const Run &run =
                workspace->addRun(workspace->localMachine(), writeFile(path("a/train.log"), lossLines(1, 3)));
            EVENTUALLY_EQUAL(run.settings()["lr"].value, "0.25");
            EVENTUALLY(
                QDirIterator(path("mirrors"), {"settings.yaml"}, QDir::Files, QDirIterator::Subdirectories).hasNext());
        }
        QVERIFY(QDir(path("a")).removeRecursively());
        const std::unique_ptr<Workspace> workspace = open();
        EVENTUALLY_EQUAL(workspace->runs().front()->settings()["lr"].value, "0.25");
    }

    void format2AlwaysOpens()
    {
        copyFiles(fixturePath("format2"), path({}));
        const std::unique_ptr<Workspace> workspace = open();
        QCOMPARE(workspace->problem(), std::nullopt);
        QCOMPARE(namesIn(*workspace), "second");
        const Run &run = *workspace->runs().front();
        EVENTUALLY_EQUAL(valuesOf(run.headline(Role::Loss, Phase::Train)), (Values{4.5, 3.25, 2, 1.5, 1.25}));
        EVENTUALLY_EQUAL(run.settings()["optimizer.lr"].value, "0.01");
        QCOMPARE(run.settings()["seed"].origin, "command line");
        QCOMPARE(run.spec().tags, (QStringList{"long", "resumed"}));
        QCOMPARE(run.spec().notes + run.spec().group, "Two\nlinesseeds");
        QCOMPARE(workspace->sweeps().covering(run.spec())->spec().path, "/data/*.log");
        QCOMPARE(workspace->projectOf(run).baseline(), &run);
        QCOMPARE(workspace->machineOf(run).spec().shutdownCommand, "~/off.sh");
        QCOMPARE(run.spec().checkpointFolders + run.spec().awaitedCheckpoints, (QStringList{"/out", "/out/last.pt"}));
        QCOMPARE(workspace->fetcherOf(run).folder(), "/downloads");
        QVERIFY(run.spec().fetch == RunSpec::Fetch::Every && run.spec().fetchesAfter == 1'700'000'000);

        QCOMPARE(run.source().state().id() + run.source().workingFolder(), "ended/data");
        QVERIFY(run.spec().ranks == RunSpec::Ranks::Spread && run.spec().readsNodes);
        QVERIFY(run.spec().thresholds == QList{(Threshold{"train:loss", false, 0.5})});

        const Result<WorkspaceFile> file = WorkspaceFile::load(fixturePath("format2/workspace.yaml"));
        QVERIFY(file && file->save(path("again.yaml")) && WorkspaceFile::load(path("again.yaml")) == file);
    }

    void format3AlwaysOpens()
    {
        copyFiles(fixturePath("format3"), path({}));
        const std::unique_ptr<Workspace> workspace = open();
        QCOMPARE(workspace->problem(), std::nullopt);
        const Run &current = *workspace->runs().front();
        const Run &earlier = *workspace->runs().back();
        EVENTUALLY_EQUAL(stepsOf(current.headline(Role::Loss, Phase::Train)), (Steps{1, 2, 3, 4}));
        QCOMPARE(valuesOf(current.headline(Role::Loss, Phase::Train)), (Values{4, 3, 2, 1}));
        QVERIFY(current.spec().goal == (Goal{"train:loss", false}) && current.spec().showsDuplicates);
        QCOMPARE(current.spec().droppedFiles, QStringList{"/data/other.csv"});
        EVENTUALLY_EQUAL(valuesOf(earlier.headline(Role::Loss, Phase::Train)), (Values{7, 6}));
        QVERIFY(earlier.spec().isEarlier());

        const Result<WorkspaceFile> file = WorkspaceFile::load(fixturePath("format3/workspace.yaml"));
        QVERIFY(file && file->save(path("again.yaml")) && WorkspaceFile::load(path("again.yaml")) == file);
    }

    void aBrokenJoinIsReported()
    {
        writeFile(path("workspace.yaml"),
                  "version: 2\nid: w\nruns:\n- {id: a, path: a, parts: [b]}\n- {id: b, path: b, parts: [a]}\n");
        VERIFY_HAS(open()->problem().value_or(Error()).text(), "line 4: the part \"b\"");
    }
};

TRAINSCOPE_TEST(SweepTest)

} // namespace trainscope::test

#include "SweepTest.moc"
