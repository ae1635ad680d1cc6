#include "core/checkpoints/Resume.h"
#include "core/checkpoints/RunCheckpoints.h"
#include "tests/support/LocalRuns.h"
#include "tests/support/Testing.h"

#include <QDateTime>
#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QJsonValue>
#include <QTimer>
#include <QtEndian>

#include <tuple>

namespace trainscope::test {

using namespace std::chrono_literals;

namespace {

/// Its link can fail or stall between a listing and the reads that follow it.
class UnsteadyHost : public LocalHost
{
public:
    bool losesReads = false;
    std::chrono::milliseconds nextStall{0};

    void read(const QString &path, ByteRange range, Reply<QByteArray> reply) override
    {
        if (losesReads)
            return reply.post(fail(Error{"lost", {}, Error::Kind::Unreachable}));
        QTimer::singleShot(std::exchange(nextStall, {}), this, [=, this] { LocalHost::read(path, range, reply); });
    }
};

} // namespace

class CheckpointsTest : public QObject
{
    Q_OBJECT

    std::optional<LocalRuns> m_runs;

    void make(const QString &names)
    {
        for (const QString &name : names.split(u' '))
            backdate(writeFile(m_runs->path(name), "weights"), 3600);
    }

    QJsonArray listed()
    {
        const ProgramResult result =
            runProgram(trainscopePath(), {"checkpoints", m_runs->path({}), "--format", "json"});
        return QJsonDocument::fromJson(result.output)["checkpoints"].toArray();
    }

    /// "name:files", with "!" after one that is not complete.
    QString found()
    {
        CheckpointSearch search(m_runs->host(), 0ms);
        search.start({{m_runs->path({})}});
        QStringList rows;
        for (const Checkpoint &each :
             QTest::qWaitFor([&] { return !search.isBusy(); }, Patience) ? search.checkpoints() : QList<Checkpoint>())
            rows += each.name + u':' + QString::number(each.files.size()) + QString(each.isSaved() ? 0 : 1, u'!');
        return rows.join(u' ');
    }

    static QList<RatedCheckpoint> ratedFor(Run &run)
    {
        RunCheckpoints checkpoints(run, {&run.host()}, noStorage, 0ms);
        checkpoints.searchNow();
        return QTest::qWaitFor([&] { return checkpoints.isCurrent(); }, Patience) ? checkpoints.all()
                                                                                  : QList<RatedCheckpoint>();
    }

    static QString summaryOf(Run &run)
    {
        QStringList rows;
        const auto figure = [](std::optional<double> value) {
            return value ? QString::number(*value) : QStringLiteral("-");
        };
        for (const RatedCheckpoint &each : ratedFor(run))
            rows += each.checkpoint.name + u'=' + figure(each.loss) + u'/' + figure(each.score)
                    + QLatin1StringView(each.isBest ? " best" : "") + QLatin1StringView(each.isLatest ? " latest" : "");
        return rows.join(", ");
    }

private slots:
    void init() { m_runs.emplace(); }

    void namesGiveNumbers_data()
    {
        QTest::addColumn<int>("epoch");
        QTest::addColumn<int>("step");
        const QList<std::tuple<const char *, int, int>> rows = {{"model.ckpt-2343", -1, 2343},
                                                                {"ckpt-7", -1, 7},
                                                                {"resnet-90_625.ckpt", 90, 625},
                                                                {"EMA_yolov8n-12_1848.ckpt", 12, 1848},
                                                                {"best_yolov8n-7_20_acc0.61.ckpt", 7, 20},
                                                                {"llama_7b_rank_0-3_2_breakpoint.ckpt", 3, 2},
                                                                {"epoch=4-step=1250.ckpt", 4, 1250},
                                                                {"epoch=02-val_loss=0.32.ckpt", 2, -1},
                                                                {"epoch_12.pth", 12, -1},
                                                                {"iter_80000.pth", -1, 80000},
                                                                {"best_coco_bbox_mAP_epoch_11.pth", 11, -1},
                                                                {"model_0004999.pth", -1, 4999},
                                                                {"checkpoint_3_12000.pt", 3, 12000},
                                                                {"checkpoint-500", -1, 500},
                                                                {"global_step300", -1, 300},
                                                                {"iter_0002000", -1, 2000},
                                                                {"weights.05-0.32.h5", 5, -1},
                                                                {"model_step_1000.pt", -1, 1000},
                                                                {"checkpoint_0019.pth.tar", -1, 19},
                                                                {"model_10epochs.pt", 10, -1},
                                                                {"G_5000.pth", -1, 5000},
                                                                {"29", -1, 29},
                                                                {"resnet50.pth", -1, -1},
                                                                {"yolov8n.pt", -1, -1},
                                                                {"model_seed_3.pt", -1, -1},
                                                                {"lr_1e-4.pt", -1, -1},
                                                                {"model_best.pth.tar", -1, -1}};
        for (const auto &[name, epoch, step] : rows)
            QTest::newRow(name) << epoch << step;
    }

