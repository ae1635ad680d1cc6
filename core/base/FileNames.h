#pragma once

#include "core/base/Platform.h"

/// What a file may be called on this computer.
namespace trainscope {

/// Whether `name` can only mean a plain entry of a folder: no path, device or stream.
bool isAllowedName(const QString &name, platform::NameRules rules = platform::nameRules());

/// Writes the characters that the rules forbid as in an address: "a:b" becomes "a%3Ab", and "CON" becomes "%43ON".
QString escapedName(const QString &name, platform::NameRules rules = platform::nameRules());

} // namespace trainscope
