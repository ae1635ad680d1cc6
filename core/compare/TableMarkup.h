#pragma once

#include "core/compare/Comparison.h"

/// A comparison for pasting into a document. The best of each column is bold, and no text becomes markup.
namespace trainscope {

QString comparisonMarkdown(const Comparison &table);
/// It needs the booktabs package.
QString comparisonLatex(const Comparison &table);

} // namespace trainscope
