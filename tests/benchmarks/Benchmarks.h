#pragma once

#include <QElapsedTimer>
#include <QList>
#include <QString>
#include <QStringList>
#include <QTimer>

#include <functional>

/// Each benchmark prints its figures beside their aims. docs/performance.md describes the methods.
namespace trainscope::test {

void benchmarkFollowing();
void benchmarkLogView();
void benchmarkParsing();
void benchmarkEvents();
void benchmarkMedia();
void benchmarkFrames();
void benchmarkStartup();
void benchmarkManyRuns();
void benchmarkLargeRuns();
void benchmarkIdle();
void benchmarkFirstRead();
void benchmarkTransfers();
void benchmarkStorage();
void benchmarkRanks();
void benchmarkSoak();
/// The child process of benchmarkStartup(), which opens the workspace in `folder`.
int measureStartup(const QString &folder);
/// Those of benchmarkManyRuns() and benchmarkLargeRuns().
int measureManyRuns(const QString &folder);
int measurePanning(const QString &folder);

/// Lines with a noisy loss, a learning rate and a throughput.
QByteArray noisyLog(int steps, quint32 seed = 1);
/// Makes a workspace in `folder` whose runs have these logs, which are a day old, and waits until all are stored.
void prepareWorkspace(const QString &folder, int runs, const std::function<QByteArray(int)> &logOf, int ticked);

struct SoakSize
{
    int hosts = 0;
    int runsPerHost = 0;
    int faults = 0;
    quint32 seed = 1;
    bool measuresMemory = false;
};

/// Prints what it finds, and returns whether all is well.
bool soak(const SoakSize &size);

/// The longest that the event loop has been held up since this was made.
class StallMeter
{
public:
    StallMeter();
    qint64 milliseconds() const { return m_longest; }

private:
    QTimer m_ticker;
    QElapsedTimer m_sinceTick;
    qint64 m_longest = 0;
};

struct Cost
{
    double seconds = 0;
    double peakMib = 0;
    QByteArray output;
};

/// The quickest of some runs of a program. `prepare` is called before each.
Cost costOf(const QString &program, const QStringList &arguments, const std::function<void()> &prepare = {},
            int runs = 3);

void printFigure(const QString &what, const QString &figure);
/// `met` says whether the figure reaches the aim.
void printFigure(const QString &what, const QString &figure, const QString &aim, bool met);
QString fixed(double value, int digits = 1);
double percentile(QList<double> values, double fraction);

/// Runs the event loop for a while, sleeping when there is nothing to do.
void runFor(int milliseconds);
/// Of the whole process so far.
double processorSeconds(qint64 pid, bool withEndedChildren = false);

} // namespace trainscope::test
