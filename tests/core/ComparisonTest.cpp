#include "core/compare/ChartCurves.h"
#include "core/compare/Comparer.h"
#include "core/compare/ComparisonWriter.h"
#include "core/compare/RunFilter.h"
#include "core/compare/SettingDifferences.h"
#include "core/formats/ConfigFile.h"
#include "tests/support/LocalRuns.h"
#include "tests/support/Parsed.h"
#include "tests/support/Testing.h"

#include <QJsonDocument>
#include <QJsonValue>
#include <QStringEncoder>

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace trainscope::test {

class ComparisonTest : public QObject
{
    Q_OBJECT

    std::optional<LocalRuns> m_runs;

    static QByteArray logOf(const Steps &steps, const std::function<double(qint64)> &loss)
    {
        QByteArray log;
        for (const qint64 step : steps)
            log += "step " + QByteArray::number(step) + " loss " + QByteArray::number(loss(step), 'g', 12) + '\n';
        return log;
    }

    static Steps every(qint64 interval, qint64 last)
    {
        Steps steps;
        for (qint64 step = interval; step <= last; step += interval)
            steps += step;
        return steps;
    }

    /// "value@step" for each run, or "-".
    static QString column(const Comparison &table, const QString &id)
    {
        QStringList cells;
        for (const Comparison::Entry &row : table.rows) {
            const Comparison::Cell cell = row.cells.value(table.columnOf(id));
            cells += cell.text.value_or(cell.number ? QString::number(*cell.number) : QStringLiteral("-"))
                     + (cell.step ? u'@' + QString::number(*cell.step) : QString());
        }
        return cells.join(u' ');
    }

    static QString settingsOf(const Run &run)
    {
        QStringList settings;
        for (const auto &[name, setting] : run.settings().asKeyValueRange())
            settings += name + u'=' + setting.value + u'/' + setting.origin;
        return settings.join(u' ');
    }

    std::shared_ptr<const ChartFrame> lossFrame(const QStringList &groupBy, const ChartOptions &options,
                                                std::optional<Range> zoom, int pixels)
    {
        ChartCurves curves;
        curves.setPlan(planCharts(groupRuns(m_runs->all(), groupBy)).front());
        std::shared_ptr<const ChartFrame> frame;
        while (!frame || !frame->isComplete)
            frame = curves.frame(options, zoom, pixels);
        return frame;
    }

private slots:
    void init() { m_runs.emplace(); }

    void seriesMeetByMeaningAndNeverAcrossUnits()
    {
        m_runs->add("a.log", "step 1 loss 2 val_acc 0.5 images/sec 100\nstep 2 loss 1 val_acc 0.713 images/sec 300\n");
        m_runs->add("b.jsonl", "{\"step\": 1, \"train/loss\": 3, \"eval/accuracy\": 40, \"tokens_per_sec\": 7}\n"
                               "{\"step\": 2, \"train/loss\": 4, \"eval/accuracy\": 80.5, \"tokens_per_sec\": 9}\n");
        QStringList charts;
        for (const ChartPlan &plan : planCharts(groupRuns(m_runs->all(), {})))
            charts += plan.title + u':' + QString::number(plan.traces.size());
        QCOMPARE(charts, (QStringList{"Loss:2", "Accuracy:2", "Examples / sec:1", "Tokens / sec:1"}));

        const Comparison table = Comparer().compare(m_runs->all(), {});
        QCOMPARE(column(table, "train_loss_last"), "1@2 4@2");
        QCOMPARE(column(table, "train_loss_best"), "1@2 3@1");
        QCOMPARE(column(table, "eval_accuracy_best"), "71.3@2 80.5@2");
        QCOMPARE(column(table, "median_examples_per_s"), "200 -");
        QCOMPARE(column(table, "median_tokens_per_s"), "- 8");
        QCOMPARE(table.columns[table.leadColumn].id, "eval_accuracy_best");
        QCOMPARE(table.bestRow(table.leadColumn), 1);
    }

    void theNextResultBreaksATie()
    {
        m_runs->add("a.log", "step 1 loss 2 val_acc 0.9\nstep 2 loss 1 val_acc 0.7\n");
        m_runs->add("b.log", "step 1 loss 2 val_acc 0.9\nstep 2 loss 1 val_acc 0.8\n");
        Comparison table = Comparer().compare(m_runs->all(), {});
        QCOMPARE(table.bestRow(table.leadColumn), 1);
        table.sort(table.leadColumn, table.naturalOrder(table.leadColumn));
        QCOMPARE(table.textAt(0, 0), "b");
    }

    void findsTheLastSharedStep_data()
    {
        QTest::addColumn<Steps>("first");
        QTest::addColumn<Steps>("second");
        QTest::addColumn<QString>("expected");
        QTest::newRow("one is shorter") << every(10, 100) << every(10, 60) << "60@60 60@60";
        QTest::newRow("other intervals") << every(10, 100) << every(15, 110) << "90@90 90@90";
        QTest::newRow("only the first in common")
            << Steps{1, 100, 200, 300} << Steps{1, 64, 128, 256} << "200@200 256@256";
        QTest::newRow("not begun by then") << Steps{1, 2, 3} << Steps{50, 51} << "3@3 -";
    }

    void findsTheLastSharedStep()
    {
        QFETCH(Steps, first);
        QFETCH(Steps, second);
        QFETCH(QString, expected);
        m_runs->add("a.log", logOf(first, [](qint64 step) { return double(step); }));
        m_runs->add("b.log", logOf(second, [](qint64 step) { return double(step); }));
        QCOMPARE(column(Comparer().compare(m_runs->all(), {}), "train_loss_shared"), expected);
    }

    void theNewestAttemptGivesTheValueAtAStep()
    {
        m_runs->add("a.log",
                    "step 1 loss 9\nstep 2 loss 8\nstep 3 loss 7\nstep 4 loss 6\nstep 3 loss 5\nstep 4 loss 4\n");
        const Series &loss = *m_runs->all().front()->headline(Role::Loss, Phase::Train);
        QCOMPARE(loss.value(*loss.pointAtStep(3)), 5.0);
        QCOMPARE(loss.value(*loss.pointAtStep(2)), 8.0);
        QCOMPARE(loss.pointAtStep(0), std::nullopt);
    }

    void reportsMemoryDurationAndDifferences()
    {
        m_runs->add(
            "a.log",
            "2026-01-02 03:00:00 step 1 loss 2 max mem: 900\n2026-01-02 03:01:30 step 2 loss 0.1 max mem: 700\n");
        m_runs->add("b.log", "step 1 loss 2\nstep 2 loss nan\n");
        m_runs->add("c.log", "step 1 loss 2\nstep 2 loss 0.3\n");
        Comparison table = Comparer().compare(m_runs->all(), {});
        QCOMPARE(column(table, "peak_memory_mb"), "900 - -");
        QCOMPARE(column(table, "duration_s"), "90 - -");

        const int last = table.columnOf("train_loss_last");
        table.baseline = m_runs->all().back();
        QCOMPARE(table.differenceTextAt(0, last), "-0.2");
        QCOMPARE(table.differenceAt(1, last), std::nullopt);
        table.sort(last, Qt::AscendingOrder);
        QCOMPARE(column(table, "name"), "a c b");
        table.sort(last, Qt::DescendingOrder);
        QCOMPARE(column(table, "name"), "c a b");
    }

    void settingsComeFromTheLogTheCommandAndConfigFiles()
    {
        writeFile(m_runs->path("a/config.yaml"), "opt: {lr: 1e-3, betas: [0.9, 0.99]}\nepochs: 5\n");
        writeFile(m_runs->path("a/.hydra/config.yaml"), "depth: 50\n");
        writeFile(m_runs->path("a/args.json"), "{\n\t\"amp\": true, \"tag\": null}");
        writeFile(m_runs->path("a/data.yaml"), "classes: 80\n");
        Run &run = m_runs->add("a/train.log", "python train.py --epochs 9 --batch-size 8\nstep 1 loss 2\n");
        run.setCommandLine("python train.py --warm-up 3 depth=18");
        QCOMPARE(settingsOf(run),
                 "amp=true/args.json batch_size=8/log depth=18/command line epochs=9/log "
                 "opt.betas=[0.9, 0.99]/config.yaml opt.lr=1e-3/config.yaml tag=null/args.json warm_up=3/command line");
    }

    void aSharedFoldersConfigIsNotTakenForEachLogs()
    {
        writeFile(m_runs->path("config.yaml"), "lr: 1\n");
        writeFile(m_runs->path("big.yaml"), "lr: 2\n");
        writeFile(m_runs->path("small.log"), "step 1 loss 2\n");
        QCOMPARE(settingsOf(m_runs->add("big.log", "step 1 loss 2\n")), "lr=2/big.yaml");
        QCOMPARE(settingsOf(m_runs->open("small.log")), "");
    }

    void readsConfigFilesAsTheyAreSaved_data()
    {
        QTest::addColumn<QByteArray>("content");
        const QString text = QStringLiteral("a:\r\n  名称: 模型\r\n");
        QTest::newRow("UTF-8 with BOM") << "\xef\xbb\xbf" + text.toUtf8();
        QTest::newRow("UTF-16") << QByteArray(
            QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(text));
        QTest::newRow("GBK") << QByteArray("a: {\xc3\xfb\xb3\xc6: \xc4\xa3\xd0\xcd}");
        QTest::newRow("Python tags") << QByteArray(
            "!!python/object:argparse.Namespace\na: !!python/object:X {名称: 模型}");
        QTest::newRow("W&B") << QByteArray("_wandb: {value: {t: 1}}\na: {desc: null, value: {名称: 模型}}");
        QTest::newRow("escaped JSON") << QByteArray("{\"a\": {\"\\u540d\\u79f0\": \"\\u6a21\\u578b\"}}");
    }

    void readsConfigFilesAsTheyAreSaved()
    {
        QFETCH(QByteArray, content);
        QVERIFY(readConfigFile("c.yaml", content)
                == (QList<Setting>{{QStringLiteral("a.名称"), QStringLiteral("模型")}}));
    }

    void aBadConfigIsReportedAndTheRunIsRead()
    {
        QByteArray laughs = "a0: &a0 [{}, {}]\n";
        for (int i = 1; i < 15; ++i)
            laughs += QStringLiteral("a%1: &a%1 [*a%2, *a%2, *a%2, *a%2, *a%2]\n").arg(i).arg(i - 1).toUtf8();
        VERIFY_HAS(errorText(readConfigFile("c.yaml", laughs)), "too many settings");
        VERIFY_HAS(errorText(readConfigFile("c.yaml", "a: &a {b: *a}")), "too deeply nested");
        VERIFY_HAS(errorText(readConfigFile("c.yaml", QByteArray(100'000, '['))), "not read");
        VERIFY_HAS(errorText(readConfigFile("c.yaml", QByteArray(MaxConfigBytes + 1, ' '))), "larger than");

        writeFile(m_runs->path("a/config.yaml"), "x: 1\ny: [\n");
        const Run &run = m_runs->add("a/train.log", "step 1 loss 2\n");
        VERIFY_HAS(run.notices().join(u' '), "The settings in config.yaml were not read");
        QCOMPARE(valuesOf(run.headline(Role::Loss, Phase::Train)), Values{2});
    }

    void onlyRealDifferencesShow()
    {
        writeFile(m_runs->path("a/config.yaml"),
                  "lr: 1e-3\namp: True\nout_dir: a\nsize: [1, 2]\nwd: 0.1\nseed: 1\nextra: 1\n");
        writeFile(m_runs->path("b/config.yaml"), "lr: 0.001\namp: true\nout_dir: b\nsize: (1,2)\nwd: 0.02\nseed: 2\n");
        for (const char *name : {"a/train.log", "b/train.log", "c/train.log"})
            m_runs->add(QString::fromLatin1(name), "step 1 loss 2\n");
        QStringList differing;
        for (const SettingSpread &spread : settingSpreads(m_runs->all())) {
            if (spread.differs())
                differing += spread.name;
        }
        QCOMPARE(differing, (QStringList{"wd", "seed", "out_dir", "extra"}));

        Comparison table = Comparer().compare(m_runs->all(), {});
        QCOMPARE(table.columnOf("lr"), -1);
        table.sort(table.columnOf("wd"), Qt::AscendingOrder);
        QCOMPARE(column(table, "wd"), "0.02 0.1 -");
        QVERIFY(RunFilter("wd=2e-2 B").matches(*m_runs->all()[1]) && !RunFilter("wd=2e-2").matches(*m_runs->all()[0]));
    }

    void aGroupIsItsMeanWithinItsExtremes()
    {
        // Straight lines, so that the expected values between logged steps are known too.
        m_runs->add("a.log", "lr: 0.1\n" + logOf(every(10, 100), [](qint64 step) { return double(step); }));
        m_runs->add("b.log", "lr: 1e-1\n" + logOf(every(4, 60), [](qint64 step) { return 3.0 * double(step); }));
        m_runs->add("c.log", "lr: 0.2\n" + logOf(every(10, 100), [](qint64) { return 7.0; }));
        const std::shared_ptr<const ChartFrame> frame =
            lossFrame({"lr"}, {.smoothing = 0, .band = Band::Range}, {}, 1000);
        const std::vector<PixelColumn> &mean = frame->lines.back().strokes.front().columns;
        QCOMPARE(mean.size(), 16U);
        for (const PixelColumn &point : mean) {
            QCOMPARE(point.smoothed, 2 * point.x);
            QCOMPARE(point.spread, (Range{point.x, 3 * point.x}));
        }
        // Where one run has not begun or has ended, the other is drawn by itself.
        QList<Range> beside;
        for (const ChartLine &line : frame->lines) {
            if (line.isBesideMean)
                beside += Range{line.strokes.front().columns.front().x, line.strokes.back().columns.back().x};
        }
        QCOMPARE(beside, (QList<Range>{{60, 100}, {4, 12}}));

        const std::shared_ptr<const ChartFrame> zoomed = lossFrame({"lr"}, {.smoothing = 0}, Range{21, 23}, 1000);
        const std::vector<PixelColumn> &between = zoomed->lines.back().strokes.front().columns;
        QCOMPARE(between.front().smoothed, 42.0);
        QCOMPARE(between.back().smoothed, 46.0);

        m_runs->all()[0]->edit([](RunSpec &spec) { spec.group = "mine"; });
        m_runs->all()[2]->edit([](RunSpec &spec) { spec.group = "mine"; });
        QCOMPARE(legendOf(groupRuns(m_runs->all(), {"lr"})), (QList<LegendEntry>{{"mine", 0, 2}, {"lr=1e-1", 1, 1}}));
    }

    void aGroupSmoothsFirstAndKeepsSpikesAndNaN()
    {
        m_runs->add("a.log",
                    "lr: 1\nstep 1 loss 1\nstep 2 loss 2\nstep 3 loss nan\nstep 4 loss 4\nstep 50000 loss 4\n");
        m_runs->add("b.log", "lr: 1\n" + logOf(every(1, 50'000), [](qint64 step) { return step == 31'337 ? 99 : 1; }));
        const std::shared_ptr<const ChartFrame> start = lossFrame({"lr"}, {.smoothing = 0.6}, Range{1, 4}, 500);
        const std::vector<PixelColumn> &columns = start->lines.back().strokes.front().columns;
        QCOMPARE(columns[1].smoothed, (1.625 + 1) / 2);
        QVERIFY(columns[2].values.isEmpty());
        QVERIFY(start->lines.front().strokes.front().columns[1].hasNonFinite);
        QVERIFY(std::abs(columns[3].smoothed - (2.836735 + 1) / 2) < 1e-6);

        for (double span = 50'000; span > 4; span /= 7) {
            const std::shared_ptr<const ChartFrame> frame =
                lossFrame({"lr"}, {.smoothing = 0.9}, Range{31'337 - span * 0.6, 31'337 + span * 0.4}, 300);
            QCOMPARE(std::ranges::count(frame->lines.back().strokes.front().columns, 99.0,
                                        [](const PixelColumn &each) { return each.values.max; }),
                     1);
        }
    }

    void textNeverBecomesAFormula()
    {
        writeFile(m_runs->path("a/config.yaml"), "'=key': '=1+1'\nlow: -1\n");
        writeFile(m_runs->path("b/config.yaml"), "'=key': '@x,y'\nlow: -2+3\n");
        m_runs->add("a/train.log", "step 1 loss -2\n").edit([](RunSpec &spec) {
            spec.name = "+a";
            spec.notes = "-n\"\n";
        });
        m_runs->add("b/train.log", "step 1 loss nan\n");
        Comparison table =
            Comparer().compare(m_runs->all(), {.sourceOf = [](const Run &) { return QStringLiteral("=s"); }});
        QCOMPARE(comparisonCsv(table),
                 "name,source,status,train_loss_best,train_loss_best_step,train_loss_last,train_loss_last_step,"
                 "train_loss_shared,train_loss_shared_step,notes,settings.=key,settings.low\n"
                 "'+a,'=s,running,-2,1,-2,1,-2,1,\"'-n\"\"\n\",'=1+1,-1\n"
                 "b,'=s,running,,,nan,1,nan,1,,\"'@x,y\",'-2+3\n");
        const QJsonValue runs = QJsonDocument::fromJson(comparisonJson(table))["runs"];
        QCOMPARE(runs[0]["settings"]["=key"].toString(), "=1+1");
        QCOMPARE(runs[1]["results"]["train_loss_last"].toString(), "nan");
        QVERIFY(runs[1]["results"]["train_loss_best"].isNull());
    }
};

TRAINSCOPE_TEST(ComparisonTest)

} // namespace trainscope::test

#include "ComparisonTest.moc"
