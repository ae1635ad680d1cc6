#pragma once

#include <QObject>

namespace trainscope {

/// The notification service of a Linux desktop, over D-Bus. It needs no tray icon.
class NotificationService : public QObject
{
    Q_OBJECT

public:
    explicit NotificationService(QObject *parent);

    void show(const QString &title, const QString &text);

    /// Some desktops render a notification's text as markup, and others show an entity as it is written.
    static QString withoutMarkup(QString text) { return text.replace(u'<', u'‹').replace(u'&', u'＆'); }

signals:
    void clicked();
    /// This system has no such service, or it refused.
    void unavailable(const QString &title, const QString &text);

private slots:
    void takeAction(uint id);

private:
    uint m_lastId = 0;
};

} // namespace trainscope
