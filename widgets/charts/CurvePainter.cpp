#include "widgets/charts/CurvePainter.h"

#include "widgets/theme/Theme.h"

#include <QPaintEngine>
#include <QPainter>

#include <array>

namespace trainscope {

namespace {

constexpr double BandAlpha = 0.24;
constexpr double SpreadAlpha = 0.16;
constexpr double AbandonedAlpha = 0.3;
constexpr qsizetype MostPointsForWidePen = 120;
constexpr double CrossSpacing = 9;

QColor colorOf(const Stroke &stroke, const CurveStyle &style)
{
    return stroke.abandoned ? theme::withAlpha(style.color, AbandonedAlpha) : style.color;
}

bool isRaster(const QPainter &painter)
{
    return painter.paintEngine()->type() == QPaintEngine::Raster;
}

/// The parts of a line that lie within `area`. Qt 6.4 writes no clip into an SVG file.
QList<QPolygonF> partsWithin(const QPolygonF &points, const QRectF &area)
{
    QList<QPolygonF> parts;
    for (qsizetype i = 1; i < points.size(); ++i) {
        const QLineF line(points[i - 1], points[i]);
        Range inside{0, 1};
        for (const auto &[start, change, low, high] : {std::array{line.x1(), line.dx(), area.left(), area.right()},
                                                       std::array{line.y1(), line.dy(), area.top(), area.bottom()}}) {
            if (change != 0) {
                inside.min = std::max(inside.min, ((change > 0 ? low : high) - start) / change);
                inside.max = std::min(inside.max, ((change > 0 ? high : low) - start) / change);
            } else if (start < low || start > high) {
                inside = {};
            }
        }
        if (inside.isEmpty())
            continue;
        if (parts.isEmpty() || inside.min > 0 || parts.back().back() != line.p1())
            parts += QPolygonF{line.pointAt(inside.min)};
        parts.back() += line.pointAt(inside.max);
    }
    return parts;
}

/// Fills between two edges that both run from left to right.
void fillBetween(QPainter &painter, QPolygonF top, const QPolygonF &bottom, const QColor &color)
{
    std::copy(bottom.rbegin(), bottom.rend(), std::back_inserter(top));
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    if (top.size() > 2)
        painter.drawPolygon(top);
    painter.setBrush(Qt::NoBrush);
}

/// Neighbouring bars become one shape in a vector file, which would show seams between them.
void fillBars(QPainter &painter, const QList<QRectF> &bars, const QColor &color)
{
    if (isRaster(painter)) {
        painter.setRenderHint(QPainter::Antialiasing, false);
        for (const QRectF &bar : bars)
            painter.fillRect(bar, color);
        return;
    }
    QPolygonF top;
    QPolygonF bottom;
    for (const QRectF &bar : bars) {
        if (!top.isEmpty() && bar.left() > top.back().x() + 1)
            fillBetween(painter, std::exchange(top, {}), std::exchange(bottom, {}), color);
        top << bar.topLeft() << bar.topRight();
        bottom << bar.bottomLeft() << bar.bottomRight();
    }
    fillBetween(painter, top, bottom, color);
}

void paintPolyline(QPainter &painter, const Plot &plot, const QPolygonF &points, const QColor &color,
                   const CurveStyle &style)
{
    const bool dashed = style.dashed;
    if (points.size() == 1 && plot.holds(points.front()))
        paintDot(painter, points.front(), color, 2.5);
    if (points.size() < 2)
        return;
    QPen pen(color, style.thin ? 1.1 : 1.6, Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin);
    if (dashed)
        pen.setDashPattern({3, 2.2});
    if ((points.size() <= MostPointsForWidePen && !style.thin) || !isRaster(painter)) {
        painter.setPen(pen);
        for (const QPolygonF &part : partsWithin(points, plot.area.adjusted(-1, -1, 1, 1)))
            painter.drawPolyline(part);
        return;
    }
    // Qt strokes a wide line tens of times slower than a hairline, so several hairlines make one.
    pen.setWidth(0);
    const double scale = painter.deviceTransform().m11();
    if (dashed)
        pen.setDashPattern({5 * scale, 3.5 * scale});
    painter.setPen(pen);
    const int passes = static_cast<int>(std::ceil(scale * (style.thin ? 1 : 1.5)));
    QPolygonF shifted = points;
    for (int pass = 0; pass < passes; ++pass) {
        const double offset = (pass - (passes - 1) / 2.0) * 0.7 / scale;
        for (qsizetype i = 0; i < points.size(); ++i) {
            const QPointF along = points[std::min(i + 1, points.size() - 1)] - points[std::max<qsizetype>(i - 1, 0)];
            const double length = std::max(std::sqrt(QPointF::dotProduct(along, along)), 1e-9);
            shifted[i] = points[i] + QPointF(-along.y(), along.x()) * (offset / length);
        }
        painter.drawPolyline(shifted);
    }
}

void paintCross(QPainter &painter, QPointF center, const QColor &color)
{
    painter.setPen(QPen(color, 1.4));
    painter.drawLine(center + QPointF(-3, -3), center + QPointF(3, 3));
    painter.drawLine(center + QPointF(-3, 3), center + QPointF(3, -3));
}

} // namespace

void paintBand(QPainter &painter, const Plot &plot, const Stroke &stroke, const CurveStyle &style)
{
    const QColor color = theme::withAlpha(colorOf(stroke, style), BandAlpha);
    QList<QRectF> bars;
    QList<QLineF> links;
    std::optional<QPointF> previous;
    for (const PixelColumn &column : stroke.columns) {
        if (column.values.isEmpty()) {
            previous.reset();
            continue;
        }
        const double x = plot.left(column.x);
        Range rows{plot.top(column.values.max), plot.top(column.values.min)};
        if (previous && x - previous->x() > 2.5)
            links += QLineF(*previous, {x, std::clamp(previous->y(), rows.min, rows.max)});
        else if (previous)
            rows.include(previous->y());
        // Columns fall unevenly on pixels. Overlaps and gaps would both show as stripes.
        QRectF bar(std::floor(x), rows.min, 1, std::max(rows.span(), 1.0));
        if (!bars.isEmpty() && bar.left() < bars.back().right())
            bar |= bars.takeLast();
        else if (!bars.isEmpty() && bar.left() - bars.back().right() <= 1)
            bar.setLeft(bars.back().right());
        if (bar &= plot.area; (rows.span() > 0 || bar.height() > 1) && !bar.isEmpty())
            bars += bar;
        previous = std::isfinite(column.last) ? std::optional(QPointF(x, plot.top(column.last))) : std::nullopt;
    }
    fillBars(painter, bars, color);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme::withAlpha(color, 1.5), isRaster(painter) ? 0 : 0.7));
    if (isRaster(painter))
        return painter.drawLines(links);
    for (const QLineF &link : std::as_const(links)) {
        for (const QPolygonF &part : partsWithin({link.p1(), link.p2()}, plot.area))
            painter.drawPolyline(part);
    }
}

