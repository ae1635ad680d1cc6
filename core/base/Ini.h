#pragma once

#include "core/base/Result.h"

#include <QMap>

namespace trainscope {

/// Values by section and name. Those before the first section are under an empty name.
using IniSections = QMap<QString, QMap<QString, QString>>;

/// For other programs' files. QSettings would take a value's commas and backslashes for its own syntax.
Result<IniSections> readIni(const QString &path);

} // namespace trainscope
