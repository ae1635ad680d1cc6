#include "tests/support/TestWindow.h"
#include "tests/support/Testing.h"
#include "widgets/charts/ChartView.h"
#include "widgets/log/LogView.h"
#include "widgets/log/TeachDialog.h"

#include <QApplication>
#include <QComboBox>
#include <QContextMenuEvent>
#include <QInputDialog>

namespace trainscope::test {

class TeachingTest : public QObject
{
    Q_OBJECT

private slots:
    void aClickedNumberIsPlottedEverywhere()
    {
        const QTemporaryDir folder;
        TestWindow ui(folder.path());
        const QString other = writeFile(folder.filePath("other.log"), "the objective is now at 7.5\n");
        const Run &otherRun = ui.open(other);
        ui.open(writeFile(folder.filePath("a.log"), "the objective is now at 3.5\nthe objective is now at 2.25\n"));
        EVENTUALLY(ui.text().contains("No metrics were found"));

        auto *view = ui.find<LogView>();
        EVENTUALLY(!view->lineText(0).isEmpty());
        for (int x = 0; x < view->width() && !ui.find<TeachDialog>(); x += 4)
            QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, {x, 5});
        EVENTUALLY(ui.text().contains("2 (first 3.5, last 2.25)"));
        ui.find<QComboBox>("It is")->setCurrentText("a loss");
        QVERIFY(ui.enter("Name", "a:b"));
        VERIFY_HAS(ui.text(), "needs a name");
        QVERIFY(ui.enter("Name", "objective"));

        EVENTUALLY_EQUAL(ui.plotted("Loss", 1), (Values{3.5, 2.25}));
        EVENTUALLY_EQUAL(valuesOf(otherRun.headline(Role::Loss, Phase::Train)), Values{7.5});
        writeFile(QDir::homePath() + "/.config/trainscope/rules.yaml", readFile(folder.filePath("rules.yaml")));
        VERIFY_HAS(QString::fromUtf8(runProgram(trainscopePath(), {"metrics", other, "--format", "csv"}).output),
                   "objective,loss,train,,1,,,7.5");

        QVERIFY(ui.trigger(QStringLiteral("Taught Rules…")));
        QVERIFY(ui.click("Remove"));
        EVENTUALLY_EQUAL(ui.chartTitles(), QStringList());
    }

    void seriesAreRenamedAndHidden()
    {
        const QTemporaryDir folder;
        TestWindow ui(folder.path());
        ui.open(writeFile(folder.filePath("a.log"), "step 1 loss: 2 kl: 0.5\n"));
        const auto choose = [&ui](const QString &title, const QString &action) {
            QContextMenuEvent event(QContextMenuEvent::Keyboard, {}, {});
            QApplication::sendEvent(ui.chart(title)->parentWidget(), &event);
            const bool triggered = ui.trigger(action);
            delete QApplication::activePopupWidget();
            return triggered;
        };
        EVENTUALLY(ui.chart("kl"));
        QVERIFY(choose("kl", QStringLiteral("Rename Series…")));
        ui.find<QInputDialog>()->setTextValue("divergence");
        QVERIFY(ui.click("OK"));
        EVENTUALLY(ui.chart("divergence"));
        QVERIFY(choose("divergence", "Hide Series"));
        EVENTUALLY_EQUAL(ui.chartTitles(), QStringList{"Loss"});
        ui.window().select(ui.workspace().runs().front());
        QVERIFY(ui.trigger("Show Hidden Series"));
        EVENTUALLY_EQUAL(ui.chartTitles(), (QStringList{"Loss", "divergence"}));
        QVERIFY(choose("Loss", "Hide Series"));
        EVENTUALLY(ui.text().contains("hidden"));
    }
};

TRAINSCOPE_TEST(TeachingTest)

} // namespace trainscope::test

#include "TeachingTest.moc"