void paintSpread(QPainter &painter, const Plot &plot, const Stroke &stroke, const CurveStyle &style)
{
    const QColor color = theme::withAlpha(style.color, SpreadAlpha);
    const auto at = [&plot](double x, double value) {
        return QPointF(plot.left(x), std::clamp(plot.top(value), plot.area.top(), plot.area.bottom()));
    };
    painter.setRenderHint(QPainter::Antialiasing);
    QPolygonF top;
    QPolygonF bottom;
    for (const PixelColumn &column : stroke.columns) {
        if (column.spread.isEmpty()) {
            fillBetween(painter, std::exchange(top, {}), std::exchange(bottom, {}), color);
        } else {
            top += at(column.x, column.spread.max);
            bottom += at(column.x, column.spread.min);
        }
    }
    fillBetween(painter, top, bottom, color);
    if (top.size() == 1)
        painter.fillRect(QRectF(top.front() - QPointF(2, 0), bottom.front() + QPointF(2, 0)), color);
}

void paintLine(QPainter &painter, const Plot &plot, const Stroke &stroke, const CurveStyle &style)
{
    const QColor color = colorOf(stroke, style);
    painter.setRenderHint(QPainter::Antialiasing);
    QPolygonF points;
    double lastCross = -CrossSpacing;
    for (const PixelColumn &column : stroke.columns) {
        const double x = plot.left(column.x);
        const double y = std::isfinite(column.smoothed) ? plot.top(column.smoothed) : plot.area.center().y();
        if (column.values.isEmpty())
            paintPolyline(painter, plot, std::exchange(points, {}), color, style);
        else
            points += QPointF(x, y);
        if (column.hasNonFinite && plot.x.contains(column.x) && x - lastCross >= CrossSpacing) {
            paintCross(painter, {x, std::clamp(y, plot.area.top() + 3, plot.area.bottom() - 3)}, color);
            lastCross = x;
        }
    }
    paintPolyline(painter, plot, points, color, style);
}

void paintPoints(QPainter &painter, const Plot &plot, const QList<QPointF> &points, const QColor &color,
                 double longestGap)
{
    std::vector<Stroke> strokes;
    double previous = -INFINITY;
    for (const QPointF &point : points) {
        const bool breaks = point.x() - previous > longestGap;
        previous = std::isfinite(point.y()) ? point.x() : -INFINITY;
        if (!std::isfinite(point.y()))
            continue;
        std::vector<PixelColumn> &columns = (breaks ? strokes.emplace_back() : strokes.back()).columns;
        if (columns.empty() || plot.left(point.x()) >= plot.left(columns.back().x) + 1)
            columns.push_back({point.x()});
        columns.back().values.include(point.y());
        columns.back().last = columns.back().smoothed = point.y();
    }
    for (const Stroke &stroke : strokes) {
        paintBand(painter, plot, stroke, {color});
        paintLine(painter, plot, stroke, {color});
    }
}

void paintDot(QPainter &painter, QPointF center, const QColor &color, double radius)
{
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawEllipse(center, radius, radius);
    painter.setBrush(Qt::NoBrush);
}

} // namespace trainscope
