#pragma once

#include <QString>

#include <optional>

namespace trainscope {

/// Why a run ended early, or is ruined.
struct Cause
{
    enum class Kind {
        DeviceOom,
        HostOom,
        Segfault,
        Abort,
        Nan,
        Collective,
        DeviceError,
        DiskFull,
        DataLoader,
        Preempted,
        Interrupted,
        Exception
    };

    Kind kind = Kind::Exception;
    QString message;       ///< The log's line, or what the scheduler said.
    bool isCertain = true; ///< False where the evidence proves less than the kind says.
    quint32 line = 0;      ///< Counted from 1; 0 where the log does not say it.
    int file = 0;

    /// The word of the command line's JSON. It is never translated.
    QString id() const;
    static std::optional<Kind> kindFromId(const QString &id);
    /// It was ended from outside, and did not fail by itself.
    bool isStop() const { return kind == Kind::Preempted || kind == Kind::Interrupted; }

    /// For a status other than 0. As in a shell, 128 + N stands for the signal N.
    static Cause ofExitStatus(int status);

    bool operator==(const Cause &) const = default;
};

} // namespace trainscope
