#pragma once

#include <QtGlobal>

#include <cmath>
#include <limits>
#include <optional>

namespace trainscope {

/// Marks an epoch or a time that the log does not give.
inline constexpr double Unknown = std::numeric_limits<double>::quiet_NaN();

/// Like ==, but NaN equals NaN.
inline bool isSameValue(double a, double b)
{
    return a == b || (std::isnan(a) && std::isnan(b));
}

/// Where one record stands in its run. All the points of that record share it.
struct Row
{
    static constexpr qint64 MaxCount = (qint64(1) << 43) - 1;
    static constexpr qint64 MaxPass = (qint64(1) << 19) - 1;

    double epoch = Unknown;
    double time = Unknown; ///< Unix seconds.
    qint64 count : 44 = 0; ///< The step counter as printed, or the number of records where none is.
    qint64 pass : 20 = 0;  ///< The epoch in which `count` counts.
    quint32 line = 0;      ///< Counted from 1; 0 in a file without lines.
    quint32 scale = 0;     ///< Index of its StepScale.

    void setPosition(qint64 newPass, qint64 newCount)
    {
        pass = qBound<qint64>(0, newPass, MaxPass) & MaxPass;
        const qint64 bounded = qBound(-MaxCount, newCount, MaxCount);
        count = bounded < 0 ? -(-bounded & MaxCount) : bounded & MaxCount;
    }
};

/// Turns the counters of some rows into global steps. Whether a counter restarts each epoch, and how long an epoch is,
/// often shows only later in a log; correcting the scale then corrects all its rows at once.
struct StepScale
{
    enum class Kind {
        Global,   ///< The count is the step.
        PerEpoch, ///< The count starts again in each epoch.
        Epochs,   ///< There is one record an epoch and no step, so the epoch is the step.
    };

    Kind kind = Kind::Global;
    qint64 epochLength = 0;
    qint64 firstEpoch = 1;
    int attempt = 0;

    qint64 offset = 0;        ///< Added to a Global count.
    bool isNumbered = false;  ///< The log prints no step, so the count only numbers its records.
    bool isLentByBar = false; ///< The count is that of a progress bar which was drawn beside the record.
    bool hasFractionalEpochs = false;
    bool hasPrintedLength = false;
    std::optional<qint64> purgesFrom; ///< The attempt drops what earlier ones logged from this step on.

    qint64 stepOf(const Row &row) const
    {
        if (kind == Kind::PerEpoch)
            return qMax<qint64>(row.pass - firstEpoch, 0) * epochLength + row.count;
        return kind == Kind::Epochs ? row.pass : row.count + offset;
    }

    bool operator==(const StepScale &) const = default;
};

} // namespace trainscope
