#pragma once

#include "core/base/Result.h"

#include <QLockFile>
#include <QObject>
#include <QTimer>

namespace trainscope {

/// One window's sole right to write to a place. On a shared home folder the holder may be another computer, whose
/// processes cannot be seen from here. So a holder renews its lock, and one that is not renewed expires. Main thread.
class WorkspaceLock : public QObject
{
    Q_OBJECT

public:
    static constexpr std::chrono::minutes Lifetime{3};

    explicit WorkspaceLock(const QString &path);

    Result<> take();
    /// Whether another program has that lock now.
    static bool isHeld(const QString &path);

signals:
    /// It expired, as it does while this computer sleeps, and another window has taken it.
    void lost(const trainscope::Error &error);

private:
    void renew();

    QString m_path;
    QLockFile m_file;
    QByteArray m_content;
    QTimer m_renewal;
};

} // namespace trainscope
