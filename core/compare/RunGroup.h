#pragma once

#include <QHash>
#include <QList>
#include <QSet>
#include <QString>
#include <QStringList>

#include <optional>

namespace trainscope {

class Run;

/// Runs that are drawn as one mean line. A run in no group is a group of one, with its own name and colour.
struct RunGroup
{
    QString name;
    int color = 0;
    QList<Run *> runs;

    bool operator==(const RunGroup &) const = default;
};

inline constexpr qsizetype MostDrawnRuns = 1000;

/// Groups the runs that were given the same group by hand, and of the rest those that agree in all of `settings`.
QList<RunGroup> groupRuns(const QList<Run *> &runs, const QStringList &settings);

/// The settings that tell the runs apart but for their seeds. Empty where no seed varies.
QStringList settingsBesideSeeds(const QList<Run *> &runs);

/// The groups with only their ticked runs, and `selected`. Their colours do not change with the ticks.
/// With `picked`, a run must be among those too.
QList<RunGroup> shownOf(const QList<RunGroup> &groups, const Run *selected,
                        const std::optional<QSet<const Run *>> &picked = {});
/// Leaves out the groups past MostDrawnRuns, but never that of `selected`, and yields how many runs they have.
qsizetype limitForCharts(QList<RunGroup> &groups, const Run *selected);

/// The colour that each run is drawn in, which is its group's.
QHash<const Run *, int> colorsOf(const QList<RunGroup> &groups);

} // namespace trainscope
