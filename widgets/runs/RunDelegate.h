#pragma once

#include <QStyledItemDelegate>

namespace trainscope {

/// Draws the rows of a RunListModel. A run's tick is a square in its colour.
class RunDelegate : public QStyledItemDelegate
{
    Q_OBJECT

public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override;
    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override;
    void updateEditorGeometry(QWidget *editor, const QStyleOptionViewItem &option,
                              const QModelIndex &index) const override;

    void setEditorData(QWidget *editor, const QModelIndex &index) const override;

    /// Whether a click at `position` is on the tick of the run in `row`.
    static bool isOnTick(const QRect &row, QPoint position);
};

} // namespace trainscope
