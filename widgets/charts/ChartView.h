#pragma once

#include "widgets/charts/ChartPicker.h"
#include "widgets/charts/ZoomView.h"

#include <QImage>
#include <QPaintEvent>
#include <QPainter>
#include <QResizeEvent>
#include <QTimer>
#include <QWidget>

#include <optional>

namespace trainscope {

/// Shows one panel. It works only when it is painted, so charts out of sight cost nothing. Axes and curves go into a
/// picture, over which the crosshair and highlights are drawn; a picture of many lines is made off the main thread.
class ChartView : public ZoomView
{
    Q_OBJECT

public:
    /// `settings` outlives the view.
    ChartView(ChartSettings &settings, ChartPanel panel, QWidget *parent = nullptr);

    const ChartPlan &plan() const { return m_panel.plan(); }
    /// Does all outstanding work now, and yields what is then drawn.
    ChartDrawing complete();
    Crosshair crosshairAt(QPointF position) const;
    /// Whether what is shown is up to date.
    bool isCurrent() const { return !m_outdated && !m_painting && !m_hasNewData; }
    const ChartDrawing &shown() const { return m_shown; }
    /// Says which runs are missing and why, or nothing.
    QString remark() const { return m_remark; }

signals:
    /// A point was clicked. `line` counts from 1.
    void pointActivated(trainscope::Run *run, int file, qint64 line);

protected:
    void zoomTo(std::optional<Range> range) override;
    void zoomYTo(std::optional<Range> range) override;
    bool isZoomed() const override { return zoom().has_value(); }
    bool isZoomedInY() const override { return m_panel.curves->yZoom().has_value(); }
    void activate(QPointF position) override;
    void pointerMoved() override;

    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void changeEvent(QEvent *event) override;

private:
    std::optional<Range> zoom() const;
    void invalidate();
    void noteNewData();
    ChartDrawing prepare();
    void makePicture();
    QImage highlightedPicture() const;
    void paintRemark(QPainter &painter) const;

    ChartSettings &m_settings;
    ChartPanel m_panel;
    QImage m_picture;
    ChartDrawing m_shown; ///< What the picture holds.
    QString m_remark;
    QTimer m_rest; ///< Runs after a costly picture; new data waits for it.
    bool m_hasNewData = false;
    bool m_outdated = true;
    bool m_painting = false;
};

} // namespace trainscope
