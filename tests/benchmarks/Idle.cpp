#include "tests/benchmarks/Benchmarks.h"
#include "tests/support/Relay.h"
#include "tests/support/SshServer.h"
#include "tests/support/TestWindow.h"
#include "tests/support/Testing.h"

#include <QTemporaryDir>

namespace trainscope::test {

using namespace std::chrono_literals;

namespace {

constexpr int Finished = 1000;
constexpr int Quiet = 50;
constexpr int IdleSeconds = 30;

/// Of the server's sessions, with the commands that they have run.
double hostSeconds(const SshServer &server)
{
    double seconds = 0;
    for (const qint64 pid : server.descendants())
        seconds += processorSeconds(pid, true);
    return seconds;
}

} // namespace

void benchmarkIdle()
{
    SshServer server({.hidesDeviceTools = true});
    const Relay relay(server.port(), 100ms);
    for (int run = 0; run < Finished + Quiet; ++run) {
        const QString path = server.home() + QStringLiteral("/runs/%1/train.log").arg(run);
        writeFile(path, lossLines(1, 200) + (run < Finished ? "Training finished\n" : ""));
        backdate(path, run < Finished ? 30 * 24 * 3600 : 330);
    }

    QProcess window;
    window.start(trainscopePath(), {"-F", server.configFile(relay.port()), "box:runs/*/train.log"});
    runFor(40'000);
    const double ownBefore = processorSeconds(window.processId());
    const double hostBefore = hostSeconds(server);
    const qint64 bytesBefore = relay.bytesCarried();
    runFor(IdleSeconds * 1000);
    const double own = 100 * (processorSeconds(window.processId()) - ownBefore) / IdleSeconds;
    const double host = 100 * (hostSeconds(server) - hostBefore) / IdleSeconds;
    const qint64 bytes = relay.bytesCarried() - bytesBefore;

    const QByteArray listed = runProgram(trainscopePath(), {"runs", "--format", "csv"}).output;
    if (window.state() != QProcess::Running || listed.count(",finished,200,") != Finished)
        qFatal("The window has not read the runs: %s", listed.left(500).constData());
    printFigure("processor use of the window", fixed(own, 2) + "% of a core", "under 1%", own < 1);
    printFigure("processor use on the host, with sshd", fixed(host, 2) + "% of a core", "under 2%", host < 2);
    printFigure("traffic", fixed(double(bytes) / IdleSeconds / 1000) + " kB/s");
    window.terminate();
    window.waitForFinished();
}

} // namespace trainscope::test