    void namesGiveNumbers()
    {
        const CheckpointName says = CheckpointName::of(QString::fromUtf8(QTest::currentDataTag()));
        QTEST(int(says.epoch.value_or(-1)), "epoch");
        QTEST(int(says.step.value_or(-1)), "step");
    }

    void oneCheckpointIsOneRow_data()
    {
        QTest::addColumn<QString>("files");
        QTest::addColumn<QString>("rows");
        QTest::newRow("TensorFlow")
            << "checkpoint graph.pbtxt model.ckpt-10.index model.ckpt-10.meta model.ckpt-10.data-00000-of-00001 "
               "model.ckpt-9.index model.ckpt-9.data-00000-of-00002 model.ckpt-9.data-00001-of-00002 "
               "model.ckpt-100.data-00000-of-00001 faiss.index"
            << "model.ckpt-9:3 model.ckpt-10:3 model.ckpt-100:1!";
        QTest::newRow("MindSpore") << "ckpt_0/resnet-graph.meta ckpt_0/resnet-10_5.ckpt ckpt_0/resnet-2_625.ckpt "
                                      "ckpt_0/resnet-10_625.ckpt strategy.ckpt"
                                   << "resnet-2_625.ckpt:1 resnet-10_5.ckpt:1 resnet-10_625.ckpt:1";
        QTest::newRow("PyTorch") << "epoch_10.pth epoch_9.pth a/model_best.pth.tar optimizer.pt data/train.pt notes.txt"
                                 << "epoch_9.pth:1 epoch_10.pth:1 model_best.pth.tar:1";
        QTest::newRow("Paddle and Keras")
            << "9.pdparams 9.pdopt 9.pdema 10.pdparams 11.pdopt model.keras" << "9:3 10:1 model.keras:1";
        QTest::newRow("Hugging Face")
            << "checkpoint-90/model.safetensors checkpoint-90/trainer_state.json "
               "checkpoint-90/global_step90/mp_rank_00_model_states.pt checkpoint-100/model.safetensors "
               "tmp-checkpoint-110/config.json model-00001-of-00002.safetensors model-00002-of-00002.safetensors "
               "model.safetensors.index.json config.json training_args.bin"
            << "checkpoint-90:3 checkpoint-100:1! tmp-checkpoint-110:1! model.safetensors:4";
        QTest::newRow("a missing shard") << "final/config.json final/model-00001-of-00003.safetensors" << "final:2!";
        QTest::newRow("Megatron")
            << "iter_0000100/mp_rank_00/model_optim_rng.pt iter_0000100/mp_rank_01/model_optim_rng.pt "
               "iter_0000200/__0_0.distcp epoch_3/sample.png"
            << "iter_0000100:2 iter_0000200:1!";
        QTest::newRow("SavedModel")
            << "export/saved_model.pb export/variables/variables.index export/variables/variables.data-00000-of-00001"
            << "export:3";
    }

