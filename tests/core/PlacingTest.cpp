#include "core/base/Text.h"
#include "core/logs/LastLine.h"
#include "core/logs/Mirror.h"
#include "core/series/BatchWriter.h"
#include "tests/support/LocalRuns.h"
#include "tests/support/Parsed.h"
#include "tests/support/SshServer.h"
#include "tests/support/TestWindow.h"
#include "tests/support/Testing.h"

namespace trainscope::test {

/// No point is lost, and none gets a wrong step, time or unit.
class PlacingTest : public QObject
{
    Q_OBJECT

    static Values lossOf(const Run &run) { return valuesOf(run.headline(Role::Loss, Phase::Train)); }

    static QByteArray tableWith(const QString &heading, const QStringList &dates)
    {
        QString text = heading + ",step,loss\n";
        for (qsizetype i = 0; i < dates.size(); ++i)
            text += QStringLiteral("\"%1\",%2,0.5\n").arg(dates[i], QString::number(i + 1));
        return text.toUtf8();
    }

    static QString timesOf(const Series *series)
    {
        QStringList times;
        for (qsizetype i = 0; series && i < series->size(); ++i)
            times += QDateTime::fromSecsSinceEpoch(std::llround(series->row(i).time)).toString("yyyy-MM-dd hh:mm");
        return times.join(", ");
    }

    static QByteArray historyOf(int records)
    {
        QByteArrayList entries;
        for (int i = 1; i <= records; ++i)
            entries += "    {\n      \"loss\": " + QByteArray::number(i)
                       + ".5,\n      \"step\": " + QByteArray::number(10 * i) + "\n    }";
        return "{\n  \"global_step\": " + QByteArray::number(10 * records) + ",\n  \"log_history\": [\n"
               + entries.join(",\n") + "\n  ]\n}\n";
    }

private slots:
#ifdef Q_OS_UNIX
    void everyCompressionIsRead_data()
    {
        QTest::addColumn<QString>("program");
        for (const char *program : {"gzip", "zstd", "xz", "bzip2"})
            QTest::newRow(program) << program;
    }

    void everyCompressionIsRead()
    {
        QFETCH(QString, program);
        const QByteArray file =
            runProgram(program, {"-c"}, lossLines(1, 9)).output + runProgram(program, {"-c"}, lossLines(10, 30)).output;
        for (qsizetype cut = 0; cut < file.size(); ++cut)
            QCOMPARE(Parsed(file, {cut}).values("loss"), lossValues(1, 30));
        QCOMPARE(Parsed(file).notices(), QStringList());
        VERIFY_HAS(Parsed(file.chopped(5)).notices().join(u' '), "ends early");
        const QByteArray bomb = runProgram("sh", {"-c", "head -c 200000000 /dev/zero | " + program + " -1"}).output;
        if (program != "gzip") // Its quickest level does not shrink that far.
            VERIFY_HAS(Parsed(bomb).notices().join(u' '), "expands more than 500 times");
    }
#endif

    void aLastLineIsJudgedByThoseBeforeIt()
    {
        const QByteArray fixed = "step 1 loss 2.500\nstep 2 loss 2.250\nstep 3 loss 2.125\n";
        QCOMPARE(judgeLastLine(fixed + "step 4 loss 2.062"), LastLine::Whole);
        QCOMPARE(judgeLastLine(fixed + "step 4 loss 2.06"), LastLine::Cut);
        QCOMPARE(judgeLastLine(fixed + "step 4 loss 2"), LastLine::Cut);
        QCOMPARE(judgeLastLine(fixed + "step 4 lo"), LastLine::Cut);
        QCOMPARE(judgeLastLine(fixed + "test accuracy 0.9"), LastLine::Unsure);
        QCOMPARE(judgeLastLine("loss 0.5\nloss 0.125\nloss 0.25"), LastLine::Unsure);
        QCOMPARE(judgeLastLine("{\"loss\": 1}\n{\"acc\": 1}"), LastLine::Whole);
        QCOMPARE(judgeLastLine("\r10%|#  | 1/9 [00:05, loss=2.5]\r20%|##3| 2/9 [00:10, loss=2]"), LastLine::Whole);
    }

