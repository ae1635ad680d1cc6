#pragma once

#include "core/compare/Comparison.h"

#include <QAbstractTableModel>
#include <QHash>
#include <QSet>

#include <optional>

namespace trainscope {

/// A Comparison for item views. It keeps its order, and the views' selection, as new ones replace it.
class ComparisonModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    enum DataRole {
        AsideRole = Qt::UserRole, ///< Beside a figure: its difference from the baseline, or else its step.
        AsideColorRole,
        RunColorRole,
        HighlightedRole,
    };

    using QAbstractTableModel::QAbstractTableModel;

    void setComparison(Comparison table, QHash<const Run *, int> colors);
    const Comparison &comparison() const { return m_table; }
    Run *runAt(int row) const { return m_table.rows.value(row).run; }
    void setHighlighted(const QSet<const QObject *> &runs);

    /// Until sort() is called, the best run comes first.
    int sortColumn() const { return columnToSortBy(m_table); }
    Qt::SortOrder sortOrder() const { return orderOf(m_table); }
    void sort(int column, Qt::SortOrder order) override;
    void forgetSort() { m_sortedBy.reset(); }
    void sortLikewise(Comparison &table) const { table.sort(columnToSortBy(table), orderOf(table)); }

    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    bool setData(const QModelIndex &index, const QVariant &value, int role) override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex &index) const override;

private:
    int columnToSortBy(const Comparison &table) const;
    Qt::SortOrder orderOf(const Comparison &table) const;
    void replace(Comparison table);
    void announceAll();
    QString asideAt(int row, int column) const;
    QString toolTipAt(int row, int column) const;

    Comparison m_table;
    QList<int> m_bestRows; ///< By column.
    QHash<const Run *, int> m_colors;
    QSet<const QObject *> m_highlighted;
    std::optional<Comparison::Column> m_sortedBy;
    Qt::SortOrder m_order = Qt::AscendingOrder;
};

} // namespace trainscope
