#pragma once

#include "core/base/Result.h"
#include "core/formats/Rules.h"
#include "core/sources/Address.h"

#include <QCommandLineOption>
#include <QCommandLineParser>

#include <functional>

namespace trainscope::cli {

enum ExitStatus { Success = 0, Failure = 1, WrongUsage = 2 };

std::pair<QString, QString> sourceHelp();

/// One command of the program. Each lives in a file of its own.
struct Command
{
    QString name; ///< Empty for the one that opens the window.
    QString operands;
    QString summary;
    QList<QCommandLineOption> options;
    /// Gets the operands without the command's name, and returns the exit status.
    std::function<int(const QCommandLineParser &parser, const QStringList &operands)> run;
    /// An operand's name and what it may be, for --help.
    std::pair<QString, QString> operandHelp = sourceHelp();
    bool draws = false; ///< It needs a QApplication, though no display.
};

Command windowCommand();
Command metricsCommand();
Command compareCommand();
Command runsCommand();
Command plotCommand();
Command reportCommand();
Command devicesCommand();
Command jobsCommand();
Command checkpointsCommand();
Command getCommand();
Command putCommand();
Command watchCommand();

QCommandLineOption sshConfigOption();
/// The value of -F as an absolute path, or empty.
QString sshConfigOf(const QCommandLineParser &parser);

QCommandLineOption workspaceOption();
/// The file that --workspace names, or else the usual one.
QString chosenWorkspace(const QCommandLineParser &parser);

QCommandLineOption onOption();
/// A host's name, with the value of -F.
Result<SshTarget> chosenHost(const QCommandLineParser &parser, const QString &name);
/// An operand, with the values of -F and --on.
Result<Address> chosenSource(const QCommandLineParser &parser, const QString &operand);
Result<QList<Address>> chosenSources(const QCommandLineParser &parser, const QStringList &operands);

QCommandLineOption rulesOption();
/// Those that --rules names, or else the saved ones.
Result<RuleSet> chosenRules(const QCommandLineParser &parser);

QCommandLineOption formatOption();

enum class Format { Table, Csv, Json };
Result<Format> chosenFormat(const QCommandLineParser &parser);

/// Prints the cause and the remedy on standard error, and returns `status`.
int report(const Error &error, ExitStatus status = Failure);
void warn(const QString &text);

} // namespace trainscope::cli
