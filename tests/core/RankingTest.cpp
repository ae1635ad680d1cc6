#include "core/compare/ChartCurves.h"
#include "core/compare/ColumnScale.h"
#include "core/compare/Comparer.h"
#include "core/compare/GroupTable.h"
#include "core/compare/RunFilter.h"
#include "core/compare/TableMarkup.h"
#include "tests/support/LocalRuns.h"
#include "tests/support/Testing.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace trainscope::test {

/// Ranking, groups, picking, and the table as markup.
class RankingTest : public QObject
{
    Q_OBJECT

    std::optional<LocalRuns> m_runs;

    void add(const QString &name, const QByteArray &settings, double loss, const QByteArray &drift)
    {
        writeFile(m_runs->path(name + "/config.yaml"), settings);
        const QByteArrayList drifts = drift.split(' ');
        m_runs
            ->add(name + "/metrics.csv",
                  "step,loss,drift\n1,9," + drifts[0] + "\n2," + QByteArray::number(loss) + ',' + drifts[1] + '\n')
            .edit([&name](RunSpec &spec) { spec.name = name; });
    }

    static QString column(const Comparison &table, int index)
    {
        QStringList cells;
        for (int row = 0; row < table.rows.size(); ++row)
            cells += table.textAt(row, index);
        return cells.join(", ");
    }

    QString namesMatching(const QString &filter)
    {
        QString names;
        for (const Run *run : m_runs->all())
            names += RunFilter(filter).matches(*run) ? run->spec().name : QString();
        return names;
    }

private slots:
    void init()
    {
        m_runs.emplace();
        add("a", "lr: 0.1\nseed: 1\nopt: sgd", 1, "5.5 2.5");
        add("b", "lr: 1e-1\nseed: 10\nopt: sgd", 2, "1.5 4.5");
        add("c", "lr: 0.1\nseed: 3\nopt: sgd", 6, "3.5 3.25");
        add("d", "lr: 0.001\nseed: 1\nopt: adam", 2.5, "2.25 0.5");
    }

    void ranksByAnySeries_data()
    {
        QTest::addColumn<int>("direction");
        QTest::addColumn<bool>("isByLast");
        QTest::addColumn<QString>("order");
        QTest::newRow("highest ever") << 1 << false << "a, b, c, d";
        QTest::newRow("lowest ever") << -1 << false << "d, b, a, c";
        QTest::newRow("highest last") << 1 << true << "b, c, a, d";
        QTest::newRow("lowest last") << -1 << true << "d, a, c, b";
    }

    void ranksByAnySeries()
    {
        QFETCH(int, direction);
        QFETCH(bool, isByLast);
        QFETCH(QString, order);
        Comparer comparer;
        comparer.compare(m_runs->all(), {});
        Comparison table = comparer.compare(m_runs->all(), {.series = {Ranking{"drift", direction, isByLast}}});
        table.sortByLead();
        QCOMPARE(column(table, 0), order);
        QCOMPARE(table.bestRow(table.leadColumn), 0);
    }

    void aGroupHasItsMeanDeviationAndCount()
    {
        QCOMPARE(settingsBesideSeeds(m_runs->all()), (QStringList{"lr", "opt"}));
        const QList<RunGroup> groups = groupRuns(m_runs->all(), {"lr"});
        const Comparison table = tableOfGroups(Comparer().compare(m_runs->all(), {}), groups);
        QCOMPARE(column(table, 0), "lr=0.1, lr=0.001");
        QCOMPARE(column(table, table.columnOf("n")), "3, 1");
        QCOMPARE(column(table, table.leadColumn), QStringLiteral("3.0 ± 2.6, 2.5"));
        QCOMPARE(table.rows[0].cells[table.leadColumn].deviation, std::sqrt(7.0));
        QCOMPARE(table.columnOf("seed"), -1);
        QCOMPARE(table.caveat(), QString());

        ChartCurves curves;
        curves.setPlan(planCharts(groups).front());
        const PixelColumn end =
            curves.wholeFrame({.smoothing = 0}, {}, 100)->lines.back().strokes.front().columns.back();
        QCOMPARE(end.smoothed, 3.0);
        QCOMPARE(end.spread.max, 3 + std::sqrt(7.0));
    }

