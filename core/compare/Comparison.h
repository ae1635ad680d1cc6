#pragma once

#include "core/runs/Run.h"

#include <QPointer>

#include <optional>

namespace trainscope {

/// A table with a row for each run, or for each group. It is a value: the runs may change or go while it is held.
struct Comparison
{
    struct Column
    {
        enum class Kind { Name, Status, Result, Duration, Remark, Setting, Count };

        Kind kind = Kind::Result;
        QString id; ///< For scripts; of a setting, its name.
        QString title;
        QString detail; ///< Such as "best", under the title.
        QString unit;
        int direction = 0; ///< 1 where higher is better, -1 where lower is.
        bool hasSteps = false;
        bool isVaried = false;      ///< A setting that a sweep would vary, unlike a path or a name.
        std::optional<qint64> step; ///< Where all its values are taken at one.

        bool isNumeric() const { return kind == Kind::Result || kind == Kind::Duration; }
    };

    struct Cell
    {
        std::optional<double> number; ///< NaN is a value; a figure that is not known is empty.
        std::optional<qint64> step;
        std::optional<QString> text;
        QString id;                 ///< Of a status, for scripts.
        double deviation = Unknown; ///< Of a group's runs, whose mean is the number.
        int count = 0;              ///< How many of them have a value.
    };

    struct Entry
    {
        QPointer<Run> run; ///< Of a group, the first.
        QString source;
        QList<Cell> cells;
        QList<QPointer<Run>> members; ///< Of a group.

        /// Those that still exist.
        QList<Run *> runs() const;
    };

    QList<Column> columns;
    QList<Entry> rows;
    int leadColumn = -1; ///< The result that says best which run is best.
    QPointer<Run> baseline;
    bool isRanked = false; ///< The lead is the series that the user asked for.
    bool isGrouped = false;
    int earlyEnds = 0; ///< How many of the groups' runs failed, were stopped or are gone.

    /// -1 where there is none.
    int columnOf(const QString &id) const;
    int rowOf(const Run *run) const;
    /// The row with the best finite value, or -1. Among equals, the results to its right decide.
    int bestRow(int column) const;

    /// The lead and the names stay.
    void removeColumns(const QStringList &ids);

    /// What a reader of the means must know. Empty where there is nothing.
    QString caveat() const;
    /// "Loss (best)".
    QString headingOf(int column) const;
    /// "lr=0.1" and the like: the first few that a sweep would vary.
    QStringList variedSettingsAt(int row) const;
    /// For people, without the step.
    QString textAt(int row, int column) const;
    /// The row's figure less the baseline's. Empty in the baseline's own row.
    std::optional<double> differenceAt(int row, int column) const;
    QString differenceTextAt(int row, int column) const;
    bool differsFromBaseline(int row, int column) const;

    /// Unknown values and NaN come last in either order.
    void sort(int column, Qt::SortOrder order);
    void sortByLead() { sort(leadColumn, naturalOrder(leadColumn)); }
    /// The order that puts the best first.
    Qt::SortOrder naturalOrder(int column) const;
};

} // namespace trainscope
