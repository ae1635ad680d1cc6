#pragma once

#include "core/base/Result.h"
#include "core/base/Tr.h"

#include <QDir>
#include <QFileInfo>

namespace trainscope {

/// An export makes no folder, since a mistyped one would hide the file.
inline Result<> checkFolderOf(const QString &path)
{
    if (QFileInfo(path).absoluteDir().exists())
        return {};
    return fail(Tr::tr("The folder of %1 does not exist.").arg(path), Tr::tr("Create it, or choose another."));
}

} // namespace trainscope
