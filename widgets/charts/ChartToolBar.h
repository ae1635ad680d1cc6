#pragma once

#include <QWidget>

class QToolButton;

namespace trainscope {

class ChartSettings;
class SmoothingSlider;

/// The controls for ChartSettings, and the filter.
class ChartToolBar : public QWidget
{
    Q_OBJECT

public:
    explicit ChartToolBar(ChartSettings &settings, QWidget *parent = nullptr);

signals:
    void filterChanged(const QString &text);

private:
    void showSettings();
    template<typename T, typename Member>
    void set(Member member, T value);

    ChartSettings &m_settings;
    QToolButton *m_resetZoom;
    QToolButton *m_axis;
    SmoothingSlider *m_smoothing;
    QToolButton *m_logScale;
    QToolButton *m_ignoreOutliers;
};

} // namespace trainscope
