#include "core/compare/ChartCurves.h"
#include "core/compare/CustomPlans.h"
#include "core/formulas/ComputedLines.h"
#include "core/formulas/SeriesNames.h"
#include "tests/support/LocalRuns.h"
#include "tests/support/Parsed.h"
#include "tests/support/Testing.h"

namespace trainscope::test {

class FormulaTest : public QObject
{
    Q_OBJECT

    std::optional<LocalRuns> m_runs;

    /// "value@x" for each point, or the problem.
    static QString pointsOf(const Run &run, const QString &y, const QString &x = {})
    {
        const ComputedLines::Line line = ComputedLines(ComputedLines::Mode::AtOnce).lineOf(run, y, x);
        if (line.problem)
            return line.problem->text();
        const Series &series = *(line.points.metrics ? *line.points.metrics : run.metrics()).find(line.serial);
        QStringList points;
        for (qsizetype i = 0; i < series.size(); ++i)
            points += QStringLiteral("%1@%2")
                          .arg(series.value(i))
                          .arg(xOf(series, i, x.isEmpty() ? XAxis::Step : XAxis::Formula));
        return points.join(u' ') + (line.points.isScattered ? " scattered" : QString());
    }

private slots:
    void init() { m_runs.emplace(); }

    void evaluates_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<double>("expected");
        const auto row = [](const char *text, double expected) {
            QTest::newRow(text) << QString::fromUtf8(text) << expected;
        };
        row("val/loss - loss", 6);
        row("val/loss/loss", 4);
        row("val/loss-loss", 6);
        row("Top 1 * 2", 10);
        row("\"Top 1\"+LOSS", 7);
        row("acc@5 / loss", 1.5);
        row("损失 × （loss − 1）", 7);
        row("loss ** 3 + 1e-1", 8.1);
        row("log(exp(loss)) + MAX(loss, 3)", 5);
        row("-loss^2", -4);
        row("loss >= 2 ? 1 : 0", 1);
    }

    void evaluates()
    {
        QFETCH(QString, text);
        QFETCH(double, expected);
        const QHash<QString, double> known = {
            {"loss", 2}, {"val/loss", 8}, {"top 1", 5}, {"acc@5", 3}, {QStringLiteral("损失"), 7}};
        Result<Formula> formula =
            Formula::parse(text, [&](const QString &name) { return known.contains(name.toLower()); });
        QCOMPARE(errorText(formula), "");
        std::vector<double> values;
        for (const QString &name : formula->names())
            values.push_back(known.value(name.toLower(), Unknown));
        QCOMPARE(formula->evaluate(values), expected);
    }

