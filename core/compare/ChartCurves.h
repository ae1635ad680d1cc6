#pragma once

#include "core/compare/ChartPlan.h"
#include "core/series/MeanStroke.h"

#include <QObject>

#include <map>
#include <memory>
#include <optional>
#include <vector>

namespace trainscope {

struct ChartOptions
{
    static constexpr double MostSmoothing = 0.999;

    XAxis axis = XAxis::Step;
    double smoothing = UsualSmoothing;
    bool logScale = false;
    bool ignoreOutliers = false;
    bool sideBySide = false; ///< A chart for each run or group, in place of one with all.
    Band band = Band::Deviation;

    bool operator==(const ChartOptions &) const = default;
};

/// A range of X. It holds for the charts whose X counts the same thing.
struct ChartZoom
{
    ChartZoom(Range shown, Counting counted = Counting::Steps)
        : range(shown)
        , counting(counted)
    {}

    Range range;
    Counting counting;

    bool operator==(const ChartZoom &) const = default;
};

/// One line as it is drawn, in the chart's unit: a run's series, or the mean of a group's.
struct ChartLine
{
    int group = 0;
    bool isEval = false;
    QList<qsizetype> traces; ///< Indexes into the plan's; several for a mean.
    std::vector<Stroke> strokes;
    bool isBesideMean = false; ///< One run of a group, where not all of them have a value.
    int line = 0;              ///< Of a custom chart.
    bool isScattered = false;

    /// Which pattern of dashes it is drawn in; 0 is solid.
    int dashesIn(const ChartPlan &plan) const;
};

/// All that one drawing of a chart shows. It never changes, so any thread may paint it.
struct ChartFrame
{
    Range x;
    Range values; ///< What the data needs of the Y axis.
    Range y;      ///< What that axis shows. On a log scale these are base-10 logarithms.
    bool isLogY = false;
    std::vector<ChartLine> lines;
    QList<qsizetype> lackingAxis; ///< Traces whose log does not give the X axis.
    bool isComplete = true;       ///< False while points remain to be indexed or smoothed.
};

/// Turns a chart's plan into frames, at a cost that follows the pixels. Charts that stand side by side share one, which
/// links their axes. Main thread.
class ChartCurves : public QObject
{
    Q_OBJECT

public:
    using QObject::QObject;

    /// Call it after the runs' data has changed, too.
    void setPlan(const ChartPlan &plan);
    const ChartPlan &plan() const { return m_plan; }

    /// frame() does this too.
    void setOptions(const ChartOptions &options);
    /// Does a few milliseconds' work at most; ask again while the frame is not complete.
    std::shared_ptr<const ChartFrame> frame(const ChartOptions &options, std::optional<Range> zoom, int pixels);

    /// The same, whole, however long that takes.
    std::shared_ptr<const ChartFrame> wholeFrame(const ChartOptions &options, std::optional<Range> zoom, int pixels);

    /// Zooms that belong to this chart alone, as positions on its axes.
    const std::optional<Range> &ownXZoom() const { return m_ownXZoom; }
    const std::optional<Range> &yZoom() const { return m_yZoom; }
    void setOwnZoom(std::optional<Range> x, std::optional<Range> y);
    /// The positions that this chart shows of the zoom that charts share, and the reverse.
    std::optional<Range> xZoomUnder(const std::optional<ChartZoom> &shared, XAxis sharedAxis) const;
    ChartZoom sharedZoomFor(Range positions, XAxis sharedAxis) const;

    /// These describe the last frame.
    XAxis axis() const;
    XScale scale() const { return {axis(), m_plan.style.logX && axis() != XAxis::WallTime}; }
    /// What X is, for an axis' label.
    QString xName() const;
    /// "step 1,200" for a position.
    QString describePlace(double x) const;
    /// A mean's band is its runs' range, and not their deviation.
    bool showsRange(int group) const { return m_options.band == Band::Range || m_plan.legend.value(group).isOfRanks; }
    /// X numbers the records, and is no step.
    bool numbersRecords() const { return axis() == XAxis::Step && m_plan.counting != Counting::Steps; }
    Range xExtent() const;
    double smoothingOf(const Trace &trace) const;
    /// Of all its traces.
    double mostSmoothing() const;
    /// Null for a trace that is not drawn yet.
    const Curve *curveOf(const Trace &trace) const;

signals:
    void changed();
    void zoomed();

private:
    bool catchUp();
    void addMean(ChartFrame &frame, ChartLine mean, const std::vector<std::vector<Stroke>> &members) const;
    bool isLogY() const { return m_plan.style.logY.value_or(m_options.logScale); }
    Range yRangeFor(Range values) const;
    Range valuesOf(const Trace &trace, const std::vector<Stroke> &strokes, Range view) const;

    ChartPlan m_plan;
    std::vector<quint64> m_stamp;
    std::map<quint64, Curve> m_curves; ///< By the series' serial.

    ChartOptions m_options;
    std::optional<Range> m_zoom;
    std::optional<Range> m_ownXZoom;
    std::optional<Range> m_yZoom;
    int m_pixels = 0;
    std::shared_ptr<const ChartFrame> m_frame;
};

} // namespace trainscope
