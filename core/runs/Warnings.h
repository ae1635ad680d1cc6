#pragma once

#include "core/base/Result.h"

namespace trainscope {

class DeviceMonitor;
class Run;

/// What may yet go wrong with a run that is going on: a lasting drop in throughput, a diverging loss, or a disk that
/// will fill. `checkpointBytes` is the size of its latest checkpoint, or 0.
QList<Error> warningsAbout(const Run &run, const DeviceMonitor &devices, qint64 checkpointBytes);

/// The most memory that each device held in the minutes before `time`, for people. Empty where nothing was read then.
QString devicesBefore(const DeviceMonitor &devices, qint64 time);

} // namespace trainscope
