#include "core/ssh/ClientChoice.h"

#include "core/base/Tr.h"
#include "core/ssh/KeyFile.h"
#include "core/ssh/OpenSshCarrier.h"
#include "core/ssh/SshSettings.h"

namespace trainscope {

namespace {

using Client = SshTarget::Client;

Result<Client> wishFor(const SshTarget &target)
{
    if (target.client != Client::Automatic)
        return target.client;
    const QString id = qEnvironmentVariable("TRAINSCOPE_SSH_CLIENT");
    if (const std::optional<Client> client = id.isEmpty() ? Client::Automatic : clientWithId(id))
        return *client;
    return fail(Tr::tr("TRAINSCOPE_SSH_CLIENT is \"%1\".").arg(id),
                Tr::tr("Choose from: %1.").arg("auto, builtin, openssh"));
}

QString reasonIn(const SshEndpoint &endpoint)
{
    if (!endpoint.openSshKeyword.isEmpty())
        return Tr::tr("The SSH config has %1.").arg(endpoint.openSshKeyword);
    if (KnownHosts(endpoint).hasAuthority())
        return Tr::tr("A certificate authority vouches for the key of %1.").arg(endpoint.hostName);
    for (const QString &path : endpoint.identitiesAreDefaults ? QStringList() : endpoint.identityFiles) {
        if (const Result<KeyFile> key = KeyFile::load(path); key && key->publicKey && key->publicKey->isOfToken())
            return Tr::tr("Only OpenSSH can sign with the key %1.").arg(path);
    }
    return {};
}

} // namespace

Result<ClientChoice> ClientChoice::of(const SshTarget &target, const std::vector<SshEndpoint> &route,
                                      const LoginMemory::Way &way)
{
    if (!target.launcher.isEmpty())
        return ClientChoice{Tr::tr("The pasted command starts it.")};
    const Result<Client> wish = wishFor(target);
    TRY(wish);
    if (wish == Client::BuiltIn || (wish == Client::Automatic && openSshProgram().isEmpty()))
        return ClientChoice();

    if (const QString &socket = route.back().controlPath; !way.sharesNoLogin && OpenSshCarrier::isMasterAlive(socket))
        return ClientChoice{Tr::tr("Its ControlMaster is logged in already."), socket};
    if (wish == Client::OpenSsh)
        return ClientChoice{Tr::tr("That is your choice for this host.")};
    for (const SshEndpoint &endpoint : route) {
        if (&endpoint != &route.back() && OpenSshCarrier::isMasterAlive(endpoint.controlPath))
            return ClientChoice{Tr::tr("The ControlMaster of a jump host is logged in already.")};
        if (const QString reason = reasonIn(endpoint); !reason.isEmpty())
            return ClientChoice{reason};
    }
    return ClientChoice{.openSshReason = way.openSshReason, .mayChange = true};
}

} // namespace trainscope
