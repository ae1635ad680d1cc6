#include "tests/support/TestWindow.h"
#include "tests/support/Testing.h"
#include "widgets/charts/ChartView.h"
#include "widgets/common/NoticeBanner.h"
#include "widgets/hosts/FolderModel.h"
#include "widgets/log/LogView.h"
#include "widgets/runs/RunListModel.h"
#include "widgets/theme/Theme.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QClipboard>
#include <QInputDialog>
#include <QLabel>
#include <QMimeData>
#include <QSlider>
#include <QTableView>
#include <QToolButton>
#include <QTreeView>

namespace trainscope::test {

class WindowTest : public QObject
{
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;
    std::optional<TestWindow> m_ui;

    Run &open(const QByteArray &log, const QString &name = "a.log")
    {
        return m_ui->open(writeFile(m_folder->filePath(name), log));
    }

    ChartView *readyChart(const QString &title)
    {
        if (!QTest::qWaitFor([&] { return m_ui->chart(title) != nullptr; }, Patience))
            qFatal("There is no chart %s", qPrintable(title));
        m_ui->chart(title)->grab();
        return m_ui->chart(title);
    }

    static QPoint pointAt(const ChartView *chart, double x, double y)
    {
        return QPointF(chart->plot().left(x), chart->plot().top(y)).toPoint();
    }

private slots:
    void init()
    {
        m_folder.emplace();
        m_ui.emplace(m_folder->path());
    }

    void cleanup() { m_ui.reset(); }

    void theDemoPlaysThroughTheRealPipeline()
    {
        QVERIFY(m_ui->click("Try the demo"));
        EVENTUALLY(m_ui->plotted("Loss").size() > 1000);
        const qsizetype points = m_ui->plotted("Loss").size();
        EVENTUALLY(m_ui->plotted("Loss").size() > points);
        QCOMPARE(m_ui->chartTitles().first(4), (QStringList{"Loss", "Accuracy", "Examples / sec", "Learning rate"}));
        VERIFY_HAS(m_ui->text(), "Demo (generated data)");
        VERIFY_HAS(m_ui->text(), "from step time, batch 64");
        VERIFY_HAS(m_ui->text(), "of 300");
        QVERIFY(m_ui->window().minimumSizeHint().width() <= 1280 && m_ui->window().minimumSizeHint().height() <= 720);
    }

    void aClickOpensThePointsLine()
    {
        QByteArray log = "a banner\n" + lossLines(1, 5000);
        log.replace(lossLines(3333, 3333), "step 3333 loss 40.5\n");
        open(log);
        ChartView *chart = readyChart("Loss");
        QCOMPARE(chart->crosshairAt(pointAt(chart, 3333, 40)).title, "step 3,333");
        QCOMPARE(chart->crosshairAt(pointAt(chart, 3333, 40)).entries.front().value, "40.5");

        QTest::mouseClick(chart->viewport(), Qt::LeftButton, {}, pointAt(chart, 3333, 40));
        auto *view = m_ui->find<LogView>();
        QCOMPARE(view->currentLine(), 3333);
        QVERIFY(!view->isFollowing() && view->topLine() <= 3333 && view->topLine() > 3320);
        QTest::keySequence(view, QKeySequence::Copy);
        EVENTUALLY_EQUAL(QApplication::clipboard()->text(), "step 3333 loss 40.5");
    }

    void zoomIsLinkedAndHoldsUntilADoubleClick()
    {
        open(lossLines(1, 1000).replace('\n', " lr 0.1\n"));
        ChartView *loss = readyChart("Loss");
        const QPoint from = pointAt(loss, 200, 5);
        QTest::mousePress(loss->viewport(), Qt::LeftButton, {}, from);
        QTest::mouseMove(loss->viewport(), pointAt(loss, 400, 5));
        QTest::mouseRelease(loss->viewport(), Qt::LeftButton, {}, pointAt(loss, 400, 5));
        const Range zoomed = readyChart("Loss")->plot().x;
        QVERIFY(std::abs(zoomed.min - 200) < 4 && std::abs(zoomed.max - 400) < 4);
        QCOMPARE(readyChart("Learning rate")->plot().x, zoomed);

        appendToFile(m_folder->filePath("a.log"), lossLines(1001, 2000));
        EVENTUALLY_EQUAL(m_ui->plotted("Loss").size(), 2000);
        QCOMPARE(readyChart("Loss")->plot().x, zoomed);
        QTest::mouseDClick(loss->viewport(), Qt::LeftButton, {}, from);
        EVENTUALLY(readyChart("Loss")->plot().x.contains(2000));
    }

    void aChartByRecordZoomsAloneButIsResetWithTheOthers()
    {
        QByteArray log = lossLines(1, 100).replace('\n', " lr 0.1\n");
        for (int batch = 1; batch <= 50; ++batch)
            log += "Test: [" + QByteArray::number(batch) + "/50] Acc@1 " + QByteArray::number(batch + 0.5) + '\n';
        open(log);
        ChartView *accuracy = readyChart("Accuracy");
        QVERIFY(accuracy->plan().isCounted());
        const Range whole = accuracy->plot().x;
        QTest::keyClick(accuracy, Qt::Key_Plus);
        EVENTUALLY(readyChart("Accuracy")->plot().x.span() < whole.span());
        QVERIFY(readyChart("Loss")->plot().x.contains(1) && readyChart("Loss")->plot().x.contains(100));

        QVERIFY(m_ui->trigger("Reset Zoom"));
        EVENTUALLY_EQUAL(readyChart("Accuracy")->plot().x, whole);
    }

