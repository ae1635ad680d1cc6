#include "core/workspace/ForeignHost.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/base/Tr.h"
#include "core/ssh/ConfigFiles.h"

#include <QDir>
#include <QRegularExpression>

namespace trainscope {

namespace {

/// Only what is known to run nothing passes. Even asking `ssh -G` about the rest could run it.
bool isHarmless(const QString &line)
{
    static const QRegularExpression plain(
        R"(\A(host|port|(identity|certificate|userknownhosts)file|identit(iesonly|yagent)|\w+authentications?|batchmode|)"
        R"(stricthostkeychecking|hashknownhosts|connecttimeout|serveralive\w+|compression|loglevel|\w+algorithms)\z)");
    // These go into the command line of a ProxyCommand.
    static const QRegularExpression naming(R"(\A(hostname|user|proxyjump|hostkeyalias)\z)");
    static const QRegularExpression names(R"(\A(?!-)[\w.@:\[\]+-]+(,(?!-)[\w.@:\[\]+-]+)*\z)");

    const std::optional<configFiles::Setting> setting = configFiles::parseLine(line);
    if (!setting)
        return line.trimmed().isEmpty() || line.trimmed().startsWith(u'#');
    return setting->keyword.contains(plain) || (setting->keyword.contains(naming) && setting->value.contains(names));
}

} // namespace

std::optional<Error> cautionAbout(const HostSpec &host)
{
    const SshTarget &target = host.target;
    QStringList lines = target.options;
    const QString config = expandHome(target.configFile, QDir::homePath());
    if (!config.isEmpty() && config != "none" && config != QDir::homePath() + "/.ssh/config") {
        const QStringList own = configFiles::linesOf(config);
        // What cannot be read here, such as a huge file, may still be read by ssh.
        lines += own.join(QString()).isEmpty() && QFileInfo(config).size() > 0 ? QStringList{"-F " + config} : own;
    }
    lines.removeIf(isHarmless);
    if (!target.launcher.isEmpty())
        lines.prepend(target.launcher.join(u' '));
    if (lines.isEmpty())
        return std::nullopt;
    return Error{Tr::tr("%1 was not connected, since that may run a command from this workspace file: %2")
                     .arg(host.name, printable(lines.join("; ")).simplified()),
                 Tr::tr("Connect it if you trust the command.")};
}

} // namespace trainscope
