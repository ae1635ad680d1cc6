#pragma once

#include "tests/support/ScriptedPrompter.h"
#include "tests/support/SshServer.h"
#include "tests/support/Testing.h"

namespace trainscope::test {

/// The server by its address, with no config and no key.
inline SshTarget bareTarget(const SshServer &server, const QStringList &options = {})
{
    return {"127.0.0.1", QLatin1StringView(SshServer::User), server.port(),
            options + QStringList{"UserKnownHostsFile " + server.path("known_hosts")}, "none"};
}

/// The server's usual target behind the relay on that port, with a short ConnectTimeout.
inline SshTarget hastyTarget(SshServer &server, int relayPort, int timeoutSeconds)
{
    SshTarget target = server.target();
    target.port = relayPort;
    target.options += "ConnectTimeout " + QString::number(timeoutSeconds);
    return target;
}

/// Opens the host. Yields the client that got in, "libssh2" or "ssh", or else the error.
inline QString clientThatGetsIn(SshHost &host)
{
    host.open();
    if (!QTest::qWaitFor([&host] { return host.isLive() || host.status().error; }, Patience))
        return "It never ended: " + host.login().record().steps.join(u'\n');
    if (!host.isLive())
        return host.status().error->text();
    return QLatin1StringView(host.login().usesOpenSsh() ? "ssh" : "libssh2");
}

} // namespace trainscope::test
