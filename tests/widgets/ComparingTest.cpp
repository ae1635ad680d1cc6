#include "tests/support/TestWindow.h"
#include "tests/support/Testing.h"
#include "widgets/charts/ChartCard.h"
#include "widgets/charts/ChartGrid.h"
#include "widgets/charts/ChartView.h"
#include "widgets/charts/Legend.h"
#include "widgets/compare/ComparisonModel.h"
#include "widgets/runs/RunListModel.h"
#include "widgets/theme/Theme.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QClipboard>
#include <QDialog>
#include <QFile>
#include <QHeaderView>
#include <QImage>
#include <QJsonDocument>
#include <QJsonValue>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTabBar>
#include <QTableView>
#include <QTreeView>

#include <algorithm>
#include <optional>

namespace trainscope::test {

class ComparingTest : public QObject
{
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;
    std::optional<TestWindow> m_ui;

    QString path(const QString &name) const { return m_folder->filePath(name); }

    /// Four runs whose loss stays at 1, 2, 3 and 4, in another order than their names.
    void openSweep()
    {
        for (const auto &[name, loss] : {std::pair("a", 3), std::pair("b", 1), std::pair("c", 4), std::pair("d", 2)}) {
            const QString folder = path("runs/" + QString::fromLatin1(name));
            writeFile(folder + "/config.yaml",
                      "model: m\nlr: 0." + QByteArray::number(1 + loss % 2) + "\nseed: " + QByteArray::number(loss));
            writeFile(folder + "/train.log",
                      QStringLiteral("step 1 loss %1\nstep %2 loss %1\n").arg(loss).arg(100 * loss).toUtf8());
        }
        m_ui->open(path("runs"));
        EVENTUALLY(m_ui->workspace().runs().size() == 4
                   && std::ranges::all_of(m_ui->workspace().runs(), &Run::isSettled));
        EVENTUALLY_EQUAL(m_ui->plotted("Loss", 3).size(), 2);
    }

    QTableView *showTable()
    {
        m_ui->showTab("Compare");
        return m_ui->find<QTableView>("Runs compared");
    }

    QString tableColumn(const QString &id, int role = Qt::DisplayRole)
    {
        const auto *model = m_ui->window().findChild<ComparisonModel *>();
        QStringList cells;
        for (int row = 0; row < model->rowCount(); ++row)
            cells += model->index(row, model->comparison().columnOf(id)).data(role).toString();
        return cells.join(u' ');
    }

    static void clickRow(QTableView *table, int row, Qt::KeyboardModifiers modifiers = {})
    {
        QTest::mouseClick(table->viewport(), Qt::LeftButton, modifiers,
                          table->visualRect(table->model()->index(row, 0)).center() + QPoint(12, 0));
    }

    [[nodiscard]] bool save(const QString &action, const QString &name)
    {
        return m_ui->trigger(action) && m_ui->saveAs(path(name));
    }

    static ChartView *painted(ChartView *chart)
    {
        const bool isDone =
            QTest::qWaitFor([chart] { return !chart->grab().isNull() && chart->isCurrent(); }, Patience);
        return isDone ? chart : nullptr;
    }

private slots:
    void init()
    {
        m_folder.emplace();
        m_ui.emplace(m_folder->path());
    }

    void cleanup() { m_ui.reset(); }

    void theTableNamesTheBestRunAndWhatDiffered()
    {
        openSweep();
        const QAbstractItemModelTester tester(m_ui->window().findChild<ComparisonModel *>());
        QTableView *names = showTable();
        QCOMPARE(tableColumn("name"), "b d a c");
        VERIFY_HAS(m_ui->text(), "Best of 4: b\nLoss, last: 1, with lr=0.2, seed=1");
        QCOMPARE(tableColumn("model").trimmed(), "");
        QVERIFY(m_ui->choose("Only Settings That Differ"));
        QCOMPARE(tableColumn("model"), "m m m m");

        clickRow(names, 1);
        QVERIFY(m_ui->click("Use as baseline"));
        QCOMPARE(tableColumn("train_loss_last", ComparisonModel::AsideRole), "-1 @200 +1 +2");

        QHeaderView *header = names->horizontalHeader();
        QTest::mouseClick(header->viewport(), Qt::LeftButton, {}, {20, 10});
        QCOMPARE(tableColumn("name"), "a b c d");
        QCOMPARE(names->selectionModel()->selectedRows().value(0).data().toString(), "d");
        QVERIFY(m_ui->enter("Filter by name, tag or lr=0.01", "lr=0.2"));
        QCOMPARE(tableColumn("name"), "a b d");

        appendToFile(path("runs/a/train.log"), "step 301 loss 0.5\n");
        EVENTUALLY(m_ui->text().contains("Best of 3: a"));
    }

