#pragma once

#include "core/host/Host.h"

namespace trainscope {

class ImageReceiver;

/// The status of a copy that found no pause between writes.
inline constexpr int NeverStill = 3;

/// Does on this computer what DatabaseCopy's script does on a host, and ends with the same status. It blocks.
CommandOutput copyLocalDatabase(const QString &path, ImageReceiver &receiver);

} // namespace trainscope
