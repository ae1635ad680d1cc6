#pragma once

#include <QAbstractItemModel>
#include <QPainter>
#include <QStyledItemDelegate>

namespace trainscope {

/// Draws a ComparisonModel's cell: its text with a smaller aside, and before a run's name its tick.
class ComparisonDelegate : public QStyledItemDelegate
{
    Q_OBJECT

public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override;
    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override;

protected:
    bool editorEvent(QEvent *event, QAbstractItemModel *model, const QStyleOptionViewItem &option,
                     const QModelIndex &index) override;
};

} // namespace trainscope
