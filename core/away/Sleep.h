#pragma once

#include <QtGlobal>

namespace trainscope {

/// A longer gap between checks means that this computer slept, and saw nothing meanwhile. A link that died in its
/// sleep takes about as long to show.
inline constexpr qint64 SleepSeconds = 40;

} // namespace trainscope
