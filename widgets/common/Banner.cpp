#include "widgets/common/Banner.h"

#include "widgets/common/Controls.h"
#include "widgets/theme/Theme.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QToolButton>

#include <algorithm>
#include <optional>

namespace trainscope {

using namespace theme::space;

Banner::Banner(QWidget *parent)
    : QFrame(parent)
    , m_cause(makeWrappingLabel())
    , m_remedy(makeWrappingLabel())
    , m_action(new QPushButton)
    , m_second(new QPushButton)
    , m_dismiss(makeIconButton("close", tr("Dismiss")))
{
    m_cause->setFont(theme::font(1, QFont::DemiBold));
    m_cause->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_remedy->setTextInteractionFlags(Qt::TextSelectableByMouse);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);

    QBoxLayout *texts = makeColumn(2);
    texts->addWidget(m_cause);
    texts->addWidget(m_remedy);

    QBoxLayout *row = makeRow(Small, this, {Medium, Small, Small, Small});
    row->addLayout(texts, 1);
    row->addWidget(m_action);
    row->addWidget(m_second);
    row->addWidget(m_dismiss);

    // The action may replace the content that holds it, so a copy is called.
    connect(m_action, &QPushButton::clicked, this, [this] { std::function(m_content->action)(); });
    connect(m_second, &QPushButton::clicked, this, [this] { std::function(m_content->second)(); });
    connect(m_dismiss, &QToolButton::clicked, this, [this] {
        m_dismissed[m_subject] += text();
        display({});
        emit dismissed();
    });
    hide();
}

void Banner::setContent(std::optional<Content> content)
{
    setFirstOf(content ? QList<Content>{*content} : QList<Content>());
}

void Banner::display(std::optional<Content> content)
{
    m_content = std::move(content);
    if (m_content) {
        setLook(this, QStringList{"notice", "trouble", "failure", "success"}[static_cast<int>(m_content->level)]);
        m_cause->setText(m_content->message.cause);
        m_remedy->setText(m_content->message.remedy);
        m_remedy->setVisible(!m_content->message.remedy.isEmpty());
        m_action->setText(m_content->actionText);
        m_action->setVisible(m_content->action != nullptr);
        m_second->setText(m_content->secondText);
        m_second->setVisible(m_content->second != nullptr);
        m_dismiss->setVisible(m_content->dismissible);
    }
    setVisible(m_content.has_value());
}

void Banner::setFirstOf(const QList<Content> &contents, const QString &subject)
{
    m_subject = subject;
    const QStringList earlier = m_dismissed.take(subject);
    std::optional<Content> first;
    for (const Content &content : contents) {
        if (const QString offered = content.message.text(); earlier.contains(offered))
            m_dismissed[subject] += offered;
        else if (!first)
            first = content;
    }
    display(std::move(first));
}

} // namespace trainscope
