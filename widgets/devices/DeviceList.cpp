#include "widgets/devices/DeviceList.h"

#include "core/workspace/DeviceLinks.h"
#include "core/workspace/Workspace.h"
#include "widgets/charts/CurvePainter.h"
#include "widgets/common/Controls.h"
#include "widgets/theme/Theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace trainscope {

using namespace theme::space;

namespace {

constexpr qsizetype MostFullCards = 4;
constexpr int BarHeight = 7;
constexpr int HistoryHeight = 16;
constexpr qint64 HistorySeconds = 180;

QString freeMemoryOf(const Device &device)
{
    if (device.freeMib())
        return DeviceList::tr("%1 free").arg(formatMib(device.freeMib()));
    if (device.usedPercent)
        return DeviceList::tr("%1 free").arg(formatFigure(100 - *device.usedPercent, "%"));
    return DeviceList::tr("memory unknown");
}

QString usedMemoryOf(const Device &device)
{
    return device.usedPercent ? DeviceList::tr("%1 of its memory").arg(formatFigure(device.usedPercent, "%"))
                              : formatShare(device.usedMib, device.totalMib);
}

} // namespace

DeviceHolder DeviceHolder::of(const Device &device, const Machine &machine, const Workspace &workspace)
{
    const Reading &reading = machine.devices().reading();
    if (!device.fault.isEmpty())
        return {device.fault, theme::colors().danger};
    DeviceHolder holder{reading.isFree(device) ? DeviceList::tr("free") : DeviceList::tr("in use"),
                        theme::colors().muted};
    for (const DeviceProcess &process : reading.processes) {
        if (process.device != device.index || !process.details || reading.isFree(device))
            continue;
        if (const Run *run = runsOf(process, machine, workspace).value(0))
            return {run->spec().name, theme::runColor(workspace.projects().colorOf(*run))};
        holder.text = process.details->user;
    }
    return holder;
}

void DeviceList::refresh(const Machine &machine, const Workspace &workspace)
{
    const DeviceMonitor &monitor = machine.devices();
    const Reading &reading = monitor.reading();
    m_stale = monitor.isStale();
    m_cards.clear();
    QStringList descriptions;
    for (const Device &device : reading.devices) {
        const DeviceHolder holder = DeviceHolder::of(device, machine, workspace);
        const QString dot = QStringLiteral(" · ");
        Card card{reading.label(device) + "  " + device.name,
                  reading.label(device) + "  " + formatFigure(device.utilizationPercent, "%"), freeMemoryOf(device),
                  device.fault.isEmpty() ? usedMemoryOf(device) + dot + holder.text : holder.text,
                  formatFigure(device.utilizationPercent, "%") + dot
                      + formatFigure(device.temperatureCelsius, QStringLiteral(" °C")) + dot
                      + formatFigure(device.powerWatts, " W")};
        card.details = QStringList{card.title, card.free, card.memory, card.load}.join(u'\n');
        for (const DeviceSlice &slice : device.slices)
            card.details +=
                u'\n'
                + tr("MIG slice %1: %2 of %3")
                      .arg(QString::number(slice.index), formatMib(slice.usedMib), formatMib(slice.totalMib));
        if (!device.slices.isEmpty())
            card.free = tr("%1 MIG slices").arg(device.slices.size());
        if (!device.fault.isEmpty())
            card.free = tr("faulty");
        card.color = holder.color;
        card.share = device.usedShare().value_or(0);
        card.freeColor = reading.isFree(device) ? theme::colors().good : theme::colors().text;
        if (!device.fault.isEmpty())
            card.freeColor = theme::colors().danger;
        const auto &samples = monitor.history().devices().at(device.index);
        for (auto sample = samples.rbegin(); sample != samples.rend() && sample->time > reading.time - HistorySeconds;
             ++sample)
            card.history.prepend({double(sample->time - reading.time), sample->utilizationPercent});
        descriptions += card.details;
        m_cards += card;
    }
    setAccessibleName(tr("Device cards"));
    setAccessibleDescription(descriptions.join(u'\n'));
    setFixedHeight(cardHeight() * static_cast<int>(m_cards.size()));
    update();
}

bool DeviceList::isCompact() const
{
    return m_cards.size() > MostFullCards;
}

int DeviceList::cardHeight() const
{
    const int line = fontMetrics().height();
    return isCompact() ? line + BarHeight + Medium : 2 * line + BarHeight + HistoryHeight + Large + Tight;
}

bool DeviceList::event(QEvent *event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto *help = static_cast<QHelpEvent *>(event);
    QToolTip::showText(help->globalPos(), plainToolTip(m_cards.value(help->y() / cardHeight()).details), this);
    return true;
}

void DeviceList::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    painter.fillRect(rect(), theme::colors().surface);
    painter.setOpacity(m_stale ? 0.5 : 1);
    for (int i = 0; i < m_cards.size(); ++i)
        paintCard(painter, m_cards[i], {0, i * cardHeight(), width(), cardHeight()});
}

void DeviceList::paintCard(QPainter &painter, const Card &card, QRect rect) const
{
    const theme::Colors &colors = theme::colors();
    const auto writeLine = [&](const QFont &font, const QString &left, const QString &right, const QColor &color,
                               const QColor &rightColor) {
        painter.setFont(font);
        const QRect line(rect.topLeft(), QSize(rect.width(), fontMetrics().height()));
        const int room = line.width() - painter.fontMetrics().horizontalAdvance(right) - Small;
        painter.setPen(color);
        painter.drawText(line, Qt::AlignLeft | Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(left, Qt::ElideRight, room));
        painter.setPen(rightColor);
        painter.drawText(line, Qt::AlignRight | Qt::AlignVCenter, right);
        rect.setTop(line.bottom() + Tight);
    };
    writeLine(theme::font(0.98, QFont::DemiBold), isCompact() ? card.shortTitle : card.title, card.free, colors.text,
              card.freeColor);

    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    for (const auto &[color, share] : {std::pair(colors.raised, 1.0), std::pair(card.color, card.share)}) {
        painter.setBrush(color);
        painter.drawRoundedRect(QRectF(rect.left(), rect.top(), rect.width() * share, BarHeight), 3.5, 3.5);
    }
    if (isCompact())
        return;
    rect.setTop(rect.top() + BarHeight + Tight);
    writeLine(theme::font(0.88), card.memory, {}, colors.muted, colors.muted);
    const int loadWidth = painter.fontMetrics().horizontalAdvance(card.load) + Medium;
    const QRectF history(rect.left() + 2, rect.top() + 2, rect.width() - loadWidth, HistoryHeight - 2);
    writeLine(theme::font(0.88), {}, card.load, colors.muted, colors.muted);
    paintPoints(painter, {history, {std::min(card.history.value(0).x(), -4.0), 0}, {0, 100}}, card.history, card.color,
                double(HistorySeconds) / 4);
}

} // namespace trainscope
