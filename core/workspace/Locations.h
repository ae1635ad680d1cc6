#pragma once

#include <QString>

/// Where Trainscope keeps things: the XDG folders, or their equivalents.
namespace trainscope::locations {

QString workspaceFile();
QString rulesFile();
QString mirrorsFolder();
/// Where one `trainscope watch SOURCE...` keeps its state while it runs.
QString watchFolder(const QString &name);
QString logFile();
QString downloadsFolder();

} // namespace trainscope::locations
