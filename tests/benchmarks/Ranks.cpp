#include "tests/benchmarks/Benchmarks.h"
#include "tests/support/KubeServer.h"
#include "tests/support/TestWindow.h"

#include <QDir>

namespace trainscope::test {

namespace {

constexpr int RankCount = 64;
constexpr int RankSeconds = 60;

/// This process's descendants.
QList<qint64> descendantsOf(qint64 pid)
{
    QList<qint64> found;
    for (const QString &task : QDir(QStringLiteral("/proc/%1/task").arg(pid)).entryList({"[0-9]*"})) {
        for (const QByteArray &child :
             readFile(QStringLiteral("/proc/%1/task/%2/children").arg(pid).arg(task)).split(' ')) {
            if (!child.isEmpty())
                found += QList{child.toLongLong()} + descendantsOf(child.toLongLong());
        }
    }
    return found;
}

/// Its proportional share, since the kubectls share their code.
double mibOf(qint64 pid)
{
    const QByteArray text = readFile(QStringLiteral("/proc/%1/smaps_rollup").arg(pid));
    return text.mid(text.indexOf("\nPss:") + 5).trimmed().split(' ').front().toDouble() / 1024;
}

/// Of the descendants that run, and of those that have ended.
double childSeconds(qint64 pid)
{
    double seconds = 0;
    for (const qint64 each : QList{pid} + descendantsOf(pid))
        seconds += processorSeconds(each, true) - (each == pid ? processorSeconds(each) : 0);
    return seconds;
}

} // namespace

void benchmarkRanks()
{
    KubeServer cluster;
    cluster.addVolcanoJob("llm", RankCount);
    const auto printStep = [&cluster](int step) {
        for (int rank = 0; rank < RankCount; ++rank)
            cluster.print("llm-worker-" + QString::number(rank), lossLines(step, step), 1);
    };
    printStep(1);
    const QTemporaryDir profile;
    TestWindow ui(profile.path());
    QElapsedTimer clock;
    clock.start();
    Run &run = ui.open("k8s://vcjob/llm");
    while (run.metrics().series().size() < RankCount)
        runFor(20);
    printFigure("every rank read for the first time", fixed(double(clock.restart()) / 1000) + " s");

    QList<qint64> printedAt;
    QHash<quint64, qsizetype> seen;
    QList<double> leadDelays;
    QList<double> delays;
    QObject context;
    QObject::connect(&run, &Run::changed, &context, [&] {
        for (const Series *series : run.metrics().series()) {
            for (qsizetype &count = seen[series->serial()]; count < series->size() - 1; ++count)
                (series->info().rank == 0 ? leadDelays : delays) += double(clock.elapsed() - printedAt[count]);
        }
    });
    const qint64 self = QCoreApplication::applicationPid();
    const double ownBefore = processorSeconds(self);
    const double childrenBefore = childSeconds(self);
    double childMib = 0;
    for (int step = 2; step < RankSeconds + 2; ++step) {
        printedAt += clock.elapsed();
        printStep(step);
        runFor(1000);
        double mib = 0;
        for (const qint64 child : descendantsOf(self))
            mib += mibOf(child);
        childMib = std::max(childMib, mib);
    }
    const double percent = 100'000 / double(clock.elapsed());
    printFigure("delay of rank 0, 95th percentile", fixed(percentile(leadDelays, 0.95), 0) + " ms");
    printFigure("delay of the others, median and longest",
                fixed(percentile(delays, 0.5) / 1000) + " s, " + fixed(percentile(delays, 1) / 1000) + " s");
    printFigure("the window, with the stand-in server", fixed((processorSeconds(self) - ownBefore) * percent)
                                                            + "% of a core, " + fixed(mibOf(self), 0) + " MiB");
    printFigure("kubectl and the shells",
                fixed((childSeconds(self) - childrenBefore) * percent) + "% of a core, " + fixed(childMib, 0) + " MiB");

    // As when the user chooses a pod's log.
    QList<double> waits;
    for (int step = RankSeconds + 2; step < RankSeconds + 12; ++step) {
        const int rank = 5 + step * 7 % 50;
        printedAt += clock.elapsed();
        printStep(step);
        run.source().prefer("llm-worker-" + QString::number(rank));
        const auto hasArrived = [&](const Series *series) {
            return series->info().rank == rank && series->lastStep() == step;
        };
        while (std::ranges::none_of(run.metrics().series(), hasArrived))
            runFor(5);
        waits += double(clock.elapsed() - printedAt.back()) / 1000;
    }
    printFigure("a rank that is asked for, longest of 10", fixed(percentile(waits, 1), 2) + " s", "under 2 s",
                percentile(waits, 1) < 2);
}

} // namespace trainscope::test
