#include "tests/support/TestWindow.h"
#include "tests/support/Testing.h"
#include "widgets/charts/ChartCard.h"
#include "widgets/charts/ChartGrid.h"
#include "widgets/charts/ChartView.h"
#include "widgets/runs/Sidebar.h"

#include <QCheckBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QScrollBar>
#include <QSlider>
#include <QTextBrowser>

namespace trainscope::test {

/// Custom charts, each chart's own style, and where the charts stand in a window of 1280 x 720.
class ChartLayoutTest : public QObject
{
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;
    std::optional<TestWindow> m_ui;

    Run &open(const QString &name)
    {
        QByteArray table = "step,loss,val_loss,lr,grad/first,grad/last,noise\n";
        for (int step = 1; step <= 4; ++step) {
            table +=
                QStringLiteral("%1,%2,%3,0.%1,%1.5,%2.25,%3.75\n").arg(step).arg(10 - 2 * step).arg(10 - step).toUtf8();
        }
        return m_ui->open(writeFile(m_folder->filePath(name), table));
    }

    ChartCard *card(const QString &title)
    {
        for (ChartCard *each : m_ui->find<ChartGrid>()->cards()) {
            if (each->plan().title == title)
                return each;
        }
        return nullptr;
    }

    void press(const QString &title, const QString &button)
    {
        for (QAbstractButton *each : card(title)->findChildren<QAbstractButton *>()) {
            if (each->text() == button)
                each->click();
        }
    }

    Plot plotOf(const QString &title) { return card(title)->view().complete().plot; }

    void reopen()
    {
        m_ui.emplace(m_folder->path());
        EVENTUALLY(m_ui->chart("Loss"));
    }

    static void drag(QWidget *widget, QPoint from, QPoint to)
    {
        QTest::mousePress(widget, Qt::LeftButton, {}, from);
        QTest::mouseMove(widget, to);
        QTest::mouseRelease(widget, Qt::LeftButton, {}, to);
    }

private slots:
    void init()
    {
        m_folder.emplace();
        m_ui.emplace(m_folder->path());
        open("vision/runs/a.csv");
        EVENTUALLY(m_ui->chart("Loss") && m_ui->chartTitles().size() == 5);
    }

    void cleanup() { m_ui.reset(); }

    void aFormulaIsChartedLiveAndRemembered()
    {
        QVERIFY(m_ui->click("+ Chart"));
        m_ui->find<QPlainTextEdit>("Series or formulas")->setPlainText("val_los - loss");
        QVERIFY(m_ui->click("OK"));
        VERIFY_HAS(m_ui->text(), "There is no series \"val_los\"");
        m_ui->find<QPlainTextEdit>("Series or formulas")->setPlainText("val_loss - loss\n\nnoise");
        QVERIFY(m_ui->enter("Title", "Gap"));
        EVENTUALLY_EQUAL(m_ui->plotted("Gap"), (Values{1, 2, 3, 4}));
        QCOMPARE(m_ui->plotted("Gap", 1), (Values{9.75, 8.75, 7.75, 6.75}));

        reopen();
        appendToFile(m_folder->filePath("vision/runs/a.csv"), "5,1,8,0.5,5.5,1.25,2.75\n");
        m_ui->find<ChartGrid>()->scrollTo(card("Gap")->plan().key);
        EVENTUALLY_EQUAL(m_ui->plotted("Gap"), (Values{1, 2, 3, 4, 7}));

        // It belongs to its project.
        open("speech/runs/a.csv");
        EVENTUALLY(m_ui->chartTitles().contains("noise"));
        QVERIFY(!m_ui->chartTitles().contains("Gap"));
    }

    void eachChartHasItsOwnStyle()
    {
        press("Loss", "Smoothing, scales and range");
        m_ui->find<QSlider>("This chart's smoothing")->setValue(0);
        m_ui->find<QCheckBox>()->click();
        QTest::keyClicks(m_ui->find<QLineEdit>("Highest Y"), "100");
        QTest::keyClicks(m_ui->find<QLineEdit>("Lowest Y"), "1e3");
        VERIFY_HAS(m_ui->text(), "the lower one first");
        QTest::keyClick(m_ui->find<QLineEdit>("Lowest Y"), Qt::Key_Backspace);
        QTest::keyClicks(m_ui->find<QLineEdit>("Lowest Y"), "-1");

        reopen();
        QVERIFY(plotOf("Loss").logScale && !plotOf("Learning rate").logScale);
        QCOMPARE(plotOf("Loss").y, (Range{-1, 2}));
        QCOMPARE(card("Loss")->panel().curves->mostSmoothing(), 0.0);
    }

