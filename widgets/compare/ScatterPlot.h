#pragma once

#include "widgets/compare/SweepPlot.h"

namespace trainscope {

/// A dot for each run. Its first axis is X, and its second Y.
class ScatterPlot : public SweepPlot
{
    Q_OBJECT

public:
    ScatterPlot();

    std::optional<QPointF> placeOf(int row, int axis) const override;

protected:
    Brushes brushesFor(QPointF from, QPointF to) const override;
    double distanceTo(int row, QPointF position) const override;
    void paintAxes(QPainter &painter) const override;
    void paintRow(QPainter &painter, int row, const QColor &color, bool standsOut) const override;

private:
    QRectF area() const;
    QPointF at(double x, double y) const;
};

} // namespace trainscope
