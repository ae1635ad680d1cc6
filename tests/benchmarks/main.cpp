#include "tests/benchmarks/Benchmarks.h"
#include "tests/benchmarks/SoakWindow.h"
#include "tests/support/Testing.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QProcess>
#include <QTimer>

#include <unistd.h>

namespace trainscope::test {

void printFigure(const QString &what, const QString &figure)
{
    std::printf("  %-62s %s\n", qUtf8Printable(what), qUtf8Printable(figure));
    std::fflush(stdout);
}

void printFigure(const QString &what, const QString &figure, const QString &aim, bool met)
{
    printFigure(what, figure.leftJustified(26) + " aim " + aim
                          + (met ? QStringLiteral(": met") : QStringLiteral(": MISSED")));
}

QString fixed(double value, int digits)
{
    return QString::number(value, 'f', digits);
}

double percentile(QList<double> values, double fraction)
{
    std::ranges::sort(values);
    return values.value(qRound(fraction * double(values.size() - 1)), qQNaN());
}

Cost costOf(const QString &program, const QStringList &arguments, const std::function<void()> &prepare, int runs)
{
    Cost best{qInf()};
    for (int i = 0; i < runs; ++i) {
        if (prepare)
            prepare();
        QProcess process;
        QElapsedTimer clock;
        clock.start();
        process.start("time", QStringList{"-f", "%M", program} + arguments);
        if (!process.waitForFinished(-1) || process.exitCode() != 0)
            qFatal("%s failed: %s", qPrintable(program), process.readAllStandardError().constData());
        const double seconds = double(clock.nsecsElapsed()) / 1e9;
        const double kib = process.readAllStandardError().trimmed().split('\n').back().toDouble();
        if (seconds < best.seconds)
            best = {seconds, kib / 1024, process.readAllStandardOutput()};
    }
    return best;
}

StallMeter::StallMeter()
{
    QObject::connect(&m_ticker, &QTimer::timeout, &m_ticker,
                     [this] { m_longest = std::max(m_longest, m_sinceTick.restart()); });
    m_sinceTick.start();
    m_ticker.start(1);
}

void runFor(int milliseconds)
{
    QEventLoop loop;
    QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
    loop.exec();
}

double processorSeconds(qint64 pid, bool withEndedChildren)
{
    const QByteArray stat = readFile(QStringLiteral("/proc/%1/stat").arg(pid));
    const QByteArrayList fields = stat.mid(stat.lastIndexOf(')') + 2).split(' ');
    const double children = withEndedChildren ? fields.value(13).toDouble() + fields.value(14).toDouble() : 0;
    return (fields.value(11).toDouble() + fields.value(12).toDouble() + children) / double(sysconf(_SC_CLK_TCK));
}

} // namespace trainscope::test

namespace {

/// The offscreen platform complains of every window.
void printMessage(QtMsgType, const QMessageLogContext &, const QString &message)
{
    if (!message.contains("propagateSizeHints"))
        std::fprintf(stderr, "%s\n", qUtf8Printable(message));
}

} // namespace

int main(int argc, char *argv[])
{
    using namespace trainscope::test;
    qInstallMessageHandler(printMessage);
    const QByteArray mode = argc > 1 ? argv[1] : "";
    std::optional<Sandbox> sandbox;
    if (mode != "--soak-window") // That one is killed, and would leave a sandbox of its own behind.
        sandbox.emplace();
    const QApplication application(argc, argv);
    if (mode == "--open")
        return measureStartup(QApplication::arguments().value(2));
    if (mode == "--open-many")
        return measureManyRuns(QApplication::arguments().value(2));
    if (mode == "--pan")
        return measurePanning(QApplication::arguments().value(2));
    if (mode == "--soak-window")
        return SoakWindow::serve(QApplication::arguments().value(2));
    if (mode == "--short-soak")
        return soak({.hosts = 2, .runsPerHost = 4, .faults = 20}) ? 0 : 1;
    const QList<std::pair<QString, void (*)()>> benchmarks = {
        {"following", benchmarkFollowing}, {"logview", benchmarkLogView},     {"parsing", benchmarkParsing},
        {"events", benchmarkEvents},       {"media", benchmarkMedia},         {"frames", benchmarkFrames},
        {"startup", benchmarkStartup},     {"manyruns", benchmarkManyRuns},   {"largeruns", benchmarkLargeRuns},
        {"idle", benchmarkIdle},           {"firstread", benchmarkFirstRead}, {"transfers", benchmarkTransfers},
        {"storage", benchmarkStorage},     {"ranks", benchmarkRanks},         {"soak", benchmarkSoak},
    };

    QStringList names;
    for (const auto &[name, run] : benchmarks)
        names += name;
    const QStringList chosen = argc > 1 ? QApplication::arguments().mid(1) : names;
    // Each has a process of its own, so that none is charged for memory that another has left.
    for (const QString &name : chosen) {
        if (!names.contains(name)) {
            qCritical().noquote() << "Choose from:" << names.join(u' ');
            return 2;
        }
        if (chosen.size() == 1) {
            std::printf("%s\n", qPrintable(name));
            benchmarks[names.indexOf(name)].second();
        } else if (QProcess::execute(QApplication::applicationFilePath(), {name}) != 0) {
            return 1;
        }
    }
    return 0;
}
