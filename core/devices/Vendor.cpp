#include "core/devices/Vendor.h"

#include "core/base/Text.h"
#include "core/base/Tr.h"

#include <QRegularExpression>

namespace trainscope {

#define TRAINSCOPE_VENDOR(Name) Vendor make##Name();
#include "VendorList.inc"
#undef TRAINSCOPE_VENDOR

namespace {

constexpr qsizetype MaxErrorLength = 400;
constexpr qsizetype MaxDevices = 256;

std::vector<Vendor> byPrecedence(std::vector<Vendor> all)
{
    std::ranges::stable_sort(all, std::greater(), &Vendor::precedence);
    return all;
}

} // namespace

const std::vector<Vendor> &vendors()
{
#define TRAINSCOPE_VENDOR(Name) make##Name(),
    static const std::vector<Vendor> all = byPrecedence({
#include "VendorList.inc"
    });
#undef TRAINSCOPE_VENDOR
    return all;
}

Reading readToolOutput(const Vendor &vendor, const QString &output)
{
    Reading reading = vendor.parse(output);
    reading.vendor = &vendor;
    if (reading.devices.size() > MaxDevices)
        return {.vendor = &vendor, .error = Tr::tr("The output lists more than %1 devices.").arg(MaxDevices)};
    if (reading.devices.isEmpty()) {
        reading.processes.clear();
        reading.error = printable(output.left(4 * MaxErrorLength)).simplified().left(MaxErrorLength);
        if (reading.error.isEmpty())
            reading.error = Tr::tr("The tool printed nothing.");
    }
    return reading;
}

Reading readSavedOutput(const QString &output)
{
    Reading reading;
    for (const Vendor &vendor : vendors()) {
        reading = readToolOutput(vendor, output);
        if (!reading.devices.isEmpty())
            break;
    }
    return reading;
}

Figure leadingNumber(const QString &text)
{
    static const QRegularExpression number(R"(\A\s*(-?\d+(?:\.\d+)?))");
    const QRegularExpressionMatch match = number.match(text);
    return match.hasMatch() ? Figure(match.captured(1).toDouble()) : std::nullopt;
}

void selectByKernelNode(Reading &reading, const QList<Figure> &nodes)
{
    reading.variable = QStringLiteral("HIP_VISIBLE_DEVICES");
    if (nodes.size() > 1 && nodes.contains(Figure()))
        return;
    for (qsizetype i = 0; i < nodes.size(); ++i)
        reading.devices[i].selector =
            QString::number(std::ranges::count_if(nodes, [&](Figure node) { return node < nodes[i]; }));
}

QStringList tableCells(const QString &line)
{
    const QString row = line.trimmed();
    QStringList cells = row.startsWith(u'|') ? row.mid(1).split(u'|') : QStringList();
    if (!cells.isEmpty() && cells.back().isEmpty())
        cells.removeLast();
    for (QString &cell : cells)
        cell = cell.trimmed();
    return cells;
}

} // namespace trainscope
