#include "widgets/charts/ChartPicker.h"

#include "core/base/Tr.h"
#include "core/base/Units.h"
#include "core/runs/Run.h"
#include "widgets/theme/Theme.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace trainscope {

namespace {

/// How far beyond its last point a run is still listed by the crosshair, in pixels.
constexpr double CrosshairReach = 12;
constexpr double OutOfSight = -1000;

} // namespace

ChartPicker::ChartPicker(const ChartPanel &panel, const ChartDrawing &drawing, QPointF position)
    : m_panel(panel)
    , m_drawing(drawing)
    , m_position(position)
{
    const Plot &plot = drawing.plot;
    for (const Trace &trace : panel.plan().traces) {
        const Curve *curve = panel.shows(trace) ? panel.curves->curveOf(trace) : nullptr;
        const Series *series = trace.series();
        std::optional<qsizetype> index = curve ? curve->nearest(*series, plot.xAt(position.x())) : std::nullopt;
        if (!index || position.x() < plot.left(curve->xRange().min) - CrosshairReach
            || position.x() > plot.left(curve->xRange().max) + CrosshairReach)
            continue;
        index = curve->closestInValue(
            *series, {plot.xAt(position.x() - 1.5), plot.xAt(position.x() + 1.5)}, *index,
            [&](double value) { return std::abs(plot.top(value * trace.factor) - position.y()); });
        const double x = xOf(*series, *index, panel.curves->scale());
        const double value = series->value(*index) * trace.factor;
        m_hits += {&trace, *index, x, {plot.left(x), std::isfinite(value) ? plot.top(value) : OutOfSight}};
    }
    std::ranges::stable_sort(m_hits, {}, [position](const Hit &hit) {
        return std::abs(hit.position.x() - position.x()) * 3 + std::abs(hit.position.y() - position.y());
    });
}

Crosshair ChartPicker::crosshair() const
{
    if (m_hits.isEmpty())
        return {};
    const Hit &nearest = m_hits.front();
    Crosshair crosshair{nearest.position.x(), m_panel.curves->describePlace(nearest.x)};
    for (const Hit &hit : m_hits) {
        if (m_panel.plan().legend[hit.trace->group].runCount == 1 || hit.trace->isScattered || isBesideMean(hit))
            crosshair.entries += entryOf(hit);
    }
    const bool hasRuns = !crosshair.entries.isEmpty();
    for (const ChartDrawing::Line &line : m_drawing.lines) {
        if (const std::optional<Crosshair::Entry> entry = entryOf(line))
            crosshair.entries += *entry;
    }
    const QString band = m_panel.curves->showsRange(nearest.trace->group) ? Tr::tr("range") : Tr::tr("std");
    crosshair.detailHeading = hasRuns ? Tr::tr("smoothed") : band;
    std::ranges::stable_sort(crosshair.entries, {}, [](const Crosshair::Entry &entry) { return entry.position.y(); });
    crosshair.focus = std::ranges::min_element(crosshair.entries, {},
                                               [this](const Crosshair::Entry &entry) {
                                                   return std::abs(entry.position.y() - m_position.y());
                                               })
                      - crosshair.entries.begin();
    return crosshair;
}

bool ChartPicker::isBesideMean(const Hit &hit) const
{
    const auto holdsHit = [&hit](const Stroke &stroke) {
        return hit.x >= stroke.columns.front().x && hit.x <= stroke.columns.back().x;
    };
    // A run's own line starts at the mean's last point.
    const auto coversHit = [&](const ChartDrawing::Line &each) {
        return !each.line->isBesideMean && each.line->group == hit.trace->group && each.line->line == hit.trace->line
               && std::ranges::any_of(each.line->strokes, holdsHit);
    };
    if (std::ranges::any_of(m_drawing.lines, coversHit))
        return false;
    return std::ranges::any_of(m_drawing.lines, [&](const ChartDrawing::Line &each) {
        const ChartLine &line = *each.line;
        return line.isBesideMean && line.traces.front() == hit.trace - m_panel.plan().traces.constData()
               && std::ranges::any_of(line.strokes, holdsHit);
    });
}

Crosshair::Entry ChartPicker::entryOf(const Hit &hit) const
{
    const Trace &trace = *hit.trace;
    const Series &series = *trace.series();
    const ChartCurves &curves = *m_panel.curves;
    const bool isElsewhere = std::abs(hit.position.x() - m_hits.front().position.x()) > 3;
    QString name = isBesideMean(hit) ? trace.run->spec().name : m_panel.nameOf(trace);
    if (isElsewhere)
        name = Tr::tr("%1, %2").arg(name, m_panel.curves->describePlace(hit.x));
    if (series.isSuperseded(hit.index))
        name = Tr::tr("%1 (superseded)").arg(name);
    return {theme::runColor(curves.plan().colorOf(trace.group, trace.line)), name,
            valueText(series.value(hit.index) * trace.factor),
            curves.smoothingOf(trace) > 0
                ? valueText(curves.curveOf(trace)->smoothedAt(series, hit.index) * trace.factor)
                : QString(),
            hit.position};
}

std::optional<Crosshair::Entry> ChartPicker::entryOf(const ChartDrawing::Line &mean) const
{
    const LegendEntry group = m_panel.plan().legend.value(mean.line->group);
    if (group.runCount == 1 || mean.line->isBesideMean || mean.line->isScattered || mean.line->strokes.empty())
        return std::nullopt;
    const Plot &plot = m_drawing.plot;
    const double x = m_hits.front().x;
    const std::vector<PixelColumn> &columns = mean.line->strokes.front().columns;
    if (plot.left(x) < plot.left(columns.front().x) - CrosshairReach
        || plot.left(x) > plot.left(columns.back().x) + CrosshairReach)
        return std::nullopt;
    const PixelColumn &column =
        *std::ranges::min_element(columns, {}, [x](const PixelColumn &each) { return std::abs(each.x - x); });
    const bool isKnown = !column.spread.isEmpty();
    const ChartPlan &plan = m_panel.plan();
    const bool isSmoothed = m_panel.curves->smoothingOf(plan.traces.value(mean.line->traces.value(0))) > 0;
    QString name = (mean.line->isEval ? Tr::tr("%1 · eval")
                    : isSmoothed      ? Tr::tr("%1 · smoothed mean")
                                      : Tr::tr("%1 · mean"))
                       .arg(group.name);
    if (plan.custom.lines.size() > 1)
        name += QStringLiteral(" · ") + plan.custom.lines.value(mean.line->line);
    const QString band =
        m_panel.curves->showsRange(mean.line->group)
            ? Tr::tr("%1 – %2").arg(valueText(column.spread.min), valueText(column.spread.max))
            : Tr::tr("± %1, n=%2").arg(formatValue(column.spread.span() / 2)).arg(mean.line->traces.size());
    return {{mean.style.color,
             name,
             valueText(column.smoothed),
             isKnown ? band : QString(),
             {plot.left(column.x), isKnown ? plot.top(column.smoothed) : OutOfSight}}};
}

QString ChartPicker::valueText(double value) const
{
    return formatValue(value) + (m_panel.plan().unit == "%" && std::isfinite(value) ? m_panel.plan().unit : QString());
}

} // namespace trainscope