    void saysWhatIsWrong()
    {
        const Run &run = m_runs->add("a.log", "step 1 loss 2\nstep 2 loss 1\n");
        VERIFY_HAS(pointsOf(run, "(loss"), "brackets do not match");
        VERIFY_HAS(pointsOf(run, "loss -"), "ends too early");
        VERIFY_HAS(pointsOf(run, "gap = loss"), "Leave out the \"=\"");
        VERIFY_HAS(pointsOf(run, "loss, loss"), "comma");
        VERIFY_HAS(pointsOf(run, "system(loss)"), "not known");
        VERIFY_HAS(pointsOf(run, "los * 2"), "There is no series \"los\". Choose from: loss.");
        VERIFY_HAS(pointsOf(run, "1 + 2"), "names no series");
        VERIFY_HAS(pointsOf(run, QString(100'000, u'(')), "longer than 1000");
    }

    void namesMeetByMeaning()
    {
        const Run &run =
            m_runs->add("a.jsonl", "{\"step\": 1, \"train/loss\": 3, \"eval/loss\": 5, \"eval/f1\": 0.5}\n"
                                   "{\"step\": 2, \"train/loss\": 2, \"eval/loss\": 6, \"eval/f1\": 0.7}\n");
        QCOMPARE(pointsOf(run, "val_loss - loss"), "2@1 4@2");
        QCOMPARE(pointsOf(run, "val/loss - train/loss"), "2@1 4@2");
        QCOMPARE(pointsOf(run, "1 - val_f1"), "0.5@1 0.3@2");
        QVERIFY(!SeriesNames(run).find("val_gap"));
    }

    void worksAtTheStepsOfTheSparsestSeries()
    {
        const Run &run =
            m_runs->add("a.log", "batch_size: 4\nstep 5 val_loss 9\nstep 10 loss 4\nstep 20 loss 3\n"
                                 "step 25 val_loss 7\nstep 30 loss nan\nstep 30 val_loss 8\nstep 40 loss 1\n"
                                 "step 50 loss 0.5\nstep 900 val_loss 6\n");
        // Nothing is made up before the loss begins, or long after it has ended.
        QCOMPARE(pointsOf(run, "val_loss - loss"), "4@25 nan@30");
        QCOMPARE(pointsOf(run, "val_loss * batch_size + step"), "41@5 53@25 62@30 924@900");
    }

    void supersededPointsTakeNoPart()
    {
        const Run &run = m_runs->add(
            "a.log", "step 1 loss 9\nstep 2 loss 8\nstep 3 loss 7\nstep 4 loss 6\nstep 3 loss 5\nstep 4 loss 4\n");
        QCOMPARE(pointsOf(run, "loss * 2"), "18@1 16@2 10@3 8@4");
    }

    void anySeriesCanBeX()
    {
        const Run &run = m_runs->add(
            "a.log",
            "step 1 loss 4 lr 0.3 grad_norm 2\nstep 2 loss 3 lr 0.2 grad_norm 7\nstep 3 loss 1 lr 0.1 grad_norm 5\n");
        QCOMPARE(pointsOf(run, "loss", "lr"), "1@0.1 3@0.2 4@0.3");
        QCOMPARE(pointsOf(run, "loss", "grad_norm"), "4@2 1@5 3@7 scattered");
    }

    void aLineFollowsItsRun()
    {
        const Run &run = m_runs->add("a.log", "step 1 loss 2\nstep 2 loss 1\n");
        ComputedLines lines(ComputedLines::Mode::Background);
        const auto values = [&] {
            const ComputedLines::Line line = lines.lineOf(run, "loss + 1", {});
            return valuesOf(line.points.metrics ? line.points.metrics->find(line.serial) : nullptr);
        };
        EVENTUALLY_EQUAL(values(), (Values{3, 2}));
        appendToFile(m_runs->path("a.log"), "step 3 loss 7\n");
        EVENTUALLY_EQUAL(values(), (Values{3, 2, 8}));
    }

    void aRunThatLacksASeriesIsLeftOut()
    {
        m_runs->add("a.log", "step 1 loss 2 val_acc 0.5\nstep 2 loss 1 val_acc 0.75\n");
        m_runs->add("b.log", "step 1 loss 2\nstep 2 loss 1\n");
        ComputedLines lines(ComputedLines::Mode::AtOnce);
        const QList<RunGroup> groups = groupRuns(m_runs->all(), {});
        const ChartPlan shares = planCustomChart({"c", {}, {"val_acc"}}, groups, lines).front();
        QCOMPARE(shares.traces.size(), 1);
        QCOMPARE(shares.traces.front().factor, 100.0);
        QVERIFY(!shares.problem);
        VERIFY_HAS(planCustomChart({"c", {}, {"loss", "bleu"}}, groups, lines).front().problem->cause, "\"bleu\"");
    }

    void aLogXAxisKeepsEverySpike()
    {
        QByteArray log;
        for (int step = 0; step <= 100'000; ++step)
            log += "step " + QByteArray::number(step) + (step == 3 || step == 77'777 ? " loss 9\n" : " loss 1\n");
        m_runs->add("a.log", log);
        ChartPlan plan = planCharts(groupRuns(m_runs->all(), {})).front();
        plan.style = {.logX = true, .lowest = -1};
        ChartCurves curves;
        curves.setPlan(plan);
        const std::shared_ptr<const ChartFrame> frame = curves.wholeFrame({}, {}, 400);
        QList<double> spikes;
        for (const PixelColumn &column : frame->lines.front().strokes.front().columns) {
            if (column.values.max == 9)
                spikes += std::round(10 * column.x) / 10;
        }
        QCOMPARE(spikes, (QList<double>{0.5, 4.9}));
        QCOMPARE(frame->y.min, -1.0);
        QCOMPARE(curves.describePlace(2), "step 100");
    }
};

TRAINSCOPE_TEST(FormulaTest)

} // namespace trainscope::test

#include "FormulaTest.moc"
