#pragma once

#include "core/logs/LogFeed.h"

namespace trainscope {

/// Hands what arrives on standard input to `sink`, and an empty chunk at its end. It stops with `context`.
void readStandardInput(QObject *context, const LogFeed::Sink &sink);

} // namespace trainscope
