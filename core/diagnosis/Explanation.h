#pragma once

#include "core/base/Result.h"
#include "core/diagnosis/Cause.h"

namespace trainscope {

/// The cause in plain words, with "probably" where the evidence proves less, and what to try.
Error explain(const Cause &cause);

} // namespace trainscope
