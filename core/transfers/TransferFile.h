#pragma once

#include "core/transfers/Transfer.h"

/// The queue as it is saved. docs/storage.md describes the format.
namespace trainscope::transferFile {

inline constexpr int FormatVersion = 1;

Result<QList<Transfer::Record>> load(const QString &path);
Result<> save(const QString &path, const QList<Transfer::Record> &records);

} // namespace trainscope::transferFile
