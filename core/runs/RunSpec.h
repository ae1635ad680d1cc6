#pragma once

#include "core/jobs/JobMemory.h"
#include "core/series/Correction.h"

#include <QMap>
#include <QSet>
#include <QString>
#include <QStringList>

#include <optional>

namespace trainscope {

/// The user is told, once, when a series passes a value.
struct Threshold
{
    QString series; ///< By SeriesInfo::key().
    bool isAbove = true;
    double value = 0;

    bool operator==(const Threshold &) const = default;
};

/// The series that the user judges a run by.
struct Goal
{
    QString series; ///< By SeriesInfo::key().
    bool isHigherBetter = true;

    bool operator==(const Goal &) const = default;
};

/// What is remembered about a run between starts.
struct RunSpec
{
    enum class Fetch { None, Best, Latest, Every };
    enum class Ranks { Lead, Each, Spread };

    /// Until its project has given it one.
    static constexpr int NoColor = -1;

    QString id;
    QString hostId;
    QString name;
    QString path; ///< Or a JobAddress.
    bool isFolder = false;
    QStringList files; ///< The outputs found or added so far, so that they reopen offline.
    int color = 0;     ///< An index into the theme's run colours.
    bool shown = true; ///< Overlaid on the charts.
    int batchSize = 0; ///< As typed by the user, or 0.
    /// By SeriesInfo::key().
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

    JobMemory job;
    Ranks ranks = Ranks::Lead; ///< Which are drawn.
    bool readsNodes = false;   ///< Devices are read on a Slurm job's node.

    QList<Threshold> thresholds;

    QStringList droppedFiles; ///< Those of `files` that the user does not want read.
    bool showsDuplicates = false;
    std::optional<Goal> goal;
    QSet<int> continuedAttempts; ///< They count from the start again, but go on from the attempt before.

    /// Which of the attempts in its outputs are this run's, where they were split into several runs.
    int firstAttempt = 0;
    std::optional<int> lastAttempt;
    /// By output: how many bytes at the start of its mirror are an earlier run's.
    QMap<QString, qint64> skippedBytes;
    qint64 since = 0; ///< When it took the place of an earlier run, in Unix seconds.
    qint64 until = 0; ///< When a later run took its place. From then on it follows nothing.

    Corrections corrections;
    /// Hashes of the names, groups and tags that were taken from trackers. Each is taken once, so the user's edits
    /// hold.
    QStringList takenLabels;

    QString project;      ///< Empty where nothing tells it.
    bool isMoved = false; ///< The user chose the project, so no tracker changes it.
    bool isArchived = false;
    bool isNamedByUser = false;
    QString givenName; ///< What its path or tracker called it, while `name` says what sets it apart.
    /// The path of one entry of each checkpoint that was downloaded, to find the copies by when the host is gone.
    QStringList fetchedCheckpoints;

    const QString &originalName() const { return givenName.isEmpty() ? name : givenName; }
    void rename(const QString &typed)
    {
        name = typed;
        givenName.clear();
        isNamedByUser = true;
    }

    bool isEarlier() const { return until > 0; }

    bool operator==(const RunSpec &) const = default;
};

} // namespace trainscope
