#include "core/ssh/SshConfig.h"

#include "core/base/Files.h"
#include "core/base/Platform.h"
#include "core/base/Tr.h"
#include "core/ssh/SshSettings.h"

#include <QCryptographicHash>
#include <QDir>
#include <QHostAddress>
#include <QRegularExpression>
#include <QSysInfo>

namespace trainscope {

namespace {

constexpr int MaxJumps = 8;
const QStringList DefaultIdentities = {"~/.ssh/id_rsa", "~/.ssh/id_ecdsa", "~/.ssh/id_ed25519"};

/// `ssh -G` prints a key's path and the ProxyCommand with the tokens of ssh_config(5) still in them.
class Tokens
{
public:
    Tokens(const SshTarget &target, const SshEndpoint &endpoint, const SshSettings &settings)
    {
        const QString local = QSysInfo::machineHostName();
        const QString port = QString::number(endpoint.port);
        const QByteArray connection = (local + endpoint.hostName + port + endpoint.user).toUtf8();
        m_values = {{"%%", "%"},
                    {"%C", QString::fromLatin1(QCryptographicHash::hash(connection, QCryptographicHash::Sha1).toHex())},
                    {"%d", QDir::homePath()},
                    {"%h", endpoint.hostName},
                    {"%i", platform::userId()},
                    {"%j", settings.text("proxyjump")},
                    {"%k", settings.text("hostkeyalias", target.host)},
                    {"%L", local.section(u'.', 0, 0)},
                    {"%l", local},
                    {"%n", target.host},
                    {"%p", port},
                    {"%r", endpoint.user},
                    {"%u", platform::userName()}};
    }

    /// Its shell expands the variables.
    QString inCommand(const QString &command) const
    {
        static const QRegularExpression token("%.");
        return expand(command, token);
    }

    QStringList inPaths(QStringList paths) const
    {
        static const QRegularExpression token(R"(%.|\$\{(\w+)\})");
        paths.removeAll("none");
        for (QString &path : paths)
            path = expandHome(QDir::fromNativeSeparators(expand(path, token)), QDir::homePath());
        return paths;
    }

private:
    QString expand(const QString &text, const QRegularExpression &token) const
    {
        QString expanded;
        qsizetype done = 0;
        for (const QRegularExpressionMatch &match : token.globalMatch(text)) {
            expanded += text.sliced(done, match.capturedStart() - done);
            expanded += match.hasCaptured(1) ? qEnvironmentVariable(qPrintable(match.captured(1)))
                                             : m_values.value(match.captured(), match.captured());
            done = match.capturedEnd();
        }
        return expanded + text.sliced(done);
    }

