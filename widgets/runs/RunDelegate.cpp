#include "widgets/runs/RunDelegate.h"

#include "widgets/common/Controls.h"
#include "widgets/runs/RunListModel.h"
#include "widgets/theme/Theme.h"

#include <QPainter>
#include <QTreeView>

namespace trainscope {

using namespace theme::space;

namespace {

using Kind = RunListModel::Kind;

constexpr int TextIndent = 29;
constexpr int RunPadding = 12;

void drawElided(QPainter &painter, const QRect &rect, const QFont &font, const QColor &color, const QString &text,
                Qt::TextElideMode mode = Qt::ElideRight)
{
    painter.setFont(font);
    painter.setPen(color);
    painter.drawText(rect, Qt::AlignVCenter | Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(text, mode, rect.width()));
}

/// A host, a project or the archive: a name, with a few words at the right.
void paintHeading(QPainter &painter, const QRect &row, const QModelIndex &index, bool isOpen)
{
    const bool isHost = RunListModel::kindOf(index) == Kind::Host;
    if (isHost) {
        painter.setBrush(index.data(RunListModel::StatusColorRole).value<QColor>());
        painter.drawEllipse(QPointF(row.left() + 15, row.center().y() + 1), 4, 4);
    } else {
        theme::icon(isOpen ? QStringLiteral("down") : QStringLiteral("right"))
            .paint(&painter, {row.left() + 8, row.center().y() - 6, 14, 14});
    }

    const QString status = index.data(RunListModel::StatusRole).toString();
    const int statusWidth = QFontMetrics(theme::font(0.9)).horizontalAdvance(status) + 2;
    const int split = row.right() - Small - statusWidth;
    drawElided(painter, {split, row.top(), statusWidth, row.height()}, theme::font(0.9), theme::colors().muted, status);

    // Where room is short, the user's name says least.
    const QRect room(QPoint(row.left() + TextIndent, row.top()), QPoint(split - Small, row.bottom()));
    const QFont font = theme::font(1, isHost ? QFont::Normal : QFont::DemiBold);
    QString name = index.data().toString();
    if (isHost && QFontMetrics(font).horizontalAdvance(name) > room.width())
        name = name.section(u'@', -1);
    drawElided(painter, room, font, theme::colors().text, name, Qt::ElideMiddle);
}

/// How much of the name stands on its first line. It breaks after a separator where there is one.
qsizetype firstLineOf(const QString &name, const QFontMetrics &metrics, int width)
{
    qsizetype fitting = 0;
    qsizetype lastBreak = 0;
    for (int used = 0; fitting < name.size(); ++fitting) {
        used += metrics.horizontalAdvance(name[fitting]);
        if (used > width)
            break;
        if (QStringView(u" /_-,").contains(name[fitting]))
            lastBreak = fitting + 1;
    }
    return lastBreak > fitting / 2 ? lastBreak : fitting;
}

void paintRun(QPainter &painter, const QRect &row, const QModelIndex &index)
{
    const QFont font = theme::font(1);
    const QFontMetrics metrics(font);
    QRect line(row.left() + TextIndent, row.top() + RunPadding / 2, row.width() - TextIndent - Tight,
               metrics.height() + 1);
    if (const QVariant tick = index.data(Qt::CheckStateRole); tick.isValid()) {
        paintTick(painter, {row.left() + 8, line.center().y()}, index.data(RunListModel::RunColorRole).value<QColor>(),
                  tick.toInt() == Qt::Checked);
    }

    QString name = index.data().toString();
    if (row.height() >= 3 * metrics.height() + RunPadding) {
        const qsizetype first = firstLineOf(name, metrics, line.width());
        drawElided(painter, line.adjusted(0, 0, Tight, 0), font, theme::colors().text, name.first(first));
        name.remove(0, first);
        line.translate(0, metrics.height());
    }
    drawElided(painter, line.adjusted(0, 0, Tight, 0), font, theme::colors().text, name, Qt::ElideMiddle);
    drawElided(painter, line.translated(0, line.height()), theme::font(0.9),
               index.data(RunListModel::StatusColorRole).value<QColor>(),
               index.data(RunListModel::StatusRole).toString());
}

/// A gap sets each project apart.
int gapAbove(const QModelIndex &index)
{
    const Kind kind = RunListModel::kindOf(index);
    return kind == Kind::Project || kind == Kind::Archive ? Small : 0;
}

} // namespace

RunDelegate::RunDelegate(QTreeView *tree)
    : QStyledItemDelegate(tree)
    , m_tree(tree)
{}

void RunDelegate::paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    const QRect row = option.rect.adjusted(0, gapAbove(index), 0, 0);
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
    if (index.parent().isValid())
        paintRun(*painter, row, index);
    else
        paintHeading(*painter, row, index, m_tree->isExpanded(index));
    painter->restore();
}

/// Adding up its characters is tens of times as fast as laying the name out, and every run's is measured.
int RunDelegate::widthFor(const QString &name, const QFontMetrics &metrics)
{
    int width = TextIndent + Tight;
    for (const QChar character : name)
        width += metrics.horizontalAdvance(character);
    return width;
}

QSize RunDelegate::sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    const int line = option.fontMetrics.height();
    if (!index.parent().isValid())
        return {0, line + Medium + gapAbove(index)};
    const bool wraps = widthFor(index.data().toString(), option.fontMetrics) > m_tree->viewport()->width();
    return {0, (wraps ? 3 : 2) * line + RunPadding};
}

void RunDelegate::updateEditorGeometry(QWidget *editor, const QStyleOptionViewItem &option,
                                       const QModelIndex &index) const
{
    QRect place = option.rect.adjusted(TextIndent - 3, gapAbove(index) + 2, -Tight, 0);
    place.setHeight(option.fontMetrics.height() + Small);
    editor->setGeometry(place);
}

/// A row's status changes every second, which must not undo what is being typed.
void RunDelegate::setEditorData(QWidget *editor, const QModelIndex &index) const
{
    if (!editor->isVisible())
        QStyledItemDelegate::setEditorData(editor, index);
}

bool RunDelegate::isOnTick(const QRect &row, QPoint position)
{
    return row.contains(position) && position.x() < row.left() + TextIndent - 2;
}

} // namespace trainscope
