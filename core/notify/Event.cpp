#include "core/notify/Event.h"

#include "core/base/Text.h"
#include "core/base/Tr.h"

#include <QDateTime>
#include <QUuid>

#include <algorithm>

namespace trainscope {

namespace {

constexpr qsizetype MostInDigest = 6;
constexpr qsizetype LongestReason = 120;
/// An event that is older than this when it is sent says when it happened.
constexpr qint64 LateSeconds = 120;

const QStringList KindIds = {"failed", "stopped",   "nan",      "offline",    "quiet",
                             "idle",   "threshold", "finished", "switch_off", "test"};
const std::pair<QString, QString Event::*> TextKeys[] = {
    {"title", &Event::title}, {"text", &Event::text},       {"run_id", &Event::runId},
    {"run", &Event::run},     {"source", &Event::source},   {"cause", &Event::cause},
    {"line", &Event::line},   {"results", &Event::results}, {"checkpoint", &Event::checkpoint},
    {"id", &Event::id}};

QString detailsOf(const Event &event)
{
    const auto labelled = [](const QString &label, const QString &text) {
        return text.isEmpty() ? text : label.arg(text);
    };
    const bool isLate = QDateTime::currentSecsSinceEpoch() - event.time > LateSeconds;
    const QString time = isLate ? QDateTime::fromSecsSinceEpoch(event.time).toString("yyyy-MM-dd hh:mm t") : QString();
    // A host's event has the host's name in its title.
    const QString source = event.runId.isEmpty() && event.title.contains(event.source) ? QString() : event.source;
    return joinNonEmpty({event.text, event.line, labelled(Tr::tr("Latest results: %1"), event.results),
                         labelled(Tr::tr("Last complete checkpoint: %1"), event.checkpoint), source,
                         labelled(Tr::tr("Noticed at %1"), time)},
                        "\n");
}

} // namespace

Event Event::now(Kind kind, const QString &title, const QString &text)
{
    return {.kind = kind,
            .title = printable(title),
            .text = printableLines(text),
            .id = QUuid::createUuid().toString(QUuid::Id128),
            .time = QDateTime::currentSecsSinceEpoch()};
}

QJsonObject Event::toJson() const
{
    QJsonObject object = {{"event", KindIds[int(kind)]}, {"time", time}};
    for (const auto &[key, field] : TextKeys)
        object[key] = (this->*field).isEmpty() ? QJsonValue() : this->*field;
    return object;
}

Event Event::fromJson(const QJsonObject &object)
{
    Event event{.kind = Kind(std::max<qsizetype>(KindIds.indexOf(object["event"].toString()), 0)),
                .time = object["time"].toInteger()};
    for (const auto &[key, field] : TextKeys)
        event.*field = object[key].toString();
    return event;
}

Message::Message(QList<Event> told)
    : events(std::move(told))
{
    Q_ASSERT(!events.isEmpty());
    // A shutdown can still be cancelled, so it must not be lost in a list.
    std::ranges::stable_sort(
        events, {}, [](const Event &event) { return event.kind == Event::Kind::SwitchOff ? -1 : int(event.kind); });
    const Event &first = events.front();
    if (events.size() == 1) {
        title = first.title;
        summary = first.text;
        details = detailsOf(first);
        return;
    }

    QStringList titles;
    for (const Event &event : events.mid(0, MostInDigest))
        titles += event.title;
    if (events.size() > MostInDigest)
        titles += Tr::tr("and %1 more").arg(events.size() - MostInDigest);
    title = Tr::tr("%1 things happened").arg(events.size());
    summary = titles.join(u'\n');

    QStringList others = titles.sliced(1);
    for (qsizetype i = 1; i < std::min(events.size(), MostInDigest); ++i) {
        const QString reason = events[i].line.isEmpty() ? events[i].text : events[i].line;
        others[i - 1] = joinNonEmpty({events[i].title, reason.simplified().left(LongestReason)}, " · ");
    }
    details = joinNonEmpty({titles.front(), detailsOf(first)}, "\n") + "\n\n" + others.join(u'\n');
}

} // namespace trainscope
