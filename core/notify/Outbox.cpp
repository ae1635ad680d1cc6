#include "core/notify/Outbox.h"

#include "core/base/Logging.h"

#include <QDateTime>
#include <QUuid>

namespace trainscope {

using namespace std::chrono_literals;
using Verdict = Webhook::Verdict;

namespace {

constexpr std::chrono::milliseconds LongestRetry = 10min;
constexpr int MostDoublings = 10;
constexpr int LongestGathering = 4;

QString keyOf(const QString &channelId)
{
    return "notify:" + channelId;
}

} // namespace

Outbox::Outbox(SecretStore &secrets, QList<Channel> channels, Timing timing)
    : m_secrets(secrets)
    , m_channels(std::move(channels))
    , m_timing(timing)
{
    m_clock.setInterval(100ms);
    connect(&m_clock, &QTimer::timeout, this, &Outbox::sendDue);
    m_clock.start();
}

bool Outbox::isActive(const Channel &channel) const
{
    return channel.isGiven ? m_hooks.contains(channel.id) : !m_usesGiven;
}

QList<Channel> Outbox::activeChannels() const
{
    QList<Channel> active = m_channels;
    active.removeIf([this](const Channel &channel) { return !isActive(channel); });
    return active;
}

Channel *Outbox::channelWithId(const QString &id)
{
    const auto found = std::ranges::find(m_channels, id, &Channel::id);
    return found == m_channels.end() ? nullptr : &*found;
}

void Outbox::add(const Webhook &hook, const Reply<void> &reply)
{
    if (m_channels.size() >= MaxChannels)
        return reply.post(fail(tr("There are %1 channels already.").arg(MaxChannels), tr("Remove one first.")));
    const auto isSame = [&hook](const Webhook &known) { return known.url == hook.url; };
    if (std::ranges::any_of(m_hooks, isSame))
        return reply.post(
            fail(tr("That address has been added already."), tr("To change its secret, remove it first.")));

    const QString id = QUuid::createUuid().toString(QUuid::Id128);
    m_channels += {id, hook.label()};
    m_hooks.insert(id, hook);
    emit changed();
    m_secrets.write(keyOf(id), hook.text(),
                    {this, [this, id, reply](const Result<> &written) {
                         if (Channel *channel = channelWithId(id); channel && !written) {
                             channel->isGiven = true;
                             emit changed();
                         }
                         reply.send(written.map_error([](const Error &error) {
                             return Error{
                                 error.cause,
                                 tr("The channel works until Trainscope closes. To keep it, start a keychain such "
                                    "as GNOME Keyring, and add it again.")};
                         }));
                     }});
}

void Outbox::remove(const QString &id)
{
    m_channels.removeIf([&id](const Channel &channel) { return channel.id == id; });
    m_hooks.remove(id);
    m_secrets.remove(keyOf(id));
    emit changed();
}

void Outbox::useOnly(const QList<Webhook> &hooks)
{
    m_usesGiven = true;
    for (qsizetype i = 0; i < hooks.size(); ++i) {
        const QString id = "given-" + QString::number(i + 1);
        Channel &channel = channelWithId(id) ? *channelWithId(id) : m_channels.emplace_back();
        // The address may have been corrected since the last start.
        channel = {id, hooks[i].label(), true, channel.waiting};
        m_hooks.insert(id, hooks[i]);
    }
}

void Outbox::post(const QList<Event> &events, const QStringList &awaited)
{
    if (m_quiet.hasExpired())
        m_latest.setRemainingTime(LongestGathering * m_timing.gathering);
    m_quiet = std::min(QDeadlineTimer(m_timing.gathering), m_latest);
    m_awaited += awaited;
    for (Channel &channel : m_channels) {
        if (isActive(channel) && !channel.isGone)
            channel.waiting += events.mid(0, MaxWaiting - channel.waiting.size());
    }
    m_clock.start();
    emit changed();
}

void Outbox::complete(const QString &eventId, const QString &checkpoint)
{
    m_awaited.removeAll(eventId);
    for (Channel &channel : m_channels) {
        if (const auto event = std::ranges::find(channel.waiting, eventId, &Event::id); event != channel.waiting.end())
            event->checkpoint = checkpoint;
    }
    emit changed();
}

void Outbox::withdraw(const QString &eventId)
{
    for (Channel &channel : m_channels)
        channel.waiting.removeIf([&eventId](const Event &event) { return event.id == eventId; });
    emit changed();
}

bool Outbox::isWaiting(const QString &eventId) const
{
    return std::ranges::any_of(activeChannels(), [&eventId](const Channel &channel) {
        return std::ranges::find(channel.waiting, eventId, &Event::id) != channel.waiting.end();
    });
}

bool Outbox::isEmpty() const
{
    return std::ranges::all_of(activeChannels(), [](const Channel &channel) { return channel.waiting.isEmpty(); });
}

void Outbox::test(const Webhook &hook, const Reply<void> &reply)
{
    const Event event = Event::now(Event::Kind::Test, tr("This is a test"), tr("Your runs' alerts will arrive here."));
    deliver(hook, Message({event}),
            {reply.context(), [reply](const Result<Verdict> &verdict) {
                 if (verdict->kind == Verdict::Kind::Delivered)
                     return reply.send({});
                 // Nothing tries a test again.
                 const bool mayPass = verdict->kind == Verdict::Kind::Later;
                 reply.send(fail(verdict->error.cause,
                                 mayPass ? tr("Check the address and this computer's network, or try later.")
                                         : verdict->error.remedy));
             }});
}

void Outbox::test(const QString &id, const Reply<void> &reply)
{
    const Reply<void> tested(this, [this, id, reply](const Result<> &outcome) {
        if (Channel *channel = channelWithId(id); channel && outcome) {
            *channel = {id, channel->label, channel->isGiven, channel->waiting};
            channel->deliveredAt = QDateTime::currentSecsSinceEpoch();
            emit changed();
        }
        reply.send(outcome);
    });
    findHook(id, {this, [this, tested](const Result<Webhook> &hook) {
                      if (hook)
                          test(*hook, tested);
                      else
                          tested.send(fail(hook.error()));
                  }});
}

void Outbox::findHook(const QString &id, const Reply<Webhook> &reply)
{
    if (m_hooks.contains(id))
        return reply.post(m_hooks[id]);
    m_secrets.read(keyOf(id), {this, [this, id, reply](const Result<QString> &text) {
                                   const Result<Webhook> hook = text.and_then(Webhook::parse);
                                   if (!hook)
                                       return reply.send(fail(hook.error().cause,
                                                              tr("Unlock the keychain, or add the channel again.")));
                                   m_hooks.insert(id, *hook);
                                   reply.send(hook);
                               }});
}

void Outbox::deliver(const Webhook &hook, const Message &message, const Reply<Verdict> &reply)
{
    const auto judge = [hook, reply](const Result<HttpAnswer> &answer) {
        reply.post(answer ? hook.judge(*answer) : Verdict{Verdict::Kind::Later, answer.error()});
    };
    m_http.send(hook.requestFor(message, QDateTime::currentMSecsSinceEpoch()), this, judge);
}

void Outbox::sendDue()
{
    if (isEmpty())
        return m_clock.stop();
    if (!m_quiet.hasExpired() || !m_awaited.isEmpty())
        return;
    for (const Channel &channel : activeChannels()) {
        const bool isDue = channel.notBefore <= QDateTime::currentMSecsSinceEpoch();
        if (isDue && !channel.waiting.isEmpty() && !m_busy.contains(channel.id))
            send(channel.id, channel.waiting);
    }
}

void Outbox::send(const QString &id, const QList<Event> &events)
{
    m_busy += id;
    const Reply<Verdict> judged(this,
                                [this, id, events](const Result<Verdict> &verdict) { conclude(id, events, *verdict); });
    findHook(id, {this, [this, events, judged](const Result<Webhook> &hook) {
                      if (hook)
                          deliver(*hook, Message(events), judged);
                      else
                          judged.send(Verdict{Verdict::Kind::Later, hook.error()});
                  }});
}

void Outbox::conclude(const QString &id, const QList<Event> &events, const Verdict &verdict)
{
    m_busy.removeAll(id);
    Channel *channel = channelWithId(id);
    if (!channel)
        return;
    const qint64 now = QDateTime::currentSecsSinceEpoch();
    const bool isDelivered = verdict.kind == Verdict::Kind::Delivered;
    const bool isRetried = verdict.kind == Verdict::Kind::Later;
    const bool isNews = !isDelivered && (!isRetried || channel->problem != verdict.error);
    qCInfo(lcWorkspace) << channel->label << (isDelivered ? QStringLiteral("took a message") : verdict.error.cause);

    channel->isGone = verdict.kind == Verdict::Kind::Gone;
    channel->waiting.removeIf([&](const Event &event) {
        if (isRetried)
            return now - event.time > std::chrono::seconds(Lifetime).count();
        return channel->isGone || std::ranges::find(events, event.id, &Event::id) != events.end();
    });
    channel->problem = isDelivered ? std::nullopt : std::optional(verdict.error);
    channel->deliveredAt = isDelivered ? now : channel->deliveredAt;
    const auto backOff = std::min(m_timing.pause * (1 << std::min(channel->failures, MostDoublings)), LongestRetry);
    channel->notBefore =
        QDateTime::currentMSecsSinceEpoch() + std::max(isRetried ? backOff : m_timing.pause, verdict.wait).count();
    channel->failures = isRetried ? channel->failures + 1 : 0;

    const QString label = channel->label;
    emit changed();
    if (isNews)
        emit failed(label, verdict.error);
}

} // namespace trainscope
