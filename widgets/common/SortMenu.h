#pragma once

#include <functional>

class QAbstractItemModel;
class QTreeView;
class QWidget;

namespace trainscope {

/// Lets a table be sorted without a mouse: Ctrl+Shift+S in it offers the model's columns.
void addSortMenu(QWidget &table, const QAbstractItemModel &model, std::function<void(int column)> sortBy);
/// It does what a click on the header does.
void addSortMenu(QTreeView &table);

} // namespace trainscope
