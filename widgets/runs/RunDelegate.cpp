#include "widgets/runs/RunDelegate.h"

#include "widgets/common/Controls.h"
#include "widgets/runs/RunListModel.h"
#include "widgets/theme/Theme.h"

#include <QPainter>

namespace trainscope {

using namespace theme::space;

namespace {

constexpr int TextIndent = 34;

void drawElided(QPainter &painter, const QRect &rect, const QFont &font, const QColor &color, const QString &text,
                Qt::TextElideMode mode = Qt::ElideRight)
{
    painter.setFont(font);
    painter.setPen(color);
    painter.drawText(rect, Qt::AlignVCenter | Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(text, mode, rect.width()));
}

void paintMachine(QPainter &painter, const QRect &row, const QModelIndex &index)
{
    const auto statusColor = index.data(RunListModel::StatusColorRole).value<QColor>();
    painter.setBrush(statusColor);
    painter.drawEllipse(QPointF(row.left() + 14, row.center().y() + 1), 4, 4);

    const QString status = index.data(RunListModel::StatusRole).toString();
    const int statusWidth = QFontMetrics(theme::font(0.9)).horizontalAdvance(status) + 2;
    const int split = row.right() - Small - statusWidth;
    drawElided(painter, {split, row.top(), statusWidth, row.height()}, theme::font(0.9), theme::colors().muted, status);

    // Where room is short, the user's name says least.
    const QRect room(QPoint(row.left() + 26, row.top()), QPoint(split - Small, row.bottom()));
    const QFont font = theme::font(1, QFont::DemiBold);
    QString name = index.data().toString();
    if (QFontMetrics(font).horizontalAdvance(name) > room.width())
        name = name.section(u'@', -1);
    drawElided(painter, room, font, theme::colors().text, name, Qt::ElideMiddle);
}

void paintRun(QPainter &painter, const QRect &row, const QModelIndex &index)
{
    const QRect name(row.left() + TextIndent, row.top() + Tight, row.width() - TextIndent - Small,
                     row.height() / 2 - 2);
    const auto color = index.data(RunListModel::RunColorRole).value<QColor>();
    const bool shown = index.data(Qt::CheckStateRole).toInt() == Qt::Checked;
    paintTick(painter, {row.left() + 11, name.center().y()}, color, shown);

    drawElided(painter, name, theme::font(1.05), theme::colors().text, index.data().toString(), Qt::ElideMiddle);
    drawElided(painter, name.translated(0, name.height() - 2), theme::font(0.9),
               index.data(RunListModel::StatusColorRole).value<QColor>(),
               index.data(RunListModel::StatusRole).toString());
}

} // namespace

void RunDelegate::paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    const bool isRun = index.parent().isValid();
    const QRect row = option.rect.adjusted(0, isRun ? 0 : Small, 0, 0);
    const theme::Colors &colors = theme::colors();
    painter->save();
    painter->fillRect(option.rect, colors.surface);
    painter->setRenderHint(QPainter::Antialiasing);
    const bool hasKeys = option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange);
    painter->setPen(hasKeys ? QPen(colors.accent) : Qt::NoPen);
    painter->setBrush(option.state.testFlag(QStyle::State_Selected) ? colors.selection
                      : option.state.testFlag(QStyle::State_MouseOver)
                              || index.data(RunListModel::HighlightedRole).toBool()
                          ? colors.raised
                          : colors.surface);
    painter->drawRoundedRect(QRectF(row).adjusted(0.5, 1.5, -0.5, -0.5), 6, 6);
    painter->setPen(Qt::NoPen);
    (isRun ? paintRun : paintMachine)(*painter, row, index);
    painter->restore();
}

QSize RunDelegate::sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    const int line = option.fontMetrics.height();
    return {0, index.parent().isValid() ? 2 * line + 16 : line + 14 + Small};
}

void RunDelegate::updateEditorGeometry(QWidget *editor, const QStyleOptionViewItem &option,
                                       const QModelIndex &index) const
{
    const bool isRun = index.parent().isValid();
    editor->setGeometry(option.rect.adjusted(isRun ? TextIndent - 3 : 23, isRun ? Tight : Medium, -Tight,
                                             isRun ? -option.rect.height() / 2 + 3 : -2));
}

/// A row's status changes every second, which must not undo what is being typed.
void RunDelegate::setEditorData(QWidget *editor, const QModelIndex &index) const
{
    if (!editor->isVisible())
        QStyledItemDelegate::setEditorData(editor, index);
}

bool RunDelegate::isOnTick(const QRect &row, QPoint position)
{
    return row.contains(position) && position.x() < row.left() + TextIndent - Tight;
}

} // namespace trainscope
