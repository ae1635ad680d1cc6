#pragma once

#include <QList>
#include <QMap>
#include <QStringList>

#include <optional>

namespace trainscope {

/// A figure that a tool may not know. Unknown is never 0.
using Figure = std::optional<double>;

/// A part of a GPU that MIG has set apart. For a job in it, this is the real limit.
struct DeviceSlice
{
    int index = 0;
    Figure usedMib;
    Figure totalMib;
};

struct Device
{
    int index = 0; ///< As its tool numbers it; an Ascend chip's as frameworks do.
    QString name;
    Figure usedMib;
    Figure totalMib;
    Figure utilizationPercent;
    Figure temperatureCelsius;
    Figure powerWatts;
    Figure reportedFreeMib; ///< Less than total minus used, by what the driver reserves.
    QList<DeviceSlice> slices;
    std::optional<bool> isHealthy;
    QString fault;                 ///< For people: why it is not.
    QString selector;              ///< What the reading's variable calls it. Empty where that is not known.
    bool sharesHostMemory = false; ///< So its memory in use says nothing of whether it is.
    Figure usedPercent;            ///< Where its memory is told only so.

    Figure freeMib() const;
    /// Of its memory, from 0 to 1.
    Figure usedShare() const;
    void markFaulty(const QString &why);
};

/// What /proc says of a process that is certainly the one that the tool means.
struct ProcessDetails
{
    QString user;
    QString command;
    QString folder;
    QStringList runPaths;      ///< The keys of the runs that it works for.
    bool preallocates = false; ///< It has loaded a framework that reserves nearly all memory at start.
};

struct DeviceProcess
{
    enum class Kind { Unstated, Compute, Graphics };

    int device = 0;
    qint64 pid = 0;
    Figure memoryMib;
    QString name;
    std::optional<ProcessDetails> details;
    Kind kind = Kind::Unstated;
};

struct HostLoad
{
    Figure cpuPercent; ///< Of the cores that may be used.
    Figure cores;
    Figure ramUsedMib;
    Figure ramTotalMib;
};

struct Vendor;

/// What a host's devices were doing at one moment.
struct Reading
{
    const Vendor *vendor = nullptr; ///< Null where no tool is installed.
    QList<Device> devices;
    QList<DeviceProcess> processes;
    QString error; ///< The tool's own words.
    HostLoad load;
    qint64 time = 0;  ///< Unix seconds by this computer's clock; 0 before the first reading.
    QString variable; ///< The one that chooses devices, after any other that it needs.

    /// "GPU 0" or "NPU 0".
    QString label(const Device &device) const;
    /// It is healthy, and nothing is computing on it or holding more than an idle device does.
    bool isFree(const Device &device) const;
    /// Of those, the ones that can be chosen, with the most memory first.
    QList<Device> freeDevices() const;
    /// "CUDA_VISIBLE_DEVICES=0,1" or its equivalent, for that many free devices. Empty if there are fewer.
    QString freeDevicesLine(int count) const;
    /// For people, where a device is free and yet cannot be chosen.
    std::optional<QString> whyNotOffered() const;
};

/// Such as "38.2 GiB", or a dash.
QString formatMib(Figure mib);
/// Such as "38.2 of 80.0 GiB".
QString formatShare(Figure usedMib, Figure totalMib);
QString formatFigure(Figure figure, const QString &unit);

} // namespace trainscope
