#pragma once

#include "app/cli/Command.h"
#include "core/compare/Comparison.h"
#include "core/compare/RunGroup.h"

/// What the commands share that make a row for each run.
namespace trainscope::cli {

QCommandLineOption groupOption();
/// It warns of a setting that no run has.
QList<RunGroup> chosenGroups(const QList<Run *> &runs, const QCommandLineParser &parser);

/// --baseline, --by, --last, --all-settings and --group-by.
QList<QCommandLineOption> tableOptions();
/// In the order of the runs.
Result<Comparison> chosenComparison(const QList<Run *> &runs, const QCommandLineParser &parser,
                                    const std::function<QString(const Run &)> &sourceOf);

/// Those, with --format and --sort.
QList<QCommandLineOption> comparisonOptions();
enum class TableFormat { Table, Csv, Json, Markdown, Latex };
Result<TableFormat> chosenTableFormat(const QCommandLineParser &parser);
/// Groups and sorts it as the options say, and returns the exit status.
int printComparison(Comparison table, const QCommandLineParser &parser, TableFormat format);

} // namespace trainscope::cli
