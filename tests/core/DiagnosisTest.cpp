#include "core/away/RunAlerts.h"
#include "core/checkpoints/Resume.h"
#include "core/diagnosis/Explanation.h"
#include "core/runs/Outcome.h"
#include "core/runs/RunStatus.h"
#include "core/runs/Warnings.h"
#include "core/workspace/Workspace.h"
#include "tests/support/LocalRuns.h"
#include "tests/support/ScriptedPrompter.h"
#include "tests/support/TestWindow.h"
#include "tests/support/Testing.h"

#include <QFileInfo>

namespace trainscope::test {

using namespace std::chrono_literals;

class DiagnosisTest : public QObject
{
    Q_OBJECT

    std::optional<LocalRuns> m_runs;

    static inline const QByteArray Traceback =
        "Traceback (most recent call last):\n  File \"a.py\", line 3, in <module>\n    main()\n";

    static qint64 later() { return QDateTime::currentSecsSinceEpoch() + 20; }

    /// "outcome kind line".
    static QString verdictOn(const Run &run)
    {
        const Outcome outcome = Outcome::of(run, later());
        return outcome.id()
               + (outcome.cause ? u' ' + outcome.cause->id() + u' ' + QString::number(outcome.cause->line) : QString());
    }

    static QByteArray lines(int count, const std::function<QString(int)> &line)
    {
        QString text;
        for (int i = 1; i <= count; ++i)
            text += "step " + QString::number(i) + u' ' + line(i) + u'\n';
        return text.toUtf8();
    }

    /// The desktop notifications of that many seconds after `now`, which moves on.
    static QStringList toldIn(int seconds, RunAlerts &alerts, qint64 &now)
    {
        QStringList told;
        for (int i = 0; i < seconds; ++i) {
            if (const QList<Event> events = alerts.check(++now); !events.isEmpty())
                told += Message(events).title + ": " + Message(events).summary;
        }
        return told;
    }

private slots:
    void init() { m_runs.emplace(); }

    void everySignatureKnowsItsSamples()
    {
        int count = 0;
        for (const Signature &signature : signatures::all()) {
            QVERIFY2(signature.pattern.isValid() && !signature.samples.isEmpty(),
                     qPrintable(signature.pattern.pattern()));
            for (const QString &sample : signature.samples) {
                QVERIFY2(signatures::match(sample).value_or(Signature()).pattern == signature.pattern,
                         qPrintable(sample));
                const Run &run =
                    m_runs->add(QString::number(++count) + ".log", lossLines(1, 3) + sample.toUtf8() + '\n');
                const bool isFault =
                    signature.role == Signature::Role::Fault || signature.role >= Signature::Role::Opens;
                const QString otherwise =
                    QLatin1StringView(signature.role == Signature::Role::Finishes ? "finished" : "unfinished");
                QCOMPARE(verdictOn(run) + " <- " + sample,
                         (isFault ? "failed " + Cause{signature.kind}.id() + " 4" : otherwise) + " <- " + sample);
            }
        }
    }

    void ncclChatterIsNoMetric()
    {
        const QByteArray chatter = "node:71:90 [0] NCCL INFO Connection closed by localRank 2\n";
        QCOMPARE(m_runs->add("a.log", lossLines(1, 3) + chatter.repeated(5)).metrics().series().size(), 1);
    }

