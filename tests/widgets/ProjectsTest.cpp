#include "core/projects/ProjectNames.h"
#include "tests/support/SshServer.h"
#include "tests/support/TestWindow.h"
#include "tests/support/Testing.h"
#include "widgets/charts/ChartView.h"
#include "widgets/compare/ComparisonModel.h"
#include "widgets/runs/RunListModel.h"

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QLineEdit>

namespace trainscope::test {

class ProjectsTest : public QObject
{
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;
    std::optional<TestWindow> m_ui;

    QString writeRun(const QString &folder, const QByteArray &settings)
    {
        writeFile(m_folder->filePath(folder + "/config.yaml"), settings);
        writeFile(m_folder->filePath(folder + "/train.log"), "step 1 loss 2 val_f1 0.5\nstep 2 loss 1 val_f1 0.25\n");
        return m_folder->filePath(folder);
    }

    /// "project: run, run; ..." as the sidebar lists them.
    QString listed()
    {
        const auto *model = m_ui->window().findChild<RunListModel *>();
        QStringList sections;
        for (int row = 0; row < model->rowCount(); ++row) {
            const QModelIndex section = model->index(row, 0);
            QStringList names;
            for (int run = 0; run < model->rowCount(section); ++run)
                names += model->index(run, 0, section).data().toString();
            if (!names.isEmpty())
                sections += section.data().toString() + ": " + names.join(", ");
        }
        return sections.join("; ");
    }

    void openTwoProjects()
    {
        writeRun("vision/runs/version_0", "lr: 0.1\nseed: 1\nout_dir: a\nepochs: 2");
        writeRun("vision/runs/version_1", "lr: 0.2\nseed: 1\nout_dir: b\nepochs: 3");
        m_ui->open(writeRun("speech/runs/baseline", "depth: 4"));
        m_ui->open(m_folder->filePath("vision/runs/*"));
        EVENTUALLY_EQUAL(listed(), "speech: baseline; vision: epochs=2, epochs=3");
    }

    Run &run(int index) { return *m_ui->workspace().runs().at(index); }

private slots:
    void init()
    {
        m_folder.emplace();
        m_ui.emplace(m_folder->path());
    }

    void cleanup() { m_ui.reset(); }

    void aFolderNamesTheProject_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("sweep");
        QTest::addColumn<QString>("project");
        const auto row = [](const char *path, const char *project, const char *sweep = "") {
            QTest::newRow(path) << QString::fromUtf8(path) << QString::fromUtf8(sweep) << QString::fromUtf8(project);
        };
        row("/home/ada/yolo/runs/detect/train2", "yolo");
        row("/root/autodl-tmp/yolo/runs/detect/train", "yolo");
        row("~/bert/lightning_logs/version_3", "bert");
        row("/home/ma-user/work/分类/work_dirs/r50/20260101_120000", "分类");
        row("/data/experiments/bert/runs/a/logs/train.log", "bert");
        row("/data/logs/bert/lr0.1/train.log", "bert");
        row("/home/ada/bert/wide/logs/train.log", "bert");
        row("/home/ada/bert/nohup.out", "bert");
        row("/home/ada/bert/logs/wide.log", "bert");
        row("/home/ada/bert/outputs/2026-01-02/03-04-05", "bert");
        row("/home/ada/bert/mlflow.db#0123456789abcdef0123456789abcdef", "bert");
        row("C:/Users/Ada/Desktop/bert/a.log", "bert");
        row("/home/ada/grid/adam/big/train.log", "grid", "/home/ada/grid/*/*/train.log");
        row("/home/ada/wide.log", "");
        row("/workspace/exp1/train.log", "");
        row("k8s://vcjob/bert", "");
    }

    void aFolderNamesTheProject()
    {
        QFETCH(QString, path);
        QFETCH(QString, sweep);
        QFETCH(QString, project);
        QCOMPARE(projectNameFor({.path = path}, sweep), project);
        QCOMPARE(projectNameFor({.path = "process://7", .job = {.folder = "/home/ada/bert/src"}}), "bert");
    }