    void aWholeLastRecordNeedsNoLineEnd()
    {
        LocalRuns runs;
        const Run &run = runs.add("a.log", "step 1 loss 2.50\nstep 2 loss 2.25");
        EVENTUALLY_EQUAL(lossOf(run), (Values{2.5, 2.25}));
        const std::shared_ptr<Decoded> decoded = run.files().front()->decoded();
        appendToFile(runs.path("a.log"), "\nstep 3 loss 1.50");
        EVENTUALLY_EQUAL(lossOf(run), (Values{2.5, 2.25, 1.5}));
        QCOMPARE(run.files().front()->decoded(), decoded); // It was not read again.
        QCOMPARE(run.headline(Role::Loss, Phase::Train)->row(2).line, 3U);
        appendToFile(runs.path("a.log"), "5\n");
        EVENTUALLY_EQUAL(lossOf(run), (Values{2.5, 2.25, 1.505}));
    }

    void aRewrittenHistoryIsKeptOnce_data()
    {
        QTest::addColumn<QByteArrayList>("versions");
        QTest::newRow("trainer_state.json") << QByteArrayList{historyOf(1), historyOf(2), historyOf(3), historyOf(4)};
        const QByteArray rows = R"([{"step": 1, "loss": 1.5}, {"step": 2, "loss": 2.5}, {"step": 3, "loss": 3.5})";
        QTest::newRow("history.json") << QByteArrayList{rows + "]\n", rows + R"(, {"step": 4, "loss": 4.5}])" + '\n'};
    }

    void aRewrittenHistoryIsKeptOnce()
    {
        QFETCH(QByteArrayList, versions);
        LocalRuns runs;
        const QString name = QString::fromUtf8(QTest::currentDataTag());
        const Run &run = runs.add(name, versions.front());
        for (const QByteArray &version : std::as_const(versions)) {
            writeFile(runs.path(name), version);
            EVENTUALLY(readFile(Mirror::dataPath(run.files().front()->mirrorFolder())).endsWith(version));
        }
        EVENTUALLY_EQUAL(readFile(Mirror::dataPath(run.files().front()->mirrorFolder())), versions.back());
        EVENTUALLY_EQUAL(lossOf(run), (Values{1.5, 2.5, 3.5, 4.5}));
        QCOMPARE(run.metrics().attempts().size(), 1);
    }

#ifdef Q_OS_UNIX
    void aTimeWithoutAZoneIsTheHosts()
    {
        SshServer server({.extraConfig = "SetEnv TZ=Asia/Shanghai"});
        const QString log = writeFile(server.home() + "/a.log", "2026-03-11 08:00:00 step 1 loss 2\n");
        const auto midnight = double(QDateTime({2026, 3, 11}, {0, 0}, QTimeZone::utc()).toSecsSinceEpoch());
        const QTemporaryDir profile;
        std::optional<TestWindow> ui(profile.path());
        ui->workspace().addRun({server.target(), log});
        EVENTUALLY_EQUAL(ui->workspace().runs().front()->metrics().startTime(), midnight);
        ui.reset();
        server.stop();
        ui.emplace(profile.path());
        EVENTUALLY_EQUAL(ui->workspace().runs().front()->metrics().startTime(), midnight);

        // A container's zone shows against its pod's stamps.
        const Parsed pod("2026-03-11T00:00:03.000000000Z 2026-03-11 08:00:00 step 1 loss 2\n");
        QCOMPARE(pod.series("loss")->row(0).time, midnight);
    }
#endif

    void datesGiveTheSameTimesHoweverSpelled_data()
    {
        QTest::addColumn<QString>("dates");
        for (const char *dates : {"2026-03-11 23:30|2026-03-12 00:00", "11.03.2026 23:30|12.03.2026 00:00",
                                  "11/03/2026 23:30|12/03/2026 00:00", "3/11/2026 23:30|3/12/2026 0:00",
                                  "3/11/26 11:30 PM|3/12/26 12:00 AM", "11 Mar 2026 23:30|12 March 2026 00:00",
                                  "11-MAR-26 23:30|12-Mar-26 00:00", "Mar 11, 2026, 11:30:00 PM|March 12th, 2026 00:00",
                                  "Wed Mar 11 23:30:00 2026|Thu Mar 12 00:00:00 2026",
                                  "2026年3月11日 23:30|2026年03月12日00:00", "46092.97916667|46093"})
            QTest::newRow(dates) << QString::fromUtf8(dates);
    }

    void datesGiveTheSameTimesHoweverSpelled()
    {
        QFETCH(QString, dates);
        for (const QString &heading : QStringList{"date", "time"}) {
            const QByteArray table = tableWith(heading, dates.split(u'|'));
            for (qsizetype cut = 0; cut < table.size(); cut += 7) {
                const Parsed parsed(table, {cut});
                QCOMPARE(parsed.names(), QStringList{"loss"});
                QCOMPARE(timesOf(parsed.series("loss")), "2026-03-11 23:30, 2026-03-12 00:00");
                QCOMPARE(parsed.notices(), QStringList());
            }
        }
    }

