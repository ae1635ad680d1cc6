#pragma once

#include "core/checkpoints/Checkpoint.h"

#include <QHash>

/// Which files and folders are checkpoints, from listings alone.
namespace trainscope::grouping {

/// Listings by absolute path.
using Tree = QHash<QString, Listing>;

/// Whether a file of that name holds weights, or a part of them.
bool isWeights(const QString &name);
/// Whether a folder of that name may be one checkpoint, such as "checkpoint-500".
bool isNumberedFolder(const QString &name);
/// Whether all that lies below this folder is one checkpoint, or may be.
bool isOneCheckpoint(const Listing &folder);

/// All at or below `root`, which is never itself one.
QList<Checkpoint> checkpointsIn(const Tree &tree, const QString &root);

/// Numbers decide where names have them, and else the files' times.
void sortOldestFirst(QList<Checkpoint> &checkpoints);

} // namespace trainscope::grouping
