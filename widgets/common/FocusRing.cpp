#include "widgets/common/FocusRing.h"

#include "widgets/common/Controls.h"

#include <QAbstractScrollArea>
#include <QApplication>
#include <QFocusEvent>

namespace trainscope {

FocusRing::FocusRing(QObject *parent)
    : QObject(parent)
{
    QApplication::instance()->installEventFilter(this);
}

bool FocusRing::eventFilter(QObject *watched, QEvent *event)
{
    if (event->type() == QEvent::FocusIn && watched == QApplication::focusWidget())
        follow(*QApplication::focusWidget(), static_cast<QFocusEvent *>(event)->reason());
    else if (event->type() == QEvent::Resize && m_ring && watched == m_ring->parent())
        fit();
    return false;
}

void FocusRing::follow(QWidget &widget, Qt::FocusReason reason)
{
    // After a menu or another window, the focus is where it was.
    if (reason == Qt::PopupFocusReason || reason == Qt::ActiveWindowFocusReason || reason == Qt::MenuBarFocusReason)
        return;
    delete m_ring.data();
    if ((reason != Qt::TabFocusReason && reason != Qt::BacktabFocusReason)
        || !qobject_cast<QAbstractScrollArea *>(&widget) || widget.inherits("QPlainTextEdit"))
        return;
    m_ring = new QFrame(&widget);
    setLook(m_ring, "focus-ring");
    m_ring->setAttribute(Qt::WA_TransparentForMouseEvents);
    fit();
    m_ring->show();
}

void FocusRing::fit()
{
    const QRect outer = m_ring->parentWidget()->rect();
    m_ring->setGeometry(outer);
    m_ring->setMask(QRegion(outer) - outer.adjusted(1, 1, -1, -1));
}

} // namespace trainscope
