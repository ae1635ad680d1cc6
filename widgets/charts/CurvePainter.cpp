#include "widgets/charts/CurvePainter.h"

#include "widgets/theme/Theme.h"

#include <QPaintEngine>
#include <QPainter>
#include <QSet>

#include <array>

namespace trainscope {

namespace {

constexpr double BandAlpha = 0.24;
constexpr double SpreadAlpha = 0.16;
constexpr double AbandonedAlpha = 0.3;
/// Qt strokes a wide line, and fills a smooth shape, tens of times slower than a hairline or a bar.
constexpr qsizetype MostPointsForQt = 120;
constexpr double CrossSpacing = 9;
constexpr double WidestUncutStep = 8;

QColor colorOf(const Stroke &stroke, const QColor &color)
{
    return stroke.abandoned ? theme::withAlpha(color, AbandonedAlpha) : color;
}

/// Columns fall unevenly on pixels, and both overlaps and gaps would show as stripes.
void addBar(QList<QRectF> &bars, double x, Range rows, const QRectF &area)
{
    double left = std::floor(x);
    const double right = left + 1;
    if (const QRectF last = bars.isEmpty() ? QRectF() : bars.back(); left < last.right()) {
        rows.include({last.top(), last.bottom()});
        left = bars.takeLast().left();
    } else if (left - last.right() <= 1) {
        left = last.right();
    }
    const double top = std::max(rows.min, area.top());
    const double bottom = std::min(std::max(rows.max, rows.min + 1), area.bottom());
    if (top < bottom && right > area.left() && left < area.right())
        bars += QRectF(left, top, right - left, bottom - top);
}

QList<QPolygonF> dashesOf(const QPolygonF &points, const QList<double> &pattern)
{
    QList<QPolygonF> dashes = {{points.front()}};
    bool isDash = true;
    qsizetype part = 0;
    double left = pattern.front();
    for (qsizetype i = 1; i < points.size(); ++i) {
        const QLineF line(points[i - 1], points[i]);
        const double length = line.length();
        for (; left < length; left += pattern[part]) {
            part = (part + 1) % pattern.size();
            isDash = !isDash;
            if (isDash)
                dashes.emplace_back();
            dashes.back() += line.pointAt(left / length);
        }
        left -= length;
        if (isDash)
            dashes.back() += line.p2();
    }
    return dashes;
}

bool isOnScreen(const QPainter &painter)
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

void paintCross(QPainter &painter, QPointF center, const QColor &color)
{
    painter.setPen(QPen(color, 1.4));
    painter.drawLine(center + QPointF(-3, -3), center + QPointF(3, 3));
    painter.drawLine(center + QPointF(-3, 3), center + QPointF(3, -3));
}

} // namespace

CurvePainter::CurvePainter(QPainter &painter, const Plot &plot)
    : m_painter(painter)
    , m_plot(plot)
    , m_raster(Raster::of(painter, plot.area.adjusted(0, -1, 1, 1)))
{
    painter.setRenderHint(QPainter::Antialiasing);
}

void CurvePainter::addBand(const Stroke &stroke, const QColor &color)
{
    QList<QRectF> bars;
    bars.reserve(std::ssize(stroke.columns));
    QList<QLineF> links;
    std::optional<QPointF> previous;
    for (const PixelColumn &column : stroke.columns) {
        if (column.values.isEmpty()) {
            previous.reset();
            continue;
        }
        const double x = m_plot.left(column.x);
        Range rows{m_plot.top(column.values.max), m_plot.top(column.values.min)};
        if (previous && x - previous->x() > 2.5)
            links += QLineF(*previous, {x, std::clamp(previous->y(), rows.min, rows.max)});
        else if (previous)
            rows.include(previous->y());
        if (rows.span() > 0)
            addBar(bars, x, rows, m_plot.area);
        previous = std::isfinite(column.last) ? std::optional(QPointF(x, m_plot.top(column.last))) : std::nullopt;
    }

    const QColor pale = theme::withAlpha(colorOf(stroke, color), BandAlpha);
    fillBars(bars, pale);
    if (m_raster)
        return m_raster->drawLines(links, 1, theme::withAlpha(pale, 1.3));
    for (const QLineF &link : std::as_const(links))
        drawClipped({link.p1(), link.p2()}, QPen(theme::withAlpha(pale, 1.3), 1));
}

void CurvePainter::addSpread(const Stroke &stroke, const QColor &color)
{
    const QColor pale = theme::withAlpha(color, SpreadAlpha);
    QPolygonF top;
    QPolygonF bottom;
    const auto fill = [&] {
        if (top.size() > 1 && (top.size() <= MostPointsForQt || top.size() != bottom.size() || !m_raster)) {
            fillBetween(top, bottom, pale);
        } else if (!top.isEmpty()) {
            QList<QRectF> bars;
            for (qsizetype i = 0; i < top.size(); ++i) {
                const double left = i > 0 ? std::midpoint(top[i - 1].x(), top[i].x()) : top[i].x() - 2;
                const double right = i + 1 < top.size() ? std::midpoint(top[i].x(), top[i + 1].x()) : top[i].x() + 2;
                bars += QRectF(QPointF(left, top[i].y()), QPointF(right, bottom[i].y()));
            }
            fillBars(bars, pale);
        }
        top.clear();
        bottom.clear();
    };
    // An edge that leaves the plot runs along its border, from where it crosses that.
    const auto extend = [this](QPolygonF &edge, QPointF from, QPointF to) {
        const QRectF &area = m_plot.area;
        const bool rises = to.y() < from.y();
        for (const double border : {rises ? area.bottom() : area.top(), rises ? area.top() : area.bottom()}) {
            const double share = (border - from.y()) / (to.y() - from.y());
            if (!edge.isEmpty() && to.x() - from.x() > WidestUncutStep && share > 0 && share < 1)
                edge += QLineF(from, to).pointAt(share);
        }
        edge += QPointF(to.x(), std::clamp(to.y(), area.top(), area.bottom()));
    };
    QLineF previous;
    for (const PixelColumn &column : stroke.columns) {
        if (column.spread.isEmpty()) {
            fill();
        } else {
            const double x = m_plot.left(column.x);
            const QLineF upright(x, m_plot.top(column.spread.max), x, m_plot.top(column.spread.min));
            extend(top, previous.p1(), upright.p1());
            extend(bottom, previous.p2(), upright.p2());
            previous = upright;
        }
    }
    fill();
}

void CurvePainter::drawLine(const Stroke &stroke, const CurveStyle &style)
{
    if (m_raster)
        m_raster->paintBars();
    const QColor color = colorOf(stroke, style.color);
    const QRectF &area = m_plot.area;
    QPolygonF points;
    points.reserve(std::ssize(stroke.columns));
    double lastCross = -CrossSpacing;
    for (const PixelColumn &column : stroke.columns) {
        const double x = m_plot.left(column.x);
        const double y = std::isfinite(column.smoothed) ? m_plot.top(column.smoothed) : area.center().y();
        if (column.values.isEmpty())
            drawPolyline(std::exchange(points, {}), color, style);
        else
            points += QPointF(x, y);
        if (column.hasNonFinite && m_plot.x.contains(column.x) && x - lastCross >= CrossSpacing) {
            paintCross(m_painter, {x, std::clamp(y, area.top() + 3, area.bottom() - 3)}, color);
            lastCross = x;
        }
    }
    drawPolyline(points, color, style);
}

void CurvePainter::drawDots(const Stroke &stroke, const QColor &color)
{
    for (const PixelColumn &column : stroke.columns) {
        if (column.values.isEmpty())
            continue;
        const double x = m_plot.left(column.x);
        // A column of several points shows its two extremes.
        for (const double value : QSet<double>{column.values.min, column.values.max}) {
            if (const QPointF dot(x, m_plot.top(value)); m_plot.holds(dot))
                paintDot(m_painter, dot, theme::withAlpha(color, 0.75), 2);
        }
    }
}

void CurvePainter::fillBars(const QList<QRectF> &bars, const QColor &color)
{
    if (m_raster)
        return m_raster->addBars(bars, color);
    if (isOnScreen(m_painter)) {
        for (const QRectF &bar : bars)
            m_painter.fillRect(bar.toRect(), color);
        return;
    }
    // Neighbouring bars become one shape in a vector file, which would show seams between them.
    QPolygonF top;
    QPolygonF bottom;
    for (const QRectF &bar : bars) {
        if (!top.isEmpty() && bar.left() > top.back().x() + 1)
            fillBetween(std::exchange(top, {}), std::exchange(bottom, {}), color);
        top << bar.topLeft() << bar.topRight();
        bottom << bar.bottomLeft() << bar.bottomRight();
    }
    fillBetween(top, bottom, color);
}

/// Both edges run from left to right.
void CurvePainter::fillBetween(QPolygonF top, const QPolygonF &bottom, const QColor &color)
{
    std::copy(bottom.rbegin(), bottom.rend(), std::back_inserter(top));
    m_painter.setPen(Qt::NoPen);
    m_painter.setBrush(color);
    if (top.size() > 2)
        m_painter.drawPolygon(top);
    m_painter.setBrush(Qt::NoBrush);
}

void CurvePainter::drawPolyline(const QPolygonF &points, const QColor &color, const CurveStyle &style)
{
    if (points.size() == 1 && m_plot.holds(points.front()))
        paintDot(m_painter, points.front(), color, 2.5);
    if (points.size() < 2)
        return;
    const double width = style.thin ? 1.1 : 1.6;
    const bool isQuick = points.size() <= MostPointsForQt && !style.thin;
    if (m_raster && style.dashes > 0) {
        for (const QPolygonF &part : partsWithin(points, m_plot.area)) {
            for (const QPolygonF &dash : dashesOf(part, dashPattern(style.dashes)))
                m_raster->drawPolyline(dash, width, color);
        }
    } else if (m_raster) {
        m_raster->drawPolyline(points, width, color);
    } else {
        drawClipped(points, dashedPen(color, isQuick || !isOnScreen(m_painter) ? width : 0, style.dashes));
    }
}

void CurvePainter::drawClipped(const QPolygonF &points, const QPen &pen)
{
    m_painter.setPen(pen);
    for (const QPolygonF &part : partsWithin(points, m_plot.area.adjusted(-1, -1, 1, 1)))
        m_painter.drawPolyline(part);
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
    CurvePainter curves(painter, plot);
    for (const Stroke &stroke : strokes) {
        curves.addBand(stroke, color);
        curves.drawLine(stroke, {color});
    }
}

QList<double> dashPattern(int dashes)
{
    static const QList<QList<double>> patterns = {
        {}, {5, 3.5}, {1.5, 3}, {9, 3, 1.5, 3}, {13, 5}, {7, 3, 1.5, 3, 1.5, 3}};
    return patterns.value(dashes);
}

QPen dashedPen(const QColor &color, double width, int dashes)
{
    QPen pen(color, width, Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin);
    QList<double> pattern = dashPattern(dashes);
    for (double &length : pattern)
        length /= std::max(width, 1.0);
    if (!pattern.isEmpty())
        pen.setDashPattern(pattern);
    return pen;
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
