#include "widgets/common/Controls.h"

#include "widgets/theme/Theme.h"

#include <QBoxLayout>
#include <QBrush>
#include <QComboBox>
#include <QHelpEvent>
#include <QLineEdit>
#include <QMenu>
#include <QMimeData>
#include <QPainter>
#include <QPushButton>
#include <QStyle>
#include <QTabBar>
#include <QToolButton>
#include <QToolTip>
#include <QUrl>

namespace trainscope {

namespace {

QBoxLayout *makeBox(QBoxLayout::Direction direction, int spacing, QWidget *owner, QMargins margins)
{
    auto *layout = new QBoxLayout(direction, owner);
    layout->setSpacing(spacing);
    layout->setContentsMargins(margins);
    return layout;
}

} // namespace

void setLook(QWidget *widget, const QString &look)
{
    if (widget->property("look").toString() == look)
        return;
    widget->setProperty("look", look);
    if (widget->testAttribute(Qt::WA_WState_Polished)) {
        widget->style()->unpolish(widget);
        widget->style()->polish(widget);
    }
}

QLabel *makeLabel(const QString &text, const QString &look)
{
    auto *label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    setLook(label, look);
    return label;
}

QLabel *makeWrappingLabel(const QString &text, const QString &look)
{
    QLabel *label = makeLabel(text, look);
    label->setWordWrap(true);
    label->setMinimumWidth(120); // A long path must not widen the window.
    return label;
}

QLabel *makeHeading(const QString &text, double scale)
{
    QLabel *label = makeLabel(text);
    label->setFont(theme::font(scale, QFont::DemiBold));
    return label;
}

QLabel *makePill()
{
    QLabel *label = makeHeading({}, 0.95);
    setLook(label, "neutral");
    return label;
}

QToolButton *makeFlatButton(const QString &text)
{
    auto *button = new QToolButton;
    button->setText(text);
    button->setFocusPolicy(Qt::TabFocus);
    setLook(button, "flat");
    return button;
}

QToolButton *makeLinkButton(const QString &text)
{
    QToolButton *button = makeFlatButton(text);
    setLook(button, "link");
    return button;
}

QToolButton *makeIconButton(const QString &icon, const QString &name)
{
    QToolButton *button = makeFlatButton(name);
    button->setIcon(theme::icon(icon));
    button->setIconSize({14, 14});
    button->setToolTip(name);
    return button;
}

QToolButton *makeMenuButton(const QString &text, QMenu *menu)
{
    QToolButton *button = makeFlatButton(text + QStringLiteral(" ▾"));
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    // The pointer leaves while the menu has it, and the button never hears of that.
    QObject::connect(menu, &QMenu::aboutToHide, button, [button] {
        button->setAttribute(Qt::WA_UnderMouse, false);
        button->update();
    });
    return button;
}

QPushButton *makePrimaryButton(const QString &text)
{
    auto *button = new QPushButton(text);
    setLook(button, "primary");
    return button;
}

void setTabShown(QTabBar &bar, int index, bool isShown)
{
    if (bar.isTabVisible(index) != isShown)
        bar.setTabVisible(index, isShown);
}

void stepToNextTab(QTabBar &bar)
{
    bar.setFocus();
    int next = bar.currentIndex();
    do
        next = (next + 1) % bar.count();
    while (!bar.isTabVisible(next));
    bar.setCurrentIndex(next);
}

QLineEdit *makeFilterField(const QString &name)
{
    auto *field = new QLineEdit;
    field->setPlaceholderText(name);
    field->setAccessibleName(name);
    field->setClearButtonEnabled(true);
    return field;
}

QComboBox *makeComboBox(const QString &name)
{
    auto *box = new QComboBox;
    box->setAccessibleName(name);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(6);
    box->setMaxVisibleItems(20);
    return box;
}

QFrame *makeCard()
{
    auto *card = new QFrame;
    setLook(card, "card");
    return card;
}

QAction *addChoice(QMenu &menu, const QString &text, bool isChosen, const std::function<void()> &choose)
{
    QAction *action = menu.addAction(text, &menu, choose);
    action->setCheckable(true);
    action->setChecked(isChosen);
    return action;
}

QBoxLayout *makeRow(int spacing, QWidget *owner, QMargins margins)
{
    return makeBox(QBoxLayout::LeftToRight, spacing, owner, margins);
}

QBoxLayout *makeColumn(int spacing, QWidget *owner, QMargins margins)
{
    return makeBox(QBoxLayout::TopToBottom, spacing, owner, margins);
}

void paintTick(QPainter &painter, QPoint left, const QColor &color, bool ticked)
{
    constexpr double size = 13;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(ticked ? color : theme::colors().muted, 1.2));
    painter.setBrush(ticked ? QBrush(color) : Qt::NoBrush);
    painter.drawRoundedRect(QRectF(left.x() + 0.5, left.y() - size / 2 + 1, size, size), 3, 3);
}

QStringList localPaths(const QMimeData &data)
{
    QStringList paths;
    for (const QUrl &url : data.urls()) {
        if (url.isLocalFile())
            paths += url.toLocalFile();
    }
    return paths;
}

QString plainToolTip(const QString &text)
{
    return text.isEmpty() ? text : "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

QString plainActionText(QString text)
{
    return text.replace(u'&', "&&");
}

ElidedLabel::ElidedLabel(const QString &look, Qt::TextElideMode mode)
    : m_mode(mode)
{
    setTextFormat(Qt::PlainText);
    setLook(this, look);
}

QSize ElidedLabel::minimumSizeHint() const
{
    return {std::min(sizeHint().width(), 30), QLabel::minimumSizeHint().height()};
}

bool ElidedLabel::event(QEvent *event)
{
    if (event->type() != QEvent::ToolTip || !toolTip().isEmpty() || sizeHint().width() <= width())
        return QLabel::event(event);
    QToolTip::showText(static_cast<QHelpEvent *>(event)->globalPos(), plainToolTip(text()), this, rect());
    return true;
}

void ElidedLabel::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    painter.setPen(palette().color(foregroundRole()));
    painter.drawText(contentsRect(), static_cast<int>(alignment()) | Qt::TextSingleLine,
                     sizeHint().width() <= width() ? text()
                                                   : fontMetrics().elidedText(text(), m_mode, contentsRect().width()));
}

} // namespace trainscope
