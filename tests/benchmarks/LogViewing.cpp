#include "tests/benchmarks/Benchmarks.h"
#include "tests/support/TestWindow.h"
#include "tests/support/Testing.h"
#include "widgets/log/LogView.h"

#include <QElapsedTimer>
#include <QScrollBar>

#include <random>

namespace trainscope::test {

namespace {

constexpr int Jumps = 200;
constexpr int LinesInMegabyte = 8000;

/// The median time from a jump to a random place until its lines are painted, in milliseconds.
double measure(int megabytes)
{
    const QTemporaryDir profile;
    const QString log = profile.filePath("big.log");
    const QByteArray chatter = "2026-03-04 19:28:03,120 [INFO] prefetched another shard of the data set from the "
                               "shared disk, and all of its checksums are as listed\n";
    for (int i = 0; i < megabytes; ++i)
        appendToFile(log, lossLines(i * LinesInMegabyte / 8 + 1, (i + 1) * LinesInMegabyte / 8)
                              .replace('\n', '\n' + chatter.repeated(8)));
    appendToFile(log, "the needle\n");

    TestWindow ui(profile.path());
    QElapsedTimer clock;
    clock.start();
    const StallMeter stall;
    const Run &run = ui.open(log);
    while (!run.isSettled())
        runFor(20);

    const QString size = QString::number(QFileInfo(log).size() / 1'000'000) + " MB";
    printFigure("mirroring and parsing " + size, fixed(double(clock.elapsed()) / 1000)
                                                     + " s; longest stall of the window "
                                                     + QString::number(stall.milliseconds()) + " ms");

    runFor(200);
    auto *view = ui.find<LogView>();
    std::mt19937 random(1);
    QList<double> frames;
    for (int i = 0; i < Jumps; ++i) {
        clock.start();
        view->verticalScrollBar()->setValue(int(random() % view->verticalScrollBar()->maximum()));
        while (view->lineText(view->topLine()).isEmpty())
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        view->viewport()->repaint();
        frames += double(clock.nsecsElapsed()) / 1e6;
    }

    view->showLine(0);
    clock.start();
    if (!ui.enter("Search the log", "The Needle"))
        qFatal("There is no search field");
    while (view->currentLine() == 0)
        runFor(5);
    printFigure("searching " + size + " for its last line", fixed(double(clock.elapsed()) / 1000, 2) + " s");
    printFigure("jump to a random place in " + size + ", median", fixed(percentile(frames, 0.5), 2) + " ms");
    return percentile(frames, 0.5);
}

} // namespace

void benchmarkLogView()
{
    const double small = measure(1);
    const double ratio = measure(1000) / small;
    printFigure("a jump in the large log against one in the small", fixed(ratio, 2) + " times");
}

} // namespace trainscope::test
