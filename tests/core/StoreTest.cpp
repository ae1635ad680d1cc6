#include "core/base/Files.h"
#include "core/runs/Outcome.h"
#include "core/runs/PointWriter.h"
#include "core/series/Curve.h"
#include "core/workspace/Workspace.h"
#include "tests/support/Encoders.h"
#include "tests/support/Parsed.h"
#include "tests/support/ScriptedPrompter.h"
#include "tests/support/TestWindow.h"
#include "tests/support/Testing.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace trainscope::test {

/// Decoded points on disk: they are used where they fit, and never give another result than the mirror would.
class StoreTest : public QObject
{
    Q_OBJECT

    static constexpr int Count = 3 * ColumnBytes::BlockSize + 700;

    ScriptedPrompter m_prompter;
    std::optional<QTemporaryDir> m_folder;
    std::unique_ptr<Workspace> m_workspace;

    QString path(const QString &name) const { return m_folder->filePath(name); }
    Run &run() const { return *m_workspace->runs().front(); }
    const RunOutput &output() const { return *run().files().front(); }
    Values loss() const { return valuesOf(run().headline(Role::Loss, Phase::Train)); }

    void reopen()
    {
        m_workspace.reset();
        m_workspace = std::make_unique<Workspace>(
            Workspace::Options{path("workspace.yaml"), path("trainscope/mirrors"), path("rules.yaml")}, m_prompter);
    }

    /// Opens a log that is a day old, and waits until its points have left memory.
    [[nodiscard]] bool store(const QByteArray &log)
    {
        backdate(writeFile(path("run/train.log"), log), 24 * 3600);
        reopen();
        m_workspace->addRun(m_workspace->localMachine(), path("run/train.log"));
        return QTest::qWaitFor([this] { return run().isSettled() && output().isResting(); }, Patience);
    }

    /// Whether it has been read without a decoder. That shows in the first moment at which it has points.
    bool restores()
    {
        std::optional<bool> wasResting;
        QObject context;
        connect(&run(), &Run::pointsChanged, &context, [&] {
            if (!wasResting && run().metrics().recordCount() > 0)
                wasResting = output().isResting();
        });
        if (!QTest::qWaitFor([&] { return wasResting && run().isSettled(); }, Patience))
            qFatal("The run was not read");
        return *wasResting;
    }

    QString storeFile(const QString &start) const
    {
        const QDir folder(output().mirrorFolder());
        return folder.filePath(folder.entryList({start + u'*'}).value(0));
    }

    static void flipByte(const QString &file, qint64 offset)
    {
        QByteArray bytes = readFile(file);
        offset = offset < 0 ? bytes.size() + offset : offset;
        bytes[offset] = char(~bytes[offset]);
        writeFile(file, bytes);
    }

    /// All that a user can see of it.
    QString picture() const
    {
        QString text = Outcome::of(run()).id() + Outcome::of(run()).cause.value_or(Cause()).message
                       + run().notices().join(u'\n') + QString::number(output().text().lineCount());
        for (const auto &[name, setting] : run().settings().asKeyValueRange())
            text += name + u'=' + setting.value + u'\n';
        for (const Series *series : run().metrics().seriesWithDuplicates()) {
            text += QString::number(series->best().value_or(-1)) + u'\n';
            for (qsizetype i = 0; i < series->size(); ++i)
                text += QString::fromUtf8(points::jsonRow(*series, i));
        }
        return text;
    }

    QJsonArray listed(const QString &workspace) const
    {
        const ScopedVariable data("XDG_DATA_HOME", m_folder->path());
        const ProgramResult result =
            runProgram(trainscopePath(), {"runs", "--workspace", workspace, "--format", "json"});
        return QJsonDocument::fromJson(result.output)["runs"].toArray();
    }

private slots:
    void init() { m_folder.emplace(); }
    void cleanup() { m_workspace.reset(); }

    void storedAndParsedAreEqual_data()
    {
        QTest::addColumn<QByteArray>("log");
        QTest::newRow("several blocks") << lossLines(1, Count);
        QTest::newRow("whole blocks") << lossLines(1, 2 * ColumnBytes::BlockSize);
        QTest::newRow("compressed") << gzipped(lossLines(1, 5000));
        QTest::newRow("a resume and a crash")
            << "batch_size: 8\n" + lossLines(1, 6000) + lossLines(5000, 7000) + "step 7001 loss nan\n"
                   + "Traceback (most recent call last):\nRuntimeError: CUDA out of memory.\n";
        QTest::newRow("no last line end") << lossLines(1, 50).chopped(1);
        QTest::newRow("events") << eventFileHeader() + scalarEvent("loss", 1, 2) + scalarEvent("loss", 2, 1);
        for (const QString &name : filesIn(fixturePath("faults"))) {
            if (name.endsWith(".log") && qHash(name) % 4 == 0)
                QTest::newRow(qPrintable(name)) << readFile(fixturePath("faults/" + name));
        }
    }

