#pragma once

#include "core/compare/Comparison.h"

namespace trainscope {

/// A comparison in the formats that scripts rely on. docs/command-line.md describes them.
QByteArray comparisonCsv(const Comparison &table);
QByteArray comparisonJson(const Comparison &table);

} // namespace trainscope
