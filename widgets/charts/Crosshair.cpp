#include "widgets/charts/Crosshair.h"

#include "core/base/Tr.h"
#include "widgets/charts/CurvePainter.h"
#include "widgets/theme/Theme.h"

#include <QPainter>

namespace trainscope {

using namespace theme::space;

void Crosshair::paint(QPainter &painter, const Plot &plot, const QRectF &bounds) const
{
    const theme::Colors &colors = theme::colors();
    painter.setPen(QPen(colors.muted, 0));
    painter.drawLine(QPointF(left, plot.area.top()), QPointF(left, plot.area.bottom()));

    painter.setFont(theme::font(0.92));
    const QFontMetricsF metrics(painter.font());

    const double rowHeight = metrics.height() + 2;
    double nameWidth = metrics.horizontalAdvance(title) - Medium;
    double valueWidth = 0;
    double detailWidth = 0;
    for (const Entry &entry : entries) {
        if (plot.holds(entry.position))
            paintDot(painter, entry.position, entry.color);
        nameWidth = std::max(nameWidth, std::min(metrics.horizontalAdvance(entry.name), bounds.width() * 0.4));
        valueWidth = std::max(valueWidth, metrics.horizontalAdvance(entry.value) + Medium);
        if (!entry.detail.isEmpty())
            detailWidth = std::max({detailWidth, metrics.horizontalAdvance(entry.detail) + Small,
                                    metrics.horizontalAdvance(detailHeading) + Small});
    }

    const qsizetype room = std::max<qsizetype>(2, qsizetype((bounds.height() - 2 * Small) / rowHeight) - 1);
    const qsizetype shown = entries.size() > room ? room - 1 : entries.size();
    QRectF box(0, bounds.top() + 1, 2 * Small + Medium + nameWidth + valueWidth + detailWidth + 1,
               rowHeight * double(std::min(entries.size(), room) + 1) + Medium);
    const bool fitsRight = left + Medium + box.width() < bounds.right();
    box.moveLeft(fitsRight ? left + Medium : std::max(left - Medium - box.width(), bounds.left() + 1));
    painter.setPen(QPen(colors.border, 1));
    painter.setBrush(theme::withAlpha(colors.window, 0.95));
    painter.drawRoundedRect(box, 6, 6);

    QRectF row(box.left() + Small, box.top() + Medium / 2.0, box.width() - 2 * Small, rowHeight);
    const auto write = [&](const QRectF &rect, Qt::Alignment side, const QColor &color, const QString &text) {
        painter.setPen(color);
        painter.drawText(rect, static_cast<int>(side | Qt::AlignVCenter) | Qt::TextSingleLine, text);
    };
    write(row, Qt::AlignLeft, colors.muted, title);
    write(row, Qt::AlignRight, colors.muted, detailWidth > 0 ? detailHeading : QString());
    for (const Entry &entry :
         entries.sliced(std::clamp<qsizetype>(focus - shown / 2, 0, entries.size() - shown), shown)) {
        row.translate(0, rowHeight);
        paintDot(painter, {row.left() + 3, row.center().y()}, entry.color);
        write(row.adjusted(Medium, 0, 0, 0), Qt::AlignLeft, colors.text,
              metrics.elidedText(entry.name, Qt::ElideMiddle, nameWidth + 1));
        write(row.adjusted(0, 0, -detailWidth, 0), Qt::AlignRight, colors.text, entry.value);
        write(row, Qt::AlignRight, colors.muted, entry.detail);
    }
    if (shown < entries.size())
        write(row.translated(0, rowHeight), Qt::AlignLeft, colors.muted,
              Tr::tr("and %1 more").arg(entries.size() - shown));
}

} // namespace trainscope
