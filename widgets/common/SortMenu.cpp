#include "widgets/common/SortMenu.h"

#include "core/base/Tr.h"
#include "widgets/common/Controls.h"

#include <QHeaderView>
#include <QMenu>
#include <QTreeView>

namespace trainscope {

void addSortMenu(QWidget &table, const QAbstractItemModel &model, std::function<void(int column)> sortBy)
{
    const auto popUp = [&table, &model, sortBy = std::move(sortBy)] {
        auto *menu = new QMenu(&table);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        for (int column = 0; column < model.columnCount(); ++column) {
            if (const QString name = model.headerData(column, Qt::Horizontal).toString().simplified();
                !name.isEmpty()) {
                menu->addAction(plainActionText(Tr::tr("Sort by %1").arg(name)), &table, [&model, sortBy, column] {
                    if (column < model.columnCount())
                        sortBy(column);
                });
            }
        }
        menu->popup(table.mapToGlobal(QPoint()));
    };
    table.addAction(Tr::tr("Sort…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, &table, popUp)
        ->setShortcutContext(Qt::WidgetWithChildrenShortcut);
}

void addSortMenu(QTreeView &table)
{
    addSortMenu(table, *table.model(), [header = table.header()](int column) {
        const bool reverses =
            header->sortIndicatorSection() == column && header->sortIndicatorOrder() == Qt::AscendingOrder;
        header->setSortIndicator(column, reverses ? Qt::DescendingOrder : Qt::AscendingOrder);
    });
}

} // namespace trainscope
