#pragma once

#include <QHash>
#include <QStringList>

namespace trainscope {

class Run;
class Series;

/// Finds a run's series by what a person would type. It holds until the run next changes.
class SeriesNames
{
public:
    explicit SeriesNames(const Run &run);

    /// By the name in the log or the one that the user gave it, in any letter case. Failing that, by meaning:
    /// "val_loss" finds "eval/loss". Where training and evaluation share a name, "eval:loss" is the latter's.
    const Series *find(const QString &name) const;
    /// The shortest name that find() takes for this series.
    QString nameOf(const Series &series) const;
    /// Each measure once, in the order of the log.
    QStringList all() const;
    /// Whether a series has exactly this name, whatever its letter case.
    bool has(const QString &name) const { return m_byName.contains(name.toLower()); }

private:
    const Series *findByMeaning(const QString &name) const;

    const Run &m_run;
    QHash<QString, const Series *> m_byName; ///< In lower case, with and without the phase.
};

/// The names that the runs' series go by, for a list to choose from.
QStringList seriesNamesOf(const QList<Run *> &runs);

} // namespace trainscope
