#pragma once

#include "core/base/Result.h"
#include "core/formats/SettingsReader.h"

namespace trainscope {

inline constexpr qint64 MaxConfigBytes = 1 << 20;

/// The settings in a YAML or JSON file, or in one that holds a command line. Nested keys are joined with dots, and a
/// list of plain values is one setting. `name` tells the format.
Result<QList<Setting>> readConfigFile(const QString &name, const QByteArray &content);

} // namespace trainscope
