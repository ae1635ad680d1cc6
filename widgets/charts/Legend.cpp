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

constexpr int RowsInWindow = 2;
constexpr int WidestName = 320;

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

int Legend::flow(QPainter *painter, const QList<LegendEntry> &entries, const QRect &area, int mostRows)
{
    const QFontMetrics metrics(theme::font(0.95));
    const int rowHeight = metrics.height() + Tight;
    const auto write = [&](QPoint place, const QString &text, const QColor &color) {
        painter->setFont(theme::font(0.95));
        painter->setPen(color);
        painter->drawText(QRect(place, QSize(area.width(), rowHeight)), Qt::AlignVCenter | Qt::TextSingleLine, text);
    };
    QPoint place = area.topLeft();
    int rows = entries.isEmpty() ? 0 : 1;
    for (qsizetype i = 0; i < entries.size(); ++i) {
        const QString label = metrics.elidedText(entries[i].label(), Qt::ElideMiddle, WidestName);
        const QString rest = tr("and %1 more").arg(entries.size() - i);
        const int width = Medium + metrics.horizontalAdvance(label);
        const int reserved = rows == mostRows && i + 1 < entries.size() ? Large + metrics.horizontalAdvance(rest) : 0;
        if (place.x() > area.left() && place.x() + width + reserved > area.right()) {
            if (rows == mostRows) {
                if (painter)
                    write(place, rest, theme::colors().muted);
                break;
            }
            place = {area.left(), area.top() + rows++ * rowHeight};
        }
        if (painter) {
            paintDot(*painter, place + QPointF(4, rowHeight / 2.0), theme::runColor(entries[i].color), 4);
            write(place + QPoint(Medium + 1, 0), label, theme::colors().text);
        }
        place.rx() += width + Large;
    }
    return rows * rowHeight;
}

int Legend::heightForWidth(int width) const
{
    return flow(nullptr, m_entries, {0, 0, width, 1}, RowsInWindow);
}

void Legend::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    flow(&painter, m_entries, rect(), RowsInWindow);
}

} // namespace trainscope
