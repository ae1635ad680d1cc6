#include "app/cli/Command.h"
#include "app/window/Desktop.h"
#include "core/away/Handover.h"
#include "core/base/DiagnosticLog.h"
#include "core/base/Logging.h"
#include "core/base/Tr.h"
#include "core/workspace/Locations.h"
#include "widgets/hosts/Keychain.h"

#include <QApplication>

namespace trainscope::cli {

namespace {

int runWindow(const QCommandLineParser &parser, const QStringList &operands)
{
    const Result<QList<Address>> sources = chosenSources(parser, operands);
    if (!sources)
        return report(sources.error(), WrongUsage);
    if (!qobject_cast<QApplication *>(QCoreApplication::instance())) {
        return report({Tr::tr("There is no display to open the window on."),
                       Tr::tr("Run this on a desktop, or use a command; see \"trainscope --help\".")});
    }

    const QString file = chosenWorkspace(parser);
    Handover::request(file);
    const DiagnosticLog log(locations::logFile());
    qCInfo(lcWorkspace) << "Started version" << QCoreApplication::applicationVersion() << "on"
                        << QApplication::platformName();
    Keychain keychain;
    Desktop desktop({.file = file,
                     .mirrorsFolder = locations::mirrorsFolder(),
                     .rulesFile = locations::rulesFile(),
                     .downloadsFolder = locations::downloadsFolder()},
                    keychain, sshConfigOf(parser));
    if (parser.isSet("demo"))
        desktop.window().openDemo();
    for (const Address &source : *sources)
        desktop.window().select(&desktop.workspace().addRun(source));
    return QApplication::exec();
}

} // namespace

Command windowCommand()
{
    return {
        {},
        "[SOURCE...]",
        Tr::tr("Watch training runs live, here or on any machine that you can reach with ssh."),
        {{"demo", Tr::tr("Play generated runs, with no server.")}, workspaceOption(), onOption(), sshConfigOption()},
        runWindow};
}

} // namespace trainscope::cli
