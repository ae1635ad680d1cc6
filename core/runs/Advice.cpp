#include "core/runs/Advice.h"

#include "core/base/Tr.h"
#include "core/devices/DeviceMonitor.h"
#include "core/runs/Run.h"

#include <cmath>
#include <numeric>

namespace trainscope {

namespace {

constexpr double UsableShare = 0.9;
constexpr double SaturatedCpuPercent = 90;
constexpr double StarvedDevicePercent = 60;
constexpr qsizetype FewestReadings = 5;

struct Peak
{
    double mib = 0;
    QString source;
};

bool belongsTo(const DeviceProcess &process, const Run &run)
{
    return process.details && process.details->runPaths.contains(run.spec().path);
}

QList<Device> devicesOf(const Run &run, const Reading &reading)
{
    QList<Device> devices = reading.devices;
    devices.removeIf([&](const Device &device) {
        return std::ranges::none_of(reading.processes, [&](const DeviceProcess &process) {
            return process.device == device.index && belongsTo(process, run);
        });
    });
    return devices;
}

/// Only a series that calls itself a peak, in a known unit, will do.
std::optional<Peak> loggedPeak(const Run &run)
{
    static const QHash<QString, double> mibPerUnit = {{"MB", 1}, {"MiB", 1}, {"GB", 1024}, {"GiB", 1024}};
    std::optional<Peak> peak;
    for (const Series *series : run.metrics().series()) {
        const SeriesInfo &info = series->info();
        const bool isPeak = info.measure.contains("peak") || info.measure.contains("max");
        if (info.role != Role::Memory || !isPeak || !mibPerUnit.contains(info.unit))
            continue;
        // A peak seldom falls, so the latest points hold it.
        for (qsizetype i = std::max<qsizetype>(series->size() - 1000, 0); i < series->size(); ++i) {
            if (const double mib = series->value(i) * mibPerUnit[info.unit];
                std::isfinite(mib) && mib > (peak ? peak->mib : 0))
                peak = {mib, Tr::tr("\"%1\" in its log").arg(info.name)};
        }
    }
    return peak;
}

std::optional<Peak> peakOf(const Run &run, const DeviceMonitor &monitor)
{
    // What the device holds includes the framework's own overhead, so it is the safer figure where it is true.
    const std::optional<DeviceHistory::RunPeak> held = monitor.history().peakOf(run.spec().path);
    const std::optional<Peak> logged = loggedPeak(run);
    if (held && !held->preallocates && held->mib > (logged ? logged->mib : 0))
        return Peak{held->mib, Tr::tr("the most that its processes held on one device")};
    return logged;
}

/// The room on the tightest of the run's devices, less what others hold there.
Figure capacityFor(const Run &run, const Reading &reading)
{
    Figure capacity;
    for (const Device &device : devicesOf(run, reading)) {
        if (!device.freeMib() || !device.slices.isEmpty())
            return std::nullopt;
        double room = *device.freeMib();
        for (const DeviceProcess &process : reading.processes)
            room += process.device == device.index && belongsTo(process, run) ? process.memoryMib.value_or(0) : 0;
        capacity = std::min(room, capacity.value_or(room));
    }
    return capacity;
}

/// The log cannot prove that two runs train one model, but it can show that they differ in no more than they should.
bool differOnlyInBatch(const Run &a, const Run &b)
{
    const QMap<QString, QString> &settings = a.metrics().settings();
    const QStringList harmless = {"batch", "lr", "rate", "epoch", "step", "name", "dir", "seed", "out", "save"};
    const auto agrees = [&](const QString &key) {
        return settings[key] == b.metrics().settings()[key]
               || std::ranges::any_of(harmless,
                                      [&key](const QString &word) { return key.contains(word, Qt::CaseInsensitive); });
    };
    return !settings.isEmpty() && settings.keys() == b.metrics().settings().keys()
           && std::ranges::all_of(settings.keys(), agrees);
}

std::optional<Advice> headroom(const Run &run, const QList<Run *> &neighbours, const DeviceMonitor &monitor)
{
    const Figure capacity = capacityFor(run, monitor.reading());
    if (!capacity)
        return std::nullopt;
    const std::optional<Peak> peak = peakOf(run, monitor);
    const int batchSize = run.metrics().batchSize();
    if (!peak) {
        return Advice{Tr::tr("Batch headroom is unknown"),
                      Tr::tr("TensorFlow, JAX and older MindSpore reserve nearly all memory at start, so the reading "
                             "does not show what is needed."),
                      {Tr::tr("To measure it, have the job print its peak, as in \"peak memory: 12.5 GiB\"."),
                       Tr::tr("MindSpore's own \"Actual peak memory usage\" line is read too.")}};
    }
    if (batchSize == 0)
        return Advice{Tr::tr("Batch headroom is unknown"),
                      Tr::tr("The log does not give the batch size. Set it in the Run menu.")};

    const auto describe = [](const Run &of, const Peak &its) {
        return Tr::tr("%1 peaked at %2 with batch %3: %4.")
            .arg(of.spec().name, formatMib(its.mib), QString::number(of.metrics().batchSize()), its.source);
    };
    QStringList evidence = {describe(run, *peak)};
    std::optional<MemoryPoint> other;
    for (const Run *neighbour : neighbours) {
        const int size = neighbour->metrics().batchSize();
        const std::optional<Peak> its =
            size > 0 && size != batchSize && !other ? peakOf(*neighbour, monitor) : std::nullopt;
        if (its && differOnlyInBatch(run, *neighbour)) {
            other = {size, its->mib};
            evidence += describe(*neighbour, *its);
        }
    }
    evidence += Tr::tr("Its tightest device has room for %1, and a tenth is kept spare.").arg(formatMib(capacity));
    evidence +=
        other
            ? Tr::tr("The two runs tell the fixed cost from the cost of an example.")
            : Tr::tr("All memory is assumed to grow with the batch. A second run at another size would sharpen this.");

    const int larger = cautiousBatchSize({batchSize, peak->mib}, other, *capacity);
    if (larger <= batchSize)
        return Advice{Tr::tr("Little room for a larger batch"),
                      Tr::tr("Batch %1 already needs most of the memory.").arg(batchSize), evidence};
    return Advice{Tr::tr("Batch %1 should fit").arg(larger),
                  Tr::tr("It is %1 now. Let an evaluation pass first, since that may need more.").arg(batchSize),
                  evidence};
}

std::optional<Advice> starvation(const Run &run, const DeviceMonitor &monitor)
{
    const Reading &reading = monitor.reading();
    const QList<double> &cpu = monitor.recentCpuPercent();
    const double cpuPercent = std::accumulate(cpu.begin(), cpu.end(), 0.0) / double(cpu.size());
    if (cpu.size() < FewestReadings || cpuPercent < SaturatedCpuPercent)
        return std::nullopt;
    // Without a certain link, a host's only device is the run's.
    for (const Device &device : reading.devices.size() == 1 && !reading.isFree(reading.devices.front())
                                    ? reading.devices
                                    : devicesOf(run, reading)) {
        const auto &samples = monitor.history().devices().at(device.index);
        const qsizetype count = std::min<qsizetype>(cpu.size(), std::ssize(samples));
        const double busy =
            std::accumulate(samples.end() - count, samples.end(), 0.0,
                            [](double sum, const auto &sample) { return sum + sample.utilizationPercent; })
            / double(count);
        if (count >= FewestReadings && busy < StarvedDevicePercent) {
            return Advice{
                Tr::tr("Probably waiting for data"),
                Tr::tr("%1 is %2 busy while all %3 CPU cores are full. A larger batch will not help.")
                    .arg(reading.label(device), formatFigure(busy, "%"), formatFigure(reading.load.cores, {})),
                {Tr::tr("Means of the last %1 readings: device %2, CPU %3.")
                     .arg(QString::number(count), formatFigure(busy, "%"), formatFigure(cpuPercent, "%")),
                 Tr::tr("Try lighter augmentation, cached or smaller inputs, or a machine with more cores.")},
                true};
        }
    }
    return std::nullopt;
}

} // namespace

int cautiousBatchSize(MemoryPoint run, std::optional<MemoryPoint> other, double capacityMib)
{
    double perExample = run.peakMib / run.batchSize;
    if (other && other->batchSize != run.batchSize) {
        // A slope that is nearly flat or falls is an allocator's rounding, not a measurement.
        const double slope = (other->peakMib - run.peakMib) / (other->batchSize - run.batchSize);
        perExample = slope > perExample / 20 ? slope : perExample;
    }
    const double fitting = run.batchSize + (UsableShare * capacityMib - run.peakMib) / perExample;
    const auto size =
        static_cast<int>(std::clamp(fitting, 0.0, 2.0 * std::max(run.batchSize, other ? other->batchSize : 0)));
    return size >= 16 ? size / 8 * 8 : size;
}

std::optional<Advice> adviseOn(const Run &run, const QList<Run *> &neighbours, const DeviceMonitor &monitor)
{
    if (monitor.isStale() || run.hasFinished())
        return {};
    const std::optional<Advice> starved = starvation(run, monitor);
    return starved ? starved : headroom(run, neighbours, monitor);
}

} // namespace trainscope
