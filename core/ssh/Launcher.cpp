#include "core/ssh/Launcher.h"

#include "core/base/Tr.h"

#include <QFileInfo>

namespace trainscope::launcher {

namespace {

QString programOf(const QStringList &words)
{
    return QFileInfo(words.value(0)).completeBaseName().toLower();
}

/// The options whose value may be the next word.
QStringList optionsWithValues(const QString &program)
{
    if (program == "tsh")
        return {"-l", "--login",   "-p",      "--port", "-i",     "--identity", "-J", "--jumphost", "-o", "--option",
                "-c", "--cluster", "--proxy", "--user", "--auth", "--ttl",      "-L", "-D",         "-R", "--mfa-mode"};
    return {"--zone",
            "--project",
            "--account",
            "--configuration",
            "--ssh-key-file",
            "--ssh-flag",
            "--container",
            "--worker",
            "--region",
            "--network",
            "--dest-group",
            "--strict-host-key-checking",
            "--verbosity",
            "--impersonate-service-account",
            "--billing-project",
            "--ssh-key-expire-after",
            "--ssh-key-expiration"};
}

/// The index of the first word after "ssh" that is no option, or -1.
qsizetype destinationIn(const QStringList &words)
{
    const QStringList withValues = optionsWithValues(programOf(words));
    for (qsizetype i = words.indexOf("ssh") + 1; i < words.size(); ++i) {
        if (withValues.contains(words[i]))
            ++i;
        else if (!words[i].startsWith(u'-'))
            return i;
    }
    return -1;
}

/// The index of the value of one of these options, with "=" or without, and that value.
std::pair<qsizetype, QString> findOption(const QStringList &words, const QStringList &names)
{
    for (qsizetype i = 0; i < words.size(); ++i) {
        if (names.contains(words[i].section(u'=', 0, 0)))
            return {i, words[i].contains(u'=') ? words[i].section(u'=', 1) : words.value(i + 1)};
    }
    return {-1, {}};
}

} // namespace

bool isOne(const QStringList &words)
{
    return QStringList{"gcloud", "az", "tsh"}.contains(programOf(words));
}

Result<SshTarget> parse(const QStringList &words)
{
    const QString program = programOf(words);
    QStringList kept = words.mid(0, words.indexOf("--"));
    if (const qsizetype command = findOption(kept, {"--command"}).first; command >= 0)
        kept.remove(command, kept[command].contains(u'=') || command + 1 == kept.size() ? 1 : 2);

    QString destination;
    if (program == "az") {
        destination = findOption(kept, {"--name", "--vm-name", "-n", "--ip", "--hostname"}).second;
    } else if (const qsizetype index = destinationIn(kept); index >= 0) {
        destination = kept[index];
        if (program == "tsh")
            kept.resize(index + 1);
    }
    if (!kept.contains("ssh") || destination.isEmpty()) {
        return fail(
            Tr::tr("This %1 command does not log in to a machine.").arg(program),
            Tr::tr("Paste \"gcloud compute ssh NAME\", \"az ssh vm --name NAME\" or \"tsh ssh USER@HOST\", with "
                   "its options."));
    }
    return parseDestination(destination).map([&kept](SshTarget target) {
        target.launcher = kept;
        return target;
    });
}

bool runsOpenSsh(const QStringList &launcher)
{
    return programOf(launcher) != "tsh";
}

QStringList commandLine(const QStringList &launcher, const QStringList &sshOptions, const QString &command)
{
    const QStringList remote = command.isEmpty() ? QStringList() : QStringList{command};
    if (programOf(launcher) == "az")
        return launcher + QStringList{"--"} + sshOptions + remote;
    if (programOf(launcher) == "gcloud") {
        const QStringList option = command.isEmpty() ? QStringList() : QStringList{"--command=" + command};
        return launcher + option + QStringList{"--"} + sshOptions;
    }
    QStringList words = launcher;
    if (command.isEmpty())
        words.insert(words.size() - 1, "-t");
    return words + remote;
}

} // namespace trainscope::launcher