    void storedAndParsedAreEqual()
    {
        QFETCH(QByteArray, log);
        QVERIFY(store(log));
        const QString rested = picture();
        reopen();
        QVERIFY(restores());
        QVERIFY(picture() == rested);

        const QString head = storeFile("points");
        m_workspace.reset();
        QVERIFY(QFile::remove(head));
        reopen();
        QVERIFY(!restores());
        EVENTUALLY(picture() == rested);
    }

    void aCurveFromStoredLeavesIsTheSame()
    {
        const QByteArray log = lossLines(1, 5000) + "step 5001 loss nan\n" + lossLines(5002, Count);
        QVERIFY(store(log));
        reopen();
        QVERIFY(restores());
        const Series &stored = *run().headline(Role::Loss, Phase::Train);
        QCOMPARE(stored.pieces().front().track->storedLeaves().size(), (Count - 1) / 64);

        const auto drawn = [](const Series &series, double smoothing, Range view) {
            Curve curve;
            qsizetype budget = 10 * Count;
            curve.update(series, {.smoothing = smoothing, .isCrowded = true}, budget);
            QList<std::tuple<double, double, double, double, bool>> all;
            for (const Stroke &stroke : curve.thin(series, view, 100)) {
                for (const PixelColumn &column : stroke.columns)
                    all += {column.x, column.values.min, column.values.max, column.smoothed, column.hasNonFinite};
            }
            return all;
        };
        const Parsed parsed(log);
        for (const double smoothing : {0.0, UsualSmoothing, 0.95}) {
            for (const Range view : {Range{0, Count}, Range{Count - 300, Count}}) {
                QVERIFY(drawn(stored, smoothing, view).size() > 90);
                QVERIFY(drawn(stored, smoothing, view) == drawn(*parsed.series("loss"), smoothing, view));
            }
        }
    }

    void aLiveRunIsStoredAtTheEndAndGoesOn()
    {
        writeFile(path("run/train.log"), lossLines(1, 10));
        reopen();
        m_workspace->addRun(m_workspace->localMachine(), path("run/train.log"));
        EVENTUALLY(output().storedBytes() > 0);
        appendToFile(path("run/train.log"), lossLines(11, Count));
        EVENTUALLY(loss().size() == Count && run().isSettled());

        reopen();
        QVERIFY(restores());
        qsizetype fewest = Count;
        connect(&run(), &Run::changed, &run(), [&] { fewest = std::min(fewest, loss().size()); });
        appendToFile(path("run/train.log"), lossLines(Count + 1, Count + 5));
        EVENTUALLY_EQUAL(loss(), lossValues(1, Count + 5));
        QCOMPARE(fewest, Count);
        QCOMPARE(output().text().lineCount(), Count + 5);
        run().disconnect(&run());
    }

    void harmDoneWhileClosedIsMended_data()
    {
        QTest::addColumn<QString>("harm");
        for (const char *harm :
             {"head cut", "head empty", "description", "partial block", "blocks cut", "blocks gone", "full block"})
            QTest::newRow(harm) << harm;
    }

    void harmDoneWhileClosedIsMended()
    {
        QFETCH(QString, harm);
        QVERIFY(store(lossLines(1, Count)));
        const QString head = storeFile("points");
        const QString blocks = storeFile("blocks");
        m_workspace.reset();
        if (harm == "head cut" || harm == "head empty")
            QFile::resize(head, harm == "head cut" ? QFileInfo(head).size() - 9 : 0);
        else if (harm == "description" || harm == "partial block")
            flipByte(head, harm == "description" ? -60 : 700 * qint64(sizeof(Row)) + 500);
        else if (harm == "blocks cut")
            QFile::resize(blocks, 5000);
        else if (harm == "blocks gone")
            QFile::remove(blocks);
        else
            flipByte(blocks, -100);

        reopen();
        QCOMPARE(restores(), harm == "partial block");
        QCOMPARE(loss(), lossValues(1, Count));
        EVENTUALLY(!QFile::exists(blocks) && output().isResting());
        QCOMPARE(run().notices(), QStringList());
        QCOMPARE(run().problem(), std::nullopt);
        reopen();
        QVERIFY(restores());
        QCOMPARE(loss(), lossValues(1, Count));
    }