    void oddSeriesDrawSensibly_data()
    {
        QTest::addColumn<QByteArray>("log");
        QTest::newRow("one point") << QByteArray("step 7 loss 3\n");
        QTest::newRow("constant") << QByteArray("step 1 loss 0\nstep 2 loss 0\n");
        QTest::newRow("all NaN") << QByteArray("step 1 loss nan\nstep 2 loss inf\n");
        QTest::newRow("negative") << QByteArray("step 1 loss -3\nstep 2 loss -0.5\n");
        QTest::newRow("huge") << QByteArray("step 1 loss 1e308\nstep 2 loss -1e308\nstep 3 loss 1e-308\n");
    }

    void oddSeriesDrawSensibly()
    {
        QFETCH(QByteArray, log);
        open(log);
        const QImage image = readyChart("Loss")->grab().toImage();
        const int hue = theme::runColor(0).hue();
        int colored = 0;
        for (int y = 0; y < image.height(); ++y) {
            for (int x = 0; x < image.width(); ++x) {
                const QColor pixel = image.pixelColor(x, y);
                if (std::abs(pixel.hue() - hue) < 5 && pixel.saturation() > 120)
                    ++colored;
            }
        }
        QVERIFY(colored >= 8);
        for (const QString &option : QStringList{"Log Y", "Ignore outliers", "Log Y"}) {
            QVERIFY(m_ui->click(option));
            const Plot plot = readyChart("Loss")->plot();
            QVERIFY(plot.x.span() > 0 && plot.y.span() > 0 && std::isfinite(plot.y.span()));
        }
    }

    void ignoringOutliersHidesNoRun()
    {
        open(lossLines(1, 1000).replace(lossLines(500, 500), "step 500 loss 9000\n"));
        open("step 1 loss 50\nstep 2 loss 51\n", "b.log");
        EVENTUALLY_EQUAL(m_ui->plotted("Loss", 1).size(), 2);
        QVERIFY(readyChart("Loss")->plot().y.contains(9000));
        QVERIFY(m_ui->click("Ignore outliers"));
        const Range y = readyChart("Loss")->plot().y;
        QVERIFY(y.contains(51) && y.contains(2.2) && y.max < 60);
    }

