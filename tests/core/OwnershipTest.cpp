#include "core/sources/Ownership.h"

#include "tests/support/Testing.h"

namespace trainscope::test {

class OwnershipTest : public QObject
{
    Q_OBJECT

    static constexpr qint64 Start = 1'700'000'000;
    static constexpr qint64 Now = Start + 600;

    static Claimant job(qint64 pid, const QString &command, qint64 startedAt = Start)
    {
        return {{.folder = "/home/me/work", .startedAt = startedAt, .pids = {pid}, .words = command.split(u' ')}};
    }

    static Candidate file(const QString &name, qint64 born, qint64 modified = Now)
    {
        return {.path = "/home/me/work/" + name, .modified = modified, .born = born, .folderBorn = born};
    }

    static QString shortened(const QStringList &paths) { return paths.join(u' ').remove("/home/me/work/"); }

private slots:
    void anOlderRunsFilesAreLeftOut()
    {
        const FoundOutputs found = outputsOf(job(7, "python train.py"), {},
                                             {file("logs/version_0/metrics.csv", Start - 900, Start - 60),
                                              file("logs/version_1/metrics.csv", Start + 5),
                                              file("logs/version_1/hparams.yaml", Start + 5, Start + 5)},
                                             Now);
        QCOMPARE(shortened(found.certain), "logs/version_1/metrics.csv");
        QCOMPARE(shortened(found.configs), "logs/version_1/hparams.yaml");
        QCOMPARE(found.doubtful, QStringList());
    }

    void anEventFileNamesItsWriter()
    {
        const FoundOutputs found = outputsOf(job(7, "python train.py"), {},
                                             {file("a/events.out.tfevents.1700000005.box.7.0", Start + 5),
                                              file("b/events.out.tfevents.1700000005.box.8.0", Start + 5)},
                                             Now);
        QCOMPARE(shortened(found.certain + found.doubtful), "a/events.out.tfevents.1700000005.box.7.0");
    }

    void aSlurmJobsOutputIsNotThatOfAProcessInItsFolder()
    {
        const QList<Candidate> files = {file("slurm-812_1.out", Start + 5), file("train.log", Start + 5)};
        const FoundOutputs found = outputsOf(job(7, "python train.py"), {}, files, Now);
        QCOMPARE(shortened(found.certain + found.doubtful), "train.log");
    }

    void neighboursAreToldApartByTheirCommands()
    {
        const Claimant first = job(7, "python train.py --out a");
        const Claimant second = job(8, "python train.py --out=b");
        const QList<Candidate> files = {file("a/metrics.csv", Start + 5), file("b/metrics.csv", Start + 5)};
        QCOMPARE(shortened(outputsOf(first, {second}, files, Now).certain), "a/metrics.csv");
        QCOMPARE(shortened(outputsOf(second, {first}, files, Now).certain), "b/metrics.csv");
    }

    void neighboursAreToldApartByWhatTheySay()
    {
        Claimant first = job(7, "python train.py");
        first.saidLines = {"Logging results to \x1b[1mruns/train2\x1b[0m"};
        const Claimant second = job(8, "python train.py");
        const QList<Candidate> files = {file("runs/train/results.csv", Start + 5),
                                        file("runs/train2/results.csv", Start + 5)};
        QCOMPARE(shortened(outputsOf(first, {second}, files, Now).certain), "runs/train2/results.csv");
        QCOMPARE(shortened(outputsOf(second, {first}, files, Now).certain), "runs/train/results.csv");
    }

    void neighboursAreToldApartByTheirStart()
    {
        const Claimant first = job(7, "python train.py");
        const Claimant second = job(8, "python train.py", Start + 100);
        const QList<Candidate> files = {file("logs/version_0/metrics.csv", Start + 5),
                                        file("logs/version_1/metrics.csv", Start + 105)};
        QCOMPARE(shortened(outputsOf(first, {second}, files, Now).certain), "logs/version_0/metrics.csv");
        QCOMPARE(shortened(outputsOf(second, {first}, files, Now).certain), "logs/version_1/metrics.csv");
    }

    void aTieIsLeftToTheUser()
    {
        const QList<Candidate> files = {file("logs/version_0/metrics.csv", Start + 5),
                                        file("logs/version_1/metrics.csv", Start + 5)};
        const FoundOutputs found = outputsOf(job(7, "python train.py"), {job(8, "python train.py")}, files, Now);
        QCOMPARE(found.certain, QStringList());
        QCOMPARE(found.doubtful.size(), 2);
    }

    void aNeighbourThatHasEndedLeavesNothingBehind()
    {
        const FoundOutputs found =
            outputsOf(job(7, "python train.py"), {}, {file("other/metrics.csv", Start + 50, Start + 80)}, Now);
        QCOMPARE(found.certain, QStringList());
    }

    void aNeighbourThatHasJustEndedIsNotTaken()
    {
        Claimant own = job(7, "python train.py --out exp/run10");
        own.writer.printed = {"/home/me/work/r10.log"};
        const QList<Candidate> files = {file("r10.log", Start), file("exp/run10/results.csv", Start + 5, Now - 5),
                                        file("r1.log", Start), file("exp/run1/results.csv", Start + 5)};
        QCOMPARE(shortened(outputsOf(own, {}, files, Now).certain), "r10.log exp/run10/results.csv");

        own.writer.words = {"python", "train.py"};
        QCOMPARE(shortened(outputsOf(own, {}, files, Now).certain), "r10.log");
    }

    void aResumeIsToldFromTheNextExperiment_data()
    {
        QTest::addColumn<bool>("isResume");
        QTest::newRow("python train.py --output_dir out/a") << true;
        QTest::newRow("python train.py --output_dir out/a --resume_from_checkpoint out/a/checkpoint-5") << true;
        QTest::newRow("python train.py --output_dir out/b") << false;
        QTest::newRow("python evaluate.py --model out/a") << false;
    }

    void aResumeIsToldFromTheNextExperiment()
    {
        const Writer ended = job(7, "python train.py --output_dir out/a").writer;
        const Writer next = job(8, QString::fromUtf8(QTest::currentDataTag()), Now).writer;
        QTEST(resumes(next, ended, {"/home/me/work/out/a/metrics.csv"}), "isResume");
    }
};

TRAINSCOPE_TEST(OwnershipTest)

} // namespace trainscope::test

#include "OwnershipTest.moc"
