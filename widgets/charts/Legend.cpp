#include "widgets/charts/Legend.h"

#include "widgets/charts/CurvePainter.h"
#include "widgets/theme/Theme.h"

#include <QColor>
#include <QFontMetrics>
#include <QPainter>

#include <algorithm>
#include <utility>

namespace trainscope {

using namespace theme::space;

namespace {

constexpr int WidestName = 320;
constexpr int DashesWidth = 30;

Legend::Style styleInWindow()
{
    return {theme::font(0.95), theme::isDark(), 2};
}

void paintKey(QPainter &painter, QPointF left, const LegendEntry &entry, bool isDark)
{
    if (!entry.dashes)
        return paintDot(painter, left + QPointF(4, 0), theme::runColor(entry.color, isDark), 4);
    painter.setPen(dashedPen(theme::colors(isDark).text, 1.6, *entry.dashes));
    painter.drawLine(left, left + QPointF(DashesWidth - Tight, 0));
}

} // namespace

Legend::Legend(QWidget *parent)
    : QWidget(parent)
{
    QSizePolicy policy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
    setAccessibleName(tr("Legend"));
}

void Legend::setEntries(const QList<LegendEntry> &entries)
{
    if (std::exchange(m_entries, entries) == entries)
        return;
    QStringList labels;
    std::ranges::transform(entries, std::back_inserter(labels), &LegendEntry::label);
    setAccessibleDescription(labels.join("; "));
    updateGeometry();
    update();
}

int Legend::flow(QPainter *painter, const QList<LegendEntry> &entries, const QRect &area, const Style &style)
{
    const theme::Colors &colors = theme::colors(style.isDark);
    const int mostRows = style.mostRows;
    const QFontMetrics metrics(style.font);
    const int rowHeight = metrics.height() + Tight;
    const auto write = [&](QPoint place, const QString &text, const QColor &color) {
        painter->setFont(style.font);
        painter->setPen(color);
        painter->drawText(QRect(place, QSize(area.width(), rowHeight)), Qt::AlignVCenter | Qt::TextSingleLine, text);
    };
    QPoint place = area.topLeft();
    int rows = entries.isEmpty() ? 0 : 1;
    for (qsizetype i = 0; i < entries.size(); ++i) {
        const int keyWidth = entries[i].dashes ? DashesWidth : Medium;
        const QString label =
            metrics.elidedText(entries[i].label(), Qt::ElideMiddle, std::min(WidestName, area.width() - keyWidth));
        const QString rest = tr("and %1 more").arg(entries.size() - i);
        const int width = keyWidth + metrics.horizontalAdvance(label);
        const int reserved = rows == mostRows && i + 1 < entries.size() ? Large + metrics.horizontalAdvance(rest) : 0;
        if (place.x() > area.left() && place.x() + width + reserved > area.right()) {
            if (rows == mostRows) {
                if (painter)
                    write(place, rest, colors.muted);
                break;
            }
            place = {area.left(), area.top() + rows++ * rowHeight};
        }
        if (painter) {
            paintKey(*painter, place + QPointF(0, rowHeight / 2.0), entries[i], style.isDark);
            write(place + QPoint(keyWidth + 1, 0), label, colors.text);
        }
        place.rx() += width + Large;
    }
    return rows * rowHeight;
}

int Legend::heightForWidth(int width) const
{
    return flow(nullptr, m_entries, {0, 0, width, 1}, styleInWindow());
}

void Legend::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    flow(&painter, m_entries, rect(), styleInWindow());
}

} // namespace trainscope