    void theRootIsFound_data()
    {
        QTest::addColumn<QByteArray>("ending");
        QTest::addColumn<QString>("verdict");
        const QByteArray timeout =
            "[rank0]:[E ProcessGroupNCCL.cpp:5] Watchdog caught collective operation timeout: WorkNCCL\n";
        const QByteArray launcher =
            "failed (exitcode: -6) local_rank: 0 (pid: 7)\n" + Traceback + "errors.ChildFailedError: \n";
        const QByteArray error = Traceback + "ValueError: bad\n";
        QTest::newRow("a rank's memory") << "[rank2]: torch.OutOfMemoryError: CUDA out of memory.\n" + lossLines(6, 6)
                                                + timeout + launcher
                                         << "failed device_oom 6";
        QTest::newRow("stray numbers are no progress")
            << error + lossLines(6, 6) + "node: 71 closed\nnode: 72 closed\nnode: 73 closed\nnode: 74 closed\n"
                   + timeout
            << "failed exception 9";
        QTest::newRow("a mistyped launch afterwards")
            << QByteArray("Training finished\ntrain.py: error: unrecognized arguments: --rate\n") << "finished";
        QTest::newRow("a rank's exception") << error + timeout + launcher << "failed exception 9";
        QTest::newRow("only the timeout") << timeout + launcher << "failed collective 6";
        QTest::newRow("a killed peer")
            << Traceback
                   + "RuntimeError: [gloo/pair.cc:5] Connection reset by peer\nfailed (exitcode: -9) local_rank: 3\n"
            << "failed host_oom 10";
        QTest::newRow("Ascend's detail")
            << Traceback + "RuntimeError: Launch kernel failed\n---\nEI0002: The wait times out\nEE9999: Inner Error!\n"
            << "failed collective 11";
        QTest::newRow("after Ctrl-C") << Traceback
                                             + "KeyboardInterrupt\nRuntimeError: CUDA error: driver shutting down\n"
                                      << "failed interrupted 9";
        QTest::newRow("survived") << error + lossLines(6, 8) << "unfinished";
        QTest::newRow("restarted") << error + "Killed\n" + lossLines(2, 3) << "unfinished";
        QTest::newRow("survived, then killed") << "RuntimeError: CUDA out of memory\n" + lossLines(6, 8) + "Killed\n"
                                               << "failed host_oom 10";
        QTest::newRow("ignored") << "Exception ignored in: <function f>\n" + error << "unfinished";
        QTest::newRow("only a warning") << QByteArray(
            "[ERROR] CORE: Get realpath failed\nCUDA out of memory at batch 64, halving it\nMeanError: 0.5\n")
                                        << "unfinished";
        QTest::newRow("a crash on the way out")
            << QByteArray("Training completed.\nSegmentation fault\n") << "finished";
        QTest::newRow("NaN stays") << QByteArray("step 6 loss nan\nstep 7 loss nan\nstep 8 loss nan\n")
                                   << "unfinished nan 6";
        QTest::newRow("NaN passes") << "step 6 loss nan\nstep 7 loss nan\nstep 8 loss nan\n" + lossLines(9, 9)
                                    << "unfinished";
        QTest::newRow("NaN as zero") << QByteArray(
            "step 6 loss 0.0 grad_norm nan\nstep 7 loss 0.0 grad_norm nan\nstep 8 loss 0.0 grad_norm nan\n")
                                     << "unfinished nan 6";
    }

    void theRootIsFound()
    {
        QFETCH(QByteArray, ending);
        QTEST(verdictOn(m_runs->add("a.log", lossLines(1, 5) + ending)), "verdict");
    }

    void theRootIsFoundAmongFiles()
    {
        writeFile(m_runs->path("job/rank_0.log"), lossLines(1, 5) + "Watchdog caught collective operation timeout\n");
        backdate(writeFile(m_runs->path("job/rank_1.log"), Traceback + "RuntimeError: NPU out of memory.\n"), 600);
        const Run &job = m_runs->open("job");
        QCOMPARE(verdictOn(job), "failed device_oom 4");
        QCOMPARE(job.fileNames()[Outcome::of(job).cause->file], "rank_1.log");

        backdate(writeFile(m_runs->path("again/first.log"), lossLines(1, 5) + "Killed\n"), 600);
        writeFile(m_runs->path("again/second.log"), lossLines(6, 9));
        QCOMPARE(verdictOn(m_runs->open("again")), "unfinished");
    }

    void aFolderHasFinishedUnlessTrainingWentOn()
    {
        const QByteArray finished = lossLines(1, 5) + "Training completed.\n";
        writeFile(m_runs->path("done/a.log"), finished);
        writeFile(m_runs->path("done/results.csv"), "step,loss\n1,3\n2,2\n");
        QCOMPARE(verdictOn(m_runs->open("done")), "finished");

        writeFile(m_runs->path("again/a.log"), lossLines(1, 3));
        backdate(writeFile(m_runs->path("again/b.log"), finished), 600);
        QCOMPARE(verdictOn(m_runs->open("again")), "unfinished");

        backdate(writeFile(m_runs->path("tested/a.log"), finished), 600);
        writeFile(m_runs->path("tested/test.log"), "test accuracy: 0.9\n");
        QCOMPARE(verdictOn(m_runs->open("tested")), "finished");
    }

