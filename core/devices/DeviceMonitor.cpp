#include "core/devices/DeviceMonitor.h"

#include "core/base/Encoding.h"
#include "core/base/Logging.h"
#include "core/base/Text.h"

#include <QDateTime>
#include <QFile>

namespace trainscope {

using namespace std::chrono_literals;

namespace {

constexpr auto DetailsInterval = 30s;
constexpr auto SaveInterval = 2min;
constexpr int SlowdownWithoutTool = 5;
constexpr qsizetype RecentCpuReadings = 15;
constexpr qsizetype MaxDetailedProcesses = 128;

} // namespace

DeviceMonitor::DeviceMonitor(Host &host, QString historyFile, probe::ToolOptions options)
    : m_host(host)
    , m_historyFile(std::move(historyFile))
    , m_options(std::move(options))
{
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, &DeviceMonitor::poll);
    connect(&host, &Host::statusChanged, this, [this] {
        // A rented machine may come back with other devices.
        if (m_host.status().state == HostStatus::State::Connecting)
            m_known.clear();
        poll();
    });

    const Reply<DeviceHistory> loaded(this, [this](Result<DeviceHistory> history) {
        if (history) {
            m_history = std::move(*history);
        } else {
            m_historyProblem = history.error();
            m_historyFile.clear();
        }
        m_busy = false;
        poll();
    });
    m_strand.post([path = m_historyFile, loaded] { loaded.post(DeviceHistory::load(path)); });
}

DeviceMonitor::~DeviceMonitor()
{
    saveHistory();
}

void DeviceMonitor::setInterval(std::chrono::milliseconds interval)
{
    if (std::exchange(m_interval, interval) != interval)
        poll();
}

void DeviceMonitor::setRuns(const QList<WatchedRun> &runs)
{
    if (runs != m_runs)
        m_detailsDue.setRemainingTime(0);
    m_runs = runs;
}

void DeviceMonitor::forget()
{
    m_reading = {};
    m_known.clear();
    m_history = {};
    m_cpuClock = {};
    m_answered = false;
}

void DeviceMonitor::discard()
{
    m_strand.post([path = std::exchange(m_historyFile, {})] {
        if (!path.isEmpty())
            QFile::remove(path);
    });
}

bool DeviceMonitor::isStale() const
{
    const std::chrono::seconds age(QDateTime::currentSecsSinceEpoch() - m_reading.time);
    return !m_host.isLive() || !m_reading.error.isEmpty() || age > 3 * m_interval + 5s;
}

Figure DeviceMonitor::freeDiskMib(const QString &runPath) const
{
    return m_details.freeDiskMib.contains(runPath) ? Figure(m_details.freeDiskMib[runPath]) : std::nullopt;
}

void DeviceMonitor::poll()
{
    if (m_busy || m_interval == 0ms || !m_host.isLive())
        return;
    m_busy = true;
    m_timer.stop();
    if (m_reader) {
        m_reader({this, [this](const Result<Reading> &reading) {
                      publish(reading ? *reading : Reading{.vendor = m_reading.vendor, .error = reading.error().cause});
                  }});
        return;
    }
    const Vendor *known = m_reading.error.isEmpty() ? m_reading.vendor : nullptr;
    m_host.run(probe::readingScript(known, m_options), {this, std::bind_front(&DeviceMonitor::takeReading, this)});
}

void DeviceMonitor::takeReading(const Result<CommandOutput> &output)
{
    if (!output) {
        publish({.error = output.error().kind == Error::Kind::NotFound ? QString() : output.error().text()});
        return;
    }
    Reading reading = probe::parseReading(decodeText(viewOf(output->output)), m_options, m_cpuClock);
    QList<qint64> pids;
    for (const DeviceProcess &process : std::as_const(reading.processes)) {
        if (!pids.contains(process.pid) && pids.size() < MaxDetailedProcesses)
            pids += process.pid;
    }
    if ((pids == m_detailedPids && !m_detailsDue.hasExpired()) || (pids.isEmpty() && m_runs.isEmpty())) {
        publish(reading);
        return;
    }
    m_detailedPids = pids;
    m_detailsDue.setRemainingTime(DetailsInterval);
    QStringList paths;
    for (const WatchedRun &run : std::as_const(m_runs)) {
        if (run.isLookedAt)
            paths += run.path;
    }
    paths.removeDuplicates();
    const auto takeDetails = [this, reading, paths, runs = m_runs](const Result<CommandOutput> &details) {
        m_details = probe::parseDetails(details ? decodeText(viewOf(details->output)) : QString(), paths);
        linkRuns(runs);
        m_diskTrends.removeIf([&runs](const auto &entry) {
            return std::ranges::find(runs, entry.key(), &WatchedRun::key) == runs.end();
        });
        for (const auto &[path, freeMib] : m_details.freeDiskMib.asKeyValueRange())
            m_diskTrends[path].add(QDateTime::currentSecsSinceEpoch(), freeMib);
        publish(reading);
    };
    m_host.run(probe::detailsScript(pids, paths, m_options), {this, takeDetails});
}

