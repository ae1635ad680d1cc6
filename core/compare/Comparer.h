#pragma once

#include "core/compare/ChartPlan.h"
#include "core/compare/Comparison.h"
#include "core/compare/RunSummary.h"

#include <functional>
#include <optional>
#include <unordered_map>

namespace trainscope {

/// The last step that all the series have a point at. Where they log at different steps, so that there is none near
/// the end of the shortest, it is that end.
qint64 lastSharedStep(const QList<const Series *> &series);

/// Makes comparisons. It remembers each run's summary until the run changes. Main thread.
class Comparer
{
public:
    static constexpr int MaxSettings = 2000;

    struct Options
    {
        bool onlyDifferences = true;
        /// Limits the points that one call passes over. Other figures stay as they were until a later call.
        qsizetype budget = std::numeric_limits<qsizetype>::max();
        std::function<QString(const Run &)> sourceOf;
        /// The most that the run's processes were seen to hold on a device, in MiB.
        std::function<std::optional<double>(const Run &)> devicePeakOf;
        SeriesChoices series;
    };

    /// Series are matched by meaning, as on the charts.
    Comparison compare(const QList<Run *> &runs, const Options &options);

private:
    struct Known
    {
        QPointer<Run> run;
        quint64 changeCount = 0;
        RunSummary summary;
        QString source;
        std::optional<double> devicePeakMib;
    };

    const Known &lookUp(Run &run, const Options &options, qint64 now, RunSummary::Budget &budget);

    std::unordered_map<const Run *, Known> m_known;
    SeriesChoices m_choices;     ///< That the summaries were made with.
    qsizetype m_columnCount = 0; ///< Of the last table, to make room for.
};

} // namespace trainscope