    void oneCheckpointIsOneRow()
    {
        QFETCH(QString, files);
        make(files);
        for (const QString &name : filesIn(m_runs->path({}))) {
            QFile file(m_runs->path(name));
            QVERIFY(
                file.open(QIODevice::ReadOnly)
                && file.setFileTime(QDateTime::fromSecsSinceEpoch(1'700'000'000), QFileDevice::FileModificationTime));
        }
        QTEST(found(), "rows");
    }

    void aTrackerFileSaysWhatIsWhole()
    {
        make("global_step5/mp_rank_00_model_states.pt global_step10/mp_rank_00_model_states.pt");
        writeFile(m_runs->path("latest"), "global_step5");
        QCOMPARE(found(), "global_step5:1 global_step10:1!");
    }

    void resumeCommandsFitTheFramework_data()
    {
        QTest::addColumn<QString>("files");
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("expected");
        const QString trainer = "checkpoint-5/model.safetensors checkpoint-5/trainer_state.json";
        QTest::newRow("LLaMA-Factory")
            << trainer << "python /bin/llamafactory-cli train sft.yaml 'resume_from_checkpoint=old' 'lr=1'"
            << "python /bin/llamafactory-cli train sft.yaml 'lr=1' resume_from_checkpoint=%1/checkpoint-5";
        QTest::newRow("LLaMA-Factory with flags")
            << trainer << "llamafactory-cli train --stage sft --deepspeed z3.json"
            << "llamafactory-cli train --stage sft --deepspeed z3.json --resume_from_checkpoint %1/checkpoint-5";
        QTest::newRow("XTuner") << "iter_500.pth/mp_rank_00_model_states.pt last_checkpoint"
                                << "xtuner train qlora.py --deepspeed deepspeed_zero2"
                                << "xtuner train qlora.py --deepspeed deepspeed_zero2 --resume %1/iter_500.pth";
    }

    void resumeCommandsFitTheFramework()
    {
        QFETCH(QString, files);
        QFETCH(QString, command);
        QFETCH(QString, expected);
        make("r/" + files.replace(u' ', " r/"));
        writeFile(m_runs->path("r/last_checkpoint"), "iter_500.pth");
        Run &run = m_runs->add("r/train.log", "step 1 loss 2\n");
        run.setCommandLine(command);
        RunCheckpoints checkpoints(run, {&run.host()}, noStorage, 0ms);
        checkpoints.searchNow();
        EVENTUALLY(lastGoodCheckpoint(checkpoints));
        QCOMPARE(Resume::from(*lastGoodCheckpoint(checkpoints), checkpoints).value_or(Resume()).command,
                 expected.arg(m_runs->path("r")));
    }

    void aFileThatIsCutShortShows()
    {
        const QByteArray header = "{\"w\":{\"data_offsets\":[0,100]}}";
        QByteArray length(8, '\0');
        qToLittleEndian<qint64>(header.size(), length.data());
        writeFile(m_runs->path("step_1.safetensors"), length + header + QByteArray(100, 'x'));
        writeFile(m_runs->path("step_2.safetensors"), length + header + QByteArray(99, 'x'));
        writeFile(m_runs->path("step_3.pt"), "PK\3\4" + QByteArray(9000, 'x') + "PK\5\6" + QByteArray(18, '\0'));
        writeFile(m_runs->path("step_4.pt"), "PK\3\4" + QByteArray(9000, 'x'));
        writeFile(m_runs->path("step_5.pt"), {});
        QCOMPARE(found(), "step_1.safetensors:1 step_2.safetensors:1! step_3.pt:1 step_4.pt:1! step_5.pt:1!");
    }

    void aCheckThatIsCutOffPassesNothing_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("content");
        QTest::newRow("weights") << "step_4.pt" << "PK\3\4" + QByteArray(9000, 'x');
        QTest::newRow("tracker") << "latest" << QByteArray("global_step5");
    }

    void aCheckThatIsCutOffPassesNothing()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, content);
        make("global_step10/mp_rank_00_model_states.pt");
        writeFile(m_runs->path(name), content);
        UnsteadyHost host;
        host.losesReads = true;
        CheckpointSearch search(host, 0ms);
        search.start({{m_runs->path({})}});
        EVENTUALLY(!search.isBusy());
        QCOMPARE(search.checkpoints().size(), 0);
        QCOMPARE(search.problem().value_or(Error()).cause, "lost");
    }

