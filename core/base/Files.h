#pragma once

#include "core/base/Result.h"

class QFileDevice;

namespace trainscope {

/// The whole of a small file. One larger than `limit` is refused.
Result<QByteArray> readSmallFile(const QString &path, qint64 limit);

/// Replaces the file, or leaves it as it was. Creates its folder.
Result<> writeAtomically(const QString &path, const QByteArray &content);

/// These describe the last failure of `file`.
Error readError(const QFileDevice &file);
Error writeError(const QFileDevice &file);

/// Replaces a leading "~" with `home`.
QString expandHome(const QString &path, const QString &home);

/// Whether it starts with "/", or with a drive such as "C:/".
bool isAbsolutePath(const QString &path);

/// The parts of a path with "/" separators, as on any host. Neither touches the disk.
QString parentPath(const QString &path);
QString baseName(const QString &path);
QString joinPath(const QString &folder, const QString &name);

/// Makes any text a short name that is safe for a folder on this computer.
QString folderNameFor(QString text);

} // namespace trainscope
