#pragma once

#include "core/series/Curve.h"
#include "widgets/charts/Plot.h"

#include <QColor>

class QPainter;

namespace trainscope {

struct CurveStyle
{
    QColor color;
    bool dashed = false;
    bool thin = false; ///< For a crowded chart.
};

/// These keep to the plot area by themselves where the device cannot clip. Any thread may call them.

/// The pale band of each column's minimum and maximum. Bands go under the lines of all runs.
void paintBand(QPainter &painter, const Plot &plot, const Stroke &stroke, const CurveStyle &style);

/// The band between the lowest and the highest of a mean's runs.
void paintSpread(QPainter &painter, const Plot &plot, const Stroke &stroke, const CurveStyle &style);

/// The smoothed line, with a cross where a value was NaN or infinite.
void paintLine(QPainter &painter, const Plot &plot, const Stroke &stroke, const CurveStyle &style);

/// Thins and paints a few thousand points, whose X rises. The line breaks at NaN, and at a gap longer than
/// `longestGap`.
void paintPoints(QPainter &painter, const Plot &plot, const QList<QPointF> &points, const QColor &color,
                 double longestGap);

void paintDot(QPainter &painter, QPointF center, const QColor &color, double radius = 3);

} // namespace trainscope
