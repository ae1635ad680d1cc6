#pragma once

#include "core/diagnosis/Incident.h"
#include "core/series/Row.h"
#include "core/series/SeriesInfo.h"

#include <QMap>
#include <QStringList>

#include <vector>

namespace trainscope {

/// How far training has come, by the log's own counters. Zero and Unknown mean that it does not say.
struct Progress
{
    double fraction = Unknown;
    double epoch = Unknown;
    qint64 epochs = 0;
    qint64 step = 0;
    qint64 steps = 0;
};

/// What one log says of its training.
enum class Training { NotSeen, UnderWay, Finished };

/// What a parser has found since its last batch. It crosses from the parsing thread to Metrics by value.
struct Batch
{
    struct Points
    {
        int series = 0;
        qsizetype from = 0; ///< They replace the series' points from this index on.
        std::vector<double> values;
        std::vector<quint32> rows;
        bool counted = false;
    };

    std::vector<SeriesInfo> newSeries;
    std::vector<Points> points;
    std::vector<Row> rows;
    std::vector<std::pair<quint32, StepScale>> scales;
    QMap<QString, QString> settings;
    QStringList notices;
    Progress progress;
    QMap<int, std::optional<Incident>> incidents; ///< By file.
    QList<ProblemLine> problems;
};

} // namespace trainscope