    void projectsAreChartedAndComparedApart()
    {
        const QAbstractItemModelTester tester(m_ui->window().findChild<RunListModel *>());
        openTwoProjects();
        EVENTUALLY(m_ui->chart("Loss") && m_ui->chart("Loss")->plan().traces.size() == 2);
        QCOMPARE(run(0).spec().color, 0);
        QCOMPARE(run(1).spec().color, 0);

        m_ui->window().select(&m_ui->workspace().projectOf(run(1)));
        VERIFY_HAS(m_ui->text(), "vision\n2 runs");
        QCOMPARE(m_ui->window().findChild<ComparisonModel *>()->rowCount(), 2);
        QVERIFY(!m_ui->find<QWidget>("Log"));
    }

#ifdef Q_OS_UNIX
    void oneProjectSpansHosts()
    {
        SshServer server;
        writeFile(server.home() + "/bert/runs/a/train.log", lossLines(1, 3));
        m_ui->open(writeRun("bert/runs/a", "lr: 1"));
        m_ui->workspace().addRun(m_ui->workspace().addMachine(server.target()), "~/bert/runs/a");
        EVENTUALLY(m_ui->chart("Loss") && m_ui->chart("Loss")->plan().traces.size() == 2);
        QCOMPARE(m_ui->workspace().projects().all().size(), 1);
        EVENTUALLY(run(0).spec().name != run(1).spec().name);
        m_ui.reset();
    }
#endif

    void runsWithoutSettingsAreToldByTheirPaths()
    {
        for (const char *model : {"small", "large"})
            m_ui->open(writeFile(
                m_folder->filePath(QStringLiteral("grid/runs/%1/version_0/train.log").arg(QLatin1StringView(model))),
                lossLines(1, 2)));
        EVENTUALLY_EQUAL(listed(), QStringLiteral("grid: version_0 · small, version_0 · large"));
    }

    void aTypedNameStays()
    {
        openTwoProjects();
        auto *model = m_ui->window().findChild<RunListModel *>();
        QVERIFY(model->setData(model->indexOf(&run(1)), "train", Qt::EditRole));
        writeRun("vision/runs/version_2", "lr: 0.3\nepochs: 3");
        EVENTUALLY_EQUAL(listed(), "speech: baseline; vision: train, lr=0.2, lr=0.3");
    }

    void runsAreMovedAndProjectsRenamed()
    {
        openTwoProjects();
        m_ui->window().select(&run(2));
        QVERIFY(m_ui->choose("speech"));
        EVENTUALLY_EQUAL(listed(), "speech: baseline, version_1; vision: version_0");
        QVERIFY(run(0).spec().color != run(2).spec().color);

        auto *model = m_ui->window().findChild<RunListModel *>();
        QVERIFY(model->setData(model->indexOf(&m_ui->workspace().projectOf(run(1))), "<b>cats", Qt::EditRole));
        EVENTUALLY(listed().contains("<b>cats: version_0"));

        // A later run of that folder follows the new name.
        m_ui.emplace(m_folder->path());
        writeRun("vision/runs/wide", "lr: 0.3");
        EVENTUALLY_EQUAL(listed(), "<b>cats: version_0, wide; speech: baseline, version_1");
    }

    void aWholeProjectIsArchivedAndRestored()
    {
        openTwoProjects();
        m_ui->window().select(&m_ui->workspace().projectOf(run(1)));
        QVERIFY(m_ui->trigger("Archive"));
        m_ui.emplace(m_folder->path());
        QCOMPARE(listed(), "speech: baseline; Archived: epochs=2, epochs=3");

        EVENTUALLY(run(2).settings().contains("lr"));
        m_ui->find<QLineEdit>("Search runs")->setText("vision lr>0.15");
        QCOMPARE(listed(), "Archived: epochs=3");
        m_ui->window().select(&run(2));
        EVENTUALLY(m_ui->chart("Loss") && m_ui->chart("Loss")->plan().traces.value(0).run == &run(2));
        QCOMPARE(m_ui->chart("Loss")->plan().traces.size(), 1);
        QVERIFY(m_ui->choose("Restore from the Archive"));
        QVERIFY(listed().startsWith("vision: "));
    }

