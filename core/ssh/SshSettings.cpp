#include "core/ssh/SshSettings.h"

#include "core/base/Files.h"
#include "core/base/Platform.h"
#include "core/base/Text.h"
#include "core/base/Tr.h"
#include "core/host/Host.h"
#include "core/ssh/ConfigFiles.h"

#include <QDir>
#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>

namespace trainscope {

namespace {

/// A "Match exec" command may fetch a certificate, with a login in the browser.
constexpr int PatienceMilliseconds = 180'000;

/// `ssh` takes the home folder from the account, where every other program takes it from the environment.
QString configFileOf(const SshTarget &target)
{
    if (!target.configFile.isEmpty())
        return expandHome(target.configFile, QDir::homePath());
    const QString own = QDir::homePath() + "/.ssh/config";
    return QDir::homePath() != platform::accountHome() && QFile::exists(own) ? own : QString();
}

Result<QStringList> askOpenSsh(const SshTarget &target)
{
    QProcess ssh;
    ssh.setStandardInputFile(QProcess::nullDevice());
    ssh.start(openSshProgram(), QStringList{"-G", "-T"} + openSshArguments(target));
    if (!ssh.waitForFinished(PatienceMilliseconds))
        return fail(Tr::tr("\"ssh -G %1\" did not finish.").arg(target.host),
                    Tr::tr("Check the \"Match exec\" commands in the SSH config."));
    if (ssh.exitStatus() != QProcess::NormalExit || ssh.exitCode() != 0) {
        const QString said = printable(QString::fromLocal8Bit(ssh.readAllStandardError().left(600))).simplified();
        return fail(Tr::tr("ssh does not take the settings for %1. It said: \"%2\".").arg(target.host, said),
                    Tr::tr("Correct the SSH config or the pasted option."));
    }
    return QString::fromLocal8Bit(ssh.readAllStandardOutput()).split(u'\n');
}

Result<QStringList> typedOptions(const SshTarget &target)
{
    if (configFiles::aliases(target.configFile).contains(target.host))
        return fail(Tr::tr("%1 is an alias in the SSH config, which only ssh can read.").arg(target.host),
                    Tr::tr("Install the OpenSSH client, or type the host in full, as in: ssh -p 2222 user@host"));
    return target.options;
}

} // namespace

QString openSshProgram()
{
    return QStandardPaths::findExecutable("ssh");
}

QStringList openSshArguments(const SshTarget &target)
{
    QStringList arguments;
    if (const QString config = configFileOf(target); !config.isEmpty())
        arguments += {"-F", config};
    if (!target.user.isEmpty())
        arguments += {"-l", target.user};
    if (target.port != 0)
        arguments += {"-p", QString::number(target.port)};
    for (const QString &option : target.options)
        arguments += {"-o", option};
    return arguments + QStringList{"--", target.host};
}

Result<SshSettings> SshSettings::of(const SshTarget &target)
{
    if (const QString config = configFileOf(target); !config.isEmpty() && config != "none" && !QFile::exists(config))
        return fail(Host::missing(config));
    const Result<QStringList> lines = openSshProgram().isEmpty() ? typedOptions(target) : askOpenSsh(target);
    TRY(lines);
    return SshSettings(*lines);
}

SshSettings::SshSettings(const QStringList &lines)
{
    static const QRegularExpression quoted(R"re(\A"([^"]*)"\z)re");
    for (const QString &line : lines) {
        if (const std::optional<configFiles::Setting> setting = configFiles::parseLine(line))
            m_values[setting->keyword] += QString(setting->value).replace(quoted, "\\1");
    }
}

QStringList SshSettings::all(const char *keyword) const
{
    return m_values.value(QLatin1StringView(keyword));
}

QString SshSettings::text(const char *keyword, const QString &fallback) const
{
    const QString value = all(keyword).value(0, "none");
    return value == "none" ? fallback : value;
}

bool SshSettings::flag(const char *keyword, bool fallback) const
{
    const QString value = text(keyword).toLower();
    return value.isEmpty() ? fallback : value != "no" && value != "false";
}

QStringList SshSettings::paths(const char *keyword, const QStringList &fallback) const
{
    // They are printed without quotes, so a space parts two only where an absolute path follows it.
    static const QRegularExpression gap(R"( (?=[/~]|[A-Za-z]:[/\\]|__PROGRAMDATA__))");
    if (all(keyword).isEmpty())
        return fallback;
    return QDir::fromNativeSeparators(text(keyword))
        .split(gap, Qt::SkipEmptyParts)
        .replaceInStrings("__PROGRAMDATA__/ssh", platform::systemSshFolder());
}

} // namespace trainscope
