#pragma once

#include "app/cli/Command.h"
#include "widgets/charts/ChartPanel.h"

/// What the commands share that draw charts.
namespace trainscope::cli {

QList<QCommandLineOption> chartOptions();
/// `usualBand` holds without --band.
Result<ChartOptions> chosenChartOptions(const QCommandLineParser &parser, Band usualBand);

/// The charts of --y, and those that --chart names. With `withUsual`, or without --y, no --chart means all.
Result<Charts> chosenCharts(const QList<RunGroup> &groups, const QCommandLineParser &parser, bool withUsual);

} // namespace trainscope::cli
