#include "core/base/Platform.h"

#include <QDir>
#include <QProcess>
#include <QSettings>

#include <cerrno>

namespace trainscope::platform {

QString userName()
{
    return qEnvironmentVariable("USERNAME");
}

QString userId()
{
    return QStringLiteral("1"); // As in OpenSSH for Windows.
}

QString accountHome()
{
    return QDir::homePath();
}

bool hasShell()
{
    // That of Git or MSYS2 sees other processes and paths than this program does.
    return false;
}

QStringList proxyCommandWords(const QString &command)
{
    return QProcess::splitCommand(command);
}

bool openSshMultiplexes()
{
    return false;
}

void endParentProcess() {}

void tieToThisThread(QProcess &) {}

QString systemSshFolder()
{
    return QDir::fromNativeSeparators(qEnvironmentVariable("PROGRAMDATA")) + "/ssh";
}

// The agents of Windows speak over a named pipe or shared memory, never a socket.
qint64 receiveFromSocket(qintptr, void *, std::size_t)
{
    return -ENOTSOCK;
}

qint64 sendToSocket(qintptr, const void *, std::size_t)
{
    return -ENOTSOCK;
}

QMap<QString, Values> registryKeys(const QString &parent)
{
    QMap<QString, Values> keys;
    // QSettings creates the key that it is opened on, so it is opened on one that exists.
    QSettings registry("HKEY_CURRENT_USER", QSettings::NativeFormat);
    registry.beginGroup(parent);
    for (const QString &key : registry.childGroups()) {
        registry.beginGroup(key);
        for (const QString &name : registry.childKeys())
            keys[QString(key).replace(u'\\', u'/')].insert(name, registry.value(name).toString());
        registry.endGroup();
    }
    return keys;
}

} // namespace trainscope::platform
