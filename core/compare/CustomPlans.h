#pragma once

#include "core/compare/ChartPlan.h"

namespace trainscope {

class ComputedLines;

/// A chart whose series count different things, such as steps and epochs, may become several.
QList<ChartPlan> planCustomChart(const CustomChart &chart, const QList<RunGroup> &groups, ComputedLines &computed);

/// The charts that make themselves and the user's own, in their sections and order.
QList<ChartPlan> planAllCharts(const QList<RunGroup> &groups, const ChartLayout &layout, ComputedLines &computed);

} // namespace trainscope
