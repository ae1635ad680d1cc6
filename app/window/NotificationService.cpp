#include "app/window/NotificationService.h"

#ifdef QT_DBUS_LIB
#include <QDBusConnection>
#include <QDBusMessage>
#include <QDBusPendingCallWatcher>
#include <QDBusPendingReply>
#include <QGuiApplication>
#endif

namespace trainscope {

NotificationService::NotificationService(QObject *parent)
    : QObject(parent)
{}

void NotificationService::takeAction(uint id)
{
    if (id == m_lastId)
        emit clicked();
}

#ifdef QT_DBUS_LIB

void NotificationService::show(const QString &title, const QString &text)
{
    const QString name = "org.freedesktop.Notifications";
    const QString path = "/org/freedesktop/Notifications";
    QDBusConnection bus = QDBusConnection::sessionBus();
    if (!bus.isConnected()) {
        emit unavailable(title, text);
        return;
    }
    if (m_lastId == 0)
        bus.connect(name, path, name, "ActionInvoked", this, SLOT(takeAction(uint)));

    const QString application = QGuiApplication::desktopFileName();
    const uint replacesNone = 0;
    const int usualTimeout = -1;
    QDBusMessage call = QDBusMessage::createMethodCall(name, path, name, "Notify");
    call << tr("Trainscope") << replacesNone << application << title << withoutMarkup(text)
         << QStringList{"default", tr("Show Trainscope")} << QVariantMap{{"desktop-entry", application}}
         << usualTimeout;
    auto *answer = new QDBusPendingCallWatcher(bus.asyncCall(call), this);
    connect(answer, &QDBusPendingCallWatcher::finished, this, [this, answer, title, text] {
        answer->deleteLater();
        if (const QDBusPendingReply<uint> id = *answer; id.isValid())
            m_lastId = id.value();
        else
            emit unavailable(title, text);
    });
}

#else

void NotificationService::show(const QString &title, const QString &text)
{
    emit unavailable(title, text);
}

#endif

} // namespace trainscope
