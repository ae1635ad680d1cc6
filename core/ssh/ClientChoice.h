#pragma once

#include "core/ssh/LoginMemory.h"
#include "core/ssh/SshConfig.h"

namespace trainscope {

/// Whether libssh2 or OpenSSH makes a connection. libssh2 does, unless the user or the config speaks against it.
struct ClientChoice
{
    QString openSshReason;  ///< Empty for libssh2.
    QString usersMaster;    ///< The socket of a ControlMaster that is logged in.
    bool mayChange = false; ///< libssh2 may leave the login to OpenSSH, when it meets what it cannot do.

    /// Blocks. `way` is what earlier logins have taught.
    static Result<ClientChoice> of(const SshTarget &target, const std::vector<SshEndpoint> &route,
                                   const LoginMemory::Way &way);
};

} // namespace trainscope
