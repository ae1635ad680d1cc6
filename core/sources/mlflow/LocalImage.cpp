#include "core/sources/mlflow/LocalImage.h"

#include "core/base/Platform.h"
#include "core/base/Text.h"
#include "core/sources/mlflow/ImageReceiver.h"
#include "core/sources/mlflow/MlflowNews.h"

#include <QDateTime>

namespace trainscope {

namespace {

using namespace std::chrono_literals;

qint64 sizeOf(const QString &path)
{
    return std::min<qint64>(platform::fileStatus(path).value_or(platform::FileStatus()).size, MlflowNews::MaxBytes);
}

QByteArray startOf(const QString &path, qint64 length)
{
    return platform::readSharedFile(path, 0, length).value_or(QByteArray());
}

/// Every commit changes it.
QByteArray markOf(const QString &path)
{
    const platform::FileStatus file = platform::fileStatus(path).value_or(platform::FileStatus());
    return startOf(path, 100) + startOf(path + "-wal", 32) + QByteArray::number(file.changed) + ' '
           + QByteArray::number(file.size);
}

} // namespace

CommandOutput copyLocalDatabase(const QString &path, ImageReceiver &receiver)
{
    if (const auto start = platform::readSharedFile(path, 0, 1); !start)
        return {1, {}, QString::fromLocal8Bit(start.error().message())};

    for (const QDeadlineTimer end(5s); !end.hasExpired();) {
        QByteArray heading = QByteArray::number(QDateTime::currentSecsSinceEpoch());
        const QByteArray before = markOf(path);
        QByteArrayList parts;
        for (const QString &file : QStringList{path + "-journal", path, path + "-wal"}) {
            parts += startOf(file, sizeOf(file));
            heading += ' ' + QByteArray::number(parts.back().size());
        }
        const qint64 journal = parts.front().size();
        if (markOf(path) != before || (journal > 0 && sizeOf(path + "-journal") != journal))
            continue;
        for (const QByteArray &part : QByteArrayList{heading + '\n'} + parts)
            receiver.take(viewOf(part));
        return {};
    }
    return {NeverStill};
}

} // namespace trainscope
