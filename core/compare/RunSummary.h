#pragma once

#include "core/compare/Comparison.h"
#include "core/compare/Ranking.h"
#include "core/runs/RunConfig.h"
#include "core/runs/RunStatus.h"
#include "core/series/SeriesInfo.h"

namespace trainscope {

/// What the Compare table shows of one run, so that a table of thousands need not go through the runs themselves.
struct RunSummary
{
    struct Point
    {
        double value = 0; ///< In its chart's unit.
        qint64 step = 0;
    };

    /// The series that one headline chart has of one phase, or one that the user has asked for.
    struct Result
    {
        QString key; ///< The chart's.
        QString title;
        QString unit;
        Phase phase = Phase::Train;
        int direction = 0;
        bool isQuality = false;
        bool isCounted = false;
        bool isChosen = false; ///< The user judges the run by it.
        bool isFinalPass = false;
        bool isAdded = false;
        bool isRanked = false;

        quint64 serial = 0;
        double factor = 1;
        std::optional<Point> best;
        std::optional<Point> last;

        /// The point at that step, or else the last before it. Only an earlier step than the last needs the run.
        std::optional<Point> at(qint64 step, const Run &run) const;
    };

    /// The median throughput or the peak memory. It may take a pass over every point.
    struct Figure
    {
        QString unit;
        std::optional<double> value;
        quint64 serial = 0;
        quint64 revision = 0; ///< Of the series when the value was worked out.
        quint64 lastAsked = 0;
        qsizetype size = 0;

        bool isCurrent() const { return revision == lastAsked; }
    };

    /// How many more points may be passed over. Until it allows that, a figure stays as it was.
    struct Budget
    {
        qsizetype points = 0;
        bool isExact = false; ///< A long series is passed over even if it has hardly grown.
    };

    QString name;
    Comparison::Cell status;
    QString group;
    QString tags;
    QString notes;
    Settings settings;
    QList<Result> results;
    QMap<QString, std::pair<double, QString>> singleValues; ///< By name, each with its unit.
    std::optional<Figure> throughput;
    std::optional<Figure> memory;
    std::optional<double> durationSeconds;
    bool isLasting = false; ///< It holds until the run changes, however much time passes.

    /// `now` is in Unix seconds.
    void update(Run &run, const SeriesChoices &choices, qint64 now, Budget &budget);
};

} // namespace trainscope
