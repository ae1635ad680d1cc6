#include "core/runs/Results.h"
#include "core/runs/RunProgress.h"
#include "core/runs/RunStatus.h"
#include "tests/support/SshServer.h"
#include "tests/support/TestWindow.h"
#include "tests/support/Testing.h"
#include "widgets/charts/ChartCard.h"
#include "widgets/charts/ChartGrid.h"
#include "widgets/compare/ComparisonModel.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace trainscope::test {

/// Trains a tiny model with each real framework behind a real sshd, watches it by its process, and compares what the
/// window shows with the script's own record. "./dev test frameworks" installs them and runs this. With SCREENSHOTS set
/// to a folder, it saves the window there while each trains, and after.
class FrameworksTest : public QObject
{
    Q_OBJECT

    static constexpr int TrainingPatience = 180'000;

    std::optional<SshServer> m_server;
    std::optional<QTemporaryDir> m_profile;
    std::optional<TestWindow> m_ui;

    ProgramResult onHost(const QString &command)
    {
        return runProgram("ssh", {"-F", m_server->configFile(), "box", "PATH=/usr/bin:/bin; " + command});
    }

    static QString stateOf(const Run &run) { return RunStatus::of(run, QDateTime::currentSecsSinceEpoch()).id(); }

    int chartsOf(const std::function<bool(const ChartPlan &)> &isMeant)
    {
        const QList<ChartCard *> cards = m_ui->window().findChild<ChartGrid *>()->cards();
        return int(std::ranges::count_if(cards, isMeant, &ChartCard::plan));
    }

    void savePicture(const QString &moment)
    {
        if (const QString folder = qEnvironmentVariable("SCREENSHOTS"); !folder.isEmpty()) {
            QTest::qWait(1200);
            m_ui->window().grab().save(folder + u'/' + QString::fromUtf8(QTest::currentDataTag()) + moment + ".png");
        }
    }

    /// What differs between the series and the script's pairs of step and value, or nothing.
    static QString differences(const Series *series, const QJsonArray &recorded, double slack = 6e-4)
    {
        if (!series || series->size() != recorded.size())
            return QStringLiteral("%1 points, not %2").arg(series ? series->size() : 0).arg(recorded.size());
        for (qsizetype i = 0; i < series->size(); ++i) {
            const qint64 step = recorded[i][0].toInteger();
            const double value = recorded[i][1].toDouble();
            if (series->step(i) != step || std::abs(series->value(i) - value) > slack)
                return QStringLiteral("%1 at step %2, not %3 at %4")
                    .arg(series->value(i))
                    .arg(series->step(i))
                    .arg(value)
                    .arg(step);
        }
        return {};
    }

    /// Starts the script on the host, and watches it from the Jobs tab.
    const Run *watch(const QString &script, const QString &launch, int epochs)
    {
        const QString name = "train_" + script + ".py";
        const QString python = qEnvironmentVariable("FRAMEWORKS_PYTHON");
        if (onHost(python + " -V").status != 0)
            qFatal("The server's user cannot run FRAMEWORKS_PYTHON");

        const QString command = python + " -B " + m_server->path("scripts/" + name) + " --epochs "
                                + QString::number(epochs) + " --batch_size 16";
        onHost(
            "mkdir job; cd job; export RECORD=$HOME/record HF_HUB_OFFLINE=1 YOLO_OFFLINE=1 LC_ALL=C.UTF-8 USER=tester "
            "WANDB_ERROR_REPORTING=false MLFLOW_DISABLE_TELEMETRY=true; exec </dev/null >/dev/null 2>&1; "
            + launch.arg(command));

        m_ui.emplace(m_profile->path());
        m_ui->window().resize(1440, 900);
        m_ui->window().select(&m_ui->workspace().addMachine(m_server->target()));
        const bool isWatched = m_ui->selectRow("Jobs", name + "|Running") && m_ui->click("Watch");
        return isWatched ? m_ui->workspace().runs().front() : nullptr;
    }

private slots:
    void init()
    {
        m_profile.emplace();
        m_server.emplace();
        QCOMPARE(runProgram("cp", {"-r", fixturePath("../frameworks"), m_server->path("scripts")}).status, 0);
    }

