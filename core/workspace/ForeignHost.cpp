#include "core/workspace/ForeignHost.h"

#include "core/base/Tr.h"
#include "core/ssh/SshConfig.h"

namespace trainscope {

namespace {

QStringList proxyCommandsOf(const SshTarget &target)
{
    QStringList commands;
    for (const SshEndpoint &endpoint : resolveRoute(target).value_or(std::vector<SshEndpoint>())) {
        if (!endpoint.proxyCommand.isEmpty())
            commands += endpoint.proxyCommand;
    }
    return commands;
}

} // namespace

std::optional<Error> cautionAbout(const HostSpec &host)
{
    const SshTarget &target = host.target;
    const QStringList commands = proxyCommandsOf(target);
    if (commands.isEmpty() || commands == proxyCommandsOf({target.host, target.user, target.port}))
        return std::nullopt;
    return Error{Tr::tr("%1 was not connected, since that runs a command from this workspace file: %2")
                     .arg(host.name, commands.join("; ")),
                 Tr::tr("Connect it if you trust the command.")};
}

} // namespace trainscope
