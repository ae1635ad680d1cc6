#include "app/cli/Command.h"
#include "app/cli/HostConnection.h"
#include "app/cli/Json.h"
#include "app/cli/Terminal.h"
#include "core/base/Encoding.h"
#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/base/Tr.h"
#include "core/base/Units.h"
#include "core/devices/DeviceMonitor.h"
#include "core/devices/Vendor.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace trainscope::cli {

namespace {

constexpr qint64 MaxSavedBytes = 8 << 20;

QByteArray asJson(const Reading &reading)
{
    QJsonArray devices;
    for (const Device &device : reading.devices) {
        QJsonArray slices;
        for (const DeviceSlice &slice : device.slices)
            slices += QJsonObject{{"index", slice.index},
                                  {"memory_used_mib", json(slice.usedMib)},
                                  {"memory_total_mib", json(slice.totalMib)}};
        devices += QJsonObject{{"index", device.index},
                               {"name", json(device.name)},
                               {"memory_used_mib", json(device.usedMib)},
                               {"memory_total_mib", json(device.totalMib)},
                               {"utilization_pct", json(device.utilizationPercent)},
                               {"temperature_c", json(device.temperatureCelsius)},
                               {"power_w", json(device.powerWatts)},
                               {"healthy", device.isHealthy ? QJsonValue(*device.isHealthy) : QJsonValue()},
                               {"fault", json(device.fault)},
                               {"slices", slices}};
    }
    QJsonArray processes;
    for (const DeviceProcess &process : reading.processes) {
        const ProcessDetails details = process.details.value_or(ProcessDetails());
        processes += QJsonObject{
            {"device", process.device},      {"pid", process.pid},         {"memory_mib", json(process.memoryMib)},
            {"name", json(process.name)},    {"user", json(details.user)}, {"command", json(details.command)},
            {"folder", json(details.folder)}};
    }
    return QJsonDocument(QJsonObject{{"devices", devices}, {"processes", processes}, {"error", json(reading.error)}})
        .toJson();
}

QByteArray asCsv(const Reading &reading)
{
    QByteArray text = "index,name,memory_used_mib,memory_total_mib,utilization_pct,temperature_c,power_w\n";
    for (const Device &device : reading.devices) {
        text += QByteArray::number(device.index) + ',' + csvCell(device.name);
        for (const Figure &figure :
             {device.usedMib, device.totalMib, device.utilizationPercent, device.temperatureCelsius, device.powerWatts})
            text += ',' + (figure ? formatExact(*figure) : QByteArray());
        text += '\n';
    }
    return text;
}

QByteArray asTable(const Reading &reading)
{
    if (reading.devices.isEmpty())
        return reading.error.isEmpty() ? Tr::tr("No GPU or NPU was found.").toUtf8() + '\n' : QByteArray();
    QList<QStringList> devices = {{Tr::tr("Device"), Tr::tr("Name"), Tr::tr("Used"), Tr::tr("Free"), Tr::tr("Total"),
                                   Tr::tr("Load"), Tr::tr("Temperature"), Tr::tr("Power")}};
    for (const Device &device : reading.devices) {
        devices +=
            QStringList{reading.label(device),
                        device.fault.isEmpty() ? device.name : (device.name + " [" + device.fault + u']').trimmed(),
                        formatMib(device.usedMib),
                        formatMib(device.freeMib()),
                        formatMib(device.totalMib),
                        formatFigure(device.utilizationPercent, "%"),
                        formatFigure(device.temperatureCelsius, QStringLiteral(" °C")),
                        formatFigure(device.powerWatts, " W")};
    }
    QList<QStringList> processes = {
        {Tr::tr("Device"), Tr::tr("PID"), Tr::tr("User"), Tr::tr("Command"), Tr::tr("Memory")}};
    for (const DeviceProcess &process : reading.processes) {
        processes += QStringList{QString::number(process.device), QString::number(process.pid),
                                 process.details ? process.details->user : QString(),
                                 (process.details ? process.details->command : process.name).left(80),
                                 formatMib(process.memoryMib)};
    }
    return formatTable(devices, 2) + (processes.size() > 1 ? '\n' + formatTable(processes, 4) : QByteArray());
}

int print(const Reading &reading, Format format, int freeCount)
{
    Output output;
    const QString line = reading.freeDevicesLine(freeCount);
    if (freeCount == 0)
        output.write(format == Format::Json  ? asJson(reading)
                     : format == Format::Csv ? asCsv(reading)
                                             : asTable(reading));
    else if (!line.isEmpty())
        output.write(line.toUtf8() + '\n');
    const int status = output.finish();
    if (!reading.error.isEmpty())
        return report({Tr::tr("No device could be read: \"%1\".").arg(reading.error),
                       Tr::tr("Run the vendor's tool by hand to see more.")});
    if (freeCount > 0 && line.isEmpty()) {
        return report(
            {Tr::tr("Free devices: %1, of the %2 asked for.").arg(reading.freeDevices().size()).arg(freeCount),
             reading.whyNotOffered().value_or(Tr::tr("Ask for fewer, or try again later."))});
    }
    return status;
}

int runDevices(const QCommandLineParser &parser, const QStringList &operands)
{
    const Result<Format> format = chosenFormat(parser);
    const int freeCount = parser.value("free").toInt();
    if (!format)
        return report(format.error(), WrongUsage);
    if (operands.size() > (parser.isSet("from") ? 0 : 1) || (parser.isSet("free") && freeCount <= 0)) {
        return report({Tr::tr("\"devices\" takes one host or --from, and --free takes a positive number."),
                       Tr::tr("See \"trainscope devices --help\".")},
                      WrongUsage);
    }
    if (parser.isSet("from")) {
        const Result<QByteArray> bytes = readSmallFile(parser.value("from"), MaxSavedBytes);
        if (!bytes)
            return report(bytes.error());
        // PowerShell's ">" writes UTF-16.

        return print(readSavedOutput(decodeFile(viewOf(*bytes))), *format, freeCount);
    }

    std::optional<SshTarget> target;
    if (!operands.isEmpty()) {
        const Result<SshTarget> parsed = chosenHost(parser, operands.front());
        if (!parsed)
            return report(parsed.error(), WrongUsage);
        target = *parsed;
    }
    const HostConnection connection({target}, false);
    DeviceMonitor monitor(connection.host(), {});
    monitor.setInterval(DeviceMonitor::DefaultInterval);
    QObject::connect(
        &monitor, &DeviceMonitor::changed, &monitor,
        [&] { QCoreApplication::exit(print(monitor.reading(), *format, freeCount)); }, Qt::SingleShotConnection);
    return QCoreApplication::exec();
}

} // namespace

Command devicesCommand()
{
    return {"devices",
            "[HOST]",
            Tr::tr("Print each device's memory, load and processes."),
            {formatOption(),
             {"from", Tr::tr("Read a tool's saved output."), "FILE"},
             {"free", Tr::tr("Print the line that chooses this many free devices."), "N"},
             sshConfigOption()},
            runDevices,
            {"HOST", Tr::tr("[USER@]HOST[:PORT] or an SSH alias. Without one, this computer.")}};
}

} // namespace trainscope::cli
