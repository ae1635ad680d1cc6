#include "widgets/compare/ScatterPlot.h"

#include "widgets/theme/Theme.h"

#include <QPainter>

namespace trainscope {

using namespace theme::space;

namespace {

enum Axis { X, Y };
constexpr int LabelWidth = 54;
constexpr int PixelsPerXTick = 70;
constexpr int PixelsPerYTick = 28;

} // namespace

ScatterPlot::ScatterPlot()
    : SweepPlot(tr("Scatter plot"))
{}

QRectF ScatterPlot::area() const
{
    return QRectF(rect()).adjusted(LabelWidth, Small, -Medium, -fontMetrics().height() - Tight);
}

QPointF ScatterPlot::at(double x, double y) const
{
    return area().bottomLeft() + QPointF(x * area().width(), -y * area().height());
}

std::optional<QPointF> ScatterPlot::placeOf(int row, int) const
{
    const std::optional<double> x = positionOf(row, X);
    const std::optional<double> y = positionOf(row, Y);
    return x && y ? std::optional(at(*x, *y)) : std::nullopt;
}

Brushes ScatterPlot::brushesFor(QPointF from, QPointF to) const
{
    Range x;
    Range y;
    for (const QPointF &corner : {from, to}) {
        x.include((corner.x() - area().left()) / area().width());
        y.include((area().bottom() - corner.y()) / area().height());
    }
    return {{idOf(X), scaleOf(X).brushOver(x)}, {idOf(Y), scaleOf(Y).brushOver(y)}};
}

double ScatterPlot::distanceTo(int row, QPointF position) const
{
    const std::optional<QPointF> place = placeOf(row, X);
    return place ? QLineF(*place, position).length() : HUGE_VAL;
}

void ScatterPlot::paintAxes(QPainter &painter) const
{
    const theme::Colors &colors = theme::colors();
    const double line = painter.fontMetrics().height();
    for (const Tick &tick : scaleOf(Y).ticks(std::max(2, int(area().height()) / PixelsPerYTick))) {
        const double top = std::round(at(0, tick.position).y());
        painter.fillRect(QRectF(area().left(), top, area().width(), 1), theme::withAlpha(colors.muted, 0.16));
        painter.setPen(colors.muted);
        painter.drawText(QRectF(0, top - line / 2, LabelWidth - Tight, line), Qt::AlignRight | Qt::TextDontClip,
                         tick.label);
    }

    const QList<Tick> ticks = scaleOf(X).ticks(std::max(2, int(area().width()) / PixelsPerXTick));
    double freeFrom = 0;
    for (const Tick &tick : ticks) {
        const QString label = painter.fontMetrics().elidedText(tick.label, Qt::ElideMiddle,
                                                               int(area().width() / double(ticks.size())) + Large);
        QRectF box(0, area().bottom() + 2, painter.fontMetrics().horizontalAdvance(label) + 2, line);
        box.moveLeft(std::min(at(tick.position, 0).x() - box.width() / 2, width() - box.width()));
        if (box.left() < freeFrom)
            continue;
        painter.drawText(box, Qt::AlignCenter, label);
        freeFrom = box.right() + Tight;
    }

    if (pickedOn(X) || pickedOn(Y)) {
        const Range x = pickedOn(X).value_or(Range{0, 1});
        const Range y = pickedOn(Y).value_or(Range{0, 1});
        paintBrush(painter, {at(x.min, y.max), at(x.max, y.min)});
    }
}

void ScatterPlot::paintRow(QPainter &painter, int row, const QColor &color, bool standsOut) const
{
    if (const std::optional<QPointF> place = placeOf(row, X)) {
        painter.setPen(standsOut ? QPen(theme::colors().text, 1.5) : Qt::NoPen);
        painter.setBrush(color);
        const double radius = standsOut ? 5 : 4;
        painter.drawEllipse(*place, radius, radius);
    }
}

} // namespace trainscope
