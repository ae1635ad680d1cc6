#include "tests/support/TestWindow.h"
#include "tests/support/Testing.h"
#include "widgets/charts/ChartView.h"
#include "widgets/compare/ComparisonModel.h"
#include "widgets/compare/SweepPlot.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QInputDialog>
#include <QLabel>
#include <QTableWidget>

namespace trainscope::test {

/// A sweep of two rates and two seeds, in the Compare tab and taken away.
class SweepViewTest : public QObject
{
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;
    std::optional<TestWindow> m_ui;

    const Comparison &table() { return m_ui->window().findChild<ComparisonModel *>()->comparison(); }

    QString column(int index)
    {
        QStringList cells;
        for (int row = 0; index >= 0 && row < table().rows.size(); ++row)
            cells += table().textAt(row, index);
        return cells.join(", ");
    }

    static void drag(QWidget *widget, QPointF from, QPointF to)
    {
        QTest::mousePress(widget, Qt::LeftButton, {}, from.toPoint());
        QTest::mouseMove(widget, to.toPoint());
        QTest::mouseRelease(widget, Qt::LeftButton, {}, to.toPoint());
    }

private slots:
    void init()
    {
        m_folder.emplace();
        m_ui.emplace(m_folder->path());
        for (int i = 0; i < 4; ++i) {
            const QString folder = m_folder->filePath(QStringLiteral("runs/%1").arg(QChar(u'a' + i)));
            writeFile(folder + "/config.yaml", QStringLiteral("lr: 0.%1\nseed: %2").arg(1 + i / 2).arg(i % 2).toUtf8());
            QString csv = "step,loss,drift";
            for (int extra = 0; extra < 14; ++extra)
                csv += QStringLiteral(",extra%1").arg(QChar(u'a' + extra));
            csv += QStringLiteral("\n1,20,%1.5").arg(i) + QStringLiteral(",1.5").repeated(14);
            csv += QStringLiteral("\n2,%1,%2.5").arg(1 << i).arg(9 - i) + QStringLiteral(",2.5").repeated(14) + u'\n';
            writeFile(folder + "/metrics.csv", csv.toUtf8());
        }
        m_ui->open(m_folder->filePath("runs"));
        EVENTUALLY(m_ui->workspace().runs().size() == 4
                   && std::ranges::all_of(m_ui->workspace().runs(), &Run::isSettled));
        m_ui->showTab("Compare");
        EVENTUALLY_EQUAL(column(table().columnOf("train_loss_last")), "1, 2, 4, 8");
    }

    void cleanup() { m_ui.reset(); }

    void theRankingAndTheColumnsAreRemembered()
    {
        QVERIFY(m_ui->pick("Rank by", "drift") && m_ui->pick("Winning value", "lowest at the end"));
        QCOMPARE(column(0), "d, c, b, a");
        VERIFY_HAS(m_ui->text(), "Best of 4: d\ndrift, last: 6.5");
        QVERIFY(m_ui->choose("Status") && m_ui->choose(QStringLiteral("Add a Series…")));
        m_ui->find<QInputDialog>()->setTextValue("extrab");
        QVERIFY(m_ui->click("OK"));

        m_ui.emplace(m_folder->path());
        m_ui->showTab("Compare");
        EVENTUALLY_EQUAL(column(0), "d, c, b, a");
        QCOMPARE(table().columnOf("status"), -1);
        EVENTUALLY_EQUAL(column(table().columnOf("train_extrab_last")), "2.5, 2.5, 2.5, 2.5");
    }

    void seedsAreAveraged()
    {
        QVERIFY(m_ui->choose("Average over Seeds"));
        VERIFY_HAS(m_ui->text(), QStringLiteral("Best of 2: lr=0.1\nLoss, last: 1.50 ± 0.71, n=2"));
        QVERIFY(m_ui->trigger("Copy Table as Markdown"));
        VERIFY_HAS(QApplication::clipboard()->text(), QStringLiteral("| lr=0.2 | 2 | 6.0 ± 2.8 |"));
        QVERIFY(m_ui->trigger("Copy Table as LaTeX"));
        VERIFY_HAS(QApplication::clipboard()->text(), "lr=0.1 & 2 & \\textbf{1.50 $\\pm$ 0.71} &");
        QVERIFY(m_ui->click("By group"));
        QCOMPARE(column(0), "a, b, c, d");
    }

    void pickingFiltersTheTableAndTheCharts()
    {
        auto *scatter = m_ui->find<SweepPlot>("Scatter plot");
        drag(scatter, *scatter->placeOf(2, 0) + QPointF(-9, 9), *scatter->placeOf(3, 0) + QPointF(9, -9));
        QCOMPARE(column(0), "c, d");

        auto *parallel = m_ui->find<SweepPlot>("Parallel coordinates");
        drag(parallel, *parallel->placeOf(3, 1) + QPointF(0, 12), *parallel->placeOf(3, 1) - QPointF(0, 8));
        QCOMPARE(column(0), "d");
        m_ui->showTab("Charts");
        EVENTUALLY_EQUAL(m_ui->plotted("Loss"), (Values{20, 8}));
        QCOMPARE(m_ui->chart("Loss")->plan().traces.size(), 1);

        QVERIFY(m_ui->click("Only the 1 runs that were picked in Compare are drawn. Show all"));
        EVENTUALLY_EQUAL(m_ui->chart("Loss")->plan().traces.size(), 4);
        m_ui->showTab("Compare");
        QCOMPARE(column(0), "a, b, c, d");
    }

    void aFiguresPreviewShowsItsLastColumn()
    {
        QVERIFY(m_ui->trigger(QStringLiteral("Save Figure…")));
        m_ui->find<QSpinBox>("Width")->setValue(600);
        m_ui->find<QSpinBox>("Columns")->setValue(1);
        EVENTUALLY(m_ui->text().contains(QStringLiteral("600 ×")));
        // Shrunk to fit, the figure keeps its margin. Cut off, its lines would run to the edge.
        const QImage preview = m_ui->find<QLabel>("Preview")->pixmap().toImage();
        for (int y = 0; y < preview.height() - 1; ++y)
            QCOMPARE(preview.pixel(preview.width() - 2, y), preview.pixel(0, 0));
    }

    void aFigureHasEveryChosenChartAtItsSize()
    {
        QVERIFY(m_ui->trigger(QStringLiteral("Save Figure…")) && m_ui->click("All"));
        m_ui->find<QTableWidget>("Charts in the figure")->item(0, 2)->setText("<cross> entropy");
        m_ui->find<QSpinBox>("Width")->setValue(127);
        m_ui->find<QDoubleSpinBox>("Font size")->setValue(6);
        m_ui->find<QComboBox>("Legend")->setCurrentText("None");
        QVERIFY(m_ui->click(QStringLiteral("Save…")) && m_ui->saveAs(m_folder->filePath("f.svg")));
        const QString svg = QString::fromUtf8(readFile(m_folder->filePath("f.svg")));
        for (const char *part : {"width=\"127mm\"", "&lt;cross&gt; entropy", ">extran<", "font-size=\"8\""})
            QVERIFY2(svg.contains(QLatin1StringView(part)), part);
        QVERIFY(!svg.contains(">d<"));

        QVERIFY(m_ui->trigger(QStringLiteral("Save Figure…")) && m_ui->click(QStringLiteral("Save…")));
        QVERIFY(m_ui->saveAs(m_folder->filePath("f.png")));
        QCOMPARE(QImage(m_folder->filePath("f.png")).width(), 1500);
    }
};

TRAINSCOPE_TEST(SweepViewTest)

} // namespace trainscope::test

#include "SweepViewTest.moc"
