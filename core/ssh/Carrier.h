#pragma once

#include "core/host/Link.h"
#include "core/ssh/TerminalPipe.h"

namespace trainscope {

/// A command line for the account's login shell.
struct RemoteCommand
{
    QByteArray line;
    bool inTerminal = false;
    unsigned window = 2 << 20; ///< How many bytes may be under way from it, where that can be chosen.
    std::function<void()> wakeUser;

    std::shared_ptr<Pipe> makePipe(std::function<void()> wakeServer) const
    {
        if (inTerminal)
            return std::make_shared<TerminalPipe>(line, std::move(wakeServer), wakeUser);
        return std::make_shared<Pipe>(std::move(wakeServer), wakeUser);
    }
};

/// Runs commands over one login, made by libssh2 or by OpenSSH. Any thread may use it. It may outlive the login, and
/// then all that it starts fails as unreachable.
class Carrier
{
public:
    virtual ~Carrier() = default;

    virtual std::shared_ptr<Pipe> start(const RemoteCommand &command) = 0;
    /// Blocks. Its argument must outlive the result.
    virtual Result<std::unique_ptr<RemoteFiles>> openSftp(const Stop &stop) = 0;
};

} // namespace trainscope