/// The probe knows only paths, and the rest of the program knows runs by their keys.
void DeviceMonitor::linkRuns(const QList<WatchedRun> &runs)
{
    for (auto process = m_details.processes.begin(); process != m_details.processes.end(); ++process) {
        const QStringList opened = std::exchange(process->runPaths, {});
        for (const WatchedRun &run : runs) {
            if (run.pids.contains(process.key()) || (run.key == run.path && opened.contains(run.path)))
                process->runPaths += run.key;
        }
    }
    const auto freeByPath = std::exchange(m_details.freeDiskMib, {});
    for (const WatchedRun &run : runs) {
        if (freeByPath.contains(run.path))
            m_details.freeDiskMib.insert(run.key, freeByPath[run.path]);
    }
}

void DeviceMonitor::publish(Reading reading)
{
    m_busy = false;
    m_answered = true;
    m_timer.start(reading.vendor ? m_interval : m_interval * SlowdownWithoutTool);
    if (reading.load.cpuPercent)
        m_recentCpu = m_recentCpu.mid(m_recentCpu.size() >= RecentCpuReadings ? 1 : 0) += *reading.load.cpuPercent;

    if (reading.error != m_reading.error)
        qCInfo(lcDevices) << "The tool's error is now:" << reading.error;
    if (!reading.error.isEmpty() && !m_reading.devices.isEmpty()) {
        m_reading.error = reading.error;
        m_reading.load = reading.load;
        emit changed();
        return;
    }
    keepVanishedDevices(reading);
    reading.time = QDateTime::currentSecsSinceEpoch();
    for (DeviceProcess &process : reading.processes) {
        if (m_details.processes.contains(process.pid))
            process.details = m_details.processes[process.pid];
    }
    const Reading before = std::exchange(m_reading, std::move(reading));
    m_history.add(m_reading);
    if (m_saveDue.hasExpired())
        saveHistory();
    emit changed();
    for (const Device &device : m_reading.freeDevices()) {
        const auto earlier = std::ranges::find(before.devices, device.index, &Device::index);
        if (earlier != before.devices.end() && !before.isFree(*earlier))
            emit deviceFreed(m_reading.label(device));
    }
}

/// A tool may leave out a device that has failed, without a word.
void DeviceMonitor::keepVanishedDevices(Reading &reading)
{
    if (reading.devices.size() >= m_known.size() || !reading.vendor) {
        m_known = reading.devices;
        return;
    }
    for (const Device &known : std::as_const(m_known)) {
        if (std::ranges::count(reading.devices, known.index, &Device::index) > 0)
            continue;
        Device gone{.index = known.index, .name = known.name};
        gone.markFaulty(tr("No longer listed"));
        reading.devices += gone;
    }
    std::ranges::sort(reading.devices, {}, &Device::index);
}

void DeviceMonitor::saveHistory()
{
    if (m_historyFile.isEmpty() || m_reading.devices.isEmpty())
        return;
    m_saveDue.setRemainingTime(SaveInterval);
    QStringList keys;
    std::ranges::transform(m_runs, std::back_inserter(keys), &WatchedRun::key);
    m_history.keepPeaksOf(keys);
    const Reply<void> saved(this, [this](const Result<> &result) {
        m_historyProblem = result ? std::nullopt : std::optional(result.error());
    });
    m_strand.post([history = m_history, path = m_historyFile, saved] { saved.post(history.save(path)); });
}

} // namespace trainscope
