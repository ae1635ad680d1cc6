#include "core/base/Files.h"
#include "tests/benchmarks/Benchmarks.h"
#include "tests/benchmarks/SoakHost.h"
#include "tests/benchmarks/SoakStores.h"
#include "tests/benchmarks/SoakWindow.h"
#include "tests/support/TestWindow.h"
#include "tests/support/Testing.h"

#include <QDeadlineTimer>

#include <random>

namespace trainscope::test {

using namespace std::chrono_literals;

namespace {

/// A link that has lost bytes is given up after 30 seconds, and the pool's idle threads end after as long.
constexpr auto CatchUpLimit = 120s;
constexpr int MillisecondsBetweenFaults = 1000;
constexpr int FaultsBetweenCheckpoints = 4;
/// A point's row, line index and curves. The rest allows for the allocator and for caches that are still filling.
constexpr double BytesPerPoint = 200;
constexpr double SpareMib = 16;

enum class Fault { Cut, CutInTransfer, Stall, Restart, Rename, CopyAndTruncate, Kill, KillInStore };
const QStringList FaultNames = {"cut links",
                                "cuts inside a transfer",
                                "stalled links",
                                "server restarts",
                                "rotations by renaming",
                                "rotations by truncating",
                                "kill -9 of the window",
                                "kill -9 as it writes a store"};

bool waitUntil(const std::function<bool()> &condition)
{
    const QDeadlineTimer deadline(CatchUpLimit);
    while (!condition()) {
        if (deadline.hasExpired())
            return false;
        runFor(500);
    }
    return true;
}

class Soak
{
public:
    explicit Soak(const SoakSize &size)
        : m_size(size)
        , m_random(size.seed)
        , m_window(m_profile.path())
    {
        TestWindow ui(m_profile.path());
        for (int i = 0; i < size.hosts; ++i) {
            SoakHost &host = m_hosts.emplace_back(size.runsPerHost, quint32(m_random()));
            SshTarget target = host.target();
            target.port = host.relay().port(); // Or all would be one host, named "box".
            Machine &machine = ui.workspace().addMachine(target);
            for (int run = 0; run < host.runCount(); ++run) {
                ui.workspace()
                    .addRun(machine, host.logPath(run), Workspace::PathKind::OneRun)
                    .edit(
                        [run](RunSpec &spec) { spec.fetch = run == 0 ? RunSpec::Fetch::Every : RunSpec::Fetch::None; });
            }
        }
        QObject::connect(&m_printer, &QTimer::timeout, &m_printer,
                         [this] { std::ranges::for_each(m_hosts, &SoakHost::print); });
    }

    /// The window is killed only in the first two fifths. One process then lives through the rest, and has a fifth in
    /// which to fill its caches before its growth is measured.
    bool run()
    {
        m_window.start();
        if (!catchUp())
            return judge("runs read before any fault", QStringLiteral("not all"), "all", false);

        const int fifth = m_size.faults / 5;
        suffer(2 * fifth, Fault::KillInStore);
        suffer(fifth, Fault::CopyAndTruncate);
        const bool hasCaughtUp = catchUp();
        const SoakWindow::Use before = m_window.use();
        const int pointsBefore = pointsPrinted();
        if (hasCaughtUp) {
            suffer(2 * fifth, Fault::CopyAndTruncate);
            catchUp();
        }

        for (auto fault = m_faults.cbegin(); fault != m_faults.cend(); ++fault)
            printFigure(FaultNames[int(fault.key())], QString::number(*fault));
        judgeNone("runs with a point lost, repeated or changed, of "
                      + QString::number(m_size.hosts * m_size.runsPerHost),
                  wrongRuns());
        judgeNone("checkpoints missing or damaged, of " + QString::number(checkpoints().size()), wrongFiles());
        judgeGrowth(before, pointsPrinted() - pointsBefore);

        m_crashes += m_window.close() ? 0 : 1;
        compareStores();
        printFigure("kills that left a store half written", QString::number(m_killsInWrite));
        judge("stores compared with a fresh parse", QString::number(m_stores.restored), "some", m_stores.restored > 0);
        judgeNone("of those, the ones that differ", m_stores.wrong);

        m_window.start();
        catchUp();
        judgeNone("wrong runs after a start from the stores", wrongRuns());
        killWindow();
        waitUntil([this] { return processesLeft().isEmpty(); });
        judgeNone("processes left on the hosts", processesLeft());
        judge("crashes", QString::number(m_crashes), "none", m_crashes == 0);
        return m_hasPassed;
    }

private:
    int below(std::size_t count) { return int(m_random() % count); }

    void suffer(int count, Fault worst)
    {
        m_printer.start(100);
        for (int i = 0; i < count; ++i) {
            // Each kind comes once, so that a short soak has them all.
            const int kinds = int(worst) + 1;
            inflict(Fault(i < kinds ? i : below(kinds)), m_hosts[below(m_hosts.size())]);
            if (i % FaultsBetweenCheckpoints == 0)
                m_hosts[below(m_hosts.size())].saveCheckpoint();
            runFor(below(2 * MillisecondsBetweenFaults));
        }
        m_printer.stop();
    }

