#pragma once

#include "widgets/compare/SweepPlot.h"

namespace trainscope {

/// Parallel coordinates: an upright axis for each column, and a line through them for each run.
class ParallelPlot : public SweepPlot
{
    Q_OBJECT

public:
    ParallelPlot();

    std::optional<QPointF> placeOf(int row, int axis) const override;

protected:
    Brushes brushesFor(QPointF from, QPointF to) const override;
    double distanceTo(int row, QPointF position) const override;
    void paintAxes(QPainter &painter) const override;
    void paintRow(QPainter &painter, int row, const QColor &color, bool standsOut) const override;

private:
    QRectF area() const;
    QPointF at(int axis, double position) const;
    QList<QLineF> linesOf(int row) const;
};

} // namespace trainscope
