#pragma once

#include "tests/support/LoginTrial.h"

namespace trainscope::test {

/// The sshd that trainscope-test-server has started outside Wine.
struct Server
{
    QString folder = qEnvironmentVariable("TEST_SERVER_FOLDER");
    int port = qEnvironmentVariableIntValue("TEST_SERVER_PORT");
    QTemporaryDir profile;

    /// Wine shows the server's files on drive Z.
    QString here(const QString &name) const { return "Z:" + folder + u'/' + name; }

    SshTarget target(const QStringList &options = {}) const
    {
        return {"127.0.0.1", QLatin1StringView(SshServer::User), port,
                options + QStringList{"UserKnownHostsFile " + profile.filePath("known_hosts")}, "none"};
    }

    /// Yields what a script prints there.
    QString run(const QString &script) const
    {
        ScriptedPrompter prompter;
        SshHost host(target({"IdentityFile " + here("key.pem")}), prompter);
        clientThatGetsIn(host);
        const auto result = await<CommandOutput>([&](auto reply) { host.run(script, reply); });
        return result ? QString::fromUtf8(result->output) + result->errors : result.error().text();
    }
};

} // namespace trainscope::test
