#pragma once

#include "core/host/Host.h"

/// Switching a host off with the user's own command.
namespace trainscope::shutdown {

/// Yields a text that changes when the machine, or its container, is started again.
void readStart(Host &host, const Reply<QString> &reply);

/// Yields what to tell the user. With a `start`, the command runs only if readStart() would still yield that.
void run(Host &host, const QString &command, const QString &start, const Reply<Error> &reply);

} // namespace trainscope::shutdown
