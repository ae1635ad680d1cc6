#include "tests/benchmarks/Benchmarks.h"
#include "tests/support/Encoders.h"
#include "tests/support/SshServer.h"
#include "tests/support/Testing.h"

#include <QElapsedTimer>
#include <QStandardPaths>
#include <QTcpSocket>

namespace trainscope::test {

namespace {

constexpr int Tags = 10;
constexpr int EventSteps = 300'000;

QByteArray tagName(int tag)
{
    return "train/loss_" + QByteArray::number(tag);
}

QByteArray fetchScalars(int port, int tag)
{
    QTcpSocket socket;
    socket.connectToHost(QHostAddress::LocalHost, static_cast<quint16>(port));
    socket.write("GET /data/plugin/scalars/scalars?run=.&tag=" + tagName(tag) + " HTTP/1.0\r\n\r\n");
    QByteArray answer;
    while (socket.waitForReadyRead(Patience))
        answer += socket.readAll();
    return answer;
}

/// The time from starting TensorBoard until it has served each tag up to its last step.
double tensorBoardSeconds(const QString &program, const QString &folder, int samples)
{
    const int port = freePort();
    QElapsedTimer clock;
    clock.start();
    QProcess server;
    server.start(program, {"--logdir", folder, "--host", "127.0.0.1", "--port", QString::number(port),
                           "--samples_per_plugin", "scalars=" + QString::number(samples)});
    for (int tag = Tags - 1; tag >= 0; --tag) {
        while (!fetchScalars(port, tag).contains(", " + QByteArray::number(EventSteps - 1) + ", ")) {
            if (server.waitForFinished(100) || clock.elapsed() > 10 * Patience)
                qFatal("TensorBoard did not serve the scalars: %s", server.readAllStandardError().constData());
        }
    }
    const double seconds = double(clock.elapsed()) / 1000;
    server.terminate();
    server.waitForFinished();
    return seconds;
}

} // namespace

void benchmarkEvents()
{
    const QTemporaryDir folder;
    QByteArray events = eventFileHeader();
    // As with add_scalar(), each value has a time of its own.
    for (int i = 0; i < EventSteps * Tags; ++i)
        events +=
            scalarEvent(tagName(i % Tags), i / Tags, float(i % 977) / 100, EventStyle::SimpleValue, i % Tags / 1e3);
    const QString file = writeFile(folder.filePath("events.out.tfevents.1700000000.box"), std::exchange(events, {}));

    const Cost ours = costOf(trainscopePath(), {"metrics", file});
    if (ours.output.count(' ' + QByteArray::number(EventSteps) + ' ') != Tags)
        qFatal("Points are missing: %s", ours.output.constData());
    printFigure("3 million scalars, all kept (" + fixed(double(QFileInfo(file).size()) / 1e6, 0) + " MB)",
                fixed(ours.seconds, 2) + " s");
    printFigure("peak memory", fixed(ours.peakMib, 0) + " MiB", "under 200", ours.peakMib < 200);

    const QString tensorBoard = QStandardPaths::findExecutable("tensorboard");
    if (tensorBoard.isEmpty()) {
        printFigure("TensorBoard", "not on the PATH, so not compared");
        return;
    }
    for (const auto &[what, samples] :
         {std::pair("1,000 points of each series", 1000), std::pair("every point", EventSteps)}) {
        const double theirs = tensorBoardSeconds(tensorBoard, folder.path(), samples);
        printFigure("speed against TensorBoard serving " + QLatin1StringView(what),
                    fixed(theirs / ours.seconds) + " times (" + fixed(theirs) + " s)", "3 or more",
                    theirs >= 3 * ours.seconds);
    }
}

} // namespace trainscope::test
