#pragma once

#include "core/ssh/SshTarget.h"

#include <chrono>
#include <vector>

namespace trainscope {

/// All that is needed to log in to one server, with the SSH config applied and every path expanded.
struct SshEndpoint
{
    enum class NewKeys { Ask, Accept, Refuse };

    QString hostName;
    int port = 22;
    QString user;
    QString promptName; ///< The host, as OpenSSH's prompts call it.
    QString proxyCommand;
    std::chrono::seconds connectTimeout{20};

    QStringList authenticationMethods;
    QStringList identityFiles;
    bool identitiesAreDefaults = false;
    bool identitiesOnly = false;
    QStringList certificateFiles;
    bool usesKerberos = false; ///< Debian and Red Hat turn it on for everybody.
    QString agentSocket;       ///< Empty for the environment's agent, "none" for no agent.
    bool batchMode = false;

    QString knownHostsName;      ///< "host" or "[host]:port".
    QStringList knownHostsFiles; ///< The user's. New keys go to the first.
    QStringList globalKnownHostsFiles;
    NewKeys newKeys = NewKeys::Ask;
    bool hashKnownHosts = false;

    QString controlPath;    ///< Where a ControlMaster would listen.
    QString openSshKeyword; ///< A setting that only OpenSSH can follow, if there is one.

    /// "user@host:port", which also names the login's secrets.
    QString label() const { return SshTarget{hostName, user, port}.label(); }
};

/// The servers to log in to, in order: the jump hosts, then the target. Blocks.
Result<std::vector<SshEndpoint>> resolveRoute(const SshTarget &target);

} // namespace trainscope
