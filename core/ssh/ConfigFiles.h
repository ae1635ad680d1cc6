#pragma once

#include <QStringList>

#include <optional>

/// The lines of SSH config files. What they mean for a host is left to `ssh -G`.
namespace trainscope::configFiles {

struct Setting
{
    QString keyword; ///< In lower case.
    QString value;
};

/// Empty for a comment, and for a line in no form that is known.
std::optional<Setting> parseLine(const QString &line);
/// None if it cannot be read.
QStringList linesOf(const QString &file);

/// The aliases that a config and its includes define, without patterns. An empty `file` means the user's own.
QStringList aliases(const QString &file);

} // namespace trainscope::configFiles
