#pragma once

#include "core/series/Curve.h"

#include <vector>

namespace trainscope {

/// What lies around a group's mean.
enum class Band { Deviation, Range };

/// The mean of several thinned curves, with their band. Runs log at different steps, so each is
/// interpolated between its own points. There is a mean only where all have a value, since it would jump wherever one
/// ended. Abandoned tails are left out. The cost is that of the pixels, not of the points.
Stroke meanStroke(const std::vector<std::vector<Stroke>> &members, Range view, int pixels, Band band);

/// The stretches of one of those curves that the mean does not cover.
std::vector<Stroke> strokesBeside(const Stroke &mean, const std::vector<Stroke> &member, Range view);

} // namespace trainscope
