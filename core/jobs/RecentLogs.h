#pragma once

#include "core/jobs/FoundJob.h"

/// The logs that were written in the last week, from a search of the usual folders that is bounded in depth and time.
namespace trainscope::recentLogs {

QString script();
/// The newest is first. The logs of one job's ranks are one entry.
QList<FoundJob> parse(const QByteArray &output);

} // namespace trainscope::recentLogs