    QHash<QString, QString> m_values;
};

QStringList authenticationMethods(const SshSettings &settings)
{
    QStringList methods =
        settings.text("preferredauthentications", "publickey,keyboard-interactive,password").split(u',');
    if (!settings.flag("pubkeyauthentication", true))
        methods.removeAll("publickey");
    if (!settings.flag("kbdinteractiveauthentication", true))
        methods.removeAll("keyboard-interactive");
    if (!settings.flag("passwordauthentication", true))
        methods.removeAll("password");
    return methods;
}

SshEndpoint::NewKeys newKeyPolicy(const QString &setting)
{
    if (setting == "yes" || setting == "true")
        return SshEndpoint::NewKeys::Refuse;
    return setting == "ask" ? SshEndpoint::NewKeys::Ask : SshEndpoint::NewKeys::Accept;
}

QString openSshKeywordIn(const SshSettings &settings)
{
    for (const QByteArray &keyword :
         QByteArrayList{"PKCS11Provider", "KnownHostsCommand", "RevokedHostKeys", "GSSAPIDelegateCredentials",
                        "HostbasedAuthentication", "ProxyUseFdpass", "BindAddress", "BindInterface"}) {
        if (settings.flag(keyword.toLower().constData(), false))
            return QString::fromLatin1(keyword);
    }
    const QString host = settings.text("hostname");
    if (settings.flag("nohostauthenticationforlocalhost", false)
        && (host == "localhost" || QHostAddress(host).isLoopback()))
        return QStringLiteral("NoHostAuthenticationForLocalhost");
    // That ssh may have questions of its own, and only OpenSSH's way brings them to the window.
    static const QRegularExpression ssh(R"(\A(exec )?(\S*[/\\])?ssh(\.exe)? )");
    return settings.text("proxycommand").contains(ssh) ? QStringLiteral("ProxyCommand ssh") : QString();
}

void readLogin(SshEndpoint &endpoint, const SshSettings &settings, const Tokens &tokens)
{
    const QStringList identities = settings.all("identityfile");
    const auto isListed = [&identities](const QString &path) { return identities.contains(path); };
    endpoint.identitiesAreDefaults = identities.isEmpty() || std::ranges::all_of(DefaultIdentities, isListed);
    endpoint.identityFiles = tokens.inPaths(identities.isEmpty() ? DefaultIdentities : identities);
    endpoint.identitiesOnly = settings.flag("identitiesonly", false);
    endpoint.certificateFiles = tokens.inPaths(settings.all("certificatefile"));
    endpoint.authenticationMethods = authenticationMethods(settings);
    endpoint.usesKerberos = settings.flag("gssapiauthentication", false)
                            && settings.text("preferredauthentications", "gssapi").contains("gssapi");
    endpoint.batchMode = settings.flag("batchmode", false);
    if (const QString agent = settings.all("identityagent").value(0); agent.startsWith(u'$'))
        endpoint.agentSocket = qEnvironmentVariable(qPrintable(agent.mid(1)));
    else if (agent != "SSH_AUTH_SOCK")
        endpoint.agentSocket = expandHome(agent, QDir::homePath());
}

void readHostKeys(SshEndpoint &endpoint, const SshSettings &settings)
{
    const QString name = endpoint.hostName.toLower();
    endpoint.knownHostsName =
        settings.text("hostkeyalias", endpoint.port == 22 ? name : u'[' + name + "]:" + QString::number(endpoint.port));
    for (QString file : settings.paths("userknownhostsfile", {"~/.ssh/known_hosts", "~/.ssh/known_hosts2"})) {
        if (const QString account = platform::accountHome(); file.startsWith(account + "/.ssh/"))
            file.replace(0, account.size(), "~");
        endpoint.knownHostsFiles += expandHome(file, QDir::homePath());
    }
    endpoint.globalKnownHostsFiles =
        settings.paths("globalknownhostsfile", {platform::systemSshFolder() + "/ssh_known_hosts"});
    endpoint.newKeys = newKeyPolicy(settings.text("stricthostkeychecking", "ask").toLower());
    endpoint.hashKnownHosts = settings.flag("hashknownhosts", false);
}

SshEndpoint endpointOf(const SshTarget &target, const SshSettings &settings)
{
    SshEndpoint endpoint;
    endpoint.hostName = settings.text("hostname", target.host);
    endpoint.promptName = settings.text("hostkeyalias", endpoint.hostName);
    endpoint.port = target.port != 0 ? target.port : settings.text("port", "22").toInt();
    endpoint.user = target.user.isEmpty() ? settings.text("user", platform::userName()) : target.user;
    if (const int seconds = settings.text("connecttimeout").toInt(); seconds > 0)
        endpoint.connectTimeout = std::chrono::seconds(seconds);

    const Tokens tokens(target, endpoint, settings);
    endpoint.proxyCommand = tokens.inCommand(settings.text("proxycommand"));
    endpoint.controlPath = settings.text("controlpath");
    endpoint.openSshKeyword = openSshKeywordIn(settings);
    readLogin(endpoint, settings, tokens);
    readHostKeys(endpoint, settings);
    return endpoint;
}

Result<> appendRoute(const SshTarget &target, int depth, std::vector<SshEndpoint> &route)
{
    if (depth > MaxJumps || route.size() > MaxJumps) {
        return fail(Tr::tr("The way to %1 has more than %2 jumps.").arg(target.host, QString::number(MaxJumps)),
                    Tr::tr("Check ProxyJump in the SSH config for a loop."));
    }
    const Result<SshSettings> settings = SshSettings::of(target);
    TRY(settings);

    const QStringList jumps = settings->text("proxyjump").split(u',', Qt::SkipEmptyParts);
    for (qsizetype i = 0; i < jumps.size(); ++i) {
        Result<SshTarget> hop = parseDestination(jumps[i]);
        TRY(hop);
        hop->configFile = target.configFile;
        // Only the first hop is reached by its own proxy settings; each later one is reached through the last.
        if (i > 0)
            hop->options += "ProxyJump none";
        TRY(appendRoute(*hop, depth + 1, route));
    }

    route.push_back(endpointOf(target, *settings));
    if (route.back().port < 1 || route.back().port > 65535) {
        return fail(Tr::tr("The SSH config gives %1 the port \"%2\".").arg(target.host, settings->text("port")),
                    Tr::tr("Use a number from 1 to 65535."));
    }
    return {};
}

} // namespace

Result<std::vector<SshEndpoint>> resolveRoute(const SshTarget &target)
{
    std::vector<SshEndpoint> route;
    return appendRoute(target, 0, route).map([&route] { return route; });
}

} // namespace trainscope
