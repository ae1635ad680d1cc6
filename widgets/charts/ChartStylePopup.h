#pragma once

#include "core/compare/ChartCurves.h"

#include <QFrame>

class QCheckBox;
class QLabel;
class QLineEdit;

namespace trainscope {

class SmoothingSlider;

/// One chart's own smoothing, scales and Y range. Each change takes effect at once. It deletes itself.
class ChartStylePopup : public QFrame
{
    Q_OBJECT

public:
    /// `shared` is what the chart follows where its style says nothing.
    ChartStylePopup(const ChartStyle &style, const ChartOptions &shared, QWidget *parent);

signals:
    void styleChosen(const trainscope::ChartStyle &style);

private:
    void showStyle();
    void readBounds();
    void announce();

    ChartStyle m_style;
    ChartOptions m_shared;
    SmoothingSlider *m_smoothing;
    QLabel *m_weight;
    QCheckBox *m_logY;
    QCheckBox *m_logX;
    QLineEdit *m_lowest;
    QLineEdit *m_highest;
    QLabel *m_fault;
};

} // namespace trainscope