    void aDragZoomsInY()
    {
        const Plot before = plotOf("Loss");
        const auto middle = int(before.area.center().x());
        drag(card("Loss")->view().viewport(), {middle, int(before.top(8))}, {middle + 3, int(before.top(4))});
        QVERIFY(std::abs(plotOf("Loss").y.min - 4) < 0.1 && std::abs(plotOf("Loss").y.max - 8) < 0.1);
        QCOMPARE(plotOf("Loss").x, before.x);
        QVERIFY(m_ui->click("Reset zoom"));
        QCOMPARE(plotOf("Loss").y, before.y);
    }

    void aChartFillsTheWindow()
    {
        press("Loss", "Fill the window");
        EVENTUALLY(card("Loss")->height() > 540 && card("Loss")->width() > 1200);
        QTest::keyClick(&card("Loss")->view(), Qt::Key_Escape);
        EVENTUALLY(m_ui->find<Sidebar>() && m_ui->find<QWidget>("Log"));
    }

    void sectionsFoldAndChartsMove()
    {
        QCOMPARE(m_ui->chartTitles(), (QStringList{"Loss", "Learning rate", "noise", "grad/first", "grad/last"}));
        ChartCard *noise = card("noise");
        drag(noise, {30, 12}, noise->mapFromParent(card("Loss")->geometry().center()));
        QVERIFY(m_ui->click("grad (2)"));

        reopen();
        QCOMPARE(m_ui->chartTitles(), (QStringList{"noise", "Loss", "Learning rate"}));
        QVERIFY(m_ui->enter("Filter charts", "last"));
        QCOMPARE(m_ui->chartTitles(), QStringList{"grad/last"});
    }

    void chartsComeFirstAndStayPut()
    {
        EVENTUALLY(plotOf("Loss").area.height() >= 130);
        const auto place = [this] {
            return QRect(card("Loss")->mapTo(&m_ui->window(), QPoint()), card("Loss")->size());
        };
        const int topInSmallWindow = place().top();
        m_ui->window().resize(1440, 900);
        EVENTUALLY(place().top() > topInSmallWindow); // The tiles have grown.
        EVENTUALLY(plotOf("Loss").area.height() >= 170);
        const QRect before = place();
        m_ui->window().showNotice({"A notice."});
        QFile::remove(m_folder->filePath("vision/runs/a.csv"));
        EVENTUALLY(m_ui->text().contains("a.csv does not exist"));
        EVENTUALLY_EQUAL(place(), before);
    }

    void anotherRunStartsAtTheTop()
    {
        QScrollBar *bar = m_ui->find<ChartGrid>()->verticalScrollBar();
        bar->setValue(bar->maximum());
        QVERIFY(bar->value() > 0);
        open("vision/runs/b.csv");
        QCOMPARE(bar->value(), 0);
    }

    void helpHasTheManualAndTheShortcuts()
    {
        QVERIFY(m_ui->trigger("Manual"));
        auto *page = m_ui->find<QTextBrowser>("Manual");
        VERIFY_HAS(page->toPlainText(), "A rented GPU");
        QVERIFY(!page->loadResource(QTextDocument::ImageResource, QUrl("guide/paste.png")).isNull());
        emit page->anchorClicked(QUrl("storage.md#transfers"));
        VERIFY_HAS(page->toPlainText(), "A partial file is named");
        QVERIFY(page->verticalScrollBar()->value() > 0);

        QVERIFY(m_ui->trigger("Shortcuts"));
        VERIFY_HAS(m_ui->tableText("Shortcuts"), "View|Ctrl+T|New Chart|");
    }
};

TRAINSCOPE_TEST(ChartLayoutTest)

} // namespace trainscope::test

#include "ChartLayoutTest.moc"
