#include "core/transfers/Copy.h"

#include "core/base/Units.h"

#include <QDir>
#include <QDirIterator>
#include <QFileInfo>

namespace trainscope {

using namespace std::chrono_literals;

Fingerprint Fingerprint::ofLocal(const QStringList &paths)
{
    Fingerprint print;
    const auto add = [&print](const QFileInfo &file) {
        if (file.isFile())
            print.add(file.size(), file.lastModified().toSecsSinceEpoch());
    };
    for (const QString &path : paths) {
        add(QFileInfo(path));
        for (QDirIterator files(path, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories); files.hasNext();)
            add(files.nextFileInfo());
    }
    return print;
}

Result<> Copy::restBefore(int round, const Stop &stop)
{
    return stop.sleep(std::max(round - 1, 0) * 500ms);
}

Error Copy::keepsChanging(const QString &path)
{
    return {Tr::tr("%1 changed each time that it was copied, or arrived damaged.").arg(path),
            Tr::tr("Wait until it has been written, and try again.")};
}

Error Copy::vanished(const QString &path)
{
    return {Tr::tr("%1 vanished while it was being copied.").arg(path),
            Tr::tr("If the run keeps only its last few checkpoints, choose a newer one."), Error::Kind::NotFound};
}

Error noRoom(const QString &folder, qint64 needed, qint64 available)
{
    return {Tr::tr("There is not enough space in %1: %2 is needed, and %3 is free.")
                .arg(folder, formatBytes(needed), formatBytes(available)),
            Tr::tr("Free some space, or choose a folder on another disk.")};
}

QString describeConflicts(const Receipt &receipt)
{
    const QString first = receipt.conflicts.value(0);
    return receipt.conflicts.size() == 1 ? Tr::tr("%1 exists with other content.").arg(first)
                                         : Tr::tr("%1 files exist with other content, such as %2.")
                                               .arg(formatCount(receipt.conflicts.size()), first);
}

} // namespace trainscope
