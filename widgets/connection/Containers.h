#pragma once

#include "core/base/Reply.h"

class QWidget;

namespace trainscope {

class Machine;
class Workspace;

/// Lets the user choose one of a host's running Docker containers, and adds it to the workspace as a host of its own.
void chooseContainer(Workspace &workspace, Machine &host, QWidget *window, const Reply<Machine *> &reply);

} // namespace trainscope