    void aStallDoesNotPutOffTheNextSearch()
    {
        writeFile(m_runs->path("run/step_1.pt"), "long enough to be read");
        UnsteadyHost host;
        host.nextStall = 3s;
        RunCheckpoints checkpoints(m_runs->add("run/train.log", "step 1 loss 0.5\n"), {&host}, noStorage, 0ms);
        const auto count = [&checkpoints] {
            checkpoints.keepFresh();
            return checkpoints.all().size();
        };
        EVENTUALLY_EQUAL(count(), 1);
        make("run/step_2.pt");
        EVENTUALLY_EQUAL(count(), 2);
    }

    void whatIsFoundLateNeedNotBeNew()
    {
        CheckpointSearch search(m_runs->host(), 1h);
        search.start({{m_runs->path({})}});
        EVENTUALLY(!search.isBusy());
        make("step_1.pt");
        backdate(writeFile(m_runs->path("step_2.pt"), "weights"), 600);
        search.start({{m_runs->path({})}});
        EVENTUALLY(!search.isBusy());
        QCOMPARE(search.checkpoints().size(), 2);
        QVERIFY(search.checkpoints().front().isSaved());
        QVERIFY(search.checkpoints().back().isBeingWritten); // The host's clock may be ten minutes behind.
    }

    void theCommandSeesWhatIsBeingWritten()
    {
        writeFile(m_runs->path("w/model.ckpt-5.index"), "12");
        writeFile(m_runs->path("w/model.ckpt-5.data-00000-of-00001"), "345");
        QTimer writer;
        connect(&writer, &QTimer::timeout, this, [this] { appendToFile(m_runs->path("step_9.pt"), "more"); });
        writer.start(1);
        const QJsonArray rows = listed();
        QCOMPARE(rows.size(), 2);
        QJsonObject first = rows[0].toObject();
        first.remove("modified");
        QCOMPARE(first,
                 (QJsonObject{{"name", "model.ckpt-5"},
                              {"step", 5},
                              {"epoch", QJsonValue()},
                              {"bytes", 5},
                              {"complete", true},
                              {"flaw", QJsonValue()},
                              {"doubt", "Nothing in the format of model.ckpt-5.index shows whether it is whole."},
                              {"files", QJsonArray{"w/model.ckpt-5.data-00000-of-00001", "w/model.ckpt-5.index"}}}));
        QCOMPARE(rows[1]["complete"], false);

        VERIFY_HAS(runProgram(trainscopePath(), {"checkpoints", "gs://bucket/out"}).errors, "cannot read");
        QCOMPARE(runProgram(trainscopePath(), {"checkpoints", m_runs->path("absent")}).status, 1);
        QCOMPARE(runProgram(trainscopePath(), {"checkpoints"}).status, 2);
    }

    void linesSayWhereToLook_data()
    {
        QTest::addColumn<QString>("folder");
        QTest::newRow("[INFO] Saving model to ./runs/2024.1/weights/yolo-1_20.ckpt") << "./runs/2024.1/weights";
        QTest::newRow("INFO:tensorflow:Saving checkpoints for 5 into /tmp/m/model.ckpt.") << "/tmp/m";
        QTest::newRow("tokenizer config file saved in out/checkpoint-5/tokenizer_config.json") << "out";
        QTest::newRow("saving checkpoint to out-char") << "out-char";
        QTest::newRow("'val_loss' reached 0.3, saving model to '/my runs/epoch=1.ckpt' as top 1") << "/my runs";
        QTest::newRow("模型已保存到：/root/autodl-tmp/exp/best.pt") << "/root/autodl-tmp/exp";
        QTest::newRow("load checkpoint from local path: /models/resnet50.pth") << "";
        QTest::newRow("Saving checkpoint at 3 epochs") << "";
    }

    void linesSayWhereToLook()
    {
        SaveHints hints;
        hints.addLine(QString::fromUtf8(QTest::currentDataTag()));
        QTEST(hints.logged.value(0).text, "folder");
    }

