#include "widgets/charts/ChartPanel.h"

#include "core/base/Tr.h"

namespace trainscope {

QString ChartPanel::title() const
{
    return group < 0 ? plan().title : plan().title + QStringLiteral(" · ") + plan().legend.value(group).name;
}

QString ChartPanel::nameOf(const Trace &trace) const
{
    if (plan().custom.lines.size() > 1)
        return trace.run->spec().name + QStringLiteral(" · ") + plan().custom.lines.value(trace.line);
    const SeriesInfo &info = trace.series()->info();
    int siblings = 0;
    int inPhase = 0;
    for (const Trace &other : plan().traces) {
        if (other.run == trace.run && other.series()) {
            ++siblings;
            inPhase += other.series()->info().phase == info.phase ? 1 : 0;
        }
    }
    if (siblings == 1)
        return trace.run->spec().name;
    QString name = inPhase > 1                 ? trace.run->nameOf(*trace.series())
                   : info.phase == Phase::Eval ? Tr::tr("eval")
                                               : Tr::tr("train");
    if (inPhase > 1 && info.rank)
        name += u' ' + Tr::tr("rank %1").arg(*info.rank);
    return trace.run->spec().name + QStringLiteral(" · ") + name;
}

QString ChartPanel::remarkOn(const ChartFrame &frame) const
{
    if (plan().problem || plan().traces.isEmpty())
        return plan().problem.value_or(Error()).cause;
    const bool lacksPositiveX = curves->scale().isLog && !frame.lackingAxis.isEmpty();
    QStringList names;
    for (const qsizetype index : frame.lackingAxis) {
        if (const Trace &trace = plan().traces[index]; shows(trace) && trace.series())
            names += nameOf(trace);
    }
    if (!names.isEmpty() && !lacksPositiveX)
        return Tr::tr("The log gives no %1 for %2").arg(curves->xName(), names.join(", "));
    if (std::ranges::none_of(frame.lines, [this](const ChartLine &line) { return group < 0 || line.group == group; }))
        return Tr::tr("Not in this log");
    if (lacksPositiveX || (frame.isLogY && frame.values.isEmpty()))
        return Tr::tr("No positive values to show on a log scale");
    return {};
}

PanelLayout PanelLayout::of(const Charts &charts, bool sideBySide, int mostColumns, int mostPanels)
{
    const int groups = charts.isEmpty() ? 0 : static_cast<int>(charts.front()->plan().legend.size());
    const int perChart = sideBySide ? std::max(groups, 1) : 1;
    PanelLayout layout{.columns =
                           std::clamp(perChart > 1 ? perChart : static_cast<int>(charts.size()), 1, mostColumns)};
    int cell = 0;
    for (const std::shared_ptr<ChartCurves> &curves : charts) {
        for (int i = 0; i < perChart && layout.places.size() < mostPanels; ++i, ++cell) {
            layout.places += {{curves, perChart > 1 ? i : -1}, cell / layout.columns, cell % layout.columns};
            layout.rows = cell / layout.columns + 1;
        }
        cell = perChart > 1 ? layout.rows * layout.columns : cell;
    }
    layout.leftOut = charts.size() * perChart - layout.places.size();
    return layout;
}

} // namespace trainscope
