#pragma once

#include "core/base/SecretStore.h"
#include "core/notify/Webhook.h"

#include <QDeadlineTimer>
#include <QTimer>

namespace trainscope {

/// What is remembered of one webhook. Its address is in the keychain, under its id.
struct Channel
{
    QString id;
    QString label;
    bool isGiven = false; ///< Its address came with the command, and is stored nowhere.
    QList<Event> waiting;

    std::optional<Error> problem; ///< Of the last try.
    bool isGone = false;          ///< Nothing is sent until a test has worked.
    int failures = 0;
    qint64 notBefore = 0;   ///< In Unix milliseconds.
    qint64 deliveredAt = 0; ///< In Unix seconds.

    bool operator==(const Channel &) const = default;
};

/// Sends each event to every channel once. Events that come close together make one message. Main thread.
class Outbox : public QObject
{
    Q_OBJECT

public:
    static constexpr qsizetype MaxChannels = 20;
    static constexpr qsizetype MaxWaiting = 1000;
    static constexpr std::chrono::hours Lifetime{24};

    struct Timing
    {
        /// A message waits until no event has come for this long, but four times as long at most.
        std::chrono::milliseconds gathering{5000};
        /// Between two messages, and before the first retry.
        std::chrono::milliseconds pause{5000};
    };

    Outbox(SecretStore &secrets, QList<Channel> channels, Timing timing);

    const QList<Channel> &channels() const { return m_channels; }
    /// Those that this program sends to.
    QList<Channel> activeChannels() const;
    /// If the keychain fails, the channel lasts until the program ends, and the reply says so.
    void add(const Webhook &hook, const Reply<void> &reply);
    void remove(const QString &id);
    /// Sends to these in place of the saved channels.
    void useOnly(const QList<Webhook> &hooks);

    /// The events are not sent before each of `awaited` has been given to complete().
    void post(const QList<Event> &events, const QStringList &awaited = {});
    void complete(const QString &eventId, const QString &checkpoint);
    void withdraw(const QString &eventId);
    bool isWaiting(const QString &eventId) const;
    bool isEmpty() const;

    void test(const Webhook &hook, const Reply<void> &reply);
    void test(const QString &id, const Reply<void> &reply);

signals:
    void changed();
    void failed(const QString &label, const trainscope::Error &error);

private:
    bool isActive(const Channel &channel) const;
    Channel *channelWithId(const QString &id);
    void findHook(const QString &id, const Reply<Webhook> &reply);
    /// The reply always holds a verdict.
    void deliver(const Webhook &hook, const Message &message, const Reply<Webhook::Verdict> &reply);
    void sendDue();
    void send(const QString &id, const QList<Event> &events);
    void conclude(const QString &id, const QList<Event> &events, const Webhook::Verdict &verdict);

    SecretStore &m_secrets;
    QList<Channel> m_channels;
    Timing m_timing;
    QHash<QString, Webhook> m_hooks; ///< By channel.
    bool m_usesGiven = false;
    QStringList m_busy; ///< Channels with a message under way.
    QStringList m_awaited;
    QDeadlineTimer m_quiet{0};
    QDeadlineTimer m_latest{0};
    HttpClient m_http;
    QTimer m_clock;
};

} // namespace trainscope
