#pragma once

#include "core/compare/Comparison.h"
#include "core/series/Axis.h"

namespace trainscope {

/// The values of one column that the user has picked in a plot. It goes on holding as the table changes.
struct Brush
{
    Range numbers;
    QStringList labels; ///< As comparableValue() spells them.

    bool holds(const Comparison::Cell &cell) const;
    bool operator==(const Brush &) const = default;
};

/// By column id. A row is picked if it suits them all.
using Brushes = QMap<QString, Brush>;

bool isPicked(const Comparison &table, int row, const Brushes &brushes);

/// Lays one column of a table along an axis, from 0 to 1. Numbers that span decades get a log scale, and text gets even
/// places in natural order.
class ColumnScale
{
public:
    ColumnScale(const Comparison &table, int column);

    /// Empty where the cell has no finite value.
    std::optional<double> positionOf(const Comparison::Cell &cell) const;
    QList<Tick> ticks(int count) const;
    Brush brushOver(Range positions) const;
    Range positionsOf(const Brush &brush) const;

private:
    double positionOf(double number) const;
    double positionOfLabel(qsizetype index) const;

    QStringList m_labels;  ///< Empty for numbers.
    QList<double> m_marks; ///< A setting's values, where they are few.
    Range m_range{0, 1};
    bool m_isLog = false;
    QString m_suffix;
};

} // namespace trainscope
