#include "tests/benchmarks/Benchmarks.h"
#include "tests/support/Relay.h"
#include "tests/support/SshServer.h"
#include "tests/support/TestWindow.h"
#include "tests/support/Testing.h"
#include "widgets/charts/ChartView.h"

#include <QElapsedTimer>

#include <random>

namespace trainscope::test {

using namespace std::chrono_literals;

namespace {

constexpr int LogCount = 50;
constexpr int Backlog = 1000;
constexpr int FollowingSeconds = 20;

QString logPath(const SshServer &server, int index)
{
    return server.home() + "/run" + QString::number(index) + ".log";
}

/// Notes, each time the loss chart is painted, which points are in it for the first time.
class DelayMeter : public QObject
{
public:
    explicit DelayMeter(ChartView &chart)
        : m_chart(chart)
    {
        m_clock.start();
        chart.viewport()->installEventFilter(this);
    }

    /// Returns the step of the line that is about to be written.
    int noteWrite(int log)
    {
        m_written[log] += double(m_clock.elapsed());
        return Backlog + int(m_written[log].size());
    }

    QList<double> delays;

private:
    bool eventFilter(QObject *, QEvent *event) override
    {
        if (event->type() == QEvent::Paint) {
            QTimer::singleShot(0, this, [this] { notePainted(); });
        }
        return false;
    }

    void notePainted()
    {
        for (const ChartLine &line : m_chart.shown().frame->lines) {
            const qsizetype log = line.traces.front();
            const auto drawn = qsizetype(line.strokes.back().columns.back().x) - Backlog;
            for (; m_seen[log] < drawn; ++m_seen[log])
                delays += double(m_clock.elapsed()) - m_written[log][m_seen[log]];
        }
    }

    ChartView &m_chart;
    QElapsedTimer m_clock;
    std::array<QList<double>, LogCount> m_written;
    std::array<qsizetype, LogCount> m_seen = {};
};

void printDelays(const QString &what, const QList<double> &delays)
{
    const double p95 = percentile(delays, 0.95);
    printFigure(what + QStringLiteral(", median of %1").arg(delays.size()), fixed(percentile(delays, 0.5), 0) + " ms");
    printFigure(what + ", 95th percentile", fixed(p95, 0) + " ms", "under 200 ms", p95 < 200);
}

QString writeGigabyte(const QString &path)
{
    const QByteArray padding = " | " + QByteArray("reading shard of the corpus ").repeated(6) + '\n';
    for (int step = 1; QFileInfo(path).size() < 1'000'000'000;) {
        QByteArray lines;
        for (const int end = step + 100'000; step < end; ++step)
            lines += lossLines(step, step).chopped(1) + padding;
        appendToFile(path, lines);
    }
    return path;
}

void measureWindow(SshServer &server, int port, bool withBacklog)
{
    for (int i = 0; i < LogCount; ++i)
        writeFile(logPath(server, i), lossLines(1, Backlog));
    const QString large = withBacklog ? writeGigabyte(server.home() + "/large/train.log") : QString();
    const QTemporaryDir profile;
    TestWindow ui(profile.path());
    for (int i = 0; i < LogCount; ++i)
        ui.window().select(&ui.workspace().addRun({server.target(port), logPath(server, i)}));
    if (!QTest::qWaitFor([&] { return ui.plotted("Loss", LogCount - 1).size() == Backlog; }, Patience))
        qFatal("The logs did not load");
    runFor(2000);

    Run *loading = withBacklog ? &ui.workspace().addRun({server.target(port), large}) : nullptr;
    if (loading)
        loading->edit([](RunSpec &spec) { spec.shown = false; });
    DelayMeter meter(*ui.chart("Loss"));
    std::mt19937 random(1);
    QTimer writer;
    QObject::connect(&writer, &QTimer::timeout, &writer, [&] {
        const int log = int(random() % LogCount);
        const int step = meter.noteWrite(log);
        appendToFile(logPath(server, log), lossLines(step, step));
    });
    writer.start(1000 / LogCount);
    runFor(FollowingSeconds * 1000);
    writer.stop();
    if (loading)
        printFigure("share of the backlog read meanwhile", fixed(100 * loading->loadedFraction().value_or(1), 0) + "%");
    runFor(3000);
    printDelays(withBacklog ? QStringLiteral("the same while 1 GB loads") : QStringLiteral("line to painted point"),
                meter.delays);
}

void measureCommand(SshServer &server, int port)
{
    const QString log = writeFile(logPath(server, 0), lossLines(1, Backlog));
    QProcess command;
    command.start(trainscopePath(), {"metrics", "-F", server.configFile(port), "--follow", "box:" + log});
    runFor(4000);
    command.readAll();

    QElapsedTimer clock;
    clock.start();
    QList<qint64> written;
    QList<double> delays;
    QObject::connect(&command, &QProcess::readyRead, &command, [&] {
        while (command.canReadLine())
            delays += double(clock.elapsed()
                             - written.at(command.readLine().simplified().split(' ').front().toInt() - Backlog - 1));
    });
    for (int step = Backlog + 1; step <= Backlog + 150; ++step) {
        written += clock.elapsed();
        appendToFile(log, lossLines(step, step));
        runFor(30 + step * 37 % 100);
    }
    runFor(1000);
    printDelays("line to the output of metrics --follow", delays);
    command.kill();
    command.waitForFinished();
}

} // namespace

void benchmarkFollowing()
{
    SshServer server;
    const Relay relay(server.port(), 100ms);
    measureWindow(server, relay.port(), false);
    measureWindow(server, relay.port(), true);
    measureCommand(server, relay.port());
}

} // namespace trainscope::test
