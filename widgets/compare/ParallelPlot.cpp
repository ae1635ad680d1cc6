#include "widgets/compare/ParallelPlot.h"

#include "core/base/Text.h"
#include "widgets/theme/Theme.h"

#include <QPainter>

namespace trainscope {

using namespace theme::space;

namespace {

constexpr int SideRoom = 58;
constexpr int PixelsPerTick = 28;
constexpr double BrushWidth = 14;
/// A line that is wider than a pixel costs tens of times as much.
constexpr qsizetype MostWideLines = 100;

double distanceToLine(const QLineF &line, QPointF position)
{
    const QPointF along = line.p2() - line.p1();
    const double share = QPointF::dotProduct(position - line.p1(), along) / QPointF::dotProduct(along, along);
    return QLineF(line.pointAt(std::clamp(share, 0.0, 1.0)), position).length();
}

} // namespace

ParallelPlot::ParallelPlot()
    : SweepPlot(tr("Parallel coordinates"))
{}

QRectF ParallelPlot::area() const
{
    return QRectF(rect()).adjusted(SideRoom, fontMetrics().height() + Medium, -SideRoom, -Small);
}

QPointF ParallelPlot::at(int axis, double position) const
{
    return area().bottomLeft() + QPointF(area().width() * axis / (axisCount() - 1), -position * area().height());
}

std::optional<QPointF> ParallelPlot::placeOf(int row, int axis) const
{
    const std::optional<double> position = positionOf(row, axis);
    return position ? std::optional(at(axis, *position)) : std::nullopt;
}

/// It has a gap where the run has no value.
QList<QLineF> ParallelPlot::linesOf(int row) const
{
    QList<QLineF> lines;
    std::optional<QPointF> previous;
    for (int axis = 0; axis < axisCount(); ++axis) {
        const std::optional<QPointF> place = placeOf(row, axis);
        if (previous && place)
            lines += QLineF(*previous, *place);
        previous = place;
    }
    return lines;
}

/// A drag marks the nearest axis, and the others keep theirs.
Brushes ParallelPlot::brushesFor(QPointF from, QPointF to) const
{
    const int axis =
        std::clamp(qRound((from.x() - area().left()) / area().width() * (axisCount() - 1)), 0, axisCount() - 1);
    Range positions;
    for (const QPointF &end : {from, to})
        positions.include((area().bottom() - end.y()) / area().height());
    Brushes brushes = content().brushes;
    brushes.insert(idOf(axis), scaleOf(axis).brushOver(positions));
    return brushes;
}

double ParallelPlot::distanceTo(int row, QPointF position) const
{
    double least = HUGE_VAL;
    for (const QLineF &line : linesOf(row))
        least = std::min(least, distanceToLine(line, position));
    return least;
}

void ParallelPlot::paintAxes(QPainter &painter) const
{
    const theme::Colors &colors = theme::colors();
    const QFontMetrics metrics = painter.fontMetrics();
    const int pitch = int(area().width()) / (axisCount() - 1);
    for (int axis = 0; axis < axisCount(); ++axis) {
        const double x = at(axis, 0).x();
        const bool isLast = axis == axisCount() - 1;
        painter.setPen(QPen(colors.muted, 1));
        painter.drawLine(at(axis, 0), at(axis, 1));

        const QString heading = printable(content().table.headingOf(content().columns[axis]));
        const QString title = metrics.elidedText(heading, isLast ? Qt::ElideMiddle : Qt::ElideLeft,
                                                 isLast ? SideRoom + pitch / 2 : pitch - Small);
        QRectF box(0, Tight, metrics.horizontalAdvance(title) + 2, metrics.height());
        box.moveLeft(std::clamp(x - box.width() / 2, 0.0, std::max(width() - box.width(), 0.0)));
        painter.setPen(colors.text);
        painter.drawText(box, Qt::AlignCenter, title);

        double freeAbove = HUGE_VAL;
        for (const Tick &tick : scaleOf(axis).ticks(std::max(2, int(area().height()) / PixelsPerTick))) {
            const int room = axis == 0 || isLast ? SideRoom - Small : pitch - Large;
            const QString label = metrics.elidedText(tick.label, Qt::ElideMiddle, room);
            box.setWidth(metrics.horizontalAdvance(label) + 2);
            box.moveTopLeft(
                {isLast ? x + Small : x - Small - box.width(), at(axis, tick.position).y() - box.height() / 2});
            if (box.center().y() > freeAbove)
                continue;
            freeAbove = box.top() - Tight;
            painter.fillRect(box, theme::withAlpha(colors.surface, 0.8));
            painter.setPen(colors.muted);
            painter.drawText(box, Qt::AlignCenter, label);
        }
        if (const std::optional<Range> picked = pickedOn(axis)) {
            const QPointF half(BrushWidth / 2, 0);
            paintBrush(painter, {at(axis, picked->max) - half, at(axis, picked->min) + half});
        }
    }
}

void ParallelPlot::paintRow(QPainter &painter, int row, const QColor &color, bool standsOut) const
{
    const double usualWidth = content().table.rows.size() <= MostWideLines ? 1.4 : 0;
    painter.setPen(QPen(color, standsOut ? 3 : usualWidth));
    painter.drawLines(linesOf(row));
}

} // namespace trainscope