    void aGroupSaysThatARunEndedEarly()
    {
        writeFile(m_runs->path("e/config.yaml"), "lr: 0.1\nseed: 4\nopt: sgd");
        m_runs->add("e/train.log", "step 1 loss 9\nstep 2 loss 8\nTraceback (most recent call last):\n"
                                   "  File \"train.py\", line 3, in <module>\nValueError: no more data\n");
        const ProgramResult result =
            runProgram(trainscopePath(), {"compare", m_runs->path("*"), "--group-by", "lr", "--format", "markdown"});
        VERIFY_HAS(QString::fromUtf8(result.output), "| lr=0.1 | 4 | Failed: 1 |");
        VERIFY_HAS(result.errors, "count in the means: 1");
    }

    void theCommandLineRanksAndGroups()
    {
        const ProgramResult result = runProgram(trainscopePath(), {"compare", m_runs->path("*"), "--by", "drift:min",
                                                                   "--last", "--group-by", "opt", "--format", "json"});
        QCOMPARE(result.errors, QString());
        const QJsonDocument json = QJsonDocument::fromJson(result.output);
        QCOMPARE(json["best_by"].toString(), "train_drift_last");
        QCOMPARE(json["runs"][1]["name"].toString(), "opt=sgd");
        QCOMPARE(json["runs"][1]["n"].toInt(), 3);
        QCOMPARE(json["runs"][1]["results"]["train_loss_last_std"].toDouble(), std::sqrt(7.0));

        VERIFY_HAS(runProgram(trainscopePath(), {"compare", m_runs->path("*"), "--by", "drift"}).errors,
                   "Add :max or :min");
        VERIFY_HAS(runProgram(trainscopePath(), {"compare", m_runs->path("*"), "--by", "f1"}).errors, "loss, drift");
    }

    void theFilterComparesSettings()
    {
        QCOMPARE(namesMatching("lr>0.01"), "abc");
        QCOMPARE(namesMatching("lr <= 1e-3"), "d");
        QCOMPARE(namesMatching("seed=1 opt!=adam"), "a");
        QCOMPARE(namesMatching("opt>1"), "");
        QCOMPARE(namesMatching("failed"), "");
        QCOMPARE(namesMatching("Running seed>=3"), "bc");
    }

    void aBrushPicksByValue()
    {
        const Comparison table = Comparer().compare(m_runs->all(), {});
        const auto picked = [&](const QString &id, Range positions) {
            const Brushes brushes = {{id, ColumnScale(table, table.columnOf(id)).brushOver(positions)}};
            QString names;
            for (int row = 0; row < table.rows.size(); ++row)
                names += isPicked(table, row, brushes) ? table.textAt(row, 0) : QString();
            return names;
        };
        QCOMPARE(picked("lr", {0, 0.5}), "d");
        QCOMPARE(picked("opt", {0.5, 1}), "abc");
        QCOMPARE(picked("opt", {0.45, 0.55}), "");
        QCOMPARE(picked("train_loss_last", {0.15, 0.5}), "bd");
    }

    void textNeverBecomesMarkup()
    {
        m_runs->all()[0]->edit([](RunSpec &spec) { spec.name = "a|*b* <i>\n\\x_1 &%$ _y"; });
        Comparison table = Comparer().compare(m_runs->all().mid(0, 2), {});
        table.removeColumns({"status", "train_loss_best", "train_loss_last", "train_loss_shared", "seed"});
        QCOMPARE(comparisonMarkdown(table), "| Run | Loss (last) |\n| --- | ---: |\n"
                                            "| a\\|\\*b\\* \\<i\\> \\\\x_1 \\&%\\$ \\_y | **1** |\n| b | 2 |\n");
        QCOMPARE(comparisonLatex(table), "\\begin{tabular}{lr}\n\\toprule\nRun & Loss (last) \\\\\n\\midrule\n"
                                         "a\\textbar{}{*}b{*} \\textless{}i\\textgreater{} \\textbackslash{}x\\_1 "
                                         "\\&\\%\\$ \\_y & \\textbf{1} \\\\\n"
                                         "b & 2 \\\\\n\\bottomrule\n\\end{tabular}\n");
    }
};

TRAINSCOPE_TEST(RankingTest)

} // namespace trainscope::test

#include "RankingTest.moc"
