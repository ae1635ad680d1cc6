#pragma once

#include "core/workspace/WorkspaceFile.h"

namespace trainscope {

class Machine;
class Workspace;

/// The demo is not remembered, and standard input cannot be read again.
bool isRemembered(const Machine &machine, const RunSpec &run);

/// The hosts, runs and sweeps that come back at the next start.
WorkspaceFile snapshotOf(const Workspace &workspace);

} // namespace trainscope
