#pragma once

#include "app/cli/TerminalPrompter.h"
#include "core/host/Host.h"
#include "core/sources/Address.h"

#include <memory>

namespace trainscope::cli {

/// The host that a command works on. Trouble with it ends the event loop with a failure, unless the command is one
/// that waits for a host to come back.
class HostConnection : public QObject
{
public:
    /// The address's path does not matter.
    HostConnection(const Address &place, bool reconnects);

    /// It is not opened yet.
    static std::unique_ptr<Host> makeHost(const Address &place, LoginPrompter &prompter);

    Host &host() const { return *m_host; }

private:
    void check();

    TerminalPrompter m_prompter;
    std::unique_ptr<Host> m_host;
    bool m_reconnects;
    bool m_wasLive = false;
    bool m_warned = false;
};

} // namespace trainscope::cli
