#pragma once

#include "core/compare/Comparison.h"
#include "core/compare/RunGroup.h"

namespace trainscope {

/// A row for each group that has runs in the table: their number, each result's mean and sample standard deviation, and
/// the settings that they agree in. One run's NaN makes its group's mean NaN.
Comparison tableOfGroups(const Comparison &runs, const QList<RunGroup> &groups);

} // namespace trainscope
