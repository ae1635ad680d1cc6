#include "widgets/charts/ChartDrawing.h"

#include "widgets/theme/Theme.h"

#include <algorithm>
#include <cmath>

namespace trainscope {

namespace {

/// More lines than this are drawn thinner.
constexpr qsizetype Crowd = 12;
constexpr double Reach = 4;

double distanceTo(const Stroke &stroke, const Plot &plot, QPointF position)
{
    const auto after = std::ranges::lower_bound(stroke.columns, plot.xAt(position.x()), {}, &PixelColumn::x);
    if (after == stroke.columns.begin() || after == stroke.columns.end())
        return INFINITY;
    const PixelColumn &before = *(after - 1);
    const double share = (plot.xAt(position.x()) - before.x) / (after->x - before.x);
    const double distance =
        std::abs(std::lerp(plot.top(before.smoothed), plot.top(after->smoothed), share) - position.y());
    return std::isnan(distance) ? INFINITY : distance;
}

} // namespace

ChartDrawing ChartDrawing::of(std::shared_ptr<const ChartFrame> frame, const ChartPlan &plan, const Plot &plot,
                              int group)
{
    ChartDrawing drawing{std::move(frame), plot};
    for (const ChartLine &line : drawing.frame->lines) {
        if (group >= 0 && line.group != group)
            continue;
        drawing.lines += Line{&line, {theme::runColor(plan.legend[line.group].color), line.isEval}};
        for (const qsizetype trace : line.traces)
            drawing.lines.back().runs += plan.traces[trace].run.data();
    }
    for (Line &line : drawing.lines)
        line.style.thin = drawing.lines.size() > Crowd;
    return drawing;
}

void ChartDrawing::paint(QPainter &painter) const
{
    painter.save();
    CurvePainter curves(painter, plot);
    for (const Line &each : lines) {
        // In a mean, the runs' spread matters more than their noise, which only has to show the spikes.
        const bool isMean = each.line->traces.size() > 1;
        for (const Stroke &stroke : each.line->strokes) {
            curves.addBand(stroke, theme::withAlpha(each.style.color, isMean ? 0.35 : each.style.thin ? 0.55 : 1));
            if (isMean)
                curves.addSpread(stroke, each.style.color);
        }
    }
    for (const Line &each : lines) {
        for (const Stroke &stroke : each.line->strokes)
            curves.drawLine(stroke, each.style);
        if (each.line->strokes.empty())
            continue;
        const PixelColumn &end = each.line->strokes.back().columns.back();
        if (const QPointF dot(plot.left(end.x), plot.top(end.smoothed));
            std::isfinite(end.last) && plot.x.contains(end.x) && plot.holds(dot))
            paintDot(painter, dot, each.style.color, each.style.thin ? 2 : 3);
    }
    painter.restore();
}

ChartDrawing ChartDrawing::only(const QSet<const QObject *> &runs) const
{
    ChartDrawing part = *this;
    part.lines.removeIf([&runs](const Line &line) { return !line.runs.intersects(runs); });
    for (Line &line : part.lines)
        line.style.thin = false;
    return part;
}

const ChartDrawing::Line *ChartDrawing::lineAt(QPointF position) const
{
    const Line *nearest = nullptr;
    double least = Reach;
    for (const Line &each : lines) {
        for (const Stroke &stroke : each.line->strokes) {
            if (const double distance = distanceTo(stroke, plot, position); distance < least) {
                least = distance;
                nearest = &each;
            }
        }
    }
    return nearest;
}

} // namespace trainscope
