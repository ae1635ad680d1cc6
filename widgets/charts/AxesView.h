#pragma once

#include "widgets/charts/Plot.h"

#include <QChartView>

class QCategoryAxis;

namespace trainscope {

/// A Qt Charts view that draws only themed axes and a grid, with round ticks. A subclass paints the data over them,
/// because a QLineSeries costs in proportion to its points.
class AxesView : public QChartView
{
    Q_OBJECT

public:
    explicit AxesView(QWidget *parent = nullptr);

    const Plot &plot() const { return m_plot; }

protected:
    /// `y` holds base-10 logarithms on a log scale.
    void setAxes(Range x, XScale scale, Range y, bool logScale, const QString &ySuffix);

    void changeEvent(QEvent *event) override;
    void drawBackground(QPainter *painter, const QRectF &exposed) override;

private:
    void applyTheme();

    QCategoryAxis *m_xAxis;
    QCategoryAxis *m_yAxis;
    QList<Tick> m_xTicks;
    QList<Tick> m_yTicks;
    Plot m_plot;
};

} // namespace trainscope
