#pragma once

#include "widgets/charts/AxesView.h"
#include "widgets/charts/ChartSettings.h"

#include <QTimer>

namespace trainscope {

/// Zooming and panning along X, by mouse and keyboard, and where the crosshair stands.
class ZoomView : public AxesView
{
    Q_OBJECT

public:
    explicit ZoomView(QWidget *parent = nullptr);

protected:
    /// Empty to follow the data again.
    virtual void zoomTo(std::optional<Range> range) = 0;
    virtual bool isZoomed() const = 0;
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
    bool viewportEvent(QEvent *event) override;

private:
    enum class Gesture { None, Pressed, Selecting, Panning };

    void scale(double factor, double center);
    void showRange(Range range);
    void movePointer(std::optional<QPointF> position);

    Gesture m_gesture = Gesture::None;
    QPointF m_press;
    Range m_pressRange;
    std::optional<QPointF> m_pointer;
};

} // namespace trainscope
