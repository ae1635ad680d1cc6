#include "widgets/charts/ZoomView.h"

#include "widgets/theme/Theme.h"

#include <QApplication>
#include <QMouseEvent>

namespace trainscope {

namespace {

constexpr double ZoomPerNotch = 0.8;
constexpr double CrosshairStep = 6;

} // namespace

ZoomView::ZoomView(QWidget *parent)
    : AxesView(parent)
{
    // In this order, since the viewport hands its policy on to the view.
    viewport()->setFocusPolicy(Qt::NoFocus);
    setFocusPolicy(Qt::TabFocus);
    viewport()->setMouseTracking(true);
    setAccessibleDescription(tr("Plus and minus zoom, Shift with the arrows pans, and Home shows all. The arrows move "
                                "the crosshair, and Enter opens its line."));
}

void ZoomView::paintGesture(QPainter &painter) const
{
    const QRectF &area = plot().area;
    if (m_gesture == Gesture::Selecting && m_pointer) {
        const QRectF band(QPointF(m_press.x(), area.top()), QPointF(m_pointer->x(), area.bottom()));
        painter.fillRect(band.normalized(), theme::withAlpha(theme::colors().accent, 0.18));
    }
}

void ZoomView::mousePressEvent(QMouseEvent *event)
{
    if (!plot().area.contains(event->position()) || event->button() == Qt::RightButton)
        return;
    const bool pans = event->button() == Qt::MiddleButton || event->modifiers().testFlag(Qt::ShiftModifier);
    m_gesture = pans ? Gesture::Panning : Gesture::Pressed;
    m_press = event->position();
    m_pressRange = plot().x;
}

void ZoomView::mouseMoveEvent(QMouseEvent *event)
{
    const QRectF &area = plot().area;
    const double moved = event->position().x() - m_press.x();
    if (m_gesture == Gesture::Pressed && std::abs(moved) >= QApplication::startDragDistance())
        m_gesture = Gesture::Selecting;
    if (m_gesture == Gesture::Panning) {
        const double shift = -moved / area.width() * m_pressRange.span();
        showRange({m_pressRange.min + shift, m_pressRange.max + shift});
    }
    const QPointF inside(std::clamp(event->position().x(), area.left(), area.right()), event->position().y());
    const bool points = m_gesture == Gesture::Selecting || area.adjusted(-6, 0, 6, 0).contains(event->position());
    movePointer(points && m_gesture != Gesture::Panning ? std::optional(inside) : std::nullopt);
}

void ZoomView::mouseReleaseEvent(QMouseEvent *event)
{
    const Gesture gesture = std::exchange(m_gesture, Gesture::None);
    if (gesture == Gesture::Pressed) {
        activate(event->position());
    } else if (gesture == Gesture::Selecting && m_pointer) {
        Range range;
        range.include(plot().xAt(m_press.x()));
        range.include(plot().xAt(m_pointer->x()));
        showRange(range);
    }
    viewport()->update();
}

void ZoomView::mouseDoubleClickEvent(QMouseEvent *)
{
    zoomTo({});
}

void ZoomView::wheelEvent(QWheelEvent *event)
{
    // Outside the plot area, or with nothing to zoom out of, the wheel scrolls the page.
    const int turn = event->angleDelta().y();
    event->setAccepted(plot().area.contains(event->position()) && (turn > 0 || (turn < 0 && isZoomed())));
    if (event->isAccepted())
        scale(std::pow(ZoomPerNotch, turn / 120.0), plot().xAt(event->position().x()));
}

void ZoomView::keyPressEvent(QKeyEvent *event)
{
    const QRectF &area = plot().area;
    const Range x = plot().x;
    const QPointF position = m_pointer.value_or(area.center());
    const double direction = event->key() == Qt::Key_Left || event->key() == Qt::Key_Up ? -1 : 1;
    switch (event->key()) {
    case Qt::Key_Plus:
    case Qt::Key_Equal:
        return scale(ZoomPerNotch, plot().xAt(position.x()));
    case Qt::Key_Minus:
        return scale(1 / ZoomPerNotch, plot().xAt(position.x()));
    case Qt::Key_Home:
        return zoomTo({});
    case Qt::Key_Return:
    case Qt::Key_Enter:
        return activate(position);
    case Qt::Key_Left:
    case Qt::Key_Right:
        if (event->modifiers().testFlag(Qt::ShiftModifier))
            return showRange({x.min + direction * x.span() / 10, x.max + direction * x.span() / 10});
        return movePointer(
            QPointF(std::clamp(position.x() + direction * CrosshairStep, area.left(), area.right()), position.y()));
    case Qt::Key_Up:
    case Qt::Key_Down:
        return movePointer(
            QPointF(position.x(), std::clamp(position.y() + direction * CrosshairStep, area.top(), area.bottom())));
    default:
        event->ignore();
    }
}

void ZoomView::contextMenuEvent(QContextMenuEvent *event)
{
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

void ZoomView::scale(double factor, double center)
{
    showRange({center + (plot().x.min - center) * factor, center + (plot().x.max - center) * factor});
}

void ZoomView::showRange(Range range)
{
    if (range.span() > std::max(std::abs(range.max), 1e-3) * 1e-10 && range.span() < 1e18)
        zoomTo(range);
}

void ZoomView::movePointer(std::optional<QPointF> position)
{
    if (std::exchange(m_pointer, position) == position)
        return;
    pointerMoved();
    viewport()->update();
}

} // namespace trainscope
