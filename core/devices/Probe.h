#pragma once

#include "core/devices/Reading.h"

#include <QHash>

#include <chrono>

/// The scripts that are run on a host for a reading, and what their output means. Output comes in sections, each
/// under a line "@@ NAME".
namespace trainscope::probe {

struct ToolOptions
{
    std::chrono::seconds timeout{10};
    /// Searched after the PATH, which a shell that is not interactive often has cut short.
    QStringList folders = {"/usr/local/bin",
                           "/usr/local/sbin",
                           "/usr/bin",
                           "/usr/sbin",
                           "/usr/local/nvidia/bin",
                           "/usr/lib/wsl/lib",
                           "/usr/local/Ascend/driver/tools",
                           "/opt/rocm/bin",
                           "/opt/hyhal/bin",
                           "/opt/dtk/bin",
                           "/usr/local/corex/bin",
                           "/opt/mxdriver/bin",
                           "/usr/local/musa/bin"};
};

/// Processor time so far, from which two readings give a load.
struct CpuClock
{
    double busy = 0;
    double available = 0;
};

/// Runs `vendor`'s tool, or with null every tool that is installed, and reads the host's load.
QString readingScript(const Vendor *vendor, const ToolOptions &options);
/// `clock` is that of the last reading, and is moved on.
Reading parseReading(const QString &output, const ToolOptions &options, CpuClock &clock);

struct Details
{
    QHash<qint64, ProcessDetails> processes; ///< Only those whose identity is certain.
    QHash<QString, double> freeDiskMib;      ///< By run path.
};

QString detailsScript(const QList<qint64> &pids, const QStringList &runPaths, const ToolOptions &options);
Details parseDetails(const QString &output, const QStringList &runPaths);

} // namespace trainscope::probe