    void inflict(Fault fault, SoakHost &host)
    {
        ++m_faults[fault];
        switch (fault) {
        case Fault::Cut:
            return host.relay().cut();
        case Fault::CutInTransfer:
            host.relay().cutAfter((1 << 20) + below(1 << 20));
            return host.saveCheckpoint();
        case Fault::Stall:
            // A first login that falls silent is given the ten minutes that a push may need.
            waitUntil([this] { return m_window.report().getsInAlone; });
            return host.stall(std::chrono::milliseconds(500 + below(3000)));
        case Fault::Restart:
            host.server().stop();
            return host.server().start();
        case Fault::Rename:
        case Fault::CopyAndTruncate:
            return host.rotate(below(host.runCount()), fault == Fault::CopyAndTruncate);
        case Fault::Kill:
            killWindow();
            return m_window.start();
        case Fault::KillInStore:
            // A start writes the stores of all the runs that have grown.
            killWindow();
            m_window.start();
            waitForStoreWrite(m_profile.path());
            killWindow();
            compareStores();
            m_killsInWrite += clearUnfinishedStores(m_profile.path()) ? 1 : 0;
            return m_window.start();
        }
    }

    void compareStores()
    {
        const StoreCheck check = checkStores(m_profile.path());
        m_stores.restored += check.restored;
        m_stores.wrong += check.wrong;
    }

    void killWindow() { m_crashes += m_window.kill() ? 0 : 1; }

    /// It ends with a transfer from every host, so that the window is in the same state each time.
    bool catchUp()
    {
        std::ranges::for_each(m_hosts, &SoakHost::saveCheckpoint);
        return waitUntil([this] { return wrongRuns().isEmpty() && wrongFiles().isEmpty(); });
    }

    int pointsPrinted() const
    {
        int points = 0;
        for (const SoakHost &host : m_hosts)
            points += host.steps(0) * host.runCount();
        return points;
    }

    QHash<QString, QByteArray> checkpoints() const
    {
        QHash<QString, QByteArray> all;
        for (const SoakHost &host : m_hosts)
            all.insert(host.checkpoints());
        return all;
    }

    QStringList wrongRuns()
    {
        const SoakWindow::Report report = m_window.report();
        QStringList wrong;
        for (const SoakHost &host : m_hosts) {
            for (int run = 0; run < host.runCount(); ++run) {
                if (const int points = report.points.value(host.logPath(run)); points != host.steps(run))
                    wrong += QStringLiteral("%1: %2 of %3").arg(host.logPath(run)).arg(points).arg(host.steps(run));
            }
        }
        return wrong;
    }

    /// A partial file that is left over counts too.
    QStringList wrongFiles()
    {
        QHash<QString, QByteArray> awaited = checkpoints();
        QStringList wrong;
        const QString folder = m_profile.filePath("downloads");
        const QStringList files = filesIn(folder);
        const bool isAllThere = files.size() >= awaited.size(); // Hashing can wait until then.
        for (const QString &file : files) {
            if (const QByteArray hash = awaited.take(baseName(file));
                hash.isEmpty() || (isAllThere && hash != hashOfFile(joinPath(folder, file))))
                wrong += file;
        }
        return wrong + m_window.report().openTransfers + awaited.keys();
    }

    QStringList processesLeft()
    {
        QStringList names;
        for (SoakHost &host : m_hosts)
            names += host.server().sessionProcesses();
        return names;
    }

    void judgeGrowth(const SoakWindow::Use &before, int newPoints)
    {
        SoakWindow::Use after;
        waitUntil([&] {
            after = m_window.use();
            return after.threads <= before.threads && after.descriptors <= before.descriptors;
        });
        const auto change = [](double from, double to) { return fixed(from, 0) + ", then " + fixed(to, 0); };
        judge("threads, after three fifths and at the end", change(before.threads, after.threads), "no more",
              after.threads <= before.threads);
        judge("descriptors", change(before.descriptors, after.descriptors), "no more",
              after.descriptors <= before.descriptors);
        if (m_size.measuresMemory) {
            const double allowed = before.mib + newPoints * BytesPerPoint / (1 << 20) + SpareMib;
            judge(QStringLiteral("memory in MiB, with %1 more points").arg(newPoints), change(before.mib, after.mib),
                  "under " + fixed(allowed, 0), after.mib < allowed);
        }
    }

    bool judge(const QString &what, const QString &figure, const QString &aim, bool met)
    {
        printFigure(what, figure, aim, met);
        m_hasPassed = m_hasPassed && met;
        return met;
    }

    void judgeNone(const QString &what, const QStringList &faults)
    {
        judge(what, QString::number(faults.size()), "none", faults.isEmpty());
        for (const QString &fault : faults)
            printFigure("  " + fault, {});
    }

    SoakSize m_size;
    std::mt19937 m_random;
    QTemporaryDir m_profile;
    std::deque<SoakHost> m_hosts;
    SoakWindow m_window;
    QTimer m_printer;
    QMap<Fault, int> m_faults;
    StoreCheck m_stores;
    int m_killsInWrite = 0;
    int m_crashes = 0;
    bool m_hasPassed = true;
};

} // namespace

bool soak(const SoakSize &size)
{
    printFigure("seed", QString::number(size.seed));
    return Soak(size).run();
}

void benchmarkSoak()
{
    const int seed = qEnvironmentVariableIntValue("TRAINSCOPE_SEED");
    const int faults = qEnvironmentVariableIntValue("TRAINSCOPE_FAULTS");
    if (!soak({.hosts = 5,
               .runsPerHost = 10,
               .faults = std::max(faults, 200),
               .seed = quint32(std::max(seed, 1)),
               .measuresMemory = true}))
        std::exit(1);
}

} // namespace trainscope::test