    void cleanup()
    {
        onHost("tmux -S socket kill-server");
        m_ui.reset();
        m_server.reset();
    }

    void theWindowAgreesWithTheScript_data()
    {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("launch");
        const auto row = [](const char *name, const char *script, const char *launch) {
            QTest::newRow(name) << QString::fromUtf8(script) << QString::fromUtf8(launch);
        };
        const char *const underNohup = "nohup %1 >nohup.out 2>&1 &";
        const char *const inTerminal = "script -qc '%1' /dev/null >/dev/null 2>&1 &";
        const char *const inTmux = "tmux -S ../socket -f /dev/null new-session -d -x 160 -y 30 '%1; sleep 600'";
        row("PyTorch", "pytorch", underNohup);
        row("Lightning", "lightning", underNohup);
        row("Lightning in tmux", "lightning", inTmux);
        row("Transformers", "transformers", underNohup);
        row("Transformers in a terminal", "transformers", inTerminal);
        row("Transformers in tmux, without a logger", "transformers",
            "export REPORT_TO=none; tmux -S ../socket -f /dev/null new-session -d -x 160 -y 30 '%1; sleep 600'");
        row("Keras", "keras", "%1 2>&1 | tee train.log >/dev/null &");
        row("Ultralytics", "ultralytics", underNohup);
        row("MMEngine", "mmengine", inTerminal);
    }

    void theWindowAgreesWithTheScript()
    {
        QFETCH(QString, script);
        QFETCH(QString, launch);
        const Run *watched = watch(script, launch, 10);
        QVERIFY(watched);
        const Run &run = *watched;

        const auto isUnderWay = [&run] {
            const Series *pace = run.headline(Role::Throughput, Phase::Train);
            return qualityOf(run, Phase::Eval) && TimeLeft::of(run) && pace && pace->info().unit == "examples/s"
                   && progressOf(run).step >= 60;
        };
        QVERIFY2(QTest::qWaitFor(isUnderWay, TrainingPatience), qUtf8Printable(m_ui->text()));
        QCOMPARE(stateOf(run), "running");
        QCOMPARE(progressOf(run).steps, 200);
        QCOMPARE(run.metrics().batchSize(), 16);
        savePicture(" live");

        QVERIFY(
            QTest::qWaitFor([&run] { return run.source().state().hasEnded() && run.isSettled(); }, TrainingPatience));
        savePicture(" ended");
        QCOMPARE(stateOf(run), "finished");
        QCOMPARE(run.metrics().attempts().size(), 1);
        QCOMPARE(run.undecidedFiles(), QStringList());
        const QJsonObject record = QJsonDocument::fromJson(readFile(m_server->home() + "/record")).object();
        QCOMPARE(differences(run.headline(Role::Loss, Phase::Train), record["loss"].toArray()), "");
        QCOMPARE(differences(qualityOf(run, Phase::Eval), record["accuracy"].toArray()), "");
        EVENTUALLY_EQUAL(chartsOf([](const ChartPlan &plan) { return plan.role == Role::Loss; }), 1);
        QCOMPARE(chartsOf(&ChartPlan::isQuality), 1);
    }

