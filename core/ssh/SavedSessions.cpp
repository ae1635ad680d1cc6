#include "core/ssh/SavedSessions.h"

#include "core/base/Encoding.h"
#include "core/base/Ini.h"
#include "core/base/Platform.h"
#include "core/base/Text.h"
#include "core/base/Tr.h"
#include "core/host/ShellWords.h"
#include "core/ssh/SshTarget.h"

#include <QDir>

namespace trainscope {

namespace {

using platform::Values;
using Sections = IniSections;

/// WinSCP's protocols up to this one are SCP and SFTP.
constexpr int LastOverSsh = 2;
/// PuTTY's "SSH to proxy and use port forwarding".
constexpr int SshProxy = 6;

/// Both programs write names with percent signs, and WinSCP its values too.
QString unescaped(const QString &text)
{
    return decodeText(viewOf(QByteArray::fromPercentEncoding(text.toUtf8())));
}

/// The last three arguments name the values to take.
Result<SshTarget> hopIn(const Values &values, const QString &host, const QString &user, const QString &port)
{
    return parseDestination(values[host].trimmed()).map([&](SshTarget hop) {
        hop.user = hop.user.isEmpty() ? values[user] : hop.user;
        hop.port = values[port] == "22" ? hop.port : values[port].toInt();
        return hop;
    });
}

Result<QString> commandFor(const QString &name, const Values &values)
{
    const int proxy = values["ProxyMethod"].toInt();
    if (proxy != 0 && proxy != SshProxy) {
        return fail(Tr::tr("The saved session \"%1\" goes through a proxy, which cannot be imported.").arg(name),
                    Tr::tr("Paste an ssh command with -J or a ProxyCommand for it."));
    }
    Result<SshTarget> target = hopIn(values, "HostName", "UserName", "PortNumber");
    TRY(target);

    QStringList words = {"ssh"};
    if (const int port = std::exchange(target->port, 0); port != 0)
        words += {"-p", QString::number(port)};
    if (const QString key = values["PublicKeyFile"]; !key.isEmpty())
        words += {"-i", QDir::fromNativeSeparators(key)};
    if (proxy == SshProxy || values["Tunnel"] == "1") {
        const Result<SshTarget> jump = proxy == SshProxy
                                           ? hopIn(values, "ProxyHost", "ProxyUsername", "ProxyPort")
                                           : hopIn(values, "TunnelHostName", "TunnelUserName", "TunnelPortNumber");
        TRY(jump);
        words += {"-J", jump->label()};
    }
    words += target->label();
    std::ranges::transform(words, words.begin(), shellQuoted);
    return words.join(u' ');
}

QList<SavedSession> sessionsAmong(const Sections &sections)
{
    QList<SavedSession> sessions;
    for (const auto &[key, values] : sections.asKeyValueRange()) {
        const QString name = printable(unescaped(key));
        const bool isSsh = values.value("Protocol", "ssh") == "ssh" && values["FSProtocol"].toInt() <= LastOverSsh;
        if (isSsh && !values["HostName"].isEmpty() && name != "Default Settings")
            sessions += {name, commandFor(name, values)};
    }
    return sessions;
}

QList<SavedSession> winScpSessionsAmong(Sections sections)
{
    for (Values &values : sections)
        std::ranges::transform(values, values.begin(), unescaped);
    return sessionsAmong(sections);
}

Sections puttyFiles()
{
    Sections sessions;
    for (const QString &folder : QStringList{"/.putty/sessions", "/.config/putty/sessions"}) {
        for (const QFileInfo &file : QDir(QDir::homePath() + folder).entryInfoList(QDir::Files))
            sessions.insert(file.fileName(), readIni(file.filePath()).value_or(Sections()).value({}));
    }
    return sessions;
}

} // namespace

QList<SavedSession> SavedSession::all()
{
    const QString ownFile = qEnvironmentVariable("APPDATA") + "/WinSCP.ini";
    QList<SavedSession> sessions;
    // WinSCP offers to import PuTTY's, so many are in both.
    for (const SavedSession &session :
         winScpSessionsAmong(platform::registryKeys("Software/Martin Prikryl/WinSCP 2/Sessions"))
             + inWinScpFile(ownFile).value_or(QList<SavedSession>())
             + sessionsAmong(platform::registryKeys("Software/SimonTatham/PuTTY/Sessions"))
             + sessionsAmong(puttyFiles())) {
        const auto isSame = [&session](const SavedSession &known) {
            return known.name == session.name
                   && known.command.value_or(QString()) == session.command.value_or(QString());
        };
        if (std::ranges::none_of(sessions, isSame))
            sessions += session;
    }
    return sessions;
}

Result<QList<SavedSession>> SavedSession::inWinScpFile(const QString &path)
{
    const Result<Sections> all = readIni(path);
    TRY(all);
    const QString prefix = "Sessions\\";
    Sections sections;
    for (const auto &[name, values] : all->asKeyValueRange()) {
        if (name.startsWith(prefix))
            sections.insert(name.sliced(prefix.size()), values);
    }
    const QList<SavedSession> sessions = winScpSessionsAmong(sections);
    if (sessions.isEmpty()) {
        return fail(
            Tr::tr("%1 holds no SSH session of WinSCP's.").arg(QDir::toNativeSeparators(path)),
            Tr::tr("In WinSCP's Login dialog, choose Tools > Export/Backup Configuration, and import that file."));
    }
    return sessions;
}

} // namespace trainscope
