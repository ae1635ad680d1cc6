#pragma once

#include "core/base/Result.h"

#include <QStringList>

namespace trainscope {

/// `text` as one word for a POSIX shell, with nothing in it expanded.
QString shellQuoted(const QString &text);
QByteArray shellQuotedBytes(const QByteArray &bytes);

/// Splits a pasted command line into words, honouring quotes. Nothing is expanded. A backslash escapes only white
/// space, quotes and a line end, so that Windows paths survive.
Result<QStringList> splitShellWords(const QString &line);

} // namespace trainscope
