#pragma once

#include "core/base/Files.h"
#include "core/jobs/ProcessJob.h"

#include <QHash>

namespace trainscope {

/// The user's processes, as /proc shows them.
struct ProcessInfo
{
    ProcessStat stat;
    QStringList arguments;
    QString folder;
    QMap<int, QString> files; ///< Standard streams and files open for writing, by descriptor.
    QStringList deviceFiles;
    QHash<QString, QString> environment; ///< Only what concerns jobs, and only of likely processes.

    QString program() const { return baseName(arguments.value(0)); }
};

using ProcessTable = QMap<qint64, ProcessInfo>;

namespace processTable {

QString script();
ProcessTable parse(const QByteArray &output);

QString environmentScript(const QList<qint64> &pids);
void addEnvironments(ProcessTable &table, const QByteArray &output);

} // namespace processTable

} // namespace trainscope
