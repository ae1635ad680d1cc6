#include "widgets/charts/ZoomView.h"

#include "widgets/theme/Theme.h"

#include <QApplication>
#include <QMouseEvent>

namespace trainscope {

namespace {

constexpr double ZoomPerNotch = 0.8;
constexpr double CrosshairStep = 6;
/// A drag along X is seldom level.
constexpr double LeastDragInY = 24;

Range scaled(Range range, double factor, double center)
{
    return {center + (range.min - center) * factor, center + (range.max - center) * factor};
}

/// By a share of its span.
Range shifted(Range range, double share)
{
    return {range.min + share * range.span(), range.max + share * range.span()};
}

bool canBeShown(Range range)
{
    return range.span() > std::max(std::abs(range.max), 1e-12) * 1e-10 && range.span() < 1e30;
}

} // namespace

ZoomView::ZoomView(QWidget *parent)
    : AxesView(parent)
{
    // In this order, since the viewport hands its policy on to the view.
    viewport()->setFocusPolicy(Qt::NoFocus);
    setFocusPolicy(Qt::TabFocus);
    viewport()->setMouseTracking(true);
    setAccessibleDescription(
        tr("Plus and minus zoom, in Y with Ctrl. Shift with the arrows pans, and Home shows all. The arrows move "
           "the crosshair, and Enter opens its line."));
}

QRectF ZoomView::markedArea() const
{
    const QRectF &area = plot().area;
    QRectF marked = QRectF(m_press, m_pointer.value_or(m_press)).normalized();
    if (marked.height() < LeastDragInY) {
        marked.setTop(area.top());
        marked.setBottom(area.bottom());
    } else if (marked.width() < LeastDragInY) {
        marked.setLeft(area.left());
        marked.setRight(area.right());
    }
    return marked;
}

void ZoomView::paintGesture(QPainter &painter) const
{
    if (m_gesture == Gesture::Selecting && m_pointer)
        painter.fillRect(markedArea(), theme::withAlpha(theme::colors().accent, 0.18));
}

void ZoomView::mousePressEvent(QMouseEvent *event)
{
    if (!plot().area.contains(event->position()) || event->button() == Qt::RightButton)
        return;
    const bool pans = event->button() == Qt::MiddleButton || event->modifiers().testFlag(Qt::ShiftModifier);
    m_gesture = pans ? Gesture::Panning : Gesture::Pressed;
    m_press = event->position();
    m_pressPlot = plot();
}

void ZoomView::mouseMoveEvent(QMouseEvent *event)
{
    const QRectF &area = plot().area;
    const QPointF moved = event->position() - m_press;
    if (m_gesture == Gesture::Pressed && moved.manhattanLength() >= QApplication::startDragDistance())
        m_gesture = Gesture::Selecting;
    if (m_gesture == Gesture::Panning) {
        showRange(shifted(m_pressPlot.x, -moved.x() / area.width()));
        if (isZoomedInY())
            showYRange(shifted(m_pressPlot.y, moved.y() / area.height()));
    }
    const QPointF inside(std::clamp(event->position().x(), area.left(), area.right()),
                         std::clamp(event->position().y(), area.top(), area.bottom()));
    const bool points = m_gesture == Gesture::Selecting || area.adjusted(-6, 0, 6, 0).contains(event->position());
    movePointer(points && m_gesture != Gesture::Panning ? std::optional(inside) : std::nullopt);
}

void ZoomView::mouseReleaseEvent(QMouseEvent *event)
{
    const Gesture gesture = std::exchange(m_gesture, Gesture::None);
    if (gesture == Gesture::Pressed) {
        activate(event->position());
    } else if (gesture == Gesture::Selecting && m_pointer) {
        const Plot shown = plot();
        const QRectF marked = markedArea();
        if (marked.width() < shown.area.width() - 1)
            showRange({shown.xAt(marked.left()), shown.xAt(marked.right())});
        if (marked.height() < shown.area.height() - 1)
            showYRange({shown.yAt(marked.bottom()), shown.yAt(marked.top())});
    }
    viewport()->update();
}

void ZoomView::mouseDoubleClickEvent(QMouseEvent *)
{
    showAll();
}

void ZoomView::wheelEvent(QWheelEvent *event)
{
    // Outside the plot area, or with nothing to zoom out of, the wheel scrolls the page.
    const int turn = event->angleDelta().y();
    const bool isForY = event->modifiers().testFlag(Qt::ControlModifier);
    const bool canZoomOut = isForY || isZoomed();
    event->setAccepted(plot().area.contains(event->position()) && (turn > 0 || (turn < 0 && canZoomOut)));
    const double factor = std::pow(ZoomPerNotch, turn / 120.0);
    if (!event->isAccepted())
        movePointer({});
    else if (isForY)
        scaleY(factor, plot().yAt(event->position().y()));
    else
        scale(factor, plot().xAt(event->position().x()));
}

void ZoomView::keyPressEvent(QKeyEvent *event)
{
    const QRectF &area = plot().area;
    const QPointF position = m_pointer.value_or(area.center());
    const double direction = event->key() == Qt::Key_Left || event->key() == Qt::Key_Up ? -1 : 1;
    const auto zoomBy = [&](double factor) {
        if (event->modifiers().testFlag(Qt::ControlModifier))
            scaleY(factor, plot().yAt(position.y()));
        else
            scale(factor, plot().xAt(position.x()));
    };
    switch (event->key()) {
    case Qt::Key_Plus:
    case Qt::Key_Equal:
        return zoomBy(ZoomPerNotch);
    case Qt::Key_Minus:
        return zoomBy(1 / ZoomPerNotch);
    case Qt::Key_Home:
        return showAll();
    case Qt::Key_Return:
    case Qt::Key_Enter:
        return activate(position);
    case Qt::Key_Left:
    case Qt::Key_Right:
        if (event->modifiers().testFlag(Qt::ShiftModifier))
            return showRange(shifted(plot().x, direction / 10));
        return movePointer(
            QPointF(std::clamp(position.x() + direction * CrosshairStep, area.left(), area.right()), position.y()));
    case Qt::Key_Up:
    case Qt::Key_Down:
        if (event->modifiers().testFlag(Qt::ShiftModifier))
            return showYRange(shifted(plot().y, -direction / 10));
        return movePointer(
            QPointF(position.x(), std::clamp(position.y() + direction * CrosshairStep, area.top(), area.bottom())));
    default:
        event->ignore();
    }
}

void ZoomView::contextMenuEvent(QContextMenuEvent *event)
{
    movePointer({});
    event->ignore(); // The card has the menu.
}

void ZoomView::focusOutEvent(QFocusEvent *event)
{
    movePointer({});
    AxesView::focusOutEvent(event);
}

bool ZoomView::viewportEvent(QEvent *event)
{
    if (event->type() == QEvent::Leave)
        movePointer({});
    return AxesView::viewportEvent(event);
}

void ZoomView::hideEvent(QHideEvent *event)
{
    movePointer({});
    AxesView::hideEvent(event);
}

void ZoomView::scale(double factor, double center)
{
    showRange(scaled(plot().x, factor, center));
}

void ZoomView::scaleY(double factor, double center)
{
    showYRange(scaled(plot().y, factor, center));
}

void ZoomView::showRange(Range range)
{
    if (canBeShown(range))
        zoomTo(range);
}

void ZoomView::showYRange(Range range)
{
    if (canBeShown(range) && !(plot().logScale && (range.min < -300 || range.max > 300)))
        zoomYTo(range);
}

void ZoomView::showAll()
{
    zoomTo({});
    zoomYTo({});
}

void ZoomView::movePointer(std::optional<QPointF> position)
{
    if (std::exchange(m_pointer, position) == position)
        return;
    pointerMoved();
    viewport()->update();
}

} // namespace trainscope