    void harmDoneWhileOpenGivesNoWrongPoint()
    {
        QVERIFY(store(lossLines(1, Count)));
        reopen();
        QVERIFY(restores());
        const QString blocks = storeFile("blocks");
        writeFile(blocks, QByteArray(QFileInfo(blocks).size(), 'x'));
        QCOMPARE(loss(), lossValues(1, Count));
        QCOMPARE(run().headline(Role::Loss, Phase::Train)->step(5000), 5001);
        EVENTUALLY(!QFile::exists(blocks) && output().isResting());
    }

    void aChangedMirrorOrRuleMakesItStale()
    {
        QVERIFY(store("step 1 loss 2 | 7\nstep 2 loss 1 | 8\n"));
        const QString mirror = Mirror::dataPath(output().mirrorFolder());
        m_workspace.reset();
        QFile::remove(path("run/train.log"));
        writeFile(mirror, "step 1 loss 5 | 7\nstep 2 loss 4 | 8\n");
        reopen();
        QVERIFY(!restores());
        QCOMPARE(loss(), (Values{5, 4}));

        EVENTUALLY(output().storedBytes() > 0);
        m_workspace.reset();
        QVERIFY(saveRules(path("rules.yaml"), {{.name = "r", .pattern = "loss {} | {bonus}"}}));
        reopen();
        QVERIFY(!restores());
        QCOMPARE(run().metrics().series().size(), 2);
    }

    void aRewriteOfTheSameSizeIsNoticed()
    {
        QVERIFY(store("step 1 loss 2\nstep 2 loss 1\n"));
        m_workspace.reset();
        writeFile(path("run/train.log"), "step 1 loss 9\nstep 2 loss 8\n");
        reopen();
        EVENTUALLY_EQUAL(loss(), (Values{9, 8}));
    }

    void aLongLogLeavesMemoryWhileItIsRead()
    {
        constexpr int steps = 900'000;
        writeFile(path("run/train.log"), lossLines(1, steps));
        reopen();
        m_workspace->addRun(m_workspace->localMachine(), path("run/train.log"));
        EVENTUALLY(run().isSettled() && loss().size() == steps);
        const auto isInMemory = [](const ColumnBytes::Block &block) { return !block.bytes.isEmpty(); };
        EVENTUALLY_EQUAL(std::ranges::count_if(output().decoded()->rows().blocks(), isInMemory), 1);
        QVERIFY(loss() == lossValues(1, steps));

        // Another thread reads a copy through a cache of its own.
        const std::shared_ptr<const Metrics> copy = run().metrics().snapshot();
        const Result<Values> values = await<Values>([&](const Reply<Values> &reply) {
            runInBackground([copy] { return valuesOf(copy->series().front()); }, reply);
        });
        QVERIFY(*values == lossValues(1, steps));
    }

#ifdef Q_OS_UNIX
    void runsListsAWorkspaceThatIsOpen()
    {
        QVERIFY(store(lossLines(1, Count)));
        writeFile(path("live.log"), "step 1 loss 3\nstep 2 loss 2\n");
        const Run &live = m_workspace->addRun(m_workspace->localMachine(), path("live.log"));
        EVENTUALLY(live.isSettled() && live.storedBytes() > 0);
        appendToFile(path("live.log"), "step 3 loss 0.5\n");
        EVENTUALLY(live.metrics().recordCount() == 3 && readFile(path("workspace.yaml")).contains("live.log"));
        const auto files = [this] {
            return runProgram("find", {m_folder->path(), "-type", "f", "!", "-name", "*lock", "-printf", "%p %C@\n"})
                .output;
        };
        const QByteArray before = files();

        const QJsonArray runs = listed(path("workspace.yaml"));
        QCOMPARE(runs.size(), 2);
        QCOMPARE(runs[0]["points"], Count);
        QCOMPARE(runs[0]["results"]["train_loss_last"], lossValues(Count, Count).front());
        QCOMPARE(runs[1]["points"], 3);
        QCOMPARE(runs[1]["source"], path("live.log"));
        QCOMPARE(runs[1]["results"]["train_loss_last"], 0.5);
        QCOMPARE(files(), before);
    }
#endif

    void runsExplainsAWorkspaceThatItCannotRead()
    {
        const ProgramResult absent = runProgram(trainscopePath(), {"runs", "--workspace", path("none.yaml")});
        QCOMPARE(absent.status, 1);
        VERIFY_HAS(absent.errors, "does not exist");
        QCOMPARE(runProgram(trainscopePath(), {"runs", "a.log"}).status, 2);
    }
};

TRAINSCOPE_TEST(StoreTest)

} // namespace trainscope::test

#include "StoreTest.moc"
