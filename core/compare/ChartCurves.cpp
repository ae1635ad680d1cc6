#include "core/compare/ChartCurves.h"

#include "core/base/Tr.h"
#include "core/base/Units.h"

#include <QSet>

#include <cmath>
#include <ranges>

namespace trainscope {

namespace {

/// Some ten milliseconds' worth. More is spread over the next frames.
constexpr qsizetype PointsPerFrame = 2'500'000;
constexpr qsizetype MostUncrowdedTraces = 24;

void multiply(std::vector<Stroke> &strokes, double factor)
{
    for (Stroke &stroke : strokes) {
        for (PixelColumn &column : stroke.columns) {
            column.values = {column.values.min * factor, column.values.max * factor};
            column.last *= factor;
            column.smoothed *= factor;
        }
    }
}

/// On any axis but the step, all charts show the same thing.
Counting zoomCountingOf(const ChartPlan &plan, XAxis sharedAxis)
{
    return sharedAxis == XAxis::Step ? plan.counting : Counting::Steps;
}

} // namespace

int ChartLine::dashesIn(const ChartPlan &plan) const
{
    if (plan.isCustom())
        return plan.colorsLines() ? 0 : line;
    return isEval ? 1 : 0;
}

void ChartCurves::setPlan(const ChartPlan &plan)
{
    std::vector<quint64> stamp;
    QSet<quint64> serials;
    for (const Trace &trace : plan.traces) {
        serials += trace.serial;
        if (const Series *series = trace.series())
            stamp.insert(stamp.end(),
                         {series->revision(), series->stepsRevision(), quint64(series->metrics().batchSize()),
                          quint64(std::fmax(series->metrics().epochLength(), 0))});
    }
    const bool isSame = stamp == m_stamp && plan.traces == m_plan.traces && plan.legend == m_plan.legend
                        && plan.marks == m_plan.marks && plan.counting == m_plan.counting && plan.style == m_plan.style
                        && plan.custom == m_plan.custom && plan.problem == m_plan.problem;
    if (plan.style != m_plan.style || plan.custom != m_plan.custom) {
        m_ownXZoom.reset();
        m_yZoom.reset();
    }
    m_stamp = stamp;
    m_plan = plan;
    if (isSame)
        return;
    m_frame.reset();
    std::erase_if(m_curves, [&serials](const auto &entry) { return !serials.contains(entry.first); });
    emit changed();
}

void ChartCurves::setOptions(const ChartOptions &options)
{
    if (options == m_options)
        return;
    if (options.logScale != m_options.logScale && !m_plan.style.logY)
        m_yZoom.reset();
    m_options = options;
    m_frame.reset();
}

void ChartCurves::setOwnZoom(std::optional<Range> x, std::optional<Range> y)
{
    if (x == m_ownXZoom && y == m_yZoom)
        return;
    m_ownXZoom = x;
    m_yZoom = y;
    m_frame.reset();
    emit zoomed();
}

std::optional<Range> ChartCurves::xZoomUnder(const std::optional<ChartZoom> &shared, XAxis sharedAxis) const
{
    if (m_plan.hasOwnX())
        return m_ownXZoom;
    if (!shared || shared->counting != zoomCountingOf(m_plan, sharedAxis))
        return std::nullopt;
    const Range range = shared->range;
    if (!m_plan.style.logX || sharedAxis == XAxis::WallTime)
        return range;
    const Range positions{range.min > 0 ? std::log10(range.min) : xExtent().min, std::log10(range.max)};
    return positions.span() > 0 ? std::optional(positions) : std::nullopt;
}

ChartZoom ChartCurves::sharedZoomFor(Range positions, XAxis sharedAxis) const
{
    return {{scale().valueAt(positions.min), scale().valueAt(positions.max)}, zoomCountingOf(m_plan, sharedAxis)};
}

QString ChartCurves::xName() const
{
    if (axis() == XAxis::Formula)
        return m_plan.custom.x;
    return numbersRecords() ? Tr::tr("record") : xAxisName(axis());
}

QString ChartCurves::describePlace(double x) const
{
    const double value = scale().valueAt(x);
    if (axis() == XAxis::Formula)
        return xName() + u' ' + formatValue(value);
    return numbersRecords() ? Tr::tr("record %1").arg(formatValue(value)) : describeX(value, axis());
}

XAxis ChartCurves::axis() const
{
    if (!m_plan.custom.x.isEmpty())
        return XAxis::Formula;
    if (m_plan.isCounted())
        return XAxis::Step;
    return m_plan.counting == Counting::Epochs && m_options.axis == XAxis::Step ? XAxis::Epoch : m_options.axis;
}

double ChartCurves::smoothingOf(const Trace &trace) const
{
    if (trace.isScattered || !trace.series())
        return 0;
    if (m_plan.style.smoothing)
        return *m_plan.style.smoothing;
    const Series &series = *trace.series();
    if (series.isCounted())
        return m_options.smoothing;
    // An evaluation's result is an average already, and a schedule has no noise. Smoothing would only
    // make them lag.
    const bool isExact = series.info().phase == Phase::Eval || series.info().role == Role::LearningRate;
    return isExact ? 0 : m_options.smoothing;
}

double ChartCurves::mostSmoothing() const
{
    double most = 0;
    for (const Trace &trace : m_plan.traces)
        most = std::max(most, smoothingOf(trace));
    return most;
}

const Curve *ChartCurves::curveOf(const Trace &trace) const
{
    const auto found = m_curves.find(trace.serial);
    return found != m_curves.end() && trace.series() ? &found->second : nullptr;
}

bool ChartCurves::catchUp()
{
    qsizetype budget = PointsPerFrame;
    bool done = true;
    const bool isCrowded = m_plan.traces.size() > MostUncrowdedTraces;
    for (const Trace &trace : std::as_const(m_plan.traces)) {
        if (const Series *series = trace.series())
            done = m_curves[trace.serial].update(*series, {scale(), smoothingOf(trace), isCrowded}, budget) && done;
        else
            m_curves.erase(trace.serial);
    }
    return done;
}

std::shared_ptr<const ChartFrame> ChartCurves::frame(const ChartOptions &options, std::optional<Range> zoom, int pixels)
{
    setOptions(options);
    if (m_frame && m_frame->isComplete && zoom == m_zoom && pixels == m_pixels)
        return m_frame;
    m_zoom = zoom;
    m_pixels = pixels;

    ChartFrame frame{.isLogY = isLogY(), .isComplete = catchUp()};
    frame.x = zoom.value_or(xExtent());
    std::map<std::tuple<int, int, bool>, std::pair<ChartLine, std::vector<std::vector<Stroke>>>> means;
    for (qsizetype i = 0; i < m_plan.traces.size(); ++i) {
        const Trace &trace = m_plan.traces.at(i);
        const Curve *curve = curveOf(trace);
        if (!curve)
            continue;
        if (curve->xRange().isEmpty() && frame.isComplete)
            frame.lackingAxis += i;
        ChartLine line{.group = trace.group,
                       .isEval = !m_plan.isCustom() && trace.series()->info().phase == Phase::Eval,
                       .traces = {i},
                       .strokes = curve->thin(*trace.series(), frame.x, pixels),
                       .line = trace.line,
                       .isScattered = trace.isScattered};
        if (trace.factor != 1)
            multiply(line.strokes, trace.factor);
        frame.values.include(valuesOf(trace, line.strokes, frame.x));
        if (m_plan.legend.at(trace.group).runCount == 1 || trace.isScattered) {
            frame.lines.push_back(std::move(line));
            continue;
        }
        auto &[mean, members] = means[{line.group, line.line, line.isEval}];
        mean = {.group = line.group, .isEval = line.isEval, .traces = mean.traces + line.traces, .line = line.line};
        members.push_back(std::move(line.strokes));
    }
    for (auto &[mean, members] : std::views::values(means))
        addMean(frame, std::move(mean), members);
    frame.y = yRangeFor(frame.values);
    m_frame = std::make_shared<const ChartFrame>(std::move(frame));
    return m_frame;
}

std::shared_ptr<const ChartFrame> ChartCurves::wholeFrame(const ChartOptions &options, std::optional<Range> zoom,
                                                          int pixels)
{
    while (!frame(options, zoom, pixels)->isComplete)
        continue;
    return m_frame;
}

void ChartCurves::addMean(ChartFrame &frame, ChartLine mean, const std::vector<std::vector<Stroke>> &members) const
{
    Stroke stroke = meanStroke(members, frame.x, m_pixels, showsRange(mean.group) ? Band::Range : Band::Deviation);
    for (qsizetype i = 0; i < std::ssize(members); ++i) {
        ChartLine beside{mean.group, mean.isEval, {mean.traces[i]}, strokesBeside(stroke, members[i], frame.x),
                         true,       mean.line};
        if (!beside.strokes.empty())
            frame.lines.push_back(std::move(beside));
    }
    // A deviation can reach beyond every run.
    for (const PixelColumn &column : stroke.columns) {
        if (!m_options.ignoreOutliers && !isLogY() && frame.x.contains(column.x))
            frame.values.include(column.spread);
    }
    if (!stroke.columns.empty())
        mean.strokes.push_back(std::move(stroke));
    frame.lines.push_back(std::move(mean));
}

Range ChartCurves::yRangeFor(Range values) const
{
    if (m_yZoom)
        return *m_yZoom;
    const auto positionOf = [this](const std::optional<double> &bound) -> std::optional<double> {
        if (!bound || !isLogY())
            return bound;
        return *bound > 0 ? std::optional(std::log10(*bound)) : std::nullopt;
    };
    const std::optional<double> lowest = positionOf(m_plan.style.lowest);
    const std::optional<double> highest = positionOf(m_plan.style.highest);
    const Range fitted = rangeToShow(values, isLogY());
    const Range bounded{lowest.value_or(fitted.min), highest.value_or(fitted.max)};
    if (bounded.span() > 0)
        return bounded;
    // All the data lies beyond the one bound.
    return lowest ? Range{*lowest, *lowest + fitted.span()} : Range{*highest - fitted.span(), *highest};
}

Range ChartCurves::xExtent() const
{
    Range extent;
    for (const auto &[serial, curve] : m_curves)
        extent.include(curve.xRange());
    if (extent.isEmpty())
        return {0, 1};
    if (extent.span() == 0)
        return {extent.min - 1, extent.max + 1};
    const bool nearZero = !scale().isLog && extent.min >= 0 && extent.min < extent.span() * 0.2;
    return {nearZero ? 0 : extent.min - extent.span() * 0.01, extent.max + extent.span() * 0.015};
}

Range ChartCurves::valuesOf(const Trace &trace, const std::vector<Stroke> &strokes, Range view) const
{
    Range values;
    const auto include = [&](double value) {
        if (std::isfinite(value) && (value > 0 || !isLogY()))
            values.include(value);
    };
    if (m_options.ignoreOutliers) {
        const Series &series = *trace.series();
        const Range typical = curveOf(trace)->typicalValues(series, view);
        include(typical.min * trace.factor);
        include(typical.max * trace.factor);
        include(view.contains(xOf(series, series.size() - 1, scale())) ? series.last() * trace.factor : Unknown);
        if (!values.isEmpty() && (typical.min > 0 || !isLogY()))
            return values;
    }
    for (const Stroke &stroke : strokes) {
        // The neighbours outside the view count only where there is little else.
        for (const PixelColumn &column : stroke.columns) {
            if (view.contains(column.x) || stroke.columns.size() <= 3) {
                include(column.values.min);
                include(column.values.max);
                include(column.smoothed);
            }
        }
    }
    return values;
}

} // namespace trainscope
