#pragma once

#include "core/host/Pipe.h"
#include "core/host/RemoteFiles.h"

#include <memory>

namespace trainscope {

/// A way to a host for transfers. Any thread may use it. Once the connection behind it has ended, all that it starts
/// fails as unreachable.
class Link
{
public:
    virtual ~Link() = default;

    /// A new `sh`, which reads commands from the pipe.
    virtual std::shared_ptr<Pipe> startShell() = 0;
    /// Blocks. `stop` must outlive the result.
    virtual Result<std::unique_ptr<RemoteFiles>> openSftp(const Stop &stop) = 0;
};

} // namespace trainscope
