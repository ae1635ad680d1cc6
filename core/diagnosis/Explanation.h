#pragma once

#include "core/base/Result.h"
#include "core/diagnosis/Cause.h"

namespace trainscope {

/// The cause in plain words, with "probably" where the evidence proves less, and what to try.
Error explain(const Cause &cause);
/// In two or three words, for a list. Empty where the kind says no more than that the run failed or was stopped.
QString phraseFor(Cause::Kind kind);

} // namespace trainscope