    void aSweepsGroupsAgreeWithTheScript()
    {
        const QString python = qEnvironmentVariable("FRAMEWORKS_PYTHON");
        onHost("mkdir classifier; cd classifier; RECORD=$HOME/record nohup " + python + " -B "
               + m_server->path("scripts/train_sweep.py") + " </dev/null >/dev/null 2>&1 &");
        m_ui.emplace(m_profile->path());
        Machine &host = m_ui->workspace().addMachine(m_server->target());
        m_ui->window().select(&m_ui->workspace().addRun(host, "~/classifier/lightning_logs/*"));
        QVERIFY(QTest::qWaitFor([this] { return QFile::exists(m_server->home() + "/record"); }, TrainingPatience));
        EVENTUALLY_EQUAL(m_ui->workspace().runs().value(17) ? m_ui->workspace().runs()[17]->spec().name : QString(),
                         "lr=0.03 width=128 seed=2");

        m_ui->showTab("Compare");
        QVERIFY(m_ui->choose("Average over Seeds"));
        const QJsonObject record = QJsonDocument::fromJson(readFile(m_server->home() + "/record")).object();
        const auto agreeingGroups = [&] {
            const Comparison &table = m_ui->window().findChild<ComparisonModel *>()->comparison();
            return std::ranges::count_if(table.rows, [&](const Comparison::Entry &row) {
                const QJsonValue expected = record[*row.cells.front().text];
                const Comparison::Cell &cell = row.cells[table.leadColumn];
                return std::abs(cell.number.value_or(0) - expected[0].toDouble()) < 1e-6
                       && std::abs(cell.deviation - expected[1].toDouble()) < 1e-6 && cell.count == 3;
            });
        };
        EVENTUALLY_EQUAL(agreeingGroups(), 6);
    }

    void theWindowAgreesWithATrackersOwnReader_data()
    {
        QTest::addColumn<QString>("tracker");
        for (const char *tracker : {"wandb", "mlflow-files", "mlflow-sqlite", "tensorboard"})
            QTest::newRow(tracker) << QString::fromUtf8(tracker);
    }

    void theWindowAgreesWithATrackersOwnReader()
    {
        QFETCH(QString, tracker);
        constexpr int StepCount = 600;
        const Run *run = watch("tracked", "TRACKER=" + tracker + " nohup %1 >nohup.out 2>&1 &", StepCount / 20);
        QVERIFY(run);

        QSet<qsizetype> sizesSeen;
        const auto hasEnded = [&] {
            const Series *loss = run->headline(Role::Loss, Phase::Train);
            if (loss && loss->size() < StepCount && stateOf(*run) == "running")
                sizesSeen += loss->size();
            return run->source().state().hasEnded() && run->isSettled();
        };
        QVERIFY(QTest::qWaitFor(hasEnded, TrainingPatience));
        QVERIFY2(sizesSeen.size() >= 3, "The curve did not grow while the job ran");

        const QJsonObject record = QJsonDocument::fromJson(readFile(m_server->home() + "/record")).object();
        const QJsonObject series = record["series"].toObject();
        QCOMPARE(series["train/loss"].toArray().size(), StepCount);
        for (const QString &name : series.keys()) {
            const auto isMeant = [&name](const Series &each) { return each.info().name == name; };
            EVENTUALLY_EQUAL(differences(run->metrics().preferred(isMeant), series[name].toArray(), 0), "");
        }

        QJsonObject media;
        for (const MediaSeries &each : m_ui->workspace().servicesOf(*run).media().index()->series) {
            QJsonArray steps;
            for (const qint64 step : each.steps())
                steps += step;
            media[each.name] = steps;
        }
        QCOMPARE(media, record["media"].toObject());
        QCOMPARE(run->settings().value("hidden").value, "32");
        QCOMPARE(run->undecidedFiles(), QStringList());
        if (tracker != "tensorboard") {
            EVENTUALLY_EQUAL(stateOf(*run), "finished");
            QCOMPARE(run->spec().name, "brisk-otter");
        }

        savePicture(" ended");
        if (!media.isEmpty()) {
            m_ui->showTab("Media");
            savePicture(" media");
        }
    }
};

TRAINSCOPE_TEST(FrameworksTest)

} // namespace trainscope::test

#include "FrameworksTest.moc"
