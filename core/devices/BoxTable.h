#pragma once

#include "core/devices/Reading.h"

#include <QRegularExpression>

namespace trainscope {

/// Reads a table in the manner of nvidia-smi's: two rows for each device, and then the processes. Makers order the
/// cells as they like, so each figure is found by its unit.
///
/// `identity` matches a device's first row, with its cells trimmed and joined by "|", and captures `index` and `name`.
/// There are no devices unless the output holds `title`.
Reading readBoxTable(const QString &output, const QString &title, const QRegularExpression &identity);

/// Offers each device by its index, through that variable.
Reading selectedBy(const QString &variable, Reading reading);

} // namespace trainscope
