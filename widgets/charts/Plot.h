#pragma once

#include <QRectF>

#include "core/series/Axis.h"

#include <cmath>

namespace trainscope {

/// Maps data to the pixels of a plot area.
struct Plot
{
    QRectF area;
    Range x{0, 1};
    Range y{0, 1}; ///< Base-10 logarithms on a log scale.
    bool logScale = false;

    bool holds(QPointF point) const { return area.adjusted(-1, -1, 1, 1).contains(point); }
    double left(double value) const { return area.left() + (value - x.min) / x.span() * area.width(); }
    double xAt(double pixel) const { return x.min + (pixel - area.left()) / area.width() * x.span(); }
    /// As `y` holds it.
    double yAt(double pixel) const { return y.min + (area.bottom() - pixel) / area.height() * y.span(); }

    /// A value that a log scale cannot show lies below the area. Far-off ones are drawn nearer, which looks the same.
    double top(double value) const
    {
        const double scaled = !logScale ? value : value > 0 ? std::log10(value) : y.min - y.span();
        return area.bottom() - std::clamp((scaled - y.min) / y.span(), -30.0, 30.0) * area.height();
    }
};

} // namespace trainscope
