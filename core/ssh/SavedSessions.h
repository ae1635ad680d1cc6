#pragma once

#include "core/base/Result.h"

#include <QList>

namespace trainscope {

/// An SSH host that PuTTY or WinSCP has saved. Its password is never read.
struct SavedSession
{
    QString name;
    /// The `ssh` command that goes the same way, or why there is none.
    Result<QString> command;

    /// From where those programs keep them for this user. It blocks.
    static QList<SavedSession> all();
    /// From a WinSCP.ini, as a portable WinSCP writes it, and as Tools > Export/Backup Configuration does.
    static Result<QList<SavedSession>> inWinScpFile(const QString &path);
};

} // namespace trainscope
