#include "core/base/Files.h"
#include "tests/support/Encoders.h"
#include "tests/support/TestWindow.h"
#include "tests/support/Testing.h"
#include "widgets/charts/ChartGrid.h"
#include "widgets/charts/ChartView.h"
#include "widgets/runs/RunListModel.h"

#include <QLineEdit>
#include <QScrollBar>

namespace trainscope::test {

/// The window with more runs, series and bytes than fit on a screen.
class ManyRunsTest : public QObject
{
    Q_OBJECT

    std::optional<QTemporaryDir> m_profile;
    std::optional<TestWindow> m_ui;

private slots:
    void init()
    {
        m_profile.emplace();
        m_ui.emplace(m_profile->path());
    }

    void cleanup() { m_ui.reset(); }

#ifdef Q_OS_UNIX // Wine takes minutes for so many files.
    void aLargeSweepIsListedWholeAndDrawnInPart()
    {
        constexpr int count = MostDrawnRuns + 30;
        for (int i = 0; i < count; ++i)
            backdate(writeFile(m_profile->filePath(QStringLiteral("runs/seed%1.log").arg(i)), lossLines(1, 3)), 7200);
        m_ui->open(m_profile->filePath("runs/*.log"));
        const Workspace &workspace = m_ui->workspace();
        EVENTUALLY_EQUAL(workspace.runs().size(), count);
        QTRY_VERIFY_WITH_TIMEOUT(std::ranges::all_of(workspace.runs(), &Run::isSettled), 10 * Patience);
        QCOMPARE(workspace.projects().all().front()->shownWith(nullptr).size(), MostDrawnRuns);

        QVERIFY(m_ui->trigger("Show All Runs"));
        EVENTUALLY(m_ui->text().contains("30 ticked runs are left out"));
        QCOMPARE(m_ui->chart("Loss")->plan().traces.size(), MostDrawnRuns);

        const auto *list = m_ui->window().findChild<RunListModel *>();
        QCOMPARE(list->rowCount(list->index(1, 0)), count);
        m_ui->find<QLineEdit>("Search runs")->setText("SEED102");
        QCOMPARE(list->rowCount(list->index(0, 0)), 11);
        m_ui->find<QLineEdit>("Search runs")->setText("nothing like it");
        QCOMPARE(list->rowCount(), 0);

        // A group is drawn whole or not at all.
        for (Run *run : workspace.runs().mid(count - 100))
            run->edit([](RunSpec &spec) { spec.group = "last"; });
        EVENTUALLY_EQUAL(m_ui->chart("Loss")->plan().traces.size(), count);
    }
#endif

    void scrollingBringsMoreCharts()
    {
        constexpr int count = 6000;
        QByteArray events = eventFileHeader();
        for (int step = 1; step <= 2; ++step) {
            for (int tag = 0; tag < count; ++tag)
                events += scalarEvent("layer" + QByteArray::number(tag) + "/size_of_update", step, float(step) / 3);
        }
        const Run &run = m_ui->open(writeFile(m_profile->filePath("events.out.tfevents.1.box"), events));
        EVENTUALLY(run.isSettled());
        QCOMPARE(run.metrics().series().size(), count);
        const auto *grid = m_ui->find<ChartGrid>();
        EVENTUALLY_EQUAL(grid->cards().size(), ChartPanel::PanelsPerPage);
        grid->verticalScrollBar()->setValue(grid->verticalScrollBar()->maximum());
        QCOMPARE(grid->cards().size(), 2 * ChartPanel::PanelsPerPage);
    }

    void diskSpaceIsShownAndFreed()
    {
        m_ui->open(writeFile(m_profile->filePath("small.log"), lossLines(1, 3)));
        const Run &large = m_ui->open(writeFile(m_profile->filePath("large.log"), lossLines(1, 50'000)));
        EVENTUALLY(large.isSettled() && large.storedBytes() > 2'000'000);
        const QString folder = parentPath(large.files().front()->mirrorFolder());

        QVERIFY(m_ui->trigger("Disk Space…"));
        QVERIFY(m_ui->selectRow("Disk space by run", "large"));
        QVERIFY(m_ui->tableText("Disk space by run").startsWith("large|This computer|"));
        EVENTUALLY(m_ui->text().contains("All workspaces together have 3."));
        QVERIFY(m_ui->click("Remove Selected Runs…"));
        QVERIFY(m_ui->click("Remove"));
        EVENTUALLY(!QFile::exists(folder));
        QCOMPARE(m_ui->workspace().runs().size(), 1);
        QVERIFY(m_ui->tableText("Disk space by run").startsWith("small|"));
    }
};

TRAINSCOPE_TEST(ManyRunsTest)

} // namespace trainscope::test

#include "ManyRunsTest.moc"
