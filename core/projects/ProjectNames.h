#pragma once

#include <QString>

namespace trainscope {

struct RunSpec;

/// The project that a run's folder suggests, or empty. It is the folder above "runs", "work_dirs" and the like, or else
/// the nearest above the run that is neither a home, a disk nor a setting. `sweepPath` is the glob or the parent folder
/// that found the run. It never touches a disk, so the same code on two hosts is one project.
QString projectNameFor(const RunSpec &run, const QString &sweepPath = {});

} // namespace trainscope
