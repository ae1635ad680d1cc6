#pragma once

#include <QString>

namespace trainscope {

/// Whether a file's name suggests a training log, a metrics table or an event file.
bool looksLikeLog(const QString &name);
bool looksLikeEventFile(const QString &name);
/// The rank in a name such as "train_rank_3.log", or -1.
int rankInName(const QString &name);

/// "a.log.gz" is "a".
QString withoutLogEnding(const QString &name);
/// Whether a file or folder has a name that any run might give it, such as "train.log" or "logs".
bool isGenericLogName(const QString &name);
/// A name for the run at `path`: "runs/bs64/train.log" is "bs64".
QString defaultRunName(const QString &path);

} // namespace trainscope
