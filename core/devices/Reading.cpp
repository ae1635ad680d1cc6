#include "core/devices/Reading.h"

#include "core/base/Tr.h"
#include "core/devices/Vendor.h"

#include <QLocale>

namespace trainscope {

namespace {

constexpr double BusyPercent = 10;
/// Of its memory, what an unused device holds at most.
constexpr double IdlePercent = 1;
/// A display server holds less than this; a framework's context holds more.
constexpr double LeastComputingMib = 200;
const QString NoFigure = QStringLiteral("–");

} // namespace

Figure Device::freeMib() const
{
    if (reportedFreeMib)
        return reportedFreeMib;
    return usedMib && totalMib ? Figure(std::max(*totalMib - *usedMib, 0.0)) : std::nullopt;
}

Figure Device::usedShare() const
{
    if (usedMib && totalMib > 0)
        return std::min(*usedMib / *totalMib, 1.0);
    return usedPercent ? Figure(std::clamp(*usedPercent / 100, 0.0, 1.0)) : std::nullopt;
}

void Device::markFaulty(const QString &why)
{
    isHealthy = false;
    fault = why;
}

QString Reading::label(const Device &device) const
{
    return vendor->noun + u' ' + QString::number(device.index);
}

bool Reading::isFree(const Device &device) const
{
    const auto computes = [&device](const DeviceProcess &process) {
        if (process.device != device.index || process.kind == DeviceProcess::Kind::Graphics)
            return false;
        return process.memoryMib ? *process.memoryMib >= LeastComputingMib
                                 : process.kind == DeviceProcess::Kind::Compute;
    };
    // A GPU that MIG has split cannot be used whole.
    if (device.isHealthy == false || !device.slices.isEmpty() || std::ranges::any_of(processes, computes))
        return false;
    if (device.sharesHostMemory)
        return device.utilizationPercent && *device.utilizationPercent < BusyPercent;
    const double idleMib = std::max(vendor->idleMib, vendor->idleShare * device.totalMib.value_or(0));
    const bool isEmpty =
        device.usedMib ? *device.usedMib <= idleMib : device.usedPercent && *device.usedPercent <= IdlePercent;
    return isEmpty && !(device.utilizationPercent >= BusyPercent);
}

QList<Device> Reading::freeDevices() const
{
    QList<Device> found = devices;
    found.removeIf([this](const Device &device) { return !isFree(device) || device.selector.isEmpty(); });
    std::ranges::stable_sort(found, std::greater(), &Device::freeMib);
    return found;
}

QString Reading::freeDevicesLine(int count) const
{
    QList<Device> chosen = freeDevices();
    if (count < 1 || chosen.size() < count)
        return {};
    chosen.resize(count);
    std::ranges::sort(chosen, {}, &Device::index); // Ascend insists on rising order.
    QStringList selectors;
    std::ranges::transform(chosen, std::back_inserter(selectors), &Device::selector);
    return variable + u'=' + selectors.join(u',');
}

std::optional<QString> Reading::whyNotOffered() const
{
    const auto found = std::ranges::find_if(
        devices, [this](const Device &device) { return isFree(device) && device.selector.isEmpty(); });
    if (found == devices.end())
        return std::nullopt;
    return Tr::tr("%1 is free, but %2 does not tell which number a framework gives it.")
        .arg(label(*found), vendor->tool);
}

QString formatMib(Figure mib)
{
    return mib ? Tr::tr("%1 GiB").arg(QLocale().toString(*mib / 1024, 'f', 1)) : NoFigure;
}

QString formatShare(Figure usedMib, Figure totalMib)
{
    return Tr::tr("%1 of %2")
        .arg(usedMib ? QLocale().toString(*usedMib / 1024, 'f', 1) : NoFigure, formatMib(totalMib));
}

QString formatFigure(Figure figure, const QString &unit)
{
    return figure ? QLocale().toString(*figure, 'f', 0) + unit : NoFigure;
}

} // namespace trainscope
