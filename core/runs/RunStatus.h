#pragma once

#include "core/diagnosis/Cause.h"

#include <QString>

#include <chrono>
#include <optional>

namespace trainscope {

class Run;

/// What can be said of a run from its connection, its job and its log's age. Silence is never taken for failure.
struct RunStatus
{
    enum class State {
        Loading,
        Waiting, ///< For a log that does not exist yet, or is empty.
        Running,
        Quiet,
        Finished,
        Offline,
        Trouble,
        Queued,
        Failed,
        Stopped,
        Vanished,
        Starting, ///< It has printed no metric yet.
    };

    State state = State::Loading;
    std::optional<std::chrono::seconds> age; ///< Of the last output.
    std::optional<Cause::Kind> cause;

    /// `now` is in Unix seconds.
    static RunStatus of(const Run &run, qint64 now);

    bool hasEnded() const
    {
        return state == State::Finished || state == State::Failed || state == State::Stopped
               || state == State::Vanished;
    }
    QString word() const;
    /// For scripts; it is never translated.
    QString id() const;
};

struct TimeLeft
{
    std::chrono::seconds duration;
    QString basis; ///< For people: how it was worked out.

    static std::optional<TimeLeft> of(const Run &run);
};

} // namespace trainscope
