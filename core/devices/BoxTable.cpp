#include "core/devices/BoxTable.h"

#include "core/base/Tr.h"
#include "core/devices/Vendor.h"

namespace trainscope {

namespace {

Figure figureIn(const QString &text, const QRegularExpression &pattern)
{
    return leadingNumber(pattern.match(text).captured(1));
}

/// `rest` is both rows without their first cells, in which a percentage is the fan's.
void readFigures(const QString &rows, const QString &rest, Device &device)
{
    static const QRegularExpression used(R"((\d+) ?(?:MiB)? ?[/(] ?\w+ ?MiB)");
    static const QRegularExpression total(R"([/(] ?(\d+) ?MiB)");
    static const QRegularExpression load(R"(([\d.]+) ?%)");
    static const QRegularExpression temperature(R"((?:\A|[ |])(-?[\d.]+) ?C(?:\z|[ |]))");
    static const QRegularExpression power(R"((?:\A|[|]|[^/] )([\d.]+) ?W\b)");
    device.usedMib = figureIn(rest, used);
    device.totalMib = figureIn(rest, total);
    device.utilizationPercent = figureIn(rest, load);
    device.temperatureCelsius = figureIn(rows, temperature);
    device.powerWatts = figureIn(rows, power);
}

std::optional<DeviceProcess> processIn(const QString &row)
{
    static const QRegularExpression form(
        R"(\A(\d+) (?:(?:/|\d+) (?=\d+ \D))?(\d+) (?:([CG]|C\+G) )?(.+?)(?: (\d+) ?(?:MiB)?| N/A)\z)");
    const QRegularExpressionMatch match = form.match(row);
    if (!match.hasMatch())
        return std::nullopt;
    return DeviceProcess{.device = match.captured(1).toInt(),
                         .pid = match.captured(2).toLongLong(),
                         .memoryMib = leadingNumber(match.captured(5)),
                         .name = match.captured(4),
                         .kind =
                             match.captured(3) == "G" ? DeviceProcess::Kind::Graphics : DeviceProcess::Kind::Compute};
}

QStringList cellsOf(const QString &line)
{
    QStringList cells = line.split(u'|');
    std::ranges::transform(cells, cells.begin(), [](const QString &cell) { return cell.simplified(); });
    cells.removeAll(QString());
    return cells;
}

} // namespace

Reading readBoxTable(const QString &output, const QString &title, const QRegularExpression &identity)
{
    static const QRegularExpression processHeading(R"(\A(Compute )?Process(es)?:)");
    static const QRegularExpression errorsHeading(R"(Uncorr\. ECC *\|\s*\n)");
    Reading reading;
    // A loop's next table starts with the title again.
    const QStringList lines = output.section(title, 1, 1).split(u'\n');
    const bool countsErrors = output.contains(errorsHeading);
    bool isInProcesses = false;
    for (qsizetype i = 0; i < lines.size(); ++i) {
        const QStringList first = cellsOf(lines[i]);
        isInProcesses = isInProcesses || first.value(0).contains(processHeading);
        if (isInProcesses) {
            if (const std::optional<DeviceProcess> process = processIn(first.join(u' ')))
                reading.processes += *process;
        } else if (const QRegularExpressionMatch match = identity.match(first.join(u'|')); match.hasMatch()) {
            const QStringList second = cellsOf(lines.value(++i));
            Device device{match.captured("index").toInt(), match.captured("name")};
            readFigures((first.mid(1) + second).join(u'|'), (first.mid(1) + second.mid(1)).join(u'|'), device);
            if (countsErrors && first.back().section(u' ', -1).toLongLong() > 0)
                device.markFaulty(Tr::tr("Uncorrected ECC errors"));
            reading.devices += device;
        }
    }
    return reading;
}

Reading selectedBy(const QString &variable, Reading reading)
{
    reading.variable = variable;
    for (Device &device : reading.devices)
        device.selector = QString::number(device.index);
    return reading;
}

} // namespace trainscope
