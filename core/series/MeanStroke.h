#pragma once

#include "core/series/Curve.h"

#include <vector>

namespace trainscope {

/// The mean of several thinned curves, with their minimum and maximum. Runs log at different steps, so each is
/// interpolated between its own points, and counts only from its first to its last. Abandoned tails are left out.
/// The cost is that of the pixels, not of the points.
Stroke meanStroke(const std::vector<std::vector<Stroke>> &members, Range view, int pixels);

} // namespace trainscope
