#pragma once

#include <QStringList>

#include <chrono>
#include <optional>

/// What follows for a run from having a tracker's files among its outputs.
namespace trainscope {

class Run;
struct RunSpec;
struct TrackerLabels;

/// Gives the run the tracker's tags, and its name, group and notes where it has none of its own.
void takeLabels(RunSpec &spec, const TrackerLabels &labels);
/// That of the first tracker which names one, or empty.
QString trackedProjectOf(const Run &run);

/// The silence that means nothing, where all the run's points wait in a tracker's buffer. Empty for any other run.
std::optional<std::chrono::seconds> bufferingTime(const Run &run);

/// Of files that end inside a record, and of several tracked runs that are shown as one.
QStringList recordNotices(const Run &run);

} // namespace trainscope