    void searchFindsLines()
    {
        open(lossLines(1, 9000) + "CUDA Warning\n" + lossLines(9001, 18'000));
        auto *view = m_ui->find<LogView>();
        EVENTUALLY(view->topLine() > 17'980);
        QVERIFY(m_ui->enter("Search the log", "cuda warn"));
        EVENTUALLY_EQUAL(view->currentLine(), 9000);
        QVERIFY(m_ui->enter("Search the log", "nothing like it"));
        EVENTUALLY(m_ui->text().contains("Not found"));
        QVERIFY(m_ui->click("Follow"));
        QVERIFY(view->topLine() > 17'980);
    }

    void aTypedBatchSizeGivesExamplesPerSecond()
    {
        open("epoch: 1 step: 6, loss is 2\nTrain epoch time: 3000 ms, per step time: 500 ms\n");
        QVERIFY(m_ui->click(QStringLiteral("Enter the batch size…")));
        m_ui->find<QInputDialog>()->setIntValue(48);
        QVERIFY(m_ui->click("OK"));
        EVENTUALLY_EQUAL(m_ui->plotted("Examples / sec"), Values{96});
        VERIFY_HAS(m_ui->text(), "from step time, batch 48");
    }

    void theSidebarTicksAndRemovesRuns()
    {
        RunListModel model(m_ui->workspace());
        const QAbstractItemModelTester tester(&model);
        open(lossLines(1, 5), "first.log");
        open(lossLines(6, 9), "second.log");
        EVENTUALLY_EQUAL(m_ui->plotted("Loss", 1), lossValues(6, 9));

        auto *tree = m_ui->find<QTreeView>("Hosts and runs");
        const QRect row = tree->visualRect(tree->model()->index(0, 0, tree->model()->index(1, 0)));
        QTest::mouseClick(tree->viewport(), Qt::LeftButton, {}, row.topLeft() + QPoint(16, 14));
        EVENTUALLY_EQUAL(m_ui->plotted("Loss"), lossValues(6, 9));
        VERIFY_HAS(m_ui->window().windowTitle(), "second");

        QVERIFY(m_ui->trigger(QStringLiteral("Remove Run…")));
        QVERIFY(m_ui->click("Remove"));
        EVENTUALLY_EQUAL(m_ui->plotted("Loss"), lossValues(1, 5));
        QCOMPARE(model.rowCount(model.index(1, 0)), 1);
    }

    void theSidebarSaysWhyARunFailed()
    {
        const Run &run = open(lossLines(1, 5) + "RuntimeError: CUDA out of memory.\n");
        backdate(run.spec().path, 3600);
        const RunListModel model(m_ui->workspace());
        EVENTUALLY_EQUAL(model.indexOf(&run).data(RunListModel::StatusRole).toString(), "Failed: out of memory");
    }

    void foldersSortByNumberWithLogsFirst()
    {
        FolderModel model;
        const QAbstractItemModelTester tester(&model);
        model.setListing(
            {"/",
             {{"run10", FileInfo::Type::Folder}, {".git"}, {"a.py"}, {"run9", FileInfo::Type::Folder}, {"z.log"}}});
        QStringList names;
        for (int row = 0; row < model.rowCount(); ++row)
            names += model.entry(row).name;
        QCOMPARE(names, (QStringList{"z.log", "run9", "run10", "a.py", ".git"}));
    }

#ifdef Q_OS_UNIX // Windows forbids such a name.
    void droppedFilesOpenAndTheirNamesStayText()
    {
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(writeFile(m_folder->filePath("<img src=x><b>bold.log"), lossLines(1, 3)))});
        QDragEnterEvent enter({300, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent drop({300, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(&m_ui->window(), &enter);
        QApplication::sendEvent(&m_ui->window(), &drop);
        EVENTUALLY_EQUAL(m_ui->plotted("Loss"), lossValues(1, 3));
        for (const QLabel *label : m_ui->window().findChildren<QLabel *>())
            QCOMPARE(label->textFormat(), Qt::PlainText);
    }
#endif

    void aRenameOutlastsARefresh()
    {
        const Run &run = open(lossLines(1, 5));
        QVERIFY(m_ui->trigger("Rename"));
        auto *editor = m_ui->find<QTreeView>("Hosts and runs")->findChild<QLineEdit *>();
        QTest::keyClicks(editor, "wide");
        auto *model = m_ui->window().findChild<RunListModel *>();
        const QModelIndex row = model->indexOf(&run);
        emit model->dataChanged(row, row);
        QTest::keyClick(editor, Qt::Key_Return);
        EVENTUALLY_EQUAL(run.spec().name, "wide");
        EVENTUALLY(m_ui->window().windowTitle().startsWith("wide "));
    }

    void aDismissalHoldsForOneSubjectWhileItLasts()
    {
        Banner banner;
        const QList<Banner::Content> quiet = {{.message = {"Quiet."}, .dismissible = true}};
        banner.setFirstOf(quiet, "a");
        banner.findChild<QToolButton *>()->click();
        banner.setFirstOf(quiet, "b");
        QCOMPARE(banner.text(), "Quiet.");
        banner.setFirstOf(quiet, "a");
        QCOMPARE(banner.text(), "");
        banner.setFirstOf({}, "a");
        banner.setFirstOf(quiet, "a");
        QCOMPARE(banner.text(), "Quiet.");
    }

    void noticesWaitTheirTurn()
    {
        m_ui->window().showNotice({"First."});
        m_ui->window().showNotice({"Second."});
        const auto *banner = m_ui->find<NoticeBanner>()->findChild<Banner *>();
        QCOMPARE(banner->text(), "Second.");
        banner->findChild<QToolButton *>()->click();
        QCOMPARE(banner->text(), "First.");
        banner->findChild<QToolButton *>()->click();
        m_ui->window().showNotice({"First."});
        QCOMPARE(banner->text(), "First.");
    }

    void aTableIsSortedByKeys()
    {
        open(lossLines(1, 5), "a.log");
        open(lossLines(1, 50), "b.log");
        m_ui->showTab("Compare");
        auto *table = m_ui->find<QTableView>();
        const auto first = [table] { return table->model()->index(0, 0).data().toString(); };
        EVENTUALLY_EQUAL(first(), "b");
        QVERIFY(QTest::qWaitForWindowActive(&m_ui->window()));
        table->setFocus();
        QTest::keyClick(table, Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(m_ui->trigger("Sort by Run"));
        EVENTUALLY_EQUAL(first(), "a");
    }

    void theViewIsRemembered()
    {
        open(lossLines(1, 5).replace('\n', " lr 0.1\n"));
        readyChart("Learning rate");
        QVERIFY(m_ui->trigger("Dark"));
        m_ui->find<QSlider>("Smoothing")->setValue(90);
        QTest::mouseClick(m_ui->chart("Learning rate")->parentWidget()->findChild<QAbstractButton *>(), Qt::LeftButton);
        QVERIFY(m_ui->trigger("Show or Hide the Log"));

        m_ui.reset();
        theme::apply(theme::Mode::Light);
        m_ui.emplace(m_folder->path());
        QVERIFY(theme::colors().window.lightness() < 50);
        QCOMPARE(m_ui->find<QSlider>("Smoothing")->value(), 90);
        EVENTUALLY_EQUAL(m_ui->chartTitles(), (QStringList{"Learning rate", "Loss"}));
        QVERIFY(m_ui->window().findChild<LogView *>()->visibleRegion().isEmpty());
    }
};

TRAINSCOPE_TEST(WindowTest)

} // namespace trainscope::test

#include "WindowTest.moc"