    void tagsNotesAndGroupsAreRemembered()
    {
        openSweep();
        QTableView *names = showTable();
        clickRow(names, 0);
        QVERIFY(m_ui->trigger(QStringLiteral("Tags, Group and Notes…")));
        m_ui->find<QPlainTextEdit>("Notes")->setPlainText("<b>warm</b> start");
        QVERIFY(m_ui->enter("Tags", "best"));
        clickRow(names, 1, Qt::ShiftModifier);
        QVERIFY(m_ui->trigger(QStringLiteral("Tags, Group and Notes…")));
        m_ui->find<QLineEdit>("Group")->setText("pair");
        QVERIFY(m_ui->enter("Tags", QStringLiteral("x，y")));

        m_ui.reset();
        m_ui.emplace(m_folder->path());
        EVENTUALLY(m_ui->find<Legend>());
        QCOMPARE(m_ui->find<Legend>()->accessibleDescription(), "pair (2 runs)");
        showTable();
        EVENTUALLY_EQUAL(tableColumn("tags").trimmed(), "best, x, y x, y");
        QCOMPARE(tableColumn("notes").trimmed(), "<b>warm</b> start");
    }

    void groupsShowTheirMeanAndRange()
    {
        openSweep();
        QVERIFY(m_ui->choose("Group by lr") && m_ui->choose("Band of the Whole Range"));
        EVENTUALLY(m_ui->find<Legend>());
        ChartView *chart = painted(m_ui->chart("Loss"));
        const Crosshair crosshair = chart->crosshairAt({chart->plot().left(100), chart->plot().top(1)});
        QCOMPARE(crosshair.entries.size(), 2);
        QCOMPARE(crosshair.entries.back().name, QStringLiteral("lr=0.2 · smoothed mean"));
        QCOMPARE(crosshair.entries.back().value, "2");
        QCOMPARE(crosshair.entries.back().detail, QStringLiteral("1 – 3"));

        // Past the shorter run of a group, the longer one stands for itself.
        const Crosshair later = chart->crosshairAt({chart->plot().left(400), chart->plot().top(4)});
        QCOMPARE(later.entries.front().name, "c");
        QCOMPARE(later.entries.front().value, "4");
    }

    void sideBySideSharesBothAxes()
    {
        openSweep();
        QVERIFY(m_ui->choose("Side by Side"));
        const QList<ChartCard *> cards = m_ui->find<ChartGrid>()->cards();
        QCOMPARE(cards.size(), 4);
        QCOMPARE(cards[1]->panel().title(), QStringLiteral("Loss · b"));
        for (ChartCard *card : cards) {
            EVENTUALLY(card->view().isVisible() && card->view().isCurrent());
            const ChartDrawing &drawing = card->view().shown();
            QCOMPARE(drawing.lines.size(), 1);
            QVERIFY(drawing.plot.x.contains(400) && drawing.plot.y.contains(1) && drawing.plot.y.contains(4));
        }
        QTest::keyClick(&cards[0]->view(), Qt::Key_Plus);
        QCOMPARE(cards[3]->view().complete().plot.x, cards[0]->view().complete().plot.x);
        QVERIFY(cards[3]->view().plot().x.span() < 400);
    }

    void aRunWithoutTheAxisSaysSo()
    {
        m_ui->open(
            writeFile(path("timed.log"), "2026-01-02 03:00:00 step 1 loss 2\n2026-01-02 03:00:09 step 2 loss 1\n"));
        m_ui->open(writeFile(path("plain.log"), lossLines(1, 2)));
        EVENTUALLY(m_ui->plotted("Loss", 0).size() == 2 && m_ui->plotted("Loss", 1).size() == 2);
        QVERIFY(m_ui->trigger("elapsed time"));
        QCOMPARE(painted(m_ui->chart("Loss"))->remark(), "The log gives no elapsed time for plain");
    }

    void hoveringALineHighlightsItsRunEverywhere()
    {
        openSweep();
        ChartView *chart = painted(m_ui->chart("Loss"));
        const QPoint onC = QPointF(chart->plot().left(350), chart->plot().top(4)).toPoint();
        const auto saturationOfA = [chart] {
            const QPointF place(chart->plot().left(20), chart->plot().top(3));
            return chart->grab().toImage().pixelColor(int(place.x()), int(place.y())).saturation();
        };
        const int before = saturationOfA();
        QTest::mouseMove(chart->viewport(), onC);
        const auto *list = m_ui->window().findChild<RunListModel *>();
        QVERIFY(list->indexOf(m_ui->workspace().runs()[2]).data(RunListModel::HighlightedRole).toBool());
        QVERIFY(!list->indexOf(m_ui->workspace().runs()[0]).data(RunListModel::HighlightedRole).toBool());
        QVERIFY(saturationOfA() < before / 2);
    }

