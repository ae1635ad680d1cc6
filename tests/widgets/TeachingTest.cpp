#include "core/workspace/Locations.h"
#include "tests/support/TestWindow.h"
#include "tests/support/Testing.h"
#include "widgets/charts/ChartView.h"
#include "widgets/log/LogView.h"
#include "widgets/log/TeachDialog.h"

#include <QApplication>
#include <QComboBox>
#include <QContextMenuEvent>
#include <QInputDialog>
#include <QJsonDocument>
#include <QScopeGuard>

namespace trainscope::test {

class TeachingTest : public QObject
{
    Q_OBJECT

    static bool correct(TestWindow &ui, const QString &chart, const QString &choice)
    {
        QContextMenuEvent event(QContextMenuEvent::Keyboard, {}, {});
        QApplication::sendEvent(ui.chart(chart)->parentWidget(), &event);
        const bool triggered = ui.trigger(choice);
        delete QApplication::activePopupWidget();
        return triggered;
    }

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
        QFile usualRules(writeFile(locations::rulesFile(), readFile(folder.filePath("rules.yaml"))));
        const auto cleanUp = qScopeGuard([&usualRules] { usualRules.remove(); });
        VERIFY_HAS(QString::fromUtf8(runProgram(trainscopePath(), {"metrics", other, "--format", "csv"}).output),
                   "objective,loss,train,,1,,,7.5");

        QVERIFY(ui.trigger(QStringLiteral("Taught Rules…")));
        QVERIFY(ui.click("Remove"));
        EVENTUALLY_EQUAL(ui.chartTitles(), QStringList());
    }

    void aWrongGuessIsCorrectedFromItsChart()
    {
        const QTemporaryDir folder;
        std::optional<TestWindow> ui(folder.path());
        ui->open(writeFile(folder.filePath("a.log"),
                           "step 9 seen: 100 fit: 0.5 junk: 7.5\nstep 3 seen: 200 fit: 0.25 junk: 3.5\n"
                           "step 5 seen: 300 fit: 0.125 junk: 1.5\n"));
        EVENTUALLY(ui->chart("junk"));
        QVERIFY(correct(*ui, "junk", "Not a Metric"));
        EVENTUALLY(!ui->chart("junk"));
        QVERIFY(correct(*ui, "seen", "The Step"));
        EVENTUALLY(!ui->chart("seen"));
        QVERIFY(correct(*ui, "fit", "A Loss"));
        EVENTUALLY(ui->chart("Loss"));
        QVERIFY(correct(*ui, "Loss", "Of Evaluation"));

        ui.emplace(folder.path());
        const Run &run = *ui->workspace().runs().front();
        EVENTUALLY_EQUAL(stepsOf(run.headline(Role::Loss, Phase::Eval)), (Steps{100, 200, 300}));
        QCOMPARE(run.metrics().attempts().size(), 1);
        QCOMPARE(run.metrics().series().size(), 1U);
        QVERIFY(ui->trigger("Undo Corrections"));
        EVENTUALLY(ui->chart("junk"));
    }

    void aLineIsExplained()
    {
        const QTemporaryDir folder;
        TestWindow ui(folder.path());
        const QString log = writeFile(folder.filePath("a.log"), "step 7 acc 0.5 (+0.25)\nstep 8 acc 0.75 (+0.25)\n");
        ui.open(log);
        EVENTUALLY(ui.find<LogView>() && !ui.find<LogView>()->lineText(0).isEmpty());
        ui.find<LogView>()->showLine(0);
        QContextMenuEvent event(QContextMenuEvent::Keyboard, {}, {});
        QApplication::sendEvent(ui.find<LogView>(), &event);
        QVERIFY(ui.trigger("Explain This Line"));
        delete QApplication::activePopupWidget();
        EVENTUALLY(ui.tableText("Numbers").contains(
            "0.5|acc|Its name and its line give it the role accuracy and the phase train. It is at step 7.|"));
        QVERIFY(ui.selectRow("Numbers", "+0.25|nothing|It is the change"));
        QVERIFY(ui.click(QStringLiteral("Name This Number…")));
        EVENTUALLY(ui.find<TeachDialog>());

        for (const QString &line : QStringList{"2", "acc 0.75"}) {
            const QJsonDocument json = QJsonDocument::fromJson(
                runProgram(trainscopePath(), {"metrics", log, "--explain", line, "--format", "json"}).output);
            QCOMPARE(json["line"].toInt(), 2);
            QCOMPARE(json["numbers"][0]["use"].toString(), "step");
            QCOMPARE(json["numbers"][1]["name"].toString(), "acc");
        }
        const ProgramResult missing = runProgram(trainscopePath(), {"metrics", log, "--explain", "3"});
        QCOMPARE(missing.status, 1);
        VERIFY_HAS(missing.errors, "no line \"3\"");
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
