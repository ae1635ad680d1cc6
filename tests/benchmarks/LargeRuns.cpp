#include "tests/benchmarks/Benchmarks.h"
#include "tests/support/Encoders.h"
#include "tests/support/TestWindow.h"
#include "tests/support/Testing.h"
#include "widgets/charts/ChartSettings.h"
#include "widgets/charts/ChartView.h"

#include <QTemporaryDir>

#include <random>

namespace trainscope::test {

namespace {

constexpr int Columns = 10;
constexpr int PannedFrames = 60;

/// A loss and nine further series.
QByteArray wideTable(int steps)
{
    QByteArray table = "step,loss";
    for (int column = 1; column < Columns; ++column)
        table += ",layer" + QByteArray::number(column) + "_norm";
    table += '\n';
    table.reserve(qsizetype(steps) * 60);
    std::mt19937 random(1);
    for (int step = 1; step <= steps; ++step) {
        table += QByteArray::number(step);
        for (int column = 0; column < Columns; ++column) {
            const auto digits = quint32(random());
            table.append(",0.").append(char('1' + digits % 9)).append(char('0' + digits / 9 % 10));
        }
        table += '\n';
    }
    return table;
}

QByteArray manySeries(int count, int steps)
{
    QByteArray events = eventFileHeader();
    for (int step = 1; step <= steps; ++step) {
        events += scalarEvent("train/loss", step, 1 / float(step), EventStyle::SimpleValue);
        for (int tag = 1; tag < count; ++tag)
            events += scalarEvent("layer" + QByteArray::number(tag) + "/norm", step, float(step % 7 + tag) / 8,
                                  EventStyle::SimpleValue);
    }
    return events;
}

double measure(const QString &what, const std::function<QByteArray()> &makeLog)
{
    const QTemporaryDir profile;
    prepareWorkspace(profile.path(), 1, [&makeLog](int) { return makeLog(); }, 1);
    const Cost cost = costOf(QCoreApplication::applicationFilePath(), {"--pan", profile.path()}, {}, 1);
    const QStringList figures = QString::fromLatin1(cost.output).split(u' ');
    printFigure(what + ": series, points", figures[0] + ", " + figures[1]);
    printFigure("  open and drawn; peak memory", figures[2] + " ms; " + fixed(cost.peakMib, 0) + " MiB");
    printFigure("  a frame of panning: whole run, costliest zoom", figures[3] + " ms, " + figures[4] + " ms");
    return figures[3].toDouble();
}

} // namespace

/// A frame is the whole window's: every chart in view moves.
int measurePanning(const QString &folder)
{
    QElapsedTimer clock;
    clock.start();
    TestWindow ui(folder);
    const auto isDrawn = [&ui] {
        const QList<ChartView *> charts = ui.window().findChildren<ChartView *>();
        return !charts.isEmpty() && std::ranges::all_of(charts, [](const ChartView *chart) {
            return chart->visibleRegion().isEmpty() || chart->isCurrent();
        });
    };
    while (!isDrawn())
        runFor(5);
    const qint64 drawn = clock.elapsed();

    const Run &run = *ui.workspace().runs().front();
    const auto steps = double(run.headline(Role::Loss, Phase::Train)->size());
    auto *settings = ui.window().findChild<ChartSettings *>();
    QList<double> medians;
    for (double span = 0.9 * steps; span >= 20; span /= 4) {
        QList<double> times;
        for (int frame = 0; frame < PannedFrames; ++frame) {
            const double left = frame * span / 600;
            clock.start();
            settings->setZoom(Range{left, left + span});
            QCoreApplication::processEvents();
            times += double(clock.nsecsElapsed()) / 1e6;
        }
        medians += percentile(times, 0.5);
    }

    qsizetype points = 0;
    for (const Series *series : run.metrics().series())
        points += series->size();
    std::printf("%zu %lld %lld %.1f %.1f ", run.metrics().series().size(), qint64(points), drawn, medians.front(),
                percentile(medians, 1));
    return 0;
}

void benchmarkLargeRuns()
{
    const double small = measure("a small run", [] { return wideTable(2000); });
    const double longRun = measure("a long run", [] { return wideTable(10'000'000); });
    printFigure("  against the small one", fixed(longRun / small, 2) + " times", "at most 1.5", longRun <= 1.5 * small);
    const double wideRun = measure("a wide run", [] { return manySeries(50'000, 100); });
    printFigure("  against the small one", fixed(wideRun / small, 2) + " times", "at most 1.5", wideRun <= 1.5 * small);
}

} // namespace trainscope::test
