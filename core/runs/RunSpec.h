#pragma once

#include <QMap>
#include <QSet>
#include <QStringList>

namespace trainscope {

/// What is remembered about a run between starts.
struct RunSpec
{
    QString id;
    QString hostId;
    QString name;
    QString path;
    bool isFolder = false;
    QStringList files; ///< Of a folder: the logs found so far, so that they reopen offline.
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

    bool operator==(const RunSpec &) const = default;
};

} // namespace trainscope
