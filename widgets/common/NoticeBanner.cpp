#include "widgets/common/NoticeBanner.h"

namespace trainscope {

namespace {
constexpr qsizetype MostWaiting = 20;
}

NoticeBanner::NoticeBanner(QWidget *parent)
    : Banner(parent)
{
    connect(this, &Banner::dismissed, this, [this] {
        m_waiting.removeFirst();
        setFirstOf(m_waiting);
    });
}

void NoticeBanner::post(Level level, const Error &message)
{
    m_waiting.removeIf([&message](const Content &each) { return each.message.text() == message.text(); });
    m_waiting.prepend({.level = level, .message = message, .dismissible = true});
    m_waiting = m_waiting.mid(0, MostWaiting);
    setFirstOf(m_waiting);
}

} // namespace trainscope
