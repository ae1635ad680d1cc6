#pragma once

#include <QMap>
#include <QSet>
#include <QString>
#include <QStringList>

namespace trainscope {

/// The user is told, once, when a series passes a value.
struct Threshold
{
    QString series; ///< By Run::seriesKey().
    bool isAbove = true;
    double value = 0;

    bool operator==(const Threshold &) const = default;
};

/// What is remembered about a run between starts.
struct RunSpec
{
    enum class Fetch { None, Best, Latest, Every };
    enum class Ranks { Lead, Each, Spread };

    QString id;
    QString hostId;
    QString name;
    QString path; ///< Or a JobAddress.
    bool isFolder = false;
    QStringList files; ///< Of a folder or a job: the logs found so far, so that they reopen offline.
    int color = 0;     ///< An index into the theme's run colours.
    bool shown = true; ///< Overlaid on the charts.
    int batchSize = 0; ///< As typed by the user, or 0.
    /// By Run::seriesKey().
    QMap<QString, QString> seriesNames;
    QSet<QString> hiddenSeries;

    QStringList tags;
    QString notes;
    QString group;     ///< As given by hand.
    QStringList parts; ///< The ids of the earlier runs that are joined to this one, oldest first.

    QStringList checkpointFolders;  ///< As named by the user.
    QString downloadFolder;         ///< Empty for the usual one.
    Fetch fetch = Fetch::None;      ///< Which checkpoints are downloaded as they complete.
    qint64 fetchesAfter = 0;        ///< Of Every: the time of the newest that is not new.
    QStringList awaitedCheckpoints; ///< To download once complete. "/.tar" follows the path of one that is wanted so.

    QMap<QString, QString> job; ///< Its Job's memory.
    Ranks ranks = Ranks::Lead;  ///< Which are drawn.
    bool readsNodes = false;    ///< Devices are read on a Slurm job's node.

    QList<Threshold> thresholds;

    bool operator==(const RunSpec &) const = default;
};

} // namespace trainscope
