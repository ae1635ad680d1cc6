#pragma once

#include "core/workspace/WorkspaceFile.h"

namespace trainscope {

/// For a host from a workspace that may be somebody else's: a warning if connecting might run a command on this
/// computer that its launcher, options or config file bring along. The user's own SSH config is trusted.
std::optional<Error> cautionAbout(const HostSpec &host);

} // namespace trainscope
