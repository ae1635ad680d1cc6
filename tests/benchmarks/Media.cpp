#include "tests/benchmarks/Benchmarks.h"
#include "tests/support/Encoders.h"
#include "tests/support/Relay.h"
#include "tests/support/SshServer.h"
#include "tests/support/TestWindow.h"
#include "tests/support/Testing.h"
#include "tests/support/TrackerFiles.h"

#include <QElapsedTimer>

#include <sys/resource.h>

namespace trainscope::test {

namespace {

using namespace std::chrono_literals;

constexpr int MediaSteps = 10'000;
constexpr qsizetype ImageBytes = 500'000;

} // namespace

void benchmarkMedia()
{
    SshServer server({.hidesDeviceTools = true});
    const QString file = writeFile(server.home() + "/events.out.tfevents.1700000000.box", eventFileHeader());
    for (int step = 1; step <= MediaSteps; ++step)
        appendToFile(file, scalarEvent("loss", step, 1 / float(step))
                               + imageEvent("samples", step, randomBytes(ImageBytes, quint32(step))));

    const Relay relay(server.port(), 20ms);
    const QString copy = server.path("copy");
    const Cost link =
        costOf("sh", {"-c", R"(ssh -F "$0" box cat "$1" >"$2")", server.configFile(relay.port()), file, copy}, {}, 1);
    QFile::remove(copy);

    const QTemporaryDir profile;
    TestWindow ui(profile.path());
    const StallMeter stall;
    QElapsedTimer clock;
    clock.start();
    Run &run = ui.workspace().addRun({server.target(relay.port()), file});
    ui.window().select(&run);

    const auto loss = [&run] { return run.headline(Role::Loss, Phase::Train); };
    while (!loss())
        runFor(5);
    const double firstSeconds = double(clock.elapsed()) / 1000;
    while (loss()->size() < MediaSteps)
        runFor(5);
    const double seconds = double(clock.elapsed()) / 1000;

    rusage usage = {};
    getrusage(RUSAGE_SELF, &usage);
    const double peakMib = double(usage.ru_maxrss) / 1024;
    printFigure("an event file of " + fixed(double(QFileInfo(file).size()) / 1e9)
                    + " GB: its first points, all of them",
                fixed(firstSeconds) + " s, " + fixed(seconds) + " s");
    printFigure("cat through ssh", fixed(link.seconds) + " s");
    printFigure("against that", fixed(seconds / link.seconds, 2) + " times", "at most 1.25",
                seconds <= 1.25 * link.seconds);
    printFigure("peak memory", fixed(peakMib, 0) + " MiB", "under 250", peakMib < 250);
    printFigure("longest stall", QString::number(stall.milliseconds()) + " ms");
}

} // namespace trainscope::test
