#include "app/cli/Command.h"
#include "app/cli/Terminal.h"
#include "app/language/Language.h"
#include "core/base/OwnThread.h"
#include "core/base/Platform.h"
#include "core/base/Tr.h"
#include "core/ssh/Askpass.h"

#include <QApplication>
#include <QLoggingCategory>
#include <QThreadPool>

using namespace trainscope;
using namespace trainscope::cli;

namespace {

/// The first is the window, which needs no name.
QList<Command> allCommands()
{
    return {windowCommand(),  metricsCommand(), compareCommand(),     runsCommand(), plotCommand(), reportCommand(),
            devicesCommand(), jobsCommand(),    checkpointsCommand(), getCommand(),  putCommand(),  watchCommand()};
}

/// Options may stand before the command's name, so they must all be known to find it.
qsizetype chosenCommand(const QStringList &arguments)
{
    const QList<Command> commands = allCommands();
    QCommandLineParser parser;
    QStringList added;
    for (const Command &command : commands) {
        for (const QCommandLineOption &option : command.options) {
            if (!added.contains(option.names().front()))
                parser.addOption(option);
            added += option.names();
        }
    }
    parser.parse(arguments);
    const auto found = std::ranges::find(commands, parser.positionalArguments().value(0), &Command::name);
    return found == commands.end() ? 0 : found - commands.begin();
}

QString description(const Command &chosen)
{
    QString text = chosen.summary;
    if (chosen.name.isEmpty()) {
        text += "\n\n" + Tr::tr("Commands, which need no display:");
        for (const Command &command : allCommands().mid(1))
            text += "\n  " + (command.name + u' ' + command.operands).leftJustified(25) + command.summary;
    }
    return text;
}

/// QCommandLineParser's own way opens a message box on Windows, where it finds no console.
int print(const QString &text)
{
    Output output;
    output.write(text.toUtf8());
    return output.finish();
}

int run(const Command &command, const QStringList &arguments)
{
    QCommandLineParser parser;
    parser.setApplicationDescription(description(command));
    parser.addOptions(command.options);
    parser.addOption({{"h", "help"}, Tr::tr("Show this help.")});
    parser.addVersionOption();
    if (command.operands.isEmpty())
        parser.addPositionalArgument(command.name, command.summary);
    else
        parser.addPositionalArgument(command.operandHelp.first, command.operandHelp.second,
                                     (command.name + u' ' + command.operands).trimmed());
    if (!parser.parse(arguments))
        return report({parser.errorText(), Tr::tr("See \"trainscope --help\".")}, WrongUsage);
    if (parser.isSet("help") || arguments.contains("/?"))
        return print(parser.helpText().replace(QCoreApplication::arguments().front(), "trainscope"));
    if (parser.isSet("version"))
        return print(QCoreApplication::applicationName() + u' ' + QCoreApplication::applicationVersion() + u'\n');
    return command.run(parser, parser.positionalArguments().mid(command.name.isEmpty() ? 0 : 1));
}

} // namespace

int main(int argc, char *argv[])
{
    platform::prepareTerminal();
    if (Askpass::isHelper(argc))
        return Askpass::runHelper(argc, argv);

    QStringList arguments;
    for (int i = 0; i < argc; ++i)
        arguments += QString::fromLocal8Bit(argv[i]);
    const qsizetype chosen = chosenCommand(arguments);

    const bool draws = allCommands().at(chosen).draws;
    if (draws) {
        platform::drawOffScreen();
        QLoggingCategory::setFilterRules("default.warning=false"); // Qt misses a desktop session, which is not needed.
    }
    const std::unique_ptr<QCoreApplication> application = draws || (chosen == 0 && platform::hasDisplay())
                                                              ? std::make_unique<QApplication>(argc, argv)
                                                              : std::make_unique<QCoreApplication>(argc, argv);
    QCoreApplication::setApplicationName("trainscope");
    QCoreApplication::setApplicationVersion(TRAINSCOPE_VERSION);
    QGuiApplication::setDesktopFileName("org.trainscope.Trainscope");
    language::apply(language::System);
    const int status = run(allCommands().at(chosen), platform::arguments(argc, argv));

    // Everything has been saved. A pool thread may still hang on a dead disk or a name lookup, and Qt would wait for
    // it.
    waitForOwnThreads(std::chrono::seconds(3));
    QThreadPool::globalInstance()->waitForDone(1000);
    platform::exitAtOnce(status);
}
