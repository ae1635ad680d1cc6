#pragma once

#include <QHash>
#include <QString>

namespace trainscope {

class Run;
class Series;

/// One rank of a run that has several.
struct RankInfo
{
    int number = 0;
    int file = 0;
    const Series *loss = nullptr;
    qint64 lastOutput = 0; ///< In Unix seconds, or 0.
    bool isLead = false;   ///< Its series stand for the run.
    bool isStraggler = false;
};

/// By number. There are none for a run with only one. `now` is in Unix seconds.
QList<RankInfo> ranksOf(const Run &run, qint64 now);
bool hasRanks(const Run &run);

/// Finds the series that are one measure, as each rank prints it. It holds until the run next changes.
class RankSiblings
{
public:
    explicit RankSiblings(const Run &run);

    /// The series itself among them. The lead rank's is first, and the others follow by number.
    QList<const Series *> of(const Series &series) const;

private:
    QHash<QString, QList<const Series *>> m_byMeasure;
};

} // namespace trainscope
