#pragma once

#include <QStyledItemDelegate>

class QTreeView;

namespace trainscope {

/// Draws the rows of a RunListModel. A run's tick is a square in its colour, and a name that is too long takes two
/// lines.
class RunDelegate : public QStyledItemDelegate
{
    Q_OBJECT

public:
    explicit RunDelegate(QTreeView *tree);

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override;
    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override;
    void updateEditorGeometry(QWidget *editor, const QStyleOptionViewItem &option,
                              const QModelIndex &index) const override;
    void setEditorData(QWidget *editor, const QModelIndex &index) const override;

    /// The width of a row that shows the name on one line.
    static int widthFor(const QString &name, const QFontMetrics &metrics);
    /// Whether a click at `position` is on the tick of a run, or on the arrow of a project.
    static bool isOnTick(const QRect &row, QPoint position);

private:
    QTreeView *m_tree;
};

} // namespace trainscope
