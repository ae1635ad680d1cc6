#pragma once

#include "widgets/charts/AxesView.h"
#include "widgets/charts/ChartSettings.h"

#include <QTimer>

namespace trainscope {

/// Zooming and panning, by mouse and keyboard, and where the crosshair stands.
class ZoomView : public AxesView
{
    Q_OBJECT

public:
    explicit ZoomView(QWidget *parent = nullptr);

protected:
    /// Empty to follow the data again.
    virtual void zoomTo(std::optional<Range> range) = 0;
    virtual void zoomYTo(std::optional<Range> range) = 0;
    virtual bool isZoomed() const = 0;
    virtual bool isZoomedInY() const = 0;
    virtual void activate(QPointF position) = 0;
    virtual void pointerMoved() = 0;

    const std::optional<QPointF> &pointer() const { return m_pointer; }
    /// The stretch being dragged over, and the focus ring.
    void paintGesture(QPainter &painter) const;

    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void contextMenuEvent(QContextMenuEvent *event) override;
    void focusOutEvent(QFocusEvent *event) override;
    void hideEvent(QHideEvent *event) override;
    bool viewportEvent(QEvent *event) override;

private:
    enum class Gesture { None, Pressed, Selecting, Panning };

    void scale(double factor, double center);
    void scaleY(double factor, double center);
    void showRange(Range range);
    void showYRange(Range range);
    void showAll();
    /// What a drag has marked. It spans the whole plot in a direction in which the pointer has hardly moved.
    QRectF markedArea() const;
    void movePointer(std::optional<QPointF> position);

    Gesture m_gesture = Gesture::None;
    QPointF m_press;
    Plot m_pressPlot;
    std::optional<QPointF> m_pointer;
};

} // namespace trainscope
