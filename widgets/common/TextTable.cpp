#include "widgets/common/TextTable.h"

#include "widgets/common/Controls.h"
#include "widgets/theme/Theme.h"

#include <QFocusEvent>
#include <QHeaderView>
#include <QItemSelectionModel>
#include <QPainter>
#include <QSignalBlocker>
#include <QStyledItemDelegate>

namespace trainscope {

namespace {

constexpr int KeyRole = Qt::UserRole;
constexpr int FractionRole = Qt::UserRole + 1;

class BarDelegate : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        return QStyledItemDelegate::sizeHint(option, index) + QSize(theme::space::Medium, 0);
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        QStyledItemDelegate::paint(painter, option, index);
        if (const QVariant fraction = index.data(FractionRole); fraction.isValid()) {
            QRectF bar(option.rect.left() + 5, option.rect.bottom() - 2, option.rect.width() - 10, 2);
            painter->fillRect(bar, theme::colors().border);
            bar.setWidth(bar.width() * fraction.toDouble());
            painter->fillRect(bar, theme::colors().accent);
        }
    }
};

} // namespace

TextTable::TextTable(const QString &name, const QStringList &headings, int stretched)
{
    setAccessibleName(name);
    setHeaderLabels(headings);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setItemDelegate(new BarDelegate(this));
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    header()->setSectionResizeMode(stretched, QHeaderView::Stretch);
    header()->setMaximumSectionSize(420);
}

void TextTable::setRows(const QList<QStringList> &rows)
{
    QList<Entry> entries;
    for (const QStringList &row : rows) {
        entries += Entry{QString::number(entries.size())};
        for (const QString &text : row)
            entries.back().cells += Cell{text};
    }
    setEntries(entries);
}

void TextTable::setEntries(const QList<Entry> &entries)
{
    const QStringList selected = selectedKeys();
    const QString current = currentItem() ? currentItem()->data(0, KeyRole).toString() : QString();
    const QSignalBlocker quiet(this);
    while (topLevelItemCount() > entries.size())
        delete takeTopLevelItem(topLevelItemCount() - 1);
    for (int row = 0; row < entries.size(); ++row) {
        const auto &[key, cells] = entries[row];
        QTreeWidgetItem *item = row < topLevelItemCount() ? topLevelItem(row) : new QTreeWidgetItem(this);
        for (int column = 0; column < cells.size(); ++column) {
            const Cell &cell = cells[column];
            item->setText(column, cell.text);
            item->setToolTip(column, plainToolTip(cell.toolTip.isEmpty() ? cell.text : cell.toolTip));
            item->setData(column, Qt::ForegroundRole, cell.color.isValid() ? cell.color : QVariant());
            item->setData(column, FractionRole, cell.fraction ? *cell.fraction : QVariant());
        }
        item->setData(0, KeyRole, key);
        if (key == current && item != currentItem())
            setCurrentItem(item, 0, QItemSelectionModel::NoUpdate);
        if (item->isSelected() != selected.contains(key))
            item->setSelected(!item->isSelected());
    }
}

/// Qt makes the first row current without selecting it, so Enter would do nothing.
void TextTable::focusInEvent(QFocusEvent *event)
{
    QTreeWidget::focusInEvent(event);
    if (event->reason() != Qt::MouseFocusReason && currentItem() && selectedItems().isEmpty())
        currentItem()->setSelected(true);
}

QStringList TextTable::selectedKeys() const
{
    QStringList keys;
    for (const QTreeWidgetItem *item : selectedItems())
        keys += item->data(0, KeyRole).toString();
    return keys;
}

} // namespace trainscope
