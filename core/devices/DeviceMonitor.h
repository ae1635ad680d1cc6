#pragma once

#include "core/base/Strand.h"
#include "core/devices/DeviceHistory.h"
#include "core/devices/DiskTrend.h"
#include "core/devices/Probe.h"
#include "core/host/Host.h"

#include <QTimer>

namespace trainscope {

/// A run whose processes are looked for on the devices, and whose disk is watched.
struct WatchedRun
{
    QString key;            ///< Its path or address, by which readings name it.
    QString path;           ///< A file or folder on its disk.
    QList<qint64> pids;     ///< Where its key is its path, a process that holds that open is the run's too.
    bool isLookedAt = true; ///< Its path is, on the host. That takes four processes.

    bool operator==(const WatchedRun &) const = default;
};

/// Reads one host's devices again and again, and keeps their history. The next poll starts only after the last has
/// ended, so a hanging tool is never run twice. Main thread.
class DeviceMonitor : public QObject
{
    Q_OBJECT

public:
    static constexpr std::chrono::milliseconds DefaultInterval{2000};

    /// With an empty `historyFile` the history is not kept.
    DeviceMonitor(Host &host, QString historyFile, probe::ToolOptions options = {});
    ~DeviceMonitor() override;

    /// Zero stops the polling, as at the start.
    void setInterval(std::chrono::milliseconds interval);
    std::chrono::milliseconds interval() const { return m_interval; }
    /// For a place that runs no tool: `reader` yields each reading in its stead.
    void setReader(std::function<void(Reply<Reading>)> reader) { m_reader = std::move(reader); }
    void setRuns(const QList<WatchedRun> &runs);
    /// Drops all readings, since the host now stands for another machine.
    void forget();
    /// Deletes the stored history.
    void discard();

    /// The last reading. If the tool has failed since, it has the earlier devices and time, with the error.
    const Reading &reading() const { return m_reading; }
    bool hasAnswered() const { return m_answered; }
    /// The reading is too old to be taken for the present.
    bool isStale() const;
    const DeviceHistory &history() const { return m_history; }
    const std::optional<Error> &historyProblem() const { return m_historyProblem; }
    Figure freeDiskMib(const QString &runPath) const;
    /// How fast that shrinks, once it has been watched for ten minutes.
    Figure diskUseMibPerSecond(const QString &runPath) const { return m_diskTrends.value(runPath).rate(); }
    /// Of the latest readings, oldest first.
    const QList<double> &recentCpuPercent() const { return m_recentCpu; }

signals:
    void changed();
    void deviceFreed(const QString &label);

private:
    void poll();
    void takeReading(const Result<CommandOutput> &output);
    void linkRuns(const QList<WatchedRun> &runs);
    void publish(Reading reading);
    void keepVanishedDevices(Reading &reading);
    void saveHistory();

    Host &m_host;
    QString m_historyFile;
    probe::ToolOptions m_options;
    std::chrono::milliseconds m_interval{0};
    std::function<void(Reply<Reading>)> m_reader;
    QTimer m_timer;
    QList<WatchedRun> m_runs;
    Reading m_reading;
    QList<Device> m_known; ///< All that the tool has listed on this connection.
    DeviceHistory m_history;
    std::optional<Error> m_historyProblem;
    probe::CpuClock m_cpuClock;
    QList<double> m_recentCpu;
    probe::Details m_details;
    QHash<QString, DiskTrend> m_diskTrends;
    QList<qint64> m_detailedPids;
    QDeadlineTimer m_detailsDue{0};
    QDeadlineTimer m_saveDue{0};
    Strand m_strand;
    bool m_busy = true; ///< Loading the history, or polling.
    bool m_answered = false;
};

} // namespace trainscope
