#include "core/base/Files.h"

#include "core/base/FileNames.h"
#include "core/base/HostText.h"
#include "core/base/Tr.h"
#include "core/base/Units.h"

#include <QDir>
#include <QRegularExpression>
#include <QSaveFile>

namespace trainscope {

namespace {

bool startsWithDrive(const QString &path)
{
    return path.size() >= 3 && path[0].isLetter() && path[1] == u':' && path[2] == u'/';
}

} // namespace

Result<QByteArray> readSmallFile(const QString &path, qint64 limit)
{
    QFile file(path);
    if (!file.exists())
        return fail(Tr::tr("%1 does not exist.").arg(path), Tr::tr("Check the path."), Error::Kind::NotFound);
    if (QFileInfo(path).isDir())
        return fail(Tr::tr("%1 is a folder.").arg(path), Tr::tr("Name the file itself."));
    if (!file.open(QIODevice::ReadOnly))
        return fail(readError(file));
    if (file.size() > limit) {
        return fail(Tr::tr("%1 is larger than the limit of %2.").arg(path, formatBytes(limit)),
                    Tr::tr("Check that it is the right file."));
    }
    return file.read(file.size() > 0 ? file.size() : limit);
}

Result<> writeAtomically(const QString &path, const QByteArray &content)
{
    QDir().mkpath(QFileInfo(path).absolutePath());
    QSaveFile file(path);
    // Qt 6.4's commit() overlooks an error that appears only when the buffer is flushed.
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size() || !file.flush() || !file.commit())
        return fail(writeError(file));
    return {};
}

Error readError(const QFileDevice &file)
{
    return {Tr::tr("Cannot read %1: %2.").arg(QDir::toNativeSeparators(file.fileName()), file.errorString()),
            Tr::tr("Check its permissions.")};
}

Error writeError(const QFileDevice &file)
{
    // Qt has no error for a write that only partly succeeds.
    const QString why = file.error() == QFileDevice::NoError ? Tr::tr("the disk is full") : file.errorString();
    return {Tr::tr("Cannot write %1: %2.").arg(QDir::toNativeSeparators(file.fileName()), why),
            Tr::tr("Free some space on this computer's disk, or check the folder's permissions.")};
}

QString expandHome(const QString &path, const QString &home)
{
    return path == "~" || path.startsWith("~/") ? home + path.mid(1) : path;
}

bool isAbsolutePath(const QString &path)
{
    return path.startsWith(u'/') || startsWithDrive(path);
}

QString parentPath(const QString &path)
{
    if (startsWithDrive(path))
        return path.first(2) + parentPath(path.sliced(2));
    const qsizetype slash = path.lastIndexOf(u'/', -2);
    if (slash < 0)
        return path.startsWith(u'/') ? QStringLiteral("/") : QStringLiteral(".");
    return path.left(std::max<qsizetype>(slash, 1));
}

QString baseName(const QString &path)
{
    return path.section(u'/', -1, -1, QString::SectionSkipEmpty);
}

QString folderNameFor(QString text)
{
    static const QRegularExpression special(R"([\x00-\x1f/\\:*?"<>|])");
    text = withoutByteMarks(text).replace(special, "_").left(60).trimmed();
    return isAllowedName(text) ? text : u'_' + text + u'_';
}

QString joinPath(const QString &folder, const QString &name)
{
    return folder.endsWith(u'/') || folder.isEmpty() ? folder + name : folder + u'/' + name;
}

} // namespace trainscope
