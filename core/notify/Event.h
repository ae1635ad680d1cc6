#pragma once

#include <QJsonObject>
#include <QList>

namespace trainscope {

/// Something that the user is told about. It holds no secret, and all its texts are plain.
struct Event
{
    enum class Kind { Failed, Stopped, Nan, Offline, Quiet, Idle, Threshold, Finished, SwitchOff, Test };

    Kind kind = Kind::Test;
    QString title;
    QString text;

    QString runId; ///< Empty for a host's event, as are the others that tell of a run.
    QString run;
    QString source;
    QString cause; ///< By Cause::id().
    QString line;  ///< The log's line that shows the cause, after its number.
    QString results;
    QString checkpoint;

    QString id;      ///< The same in every try, so that a receiver can drop a repeat.
    qint64 time = 0; ///< In Unix seconds.

    /// With a new id, and the present time.
    static Event now(Kind kind, const QString &title, const QString &text = {});

    /// As a plain webhook gets it. Its names are never translated.
    QJsonObject toJson() const;
    static Event fromJson(const QJsonObject &object);

    bool operator==(const Event &) const = default;
};

/// One or more events as one message. The gravest comes first.
struct Message
{
    explicit Message(QList<Event> told);

    QList<Event> events;
    QString title;
    QString summary; ///< For a desktop notification.
    QString details; ///< For a phone.
};

} // namespace trainscope
