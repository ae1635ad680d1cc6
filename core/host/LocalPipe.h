#pragma once

#include "core/host/Pipe.h"

#include <memory>

namespace trainscope {

/// Runs a command line in this computer's `sh`, on a thread that lasts as long as the command. Any thread may call it.
std::shared_ptr<Pipe> startLocally(const QString &command, std::function<void()> wakeUser = {});

} // namespace trainscope