    void everySpikeIsPaintedAmongManyRuns()
    {
        QByteArray log;
        for (int step = 1; step <= 100'000; ++step)
            log += "step " + QByteArray::number(step) + (step % 5000 == 2500 ? " loss 9\n" : " loss 1\n");
        writeFile(path("runs/a.log"), log);
        for (int run = 0; run < 30; ++run)
            writeFile(path(QStringLiteral("runs/b%1.log").arg(run)), "step 1 loss 1\nstep 9 loss 1\n");
        m_ui->open(path("runs"));
        EVENTUALLY(m_ui->plotted("Loss").size() == 100'000 && !m_ui->plotted("Loss", 30).isEmpty());
        ChartView *chart = painted(m_ui->chart("Loss"));
        const QImage image = chart->grab().toImage();
        const int row = int(chart->plot().top(8.5));
        int spikes = 0;
        for (int x = int(chart->plot().area.left()) + 1; x < chart->plot().area.right(); ++x)
            spikes += image.pixel(x, row) != image.pixel(x - 1, row)
                              && image.pixelColor(x - 1, row) == theme::colors().surface
                          ? 1
                          : 0;
        QCOMPARE(spikes, 20);
    }

    void logsAreJoinedAndSplitAgain()
    {
        m_ui->open(writeFile(path("resumed.log"), lossLines(6, 9)));
        m_ui->open(writeFile(path("begun.log"), lossLines(1, 5)));
        EVENTUALLY(m_ui->plotted("Loss", 0).size() == 4 && m_ui->plotted("Loss", 1).size() == 5);
        m_ui->find<QTreeView>("Hosts and runs")->selectAll();
        QVERIFY(m_ui->trigger("Join as One Resumed Run"));
        EVENTUALLY_EQUAL(m_ui->plotted("Loss"), lossValues(1, 9));
        VERIFY_HAS(m_ui->window().windowTitle(), "resumed");

        m_ui.reset();
        m_ui.emplace(m_folder->path());
        EVENTUALLY_EQUAL(m_ui->plotted("Loss"), lossValues(1, 9));
        QCOMPARE(m_ui->workspace().runs().size(), 1);
        QVERIFY(m_ui->trigger("Split into Its Logs"));
        EVENTUALLY_EQUAL(m_ui->plotted("Loss", 1), lossValues(1, 5));
        QCOMPARE(m_ui->plotted("Loss", 0), lossValues(6, 9));
    }

    void exportsWhatIsShown()
    {
        openSweep();
        m_ui->workspace().runs()[2]->edit([](RunSpec &spec) { spec.shown = false; });
        m_ui->workspace().runs()[0]->edit([](RunSpec &spec) { spec.name = "=<a>"; });
        QVERIFY(m_ui->trigger(QStringLiteral("Save Figure…")) && m_ui->click(QStringLiteral("Save…")));
        QVERIFY(m_ui->saveAs(path("charts.svg")));
        VERIFY_HAS(QString::fromUtf8(readFile(path("charts.svg"))), "=&lt;a&gt;");
        QVERIFY(m_ui->trigger("Copy Charts"));
        QVERIFY(QApplication::clipboard()->image().width() > 1000);

        QVERIFY(save(QStringLiteral("Save All Points…"), "points.csv"));
        QCOMPARE(readFile(path("points.csv")), "\xef\xbb\xbfrun,name,role,phase,rank,step,epoch,time,value\n"
                                               "'=<a>,loss,loss,train,,1,,,3\n'=<a>,loss,loss,train,,300,,,3\nb,loss,"
                                               "loss,train,,1,,,1\nb,loss,loss,train,,100,,,1\n"
                                               "d,loss,loss,train,,1,,,2\nd,loss,loss,train,,200,,,2\n");
        QVERIFY(save(QStringLiteral("Save Comparison Table…"), "table.json"));
        QCOMPARE(QJsonDocument::fromJson(readFile(path("table.json")))["runs"][0]["name"].toString(), "b");
    }
};

TRAINSCOPE_TEST(ComparingTest)

} // namespace trainscope::test

#include "ComparingTest.moc"
