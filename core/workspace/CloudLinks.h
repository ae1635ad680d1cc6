#pragma once

#include "core/cloud/CloudPlace.h"

/// What ties a workspace's runs to its buckets.
namespace trainscope {

class Machine;
class Workspace;

/// Has a bucket look no more at the paths of runs that have ended.
void stopLookingAtEndedRuns(const Workspace &workspace, const Machine &machine);

/// The machine of a bucket that a run on `origin` saves to. It is added if keys for it are at hand, and else null.
Machine *storageFor(Workspace &workspace, const Machine &origin, const CloudPlace &bucket);

} // namespace trainscope
