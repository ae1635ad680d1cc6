#include "widgets/compare/ComparisonDelegate.h"

#include "widgets/common/Controls.h"
#include "widgets/compare/ComparisonModel.h"
#include "widgets/theme/Theme.h"

#include <QColor>
#include <QFontMetrics>
#include <QMouseEvent>

namespace trainscope {

using namespace theme::space;

namespace {

constexpr int Padding = 6;
constexpr int TickRoom = 22;

int indentOf(const QModelIndex &index)
{
    return Padding + (index.data(Qt::CheckStateRole).isValid() ? TickRoom : 0);
}

int asideWidth(const QModelIndex &index)
{
    const QString aside = index.data(ComparisonModel::AsideRole).toString();
    return aside.isEmpty() ? 0 : Padding + QFontMetrics(theme::font(0.85)).horizontalAdvance(aside);
}

} // namespace

void ComparisonDelegate::paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    const theme::Colors &colors = theme::colors();
    painter->save();
    painter->fillRect(option.rect, option.state.testFlag(QStyle::State_Selected)           ? colors.selection
                                   : index.data(ComparisonModel::HighlightedRole).toBool() ? colors.raised
                                                                                           : colors.surface);
    if (option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange)) {
        painter->setPen(colors.accent);
        painter->drawRect(option.rect.adjusted(0, 0, -1, -1));
    }
    if (const QVariant tick = index.data(Qt::CheckStateRole); tick.isValid()) {
        paintTick(*painter, {option.rect.left() + Padding, option.rect.center().y()},
                  index.data(ComparisonModel::RunColorRole).value<QColor>(), tick.toInt() == Qt::Checked);
    }

    QRect room = option.rect.adjusted(indentOf(index), 0, -Padding, 0);
    painter->setFont(index.data(Qt::FontRole).value<QFont>());
    painter->setPen(index.data(Qt::ForegroundRole).value<QColor>());
    const QString text = painter->fontMetrics().elidedText(index.data().toString(), Qt::ElideMiddle,
                                                           room.width() - asideWidth(index) + 2);
    painter->drawText(room, Qt::AlignVCenter | Qt::TextSingleLine | Qt::TextDontClip, text);

    room.setLeft(room.left() + painter->fontMetrics().horizontalAdvance(text) + Padding);
    painter->setFont(theme::font(0.85));
    painter->setPen(index.data(ComparisonModel::AsideColorRole).value<QColor>());
    painter->drawText(room.adjusted(0, 1, Padding, 0), Qt::AlignVCenter | Qt::TextSingleLine,
                      index.data(ComparisonModel::AsideRole).toString());
    painter->restore();
}

QSize ComparisonDelegate::sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    const int text = QFontMetrics(index.data(Qt::FontRole).value<QFont>()).horizontalAdvance(index.data().toString());
    return {indentOf(index) + text + asideWidth(index) + Small, option.fontMetrics.height() + Medium};
}

bool ComparisonDelegate::editorEvent(QEvent *event, QAbstractItemModel *model, const QStyleOptionViewItem &option,
                                     const QModelIndex &index)
{
    const QVariant tick = index.data(Qt::CheckStateRole);
    const bool isClick = event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonDblClick;
    const auto *mouse =
        isClick || event->type() == QEvent::MouseButtonRelease ? static_cast<QMouseEvent *>(event) : nullptr;
    if (!mouse || !tick.isValid())
        return QStyledItemDelegate::editorEvent(event, model, option, index);
    if (mouse->button() != Qt::LeftButton || mouse->position().x() > option.rect.left() + indentOf(index))
        return false;
    return !isClick
           || model->setData(index, tick.toInt() == Qt::Checked ? Qt::Unchecked : Qt::Checked, Qt::CheckStateRole);
}

} // namespace trainscope
