#pragma once

#include "core/compare/ChartPlan.h"
#include "core/compare/Comparison.h"

#include <functional>
#include <map>
#include <optional>

namespace trainscope {

/// The last step that all the series have a point at. Where they log at different steps, so that there is none near
/// the end of the shortest, it is that end.
qint64 lastSharedStep(const QList<const Series *> &series);

/// Whether every word of `filter` is in the run's name, tags, notes or group, or is one of its settings: "lr=0.01".
bool matchesFilter(const Run &run, const QString &filter);

/// Makes comparisons. It remembers the figures that need a pass over every point. Main thread.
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
    };

    /// Series are matched by meaning, as on the charts.
    Comparison compare(const QList<Run *> &runs, const Options &options);

private:
    struct Figures
    {
        quint64 revision = 0;
        quint64 lastAsked = 0;
        qsizetype size = 0;
        std::optional<double> median;
        std::optional<double> peak;
    };

    const Figures &figuresOf(const Series &series);
    void addFigures(Comparison &table, Role role);

    std::map<quint64, Figures> m_figures; ///< By the series' serial.
    std::map<quint64, Figures> m_earlier;
    qsizetype m_budget = 0;
    bool m_isExact = false;
};

} // namespace trainscope
