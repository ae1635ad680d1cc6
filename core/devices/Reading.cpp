#include "core/devices/Reading.h"

#include "core/base/Tr.h"
#include "core/devices/Vendor.h"

#include <QLocale>

namespace trainscope {

namespace {

constexpr double BusyPercent = 10;
/// A display server holds less than this; a framework's context holds more.
constexpr double LeastComputingMib = 200;
const QString NoFigure = QStringLiteral("–");

} // namespace

Figure Device::freeMib() const
{
    if (reportedFreeMib)
        return reportedFreeMib;
    return usedMib && totalMib ? Figure(*totalMib - *usedMib) : std::nullopt;
}

QString Reading::label(const Device &device) const
{
    return vendor->noun + u' ' + QString::number(device.index);
}

bool Reading::isFree(const Device &device) const
{
    const auto computes = [&device](const DeviceProcess &process) {
        return process.device == device.index && process.memoryMib >= LeastComputingMib;
    };
    // A GPU split by MIG cannot be chosen by its index.
    return device.usedMib && *device.usedMib <= vendor->idleMib && !(device.utilizationPercent >= BusyPercent)
           && device.slices.isEmpty() && std::ranges::none_of(processes, computes);
}

QList<Device> Reading::freeDevices() const
{
    QList<Device> found = devices;
    found.removeIf([this](const Device &device) { return !isFree(device); });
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
    QStringList indexes;
    for (const Device &device : std::as_const(chosen))
        indexes += QString::number(device.index);
    return vendor->variable + u'=' + indexes.join(u',');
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
