#pragma once

#include "core/checkpoints/RatedCheckpoint.h"
#include "core/compare/ChartLayout.h"
#include "core/compare/RunGroup.h"
#include "core/runs/Run.h"

namespace trainscope {

/// One series of one run, on a chart. It stays safe to hold when either is gone.
struct Trace
{
    QPointer<Run> run;
    quint64 serial = 0;
    double factor = 1;                       ///< Brings it to the chart's unit.
    int group = 0;                           ///< An index into the plan's legend.
    int line = 0;                            ///< An index into the lines of a custom chart.
    std::shared_ptr<const Metrics> computed; ///< It holds the series, where that is a formula's.
    bool isScattered = false;                ///< Its X goes up and down, so it is drawn as dots.

    const Series *series() const { return run ? (computed ? *computed : run->metrics()).find(serial) : nullptr; }
    bool operator==(const Trace &) const = default;
};

/// What a colour stands for.
struct LegendEntry
{
    QString name;
    int color = 0;
    int runCount = 1;
    bool isOfRanks = false;    ///< It is one rank, or the mean of `runCount` ranks.
    std::optional<int> dashes; ///< It stands for a line of a custom chart, in every run's colour.

    QString label() const;
    bool operator==(const LegendEntry &) const = default;
};

QList<LegendEntry> legendOf(const QList<RunGroup> &groups);

/// A checkpoint or a failure, at a point of a trace.
struct ChartMark
{
    quint64 serial = 0;
    qsizetype point = 0;
    QString label;
    bool isTrouble = false;

    bool operator==(const ChartMark &) const = default;
};

struct ChartPlan
{
    QString key; ///< The same for as long as the chart shows the same thing.
    QString title;
    QString unit;
    Role role = Role::Other;
    Counting counting = Counting::Steps; ///< What its X counts, where the other charts show the step.
    bool isHeadline = false;
    bool isQuality = false;
    int direction = 0;
    QList<Trace> traces;
    QList<LegendEntry> legend;
    QList<ChartMark> marks;
    CustomChart custom;           ///< Without an id where the chart made itself.
    std::optional<Error> problem; ///< Why a line of a custom chart is drawn for no run.

    QString section;
    bool isPinned = false;
    ChartStyle style;

    bool isCustom() const { return !custom.id.isEmpty(); }
    /// Its X cannot be zoomed with that of the other charts.
    bool hasOwnX() const { return isCounted() || !custom.x.isEmpty(); }
    /// With one run or group, colours tell a custom chart's lines apart. Otherwise dashes do.
    bool colorsLines() const { return custom.lines.size() > 1 && legend.size() == 1; }
    int colorOf(int group, int line) const { return colorsLines() ? line : legend.value(group).color; }
    /// Empty unless it has several lines.
    QList<LegendEntry> lineLegend() const;
    /// Its X is the number of the point, whatever the other charts use.
    bool isCounted() const { return counting == Counting::Points; }
    /// Whether its title or the name of one of its series holds `text`.
    bool matches(const QString &text) const;
    /// Its unit and what its dashes mean, to stand beside the title.
    QString note() const;
};

/// Sorts the runs' series into charts: loss, accuracy, throughput and learning rate first, each run by its own
/// headline series, and then the rest by what they measure. Series in different units never share a chart.
/// A run's lead rank stands for all, unless `withRanks` is set and the run asks for more.
QList<ChartPlan> planCharts(const QList<RunGroup> &groups, bool withRanks = false);

/// Epochs are never drawn on an axis of steps. Where every trace knows its epochs, they all go by those.
QList<ChartPlan> splitByCounting(ChartPlan plan);

/// Only its headline loss and quality.
QList<ChartPlan> planResults(Run &run);

/// The run's checkpoints, and where it went wrong, at points of its training loss.
QList<ChartMark> marksOf(const Run &run, const QList<RatedCheckpoint> &checkpoints);
/// Gives the marks of one series to the charts that draw it.
void addMarks(QList<ChartPlan> &plans, const QList<ChartMark> &marks);

/// "Examples / sec" and the like.
QString throughputTitle(const QString &unit);

} // namespace trainscope
