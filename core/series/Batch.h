#pragma once

#include "core/diagnosis/Incident.h"
#include "core/series/Media.h"
#include "core/series/Row.h"
#include "core/series/SeriesInfo.h"
#include "core/series/TimeShift.h"

#include <QMap>
#include <QStringList>

#include <vector>

namespace trainscope {

/// How far training has come. Zero and Unknown mean that the outputs do not say.
struct Progress
{
    double fraction = Unknown;
    double epoch = Unknown;
    qint64 epochs = 0;
    qint64 step = 0;
    qint64 steps = 0;
};

/// A progress bar that spans the whole of training and holds no metric. It may count steps or epochs.
struct OverallBar
{
    qint64 count = 0;
    qint64 total = 0;
    double perSecond = Unknown;
};

/// What one output says of its training.
enum class Training { NotSeen, UnderWay, Finished };

/// What a tracker such as W&B calls the run. `tracker` is empty for any other output.
struct TrackerLabels
{
    QString tracker;
    QString id;
    QString name;
    QString group;
    QStringList tags;
    QString notes;
    QString project;
};

/// Where an output stands after the bytes decoded so far.
struct OutputState
{
    Progress progress;
    OverallBar bar;
    double epochLength = Unknown; ///< In steps, as its progress bars show it.
    double opened = Unknown;      ///< When its writer says that it began, in Unix seconds.
    Training training = Training::NotSeen;
    bool saysDone = false; ///< Its last words are such as "Done!", which may be of the run or only of a save.
    std::optional<Incident> incident;
    QString doubt; ///< For people: what was assumed, until a later line settles it.
    bool endsInRecord = false;
    bool isBuffered = false; ///< Its writer holds records back until a block is full.
    TrackerLabels labels;
};

/// How the points of a series came by their steps.
enum class Stepping {
    Own,      ///< Their records print them.
    Borrowed, ///< From the lines around them, or by counting.
    Counted,  ///< There are many points to a step, such as the batches of an evaluation.
};

/// What a decoder has found since its last batch. It crosses from the decoding thread to Decoded by value.
struct Batch
{
    struct Points
    {
        int series = 0;
        qsizetype from = 0; ///< They replace the series' points from this index on.
        std::vector<double> values;
        std::vector<quint32> rows;
        Stepping stepping = Stepping::Own;
    };

    std::vector<SeriesInfo> newSeries;
    std::vector<Points> points;
    std::vector<Row> rows;
    std::vector<std::pair<quint32, StepScale>> scales;
    std::vector<quint32> fileStarts;
    std::optional<TimeShift> timeShift; ///< For the rows of earlier batches.
    QMap<QString, QString> settings;
    QStringList notices;
    QList<quint32> problemLines;
    QStringList newMediaNames;
    std::vector<MediaItem> media;
    QByteArray mediaBytes;
    OutputState state;

    /// What its rows, points and media take in memory.
    qint64 bytes() const
    {
        std::size_t sum = rows.size() * sizeof(Row) + media.size() * sizeof(MediaItem) + mediaBytes.size();
        for (const Points &each : points)
            sum += each.values.size() * (sizeof(double) + sizeof(quint32));
        return qint64(sum);
    }
};

} // namespace trainscope