    void aDateIsNeverASeries()
    {
        for (const QString &date : QStringList{"11.03.2026", "46092", "20260311", "11 Mar 2026"})
            QCOMPARE(Parsed(tableWith("date", {date, date})).names(), QStringList{"loss"});
        QCOMPARE(Parsed(tableWith("time", {"0.5", "46092.5"})).values("time"), (Values{0.5, 46092.5}));
    }

    void anAmbiguousDateIsNamed()
    {
        VERIFY_HAS(Parsed(tableWith("date", {"03/04/2026 10:00", "03/04/2026 11:00"})).notices().join(u' '),
                   "read as 2026-03-04");
        const Parsed log("12/03/2026 23:00:00 step 1 loss 2\n13/03/2026 01:00:00 step 2 loss 1\n");
        QCOMPARE(timesOf(log.series("loss")), "2026-03-12 23:00, 2026-03-13 01:00");
    }

    void aStepTimeGetsOnlyAUnitThatShows_data()
    {
        QTest::addColumn<QByteArray>("value");
        QTest::addColumn<bool>("hasTimes");
        QTest::addColumn<QString>("unit");
        QTest::addColumn<double>("examplesPerSecond");
        QTest::newRow("milliseconds") << QByteArray("2000.0") << true << "ms" << 16.0;
        QTest::newRow("seconds") << QByteArray("2.0") << true << "s" << 16.0;
        QTest::newRow("the time of ten steps") << QByteArray("20.0") << true << "" << 16.0;
        QTest::newRow("too short for milliseconds") << QByteArray("0.25") << false << "s" << 128.0;
        QTest::newRow("either") << QByteArray("250.0") << false << "" << 0.0;
    }

    void aStepTimeGetsOnlyAUnitThatShows()
    {
        QFETCH(QByteArray, value);
        QFETCH(bool, hasTimes);
        QByteArray log = "batch_size: 32\n";
        for (int i = 1; i <= 9; ++i) {
            const QByteArray time = "2026-03-11 " + QTime(8, 0).addSecs(20 * i).toString().toUtf8() + ' ';
            log += (hasTimes ? time : QByteArray()) + "step " + QByteArray::number(10 * i) + " loss 0.5 step_time "
                   + value + '\n';
        }
        const Parsed parsed(log);
        QTEST(parsed.series("step_time")->info().unit, "unit");
        QTEST(parsed.values("examples/sec (derived)").value(0), "examplesPerSecond");
    }

    void aNumberThatRunsIntoZerosIsNoValue()
    {
        const QByteArray log = "step 1 loss 0.75\nstep 2 loss 0." + QByteArray(8, '\0') + "77\nstep 9 loss 0.5\n";
        QCOMPARE(Parsed(log).describe(), "loss <loss train> 1=0.75 9=0.5\n");
    }

    void namesHoldNoControlCharacters()
    {
        QCOMPARE(Parsed("step,loss,a\001b\n1,1,0.5\n").names(), (QStringList{"loss", "a b"}));
        QCOMPARE(csvCell("a\033[2Jb"), "a [2Jb");
    }

    void stepsMayBeNegative()
    {
        const QString expected = "loss <loss train> -2=3 -1=2 0=1\n";
        QCOMPARE(Parsed("step -2 loss 3\nstep -1 loss 2\nstep 0 loss 1\n").describe(), expected);
        QCOMPARE(Parsed("step,loss\n-2,3\n-1,2\n0,1\n").describe(), expected);
    }

    void aNewNameOnEachLineCostsNoOtherPoint()
    {
        constexpr int Lines = BatchWriter::MaxSeries + 5000;
        QByteArray log;
        for (int i = 1; i <= Lines; ++i)
            log += "step " + QByteArray::number(i) + " loss 0.5 acc_of_" + QByteArray::number(i, 36) + " 0.25\n";
        const Parsed parsed(log);
        QCOMPARE(parsed.values("loss").size(), Lines);
        QCOMPARE(parsed.values("acc_of_1"), Values{0.25});
        VERIFY_HAS(parsed.notices().join(u' '), "more than 60000 series");
    }
};

TRAINSCOPE_TEST(PlacingTest)

} // namespace trainscope::test

#include "PlacingTest.moc"
