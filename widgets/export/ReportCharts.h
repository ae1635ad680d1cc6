#pragma once

#include "widgets/charts/ChartPanel.h"

#include <QJsonArray>

namespace trainscope {

/// The charts as resources/report/report.js draws them. Positions run from 0 to 1, and values are text already, so the
/// script knows nothing of scales or units. The more lines there are, the fewer columns each gets; every spike stays.
QJsonArray reportCharts(const Charts &charts, const ChartOptions &options);

} // namespace trainscope
