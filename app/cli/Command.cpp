#include "app/cli/Command.h"

#include "core/base/Text.h"
#include "core/base/Tr.h"
#include "core/jobs/JobAddress.h"
#include "core/workspace/Locations.h"

#include <QFileInfo>

#include <cstdio>

namespace trainscope::cli {

std::pair<QString, QString> sourceHelp()
{
    return {"SOURCE", Tr::tr("A log or a run's folder: PATH, [USER@]HOST:PATH or ssh://USER@HOST:PORT/PATH. Or a job: "
                             "process://PID, k8s://NAMESPACE/NAME, slurm://JOBID, tmux://PANE or cmd:COMMAND. In a "
                             "cloud: s3://BUCKET/KEY, obs://BUCKET/KEY or modelarts://REGION/JOB.")};
}

QCommandLineOption sshConfigOption()
{
    return {"F", Tr::tr("Read this SSH config in place of ~/.ssh/config."), "FILE"};
}

QString sshConfigOf(const QCommandLineParser &parser)
{
    const QString file = parser.value("F");
    return file.isEmpty() || file == "none" ? file : QFileInfo(file).absoluteFilePath();
}

QCommandLineOption workspaceOption()
{
    return {"workspace", Tr::tr("Use this workspace in place of the usual one."), "FILE"};
}

QString chosenWorkspace(const QCommandLineParser &parser)
{
    return parser.isSet("workspace") ? QFileInfo(parser.value("workspace")).absoluteFilePath()
                                     : locations::workspaceFile();
}

QCommandLineOption onOption()
{
    return {"on", Tr::tr("Reach process://, k8s://, slurm://, tmux:// and cmd: sources from this host."), "HOST"};
}

Result<SshTarget> chosenHost(const QCommandLineParser &parser, const QString &name)
{
    if (CloudPlace::isOne(name))
        return fail(Tr::tr("This command needs a host that is reached by SSH, and not an address in a cloud."),
                    Tr::tr("Write it as [USER@]HOST."));
    return parseDestination(name).map([&parser](SshTarget target) {
        target.configFile = sshConfigOf(parser);
        return target;
    });
}

Result<Address> chosenSource(const QCommandLineParser &parser, const QString &operand)
{
    Result<Address> source = Address::parse(operand, sshConfigOf(parser));
    if (source && source->cloud && !source->cloud->isBucket() && !JobAddress::isOne(source->path))
        return fail(Tr::tr("%1 names no job.").arg(source->cloud->text()),
                    Tr::tr("\"trainscope jobs %1\" lists them.").arg(source->cloud->text()));
    if (!source || !source->isLocal() || !JobAddress::isOne(source->path) || !parser.isSet("on"))
        return source;
    return chosenHost(parser, parser.value("on")).map([&source](const SshTarget &target) {
        return Address{target, source->path};
    });
}

Result<QList<Address>> chosenSources(const QCommandLineParser &parser, const QStringList &operands)
{
    QList<Address> sources;
    for (const QString &operand : operands)
        TRY(chosenSource(parser, operand).map([&sources](const Address &source) { sources += source; }));
    return sources;
}

QCommandLineOption rulesOption()
{
    return {"rules", Tr::tr("Read these format rules in place of the saved ones."), "FILE"};
}

Result<RuleSet> chosenRules(const QCommandLineParser &parser)
{
    const QString file = parser.isSet("rules") ? parser.value("rules") : locations::rulesFile();
    if (parser.isSet("rules") && !QFileInfo::exists(file))
        return fail(Tr::tr("%1 does not exist.").arg(file), Tr::tr("Check the path."));
    return loadRules(file).map(makeRuleSet);
}

QCommandLineOption formatOption()
{
    return {"format", Tr::tr("Print a table (the default), csv or json."), "FORMAT", "table"};
}

Result<Format> chosenFormat(const QCommandLineParser &parser)
{
    const qsizetype index = QStringList{"table", "csv", "json"}.indexOf(parser.value("format"));
    if (index < 0)
        return fail(Tr::tr("\"%1\" is not a format.").arg(parser.value("format")),
                    Tr::tr("Choose table, csv or json."));
    return static_cast<Format>(index);
}

int report(const Error &error, ExitStatus status)
{
    warn(error.text());
    return status;
}

void warn(const QString &text)
{
    std::fputs(qUtf8Printable("trainscope: " + printable(text) + u'\n'), stderr);
    std::fflush(stderr);
}

} // namespace trainscope::cli
