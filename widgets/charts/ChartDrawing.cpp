#include "widgets/charts/ChartDrawing.h"

#include "widgets/theme/Theme.h"

#include <QPen>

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

/// A small triangle on the X axis. One with a label gets a line too.
void paintMark(QPainter &painter, const Plot &plot, const ChartDrawing::Mark &mark)
{
    const QPointF foot(plot.left(mark.x), plot.area.bottom());
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(mark.color);
    painter.drawPolygon(QPolygonF{foot + QPointF(-3.5, 0), foot + QPointF(0, -6), foot + QPointF(3.5, 0)});
    if (mark.label.isEmpty())
        return;
    painter.setPen(QPen(mark.color, 1, Qt::DotLine));
    painter.drawLine(foot, {foot.x(), plot.area.top()});
    const double width = painter.fontMetrics().horizontalAdvance(mark.label);
    const bool fitsRight = foot.x() + Reach + width <= plot.area.right();
    painter.drawText(
        QPointF(foot.x() + (fitsRight ? Reach : -Reach - width), plot.area.top() + painter.fontMetrics().ascent()),
        mark.label);
}

} // namespace

ChartDrawing ChartDrawing::of(std::shared_ptr<const ChartFrame> frame, const ChartPlan &plan, const Plot &plot,
                              XScale scale, int group, bool isDark)
{
    ChartDrawing drawing{std::move(frame), plot};
    for (const ChartLine &line : drawing.frame->lines) {
        if (group >= 0 && line.group != group)
            continue;
        drawing.lines +=
            Line{&line, {theme::runColor(plan.colorOf(line.group, line.line), isDark), line.dashesIn(plan)}};
        if (line.isBesideMean)
            drawing.lines.back().style.color.setAlphaF(0.55F);
        for (const qsizetype trace : line.traces)
            drawing.lines.back().runs += plan.traces[trace].run.data();
    }
    for (Line &line : drawing.lines)
        line.style.thin = drawing.lines.size() > Crowd || line.line->isBesideMean;

    drawing.font = theme::font(0.85);
    for (const ChartMark &mark : plan.marks) {
        const Trace &trace = *std::ranges::find(plan.traces, mark.serial, &Trace::serial);
        const Series *series = group < 0 || trace.group == group ? trace.series() : nullptr;
        if (const double x = series && mark.point < series->size() ? xOf(*series, mark.point, scale) : Unknown;
            plot.x.contains(x))
            drawing.marks +=
                Mark{x, mark.isTrouble ? theme::colors().danger : theme::runColor(plan.legend[trace.group].color),
                     mark.label};
    }
    return drawing;
}

void ChartDrawing::paint(QPainter &painter) const
{
    painter.save();
    CurvePainter curves(painter, plot);
    for (const Line &each : lines) {
        // In a mean, the runs' spread matters more than their noise, which only has to show the spikes.
        const bool isMean = each.line->traces.size() > 1;
        if (each.line->isScattered)
            continue;
        for (const Stroke &stroke : each.line->strokes) {
            curves.addBand(stroke, theme::withAlpha(each.style.color, isMean ? 0.35 : each.style.thin ? 0.55 : 1));
            if (isMean)
                curves.addSpread(stroke, each.style.color);
        }
    }
    for (const Line &each : lines) {
        for (const Stroke &stroke : each.line->strokes) {
            if (each.line->isScattered)
                curves.drawDots(stroke, each.style.color);
            else
                curves.drawLine(stroke, each.style);
        }
        if (each.line->strokes.empty() || each.line->isScattered)
            continue;
        const PixelColumn &end = each.line->strokes.back().columns.back();
        if (const QPointF dot(plot.left(end.x), plot.top(end.smoothed));
            std::isfinite(end.last) && plot.x.contains(end.x) && plot.holds(dot))
            paintDot(painter, dot, each.style.color, each.style.thin ? 2 : 3);
    }
    painter.setFont(font);
    for (const Mark &mark : marks)
        paintMark(painter, plot, mark);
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