    void silenceIsJudgedByRhythm()
    {
        const qint64 now = QDateTime::currentSecsSinceEpoch();
        const Run &quick = m_runs->add("a.log", lossLines(1, 5));
        const Run &slow =
            m_runs->add("b.log", "2025-01-01 10:00:00 step 1 loss 3\n2025-01-01 10:20:00 step 2 loss 2\n");
        const Run &compiling = m_runs->add("c.log", "Start compiling the graph\n");
        const auto statesAfter = [&](qint64 minutes) {
            return RunStatus::of(quick, now + 60 * minutes).id() + u' ' + RunStatus::of(slow, now + 60 * minutes).id()
                   + u' ' + RunStatus::of(compiling, now + 60 * minutes).id();
        };
        QCOMPARE(statesAfter(4), "running running starting");
        QCOMPARE(statesAfter(25), "quiet running starting");
        QCOMPARE(statesAfter(45), "quiet quiet quiet");

        const Run &caught = m_runs->add("d.log", lossLines(1, 5) + Traceback + "ValueError: bad\n");
        QCOMPARE(RunStatus::of(caught, caught.lastWritten() + 2).id(), "running");
        QCOMPARE(RunStatus::of(caught, caught.lastWritten() + 12).id(), "failed");
    }

    void slowingAndDivergingAreWarnedOf()
    {
        const DeviceMonitor devices(m_runs->host(), {});
        auto warningOf = [&, count = 0](const std::function<QString(int)> &line) mutable {
            return warningsAbout(m_runs->add(QString::number(++count) + ".log", lines(200, line)), devices, 0)
                .value(0)
                .cause;
        };
        VERIFY_HAS(warningOf([](int i) { return "loss 1 images/sec " + QString::number(i > 150 ? 60 : 100); }),
                   "slowed");
        QCOMPARE(warningOf([](int i) { return "loss 1 images/sec " + QString::number(i > 190 ? 10 : 100); }), "");
        VERIFY_HAS(warningOf([](int i) { return "loss " + QString::number(i > 170 ? 6 : 1 + 5.0 / i); }), "diverging");
        QCOMPARE(warningOf([](int i) { return "loss " + QString::number(i > 170 ? 0.1 : 0.01 + 5.0 / i / i); }), "");

        DiskTrend filling;
        DiskTrend rotating;
        for (int minute = 0; minute <= 60; ++minute) {
            QCOMPARE(filling.rate().has_value(), minute > 10);
            filling.add(60 * minute, 10'000 - 60 * minute);
            rotating.add(60 * minute, minute % 10 == 0 ? 4000 : 5000);
        }
        QCOMPARE(filling.rate(), 1.0);
        QCOMPARE(rotating.rate(), 0.0);
    }

    void theLineThatMattersIsShown_data()
    {
        QTest::addColumn<QByteArray>("ending");
        QTest::addColumn<QString>("message");
        QTest::addColumn<QString>("advice");
        const auto row = [](const char *name, const QByteArray &ending, const char *message, const char *advice) {
            QTest::newRow(name) << ending << QString::fromUtf8(message) << QString::fromUtf8(advice);
        };
        const QByteArray frame = "Traceback (most recent call last):\n  File \"/w/data.py\", line 12, in load\n";
        row("a bare assertion", frame + "    assert len(x) == 3\n           ^^^\nAssertionError\n",
            "AssertionError (data.py:12: assert len(x) == 3)", "an error");
        row("a key", frame + "    y = row[name]\nKeyError: 'label'\n", "KeyError: 'label' (data.py:12: y = row[name])",
            "an error");
        row("a message on the next line", "KeyError:\n7\n", "KeyError: 7", "an error");
        row("ranks in each other's lines", "AssertionError\nAssertionError: no device\n", "AssertionError: no device",
            "an error");
        row("any name", frame + "    next(it)\nqueue.Empty\n", "queue.Empty (data.py:12: next(it))", "an error");
        row("a script goes on", "ValueError: bad\nDone!\nTraining completed\n", "ValueError: bad", "an error");
        row("behind a host's name", "n1: Traceback (most recent call last):\nn1: OSError: gone\n", "OSError: gone",
            "an error");
        row("a wrapper's last words", "Segmentation fault\nTraining has ended.\n", "Segmentation fault", "crashed");
        row("Ray", "ray.exceptions.RayTaskError(ImportError): ray::f()\n" + frame + "    import x\nImportError: no x\n",
            "ImportError: no x", "module is missing");
        row("argparse under DeepSpeed", "a.py: error: argument --n: invalid int\n['a.py'] exits with return code = 2\n",
            "a.py: error: argument --n: invalid int", "command line");
        row("a port", "RuntimeError: HCCL function error: code 7\nBind_Failed(EJ0003): Failed to bind the IP port.\n",
            "Bind_Failed(EJ0003): Failed to bind the IP port.", "already in use");
        row("a time limit", "State: TIMEOUT (exit code 0)\n", "State: TIMEOUT (exit code 0)", "its time limit");
        row("a cancel", "*** JOB 7 ON n1 CANCELLED AT 10:00 ***\n", "*** JOB 7 ON n1 CANCELLED AT 10:00 ***",
            "was cancelled");
        row("a closed terminal", "Hangup\n", "Hangup", "its terminal");
        row("after a bar", " 50%|##  | 5/10 [00:05<00:05, loss=2]Killed\n", "Killed", "out of memory");
        row("an epilogue after an error", "ValueError: bad\nState: COMPLETED (exit code 0)\n", "ValueError: bad",
            "an error");
    }

    void theLineThatMattersIsShown()
    {
        QFETCH(QByteArray, ending);
        QFETCH(QString, advice);
        const Run &run = m_runs->add("a.log", lossLines(1, 3) + ending);
        const Cause cause = Outcome::of(run, later()).cause.value_or(Cause());
        QTEST(cause.message, "message");
        VERIFY_HAS(explain(cause).cause, advice);
    }

    void everyCircumstanceHasItsOwnAdvice()
    {
        QSet<QString> remedies = {explain({}).remedy};
        for (const Circumstance &each : signatures::circumstances()) {
            for (const QString &sample : each.samples)
                QCOMPARE(signatures::circumstanceOf(sample), each.id);
            remedies += explain({.message = each.samples.value(0)}).remedy;
        }
        QCOMPARE(remedies.size(), std::ssize(signatures::circumstances()) + 1);
    }

    void closingWordsEndARun_data()
    {
        QTest::addColumn<QByteArray>("log");
        QTest::addColumn<QString>("verdict");
        QTest::newRow("Done!") << lossLines(1, 3) + "Done!\n" << "finished";
        QTest::newRow("in Chinese") << lossLines(1, 3) + "完成！\n" << "finished";
        QTest::newRow("early") << lossLines(1, 3) + "Epoch 3: early stopping\n" << "finished";
        QTest::newRow("said before") << "Done!\n" + lossLines(1, 3) + "Done!\n" << "unfinished";
        QTest::newRow("far from the total") << QByteArray("step 1/9 loss 2\nstep 2/9 loss 1\nDone!\n") << "unfinished";
        QTest::newRow("the best afterwards")
            << QByteArray("epoch 8 loss 2\nepoch 9 loss 1\nTraining completed!\nBest IoU: 0.5 at epoch 5\n")
            << "finished";
        QTest::newRow("a preparation's exit") << "Exit code: 0\n" + lossLines(1, 3) << "unfinished";
        QTest::newRow("training goes on") << lossLines(1, 3) + "Exit code: 0\n" + lossLines(4, 6) << "unfinished";
        QTest::newRow("another code first")
            << lossLines(1, 3) + "Traceback (most recent call last):\nsync failed: 7\nsync failed: 507015\n"
            << "failed device_error 6";
        QTest::newRow("another status first") << lossLines(1, 3) + "Exit Status: 0\nExit Status: 139\n"
                                              << "failed segfault 5";
    }

    void closingWordsEndARun()
    {
        QFETCH(QByteArray, log);
        // "Done!" may be said of a save, so it counts only once the log has been silent for a while.
        backdate(writeFile(m_runs->path("a.log"), log), 60);
        QTEST(verdictOn(m_runs->open("a.log")), "verdict");
    }

    void resumeCommandsAreExact_data()
    {
        QTest::addColumn<QString>("files");
        QTest::addColumn<QByteArray>("opening");
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("expected");
        QTest::addColumn<QString>("restores");
        QTest::newRow("Hugging Face") << "checkpoint-2/model.safetensors checkpoint-2/trainer_state.json"
                                      << QByteArray()
                                      << "python a.py --resume_from_checkpoint 'x y' --lr 1 2>&1 | tee l"
                                      << "python a.py --lr 1 --resume_from_checkpoint /checkpoint-2 2>&1 | tee l"
                                      << "no optimizer state";
        QTest::newRow("ImageNet") << "checkpoint.pth.tar model_best.pth.tar" << QByteArray()
                                  << "python main.py --resume=old data"
                                  << "python main.py data --resume /checkpoint.pth.tar"
                                  << "unfinished epoch";
        QTest::newRow("MMEngine") << "iter_2.pth" << QByteArray("01/02 10:00:00 - mmengine - INFO - Start\n")
                                  << "python train.py c.py --resume --amp"
                                  << "python train.py c.py --amp --resume /iter_2.pth"
                                  << "optimizer";
        QTest::newRow("Megatron") << "iter_0000002/mp_rank_00/model_optim_rng.pt latest_checkpointed_iteration.txt"
                                  << QByteArray() << "torchrun p.py --load base --finetune --no-load-optim --save s"
                                  << "torchrun p.py --save s --load "
                                  << "it says 2";
        QTest::newRow("Ultralytics") << "weights/last.pt weights/best.pt" << QByteArray("Ultralytics 8.3.0 Python\n")
                                     << ""
                                     << "yolo train resume model=/weights/last.pt"
                                     << "epoch";
        QTest::newRow("MindYOLO") << "weights/y-1_2.ckpt weights/EMA_y-1_2.ckpt" << QByteArray("<mindyolo.utils>\n")
                                  << ""
                                  << "YOUR-COMMAND --weight /weights/y-1_2.ckpt --ema_weight /weights/EMA_y-1_2.ckpt"
                                  << "no true resume";
        QTest::newRow("MindYOLO, by its lines")
            << "weights/y-1_2.ckpt" << QByteArray("[INFO] Epoch 1/3, Step 1/2, imgsize (640, 640), lbox: 2.5\n") << ""
            << "YOUR-COMMAND --weight /weights/y-1_2.ckpt" << "no true resume";
        QTest::newRow("unknown") << "step_2.pt" << QByteArray() << ""
                                 << ""
                                 << "";
    }

    void resumeCommandsAreExact()
    {
        QFETCH(QString, files);
        QFETCH(QByteArray, opening);
        QFETCH(QString, command);
        QFETCH(QString, restores);
        for (const QString &name : files.split(u' '))
            writeFile(m_runs->path("r/" + name), "weights");
        writeFile(m_runs->path("r/train.log"), opening + lossLines(1, 5));
        Run &run = m_runs->open("r");
        run.setCommandLine(command);
        RunCheckpoints checkpoints(run, {&run.host()}, noStorage, 0ms);
        checkpoints.searchNow();
        EVENTUALLY(lastGoodCheckpoint(checkpoints));
        Resume resume = Resume::from(*lastGoodCheckpoint(checkpoints), checkpoints).value_or(Resume());
        QTEST(resume.command.remove(m_runs->path("r")), "expected");
        VERIFY_HAS(resume.restores, restores);
    }

    void aCheckpointAfterNanIsNotGood()
    {
        for (const char *name : {"r/step_3.pt", "r/step_7.pt", "r/last.pt"})
            writeFile(m_runs->path(QLatin1StringView(name)), "weights");
        writeFile(m_runs->path("r/train.log"), lossLines(1, 5) + "step 6 loss nan\nstep 7 loss nan\nstep 8 loss nan\n");
        Run &run = m_runs->open("r");
        RunCheckpoints checkpoints(run, {&run.host()}, noStorage, 0ms);
        checkpoints.searchNow();
        EVENTUALLY(checkpoints.isCurrent());
        QCOMPARE(lastGoodCheckpoint(checkpoints)->name, "step_3.pt");
    }

    void theAlertWaitsForTheRankAtFault_data()
    {
        QTest::addColumn<QByteArray>("later");
        QTest::addColumn<QString>("cause");
        QTest::newRow("it is read") << QByteArray("torch.OutOfMemoryError: CUDA out of memory.\n") << "out of memory";
        QTest::newRow("it says nothing") << QByteArray() << "lost each other";
    }

    void theAlertWaitsForTheRankAtFault()
    {
        QFETCH(QByteArray, later);
        QFETCH(QString, cause);
        ScriptedPrompter prompter;
        Workspace workspace({}, prompter);
        const QStringList logs = {writeFile(m_runs->path("job/rank0.log"), lossLines(1, 5)),
                                  writeFile(m_runs->path("job/rank1.log"), lossLines(1, 5))};
        Run &run = workspace.addRun(workspace.localMachine(), m_runs->path("job"), Workspace::PathKind::OneRun);
        RunAlerts alerts(workspace);
        QStringList told;
        qint64 now = QDateTime::currentSecsSinceEpoch();
        const auto pass = [&](int seconds) {
            EVENTUALLY(run.mirroredBytes() == QFileInfo(logs[0]).size() + QFileInfo(logs[1]).size() && run.isSettled());
            told += toldIn(seconds, alerts, now);
        };

        pass(1);
        appendToFile(
            logs[0],
            "[E ProcessGroupNCCL.cpp:563] Watchdog caught collective operation timeout\nAborted (core dumped)\n");
        pass(40);
        QCOMPARE(Outcome::of(run, now).kind, Outcome::Kind::Failed);
        QCOMPARE(told, QStringList());
        appendToFile(logs[1], later);
        pass(60);
        QCOMPARE(told.size(), 1);
        VERIFY_HAS(told.front(), cause);
    }

    void eachEventIsToldOnce()
    {
        ScriptedPrompter prompter;
        Workspace workspace({.rulesFile = m_runs->path("rules.yaml")}, prompter);
        const auto open = [&](const QString &name, const QByteArray &log) {
            return &workspace.addRun(workspace.localMachine(), writeFile(m_runs->path(name), log),
                                     Workspace::PathKind::OneRun);
        };
        const QList<Run *> runs = {open("a.log", lossLines(1, 5)), open("b.log", lossLines(1, 5)),
                                   open("old.log", lossLines(1, 5) + "ValueError: bad\n")};
        runs[0]->edit(
            [](RunSpec &spec) { spec.thresholds = {{"train:loss", false, 0.5}, {"train:loss", true, 10.5}}; });
        const auto append = [](Run *run, const QByteArray &text) {
            appendToFile(run->spec().path, text);
            EVENTUALLY(run->mirroredBytes() == QFileInfo(run->spec().path).size() && run->isSettled());
        };
        for (Run *run : runs)
            append(run, {});

        RunAlerts alerts(workspace);
        qint64 now = QDateTime::currentSecsSinceEpoch();
        const auto pass = [&](int seconds) { return toldIn(seconds, alerts, now); };
        QCOMPARE(pass(30), QStringList());
        append(runs[0], "step 6 loss 0.4\nstep 7 loss 0.6\nstep 8 loss 0.3\n");
        QCOMPARE(pass(5), QStringList{"a: loss is below 0.5: It was 0.4 at step 6."});
        QVERIFY(workspace.setRules({}));
        for (Run *run : runs)
            append(run, {});
        QCOMPARE(pass(5), QStringList());
        append(runs[0], "step 9 loss nan\nstep 10 loss nan\nstep 11 loss nan\n");
        QCOMPARE(pass(5), QStringList{"The loss of a is NaN: loss has not been a number since step 9."});

        // This computer sleeps.
        append(runs[0], "Killed\n");
        now += 3600;
        QCOMPARE(pass(60), QStringList{"2 things happened: a has failed\nb has gone quiet"});
        append(runs[1], "Training completed.\n");
        QCOMPARE(pass(600), QStringList{"b has finished: "});
    }
};

TRAINSCOPE_TEST(DiagnosisTest)

} // namespace trainscope::test

#include "DiagnosisTest.moc"