    void eachProjectKeepsItsGoal()
    {
        openTwoProjects();
        QVERIFY(m_ui->trigger(QStringLiteral("Judge By…")));
        auto *metric = m_ui->find<QComboBox>("Metric");
        metric->setCurrentIndex(metric->findText("val_f1", Qt::MatchStartsWith));
        m_ui->find<QComboBox>("Direction")->setCurrentText("lower is better");
        QVERIFY(m_ui->click("OK"));

        m_ui.emplace(m_folder->path());
        writeRun("vision/runs/later", "lr: 0.3");
        EVENTUALLY_EQUAL(m_ui->workspace().runs().size(), 4);
        QVERIFY(run(3).spec().goal == (Goal{"eval:val_f1", false}));
        QVERIFY(!run(0).spec().goal);
    }

    void formatThreeKeepsItsPinsGroupsAndNames()
    {
        const Result<WorkspaceFile> file = WorkspaceFile::load(writeFile(m_folder->filePath("old.yaml"), R"(
version: 3
id: w
runs:
  - {id: a, name: version_0, path: /home/ada/vision/runs/version_0, group: pair}
  - {id: b, name: exp2, path: /home/ada/speech/runs/wide, group: pair}
  - {id: c, name: deep, path: /home/ada/speech/runs/deep}
view: {pinned_charts: "lr|\nloss|", group_by: lr, baseline: c, theme: dark}
)"));
        QCOMPARE(errorText(file), "");
        QCOMPARE(file->runs[1].project, "vision");
        QVERIFY(!file->runs[0].isNamedByUser && file->runs[1].isNamedByUser);
        QCOMPARE(file->projects.size(), 2);
        QCOMPARE(file->projects[1].name, "speech");
        QCOMPARE(file->projects[1].charts.pinned, (QStringList{"lr|", "loss|"}));
        QCOMPARE(file->projects[1].groupBy, QStringList{"lr"});
        QCOMPARE(file->projects[1].baseline, "c");
        QCOMPARE(file->view.keys(), QStringList{"theme"});
    }

    void formatFourOpensWhole()
    {
        const Result<WorkspaceFile> file = WorkspaceFile::load(fixturePath("format4/workspace.yaml"));
        QCOMPARE(errorText(file), "");
        const ProjectSpec expected{.name = "cats",
                                   .formerNames = {"vision"},
                                   .isFolded = true,
                                   .goal = Goal{"eval:val_f1", true},
                                   .baseline = "r1",
                                   .groupBy = {"lr"},
                                   .listsGroups = true,
                                   .series = {Ranking{"drift", -1, true}, {"grad_norm"}},
                                   .hiddenColumns = {"status"},
                                   .charts = {.custom = {{"c1", "Gap", {"val_loss - loss"}, "lr"}},
                                              .styles = {{"loss|", {0.9, true, true, 0.5, 2}}},
                                              .pinned = {"custom c1"},
                                              .order = {"lr|", "loss|"},
                                              .sections = {{"lr|", "grad"}},
                                              .folded = {"grad"}}};
        QVERIFY(file->projects == QList{expected});
        const RunSpec &first = file->runs.front();
        QVERIFY(first.isMoved && first.isArchived && file->runs.back().isNamedByUser);
        QCOMPARE(first.givenName, "version_0");
        QCOMPARE(first.fetchedCheckpoints, QStringList{"/data/vision/best.pt"});
        QCOMPARE(errorText(file->save(m_folder->filePath("again.yaml"))), "");
        QVERIFY(WorkspaceFile::load(m_folder->filePath("again.yaml")) == file);
    }
};

TRAINSCOPE_TEST(ProjectsTest)

} // namespace trainscope::test

#include "ProjectsTest.moc"
