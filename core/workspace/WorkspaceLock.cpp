#include "core/workspace/WorkspaceLock.h"

#include "core/base/Files.h"
#include "core/base/Reply.h"
#include "core/base/Text.h"

#include <QDateTime>
#include <QDir>
#include <QSysInfo>

namespace trainscope {

using namespace std::chrono_literals;

namespace {

constexpr auto RenewalInterval = 20s;
constexpr qint64 MaxLockBytes = 4096;

/// On Windows, a lock holds the computer's short name in capitals.
bool isThisComputer(const QString &name)
{
    return name == QSysInfo::machineHostName() || name == qEnvironmentVariable("COMPUTERNAME");
}

/// Yields false if the lock is now another's.
bool touch(const QString &path, const QByteArray &content)
{
    const Result<QByteArray> found = readSmallFile(path, MaxLockBytes);
    if (found && *found != content)
        return false;
    if (QFile file(path); file.open(QIODevice::ReadOnly))
        file.setFileTime(QDateTime::currentDateTime(), QFileDevice::FileModificationTime);
    return true;
}

} // namespace

WorkspaceLock::WorkspaceLock(const QString &path)
    : m_path(path)
    , m_file(path)
{
    m_file.setStaleLockTime(Lifetime);
    connect(&m_renewal, &QTimer::timeout, this, &WorkspaceLock::renew);
}

bool WorkspaceLock::isHeld(const QString &path)
{
    const Result<> taken = WorkspaceLock(path).take();
    return !taken && taken.error().kind == Error::Kind::Refused;
}

Result<> WorkspaceLock::take()
{
    QDir().mkpath(QFileInfo(m_path).absolutePath());
    if (m_file.tryLock(0)) {
        m_content = readSmallFile(m_path, MaxLockBytes).value_or(QByteArray());
        m_renewal.start(RenewalInterval);
        return {};
    }
    if (m_file.error() != QLockFile::LockFailedError) {
        return fail(tr("Cannot create %1.").arg(QDir::toNativeSeparators(m_path)),
                    tr("Free some space on this computer's disk, or check the folder's permissions, and start again."));
    }
    QString computer;
    if (m_file.getLockInfo(nullptr, &computer, nullptr) && !isThisComputer(computer)) {
        return fail(tr("Trainscope on the computer %1 has this workspace open.").arg(printable(computer)),
                    tr("Close it there. If that computer is off, start again in %1 minutes.").arg(Lifetime.count()),
                    Error::Kind::Refused);
    }
    return fail(tr("Another Trainscope window has this workspace open."),
                tr("Use that window, or close it and start again."), Error::Kind::Refused);
}

void WorkspaceLock::renew()
{
    const Reply<bool> reply(this, [this](const Result<bool> &isOurs) {
        if (*isOurs)
            return;
        m_renewal.stop();
        emit lost({tr("Another Trainscope window has taken over this workspace."), tr("Close this one."),
                   Error::Kind::Refused});
    });
    runInBackground(std::bind_front(touch, m_path, m_content), reply);
}

} // namespace trainscope
