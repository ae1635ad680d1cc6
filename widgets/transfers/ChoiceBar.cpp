#include "widgets/transfers/ChoiceBar.h"

#include "widgets/common/Controls.h"
#include "widgets/theme/Theme.h"

#include <QBoxLayout>
#include <QMenu>
#include <QPushButton>

namespace trainscope {

using transferActions::Choice;

namespace {

constexpr int MostButtons = 3;

QStringList textsOf(const QList<Choice> &choices)
{
    QStringList texts;
    for (const Choice &choice : choices)
        texts += choice.text;
    texts.removeDuplicates();
    return texts;
}

void actOn(const QList<Choice> &choices, const QString &text)
{
    for (const Choice &choice : choices) {
        if (choice.text == text)
            choice.act();
    }
}

} // namespace

ChoiceBar::ChoiceBar(QWidget *parent)
    : QWidget(parent)
{
    QBoxLayout *row = makeRow(theme::space::Small, this);
    for (int i = 0; i < MostButtons; ++i) {
        auto *button = new QPushButton(this);
        button->hide();
        m_buttons += button;
        row->addWidget(button);
        // Acting changes the choices, so it works on a copy.
        connect(button, &QPushButton::clicked, this,
                [this, i] { actOn(QList(m_choices), textsOf(m_choices).value(i)); });
    }
    setFixedHeight(m_buttons.front()->sizeHint().height() + theme::space::Tight);
}

void ChoiceBar::setChoices(const QList<Choice> &choices)
{
    m_choices = choices;
    const QStringList texts = textsOf(choices);
    for (int i = 0; i < MostButtons; ++i) {
        m_buttons[i]->setText(texts.value(i));
        m_buttons[i]->setVisible(i < texts.size());
    }
}

void ChoiceBar::popUp(QPoint position, const QList<Choice> &more)
{
    const QList<Choice> all = m_choices + more;
    if (all.isEmpty())
        return;
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const QString &text : textsOf(all))
        menu->addAction(text, this, [all, text] { actOn(all, text); });
    menu->popup(position);
}

} // namespace trainscope
