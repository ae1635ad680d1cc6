#include "app/cli/Command.h"

#include "core/base/Text.h"
#include "core/base/Tr.h"
#include "core/workspace/Locations.h"

#include <QFileInfo>

#include <cstdio>

namespace trainscope::cli {

std::pair<QString, QString> sourceHelp()
{
    return {"SOURCE", Tr::tr("A log or a run's folder: PATH, [USER@]HOST:PATH or ssh://USER@HOST:PORT/PATH.")};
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
    std::fprintf(stderr, "trainscope: %s\n", qUtf8Printable(printable(text)));
}

} // namespace trainscope::cli
