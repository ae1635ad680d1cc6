#include "widgets/common/NoticeBanner.h"

#include "widgets/common/Controls.h"
#include "widgets/theme/Theme.h"

#include <QBoxLayout>
#include <QEvent>

namespace trainscope {

namespace {

constexpr qsizetype MostWaiting = 20;
constexpr int Widest = 520;

} // namespace

NoticeBanner::NoticeBanner(QWidget *parent)
    : QFrame(parent)
    , m_banner(new Banner)
{
    setLook(this, "toast");
    makeColumn(0, this)->addWidget(m_banner);
    parent->installEventFilter(this);
    installEventFilter(this);
    connect(m_banner, &Banner::dismissed, this, [this] {
        m_waiting.removeFirst();
        showFirst();
    });
    hide();
}

void NoticeBanner::post(Banner::Level level, const Error &message)
{
    m_waiting.removeIf([&message](const Banner::Content &each) { return each.message.text() == message.text(); });
    m_waiting.prepend({.level = level, .message = message, .dismissible = true});
    m_waiting = m_waiting.mid(0, MostWaiting);
    showFirst();
}

void NoticeBanner::showFirst()
{
    m_banner->setFirstOf(m_waiting);
    setVisible(!m_waiting.isEmpty());
    place();
    raise();
}

void NoticeBanner::place()
{
    const int margin = theme::space::Large;
    const QRect room = parentWidget()->rect().adjusted(margin, margin, -margin, -margin);
    const int width = std::min(Widest, room.width());
    QRect corner(0, 0, width, std::min(heightForWidth(width), room.height()));
    corner.moveBottomRight(room.bottomRight());
    setGeometry(corner);
}

bool NoticeBanner::eventFilter(QObject *watched, QEvent *event)
{
    // The height that a new text needs is known only once the layout has taken it in.
    if (event->type() == (watched == this ? QEvent::LayoutRequest : QEvent::Resize))
        place();
    return QFrame::eventFilter(watched, event);
}

} // namespace trainscope
