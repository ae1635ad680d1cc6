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

    /// Hands a command line to the account's login shell.
    virtual std::shared_ptr<Pipe> start(const QString &command) = 0;
    std::shared_ptr<Pipe> startShell() { return start("sh"); }
    /// For a host that runs no commands, and null for any other. Its argument must outlive the result.
    virtual std::unique_ptr<RemoteFiles> openDirectly(const Stop &) { return nullptr; }
    /// Blocks. Its argument must outlive the result.
    virtual Result<std::unique_ptr<RemoteFiles>> openSftp(const Stop &) { return fail(noSftp()); }

    static Error noSftp() { return {Tr::tr("There is no SFTP either.")}; }
};

} // namespace trainscope
