#include "tests/benchmarks/Benchmarks.h"
#include "tests/support/TestWindow.h"
#include "tests/support/Testing.h"
#include "widgets/charts/ChartView.h"

#include <QCoreApplication>
#include <QElapsedTimer>

#include <algorithm>
#include <random>

namespace trainscope::test {

namespace {

constexpr int Steps = 50'000;

bool isLoaded(const Run *run)
{
    const Series *loss = run->headline(Role::Loss, Phase::Train);
    return loss && loss->size() == Steps;
}

struct Figures
{
    double loadedSeconds = 0;
    double peakMib = 0;
};

Figures measure(int runs)
{
    const QTemporaryDir profile;
    {
        std::mt19937 random(1);
        QByteArray log;
        for (int step = 1; step <= Steps; ++step) {
            const double loss =
                (1 + 4 * std::exp(-5.0 * step / Steps)) * (1 + 0.05 * std::normal_distribution()(random));
            log += "step " + QByteArray::number(step) + " loss " + QByteArray::number(loss, 'f', 4) + " lr "
                   + QByteArray::number(0.1 * (Steps - step) / Steps, 'f', 6) + " images/sec "
                   + QByteArray::number(400 + int(random() % 20)) + '\n';
        }
        TestWindow ui(profile.path());
        for (int run = 0; run < runs; ++run)
            ui.open(writeFile(profile.filePath(QStringLiteral("logs/%1/train.log").arg(run)), log));
        while (!std::ranges::all_of(ui.workspace().runs(), isLoaded))
            runFor(100);
    }

    const Cost cost = costOf(QCoreApplication::applicationFilePath(), {"--open", profile.path()});
    const QStringList figures = QString::fromLatin1(cost.output).split(u' ');
    const QString what = QString::number(runs) + " runs: ";
    printFigure(what + "window shown, first chart", figures[0] + " ms, " + figures[1] + " ms");
    printFigure(what + "every point read, and drawn", figures[2] + " ms, " + figures[3] + " ms");
    printFigure(what + "longest stall meanwhile", figures[4] + " ms");
    printFigure(what + "peak memory", fixed(cost.peakMib, 0) + " MiB");
    return {figures[3].toDouble() / 1000, cost.peakMib};
}

} // namespace

int measureStartup(const QString &folder)
{
    QElapsedTimer clock;
    clock.start();
    TestWindow ui(folder);
    const qint64 shown = clock.elapsed();
    const StallMeter stall;
    const auto linesDrawn = [&ui] { return ui.chart("Loss") ? ui.chart("Loss")->shown().lines.size() : 0; };
    while (linesDrawn() == 0)
        runFor(2);
    const qint64 firstChart = clock.elapsed();
    const QList<Run *> runs = ui.workspace().runs();
    while (!std::ranges::all_of(runs, isLoaded))
        runFor(10);
    const qint64 loaded = clock.elapsed();
    while (linesDrawn() < runs.size() || !ui.chart("Loss")->isCurrent())
        runFor(10);
    std::printf("%lld %lld %lld %lld %lld ", shown, firstChart, loaded, clock.elapsed(), stall.milliseconds());
    return 0;
}

void benchmarkStartup()
{
    const Figures few = measure(20);
    const Figures many = measure(200);
    const double time = many.loadedSeconds / few.loadedSeconds;
    printFigure("time for ten times the data", fixed(time) + " times", "at most 10", time <= 10);
    printFigure("memory for ten times the data", fixed(many.peakMib / few.peakMib) + " times", "at most 10",
                many.peakMib <= 10 * few.peakMib);
}

} // namespace trainscope::test