    void savingIsToldFromSettingsAndErrors()
    {
        QVERIFY(SaveHints::tellsOfSaving("[INFO] Saving model to ./weights/a-185_100.ckpt"));
        QVERIFY(SaveHints::tellsOfSaving(QStringLiteral("模型已保存到 out/best.pt")));
        QVERIFY(!SaveHints::tellsOfSaving("task=detect, model=yolov8s.pt, save=True, save_period=-1"));
        QVERIFY(!SaveHints::tellsOfSaving("Failed to save the checkpoint: No space left on device"));
    }

    void theLogLeadsToItsOwnCheckpoints()
    {
        make("runs/a/step_2.pt runs/a/step_4.pt runs/a/step_900.pt runs/b/step_4.pt checkpoints/other.pt");
        Run &run =
            m_runs->add("logs/a.log",
                        "step 1 loss 4\nstep 2 loss 3\nstep 2 val_acc 0.7\nSaving checkpoint to runs/a/step_2.pt\nstep "
                        "3 loss 2\nstep 4 loss 1\nstep 4 val_acc 0.6\nSaving checkpoint to runs/a/step_6.pt\n");
        QCOMPARE(summaryOf(run), "step_2.pt=3/0.7 best, step_4.pt=1/0.6, step_900.pt=-/- latest");
    }

    void aSilentRunIsNotCrawled()
    {
        make("checkpoints/model_1.pt checkpoints/model_2.pt shared/corpus/x.pt named/model_best.pt");
        Run &run = m_runs->add(
            "train.log", "epoch 1 step 100 loss 4\nepoch 1 val_loss 5\nepoch 2 step 200 loss 3\nepoch 2 val_loss 6\n");
        QCOMPARE(summaryOf(run), "model_1.pt=4/5 best, model_2.pt=3/6 latest");
        run.edit([this](RunSpec &spec) { spec.checkpointFolders += m_runs->path("named"); });
        QCOMPARE(summaryOf(run), "model_1.pt=4/5, model_2.pt=3/6 latest, model_best.pt=4/5 best");
    }

    void bestAndLastGetTheirMetrics()
    {
        writeFile(m_runs->path("r/results.csv"),
                  "epoch,train/loss,metrics/accuracy_top1\n1,3,0.5\n2,2,0.75\n3,1,0.6\n");
        writeFile(m_runs->path("r/weights/best.pt"), "weights");
        writeFile(m_runs->path("r/weights/last.pt"), "weights");
        QCOMPARE(summaryOf(m_runs->open("r")), "best.pt=2/0.75 best, last.pt=1/0.6 latest");
    }

    void supersededPointsRateNoCheckpoint()
    {
        make("checkpoints/step_2.pt checkpoints/step_4.pt");
        Run &run = m_runs->add("train.log", "step 1 loss 4\nstep 2 loss 3\nstep 2 val_acc 0.5\nstep 3 loss 2\n"
                                            "step 4 loss 1\nstep 4 val_acc 0.9\nstep 3 loss 2.5\nstep 4 loss 2\n"
                                            "step 4 val_acc 0.4\n");
        QCOMPARE(summaryOf(run), "step_2.pt=3/0.5 best, step_4.pt=2/0.4 latest");
    }

    void mindYoloCountsStepsWithinEpochs()
    {
        make("r/weights/y-1_20.ckpt r/weights/y-2_20.ckpt r/weights/EMA_y-2_20.ckpt");
        writeFile(m_runs->path("r/train.log"),
                  "Epoch 1/3, Step 10/20, loss: 9\nEpoch 1/3, Step 20/20, loss: 8\nEpoch 2/3, Step 10/20, loss: "
                  "7\nEpoch 2/3, Step 20/20, loss: 6\nEpoch 3/3, Step 10/20, loss: 5\n");
        Run &run = m_runs->open("r");
        QCOMPARE(summaryOf(run), "y-1_20.ckpt=8/-, EMA_y-2_20.ckpt=6/-, y-2_20.ckpt=6/- latest");
        QCOMPARE(ratedFor(run).back().step, 40);
    }
};

TRAINSCOPE_TEST(CheckpointsTest)

} // namespace trainscope::test

#include "CheckpointsTest.moc"
