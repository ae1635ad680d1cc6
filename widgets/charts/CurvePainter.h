#pragma once

#include "core/series/Curve.h"
#include "widgets/charts/Plot.h"
#include "widgets/charts/Raster.h"

#include <QColor>

#include <optional>

class QPainter;

namespace trainscope {

struct CurveStyle
{
    QColor color;
    int dashes = 0;    ///< Which pattern; 0 is solid.
    bool thin = false; ///< For a crowded chart.
};

/// Paints thinned curves within a plot's area, on any device and any thread. Add all the bands before the first line.
class CurvePainter
{
public:
    CurvePainter(QPainter &painter, const Plot &plot);

    /// The pale band of each column's minimum and maximum.
    void addBand(const Stroke &stroke, const QColor &color);
    /// The band between the lowest and the highest of a mean's runs.
    void addSpread(const Stroke &stroke, const QColor &color);
    /// The smoothed line, with a cross where a value was NaN or infinite.
    void drawLine(const Stroke &stroke, const CurveStyle &style);
    /// In place of a band and a line, where the points have no order.
    void drawDots(const Stroke &stroke, const QColor &color);

private:
    void fillBars(const QList<QRectF> &bars, const QColor &color);
    void fillBetween(QPolygonF top, const QPolygonF &bottom, const QColor &color);
    void drawPolyline(const QPolygonF &points, const QColor &color, const CurveStyle &style);
    void drawClipped(const QPolygonF &points, const QPen &pen);

    QPainter &m_painter;
    const Plot &m_plot;
    std::optional<Raster> m_raster;
};

/// Thins and paints a few thousand points, whose X rises. The line breaks at NaN, and at a gap longer than
/// `longestGap`.
void paintPoints(QPainter &painter, const Plot &plot, const QList<QPointF> &points, const QColor &color,
                 double longestGap);

/// The lengths of its dashes and gaps in turn, in pixels. Empty for a solid line.
QList<double> dashPattern(int dashes);
QPen dashedPen(const QColor &color, double width, int dashes);

void paintDot(QPainter &painter, QPointF center, const QColor &color, double radius = 3);

} // namespace trainscope
