#pragma once

#include "core/series/Batch.h"
#include "core/series/Column.h"

#include <deque>
#include <functional>
#include <memory>

namespace trainscope {

class Metrics;

/// Every point of one measure, in log order. Points are only added, except that the last may be replaced, as when a
/// progress bar is redrawn.
class Series
{
public:
    Series(const Metrics &metrics, SeriesInfo info);

    const Metrics &metrics() const { return *m_metrics; }
    const SeriesInfo &info() const { return m_info; }
    /// Unique in the process, so that a cache can tell this series from a later one at the same address.
    quint64 serial() const { return m_serial; }
    /// Rises whenever points change.
    quint64 revision() const { return m_revision; }
    /// Rises whenever the steps of earlier points change.
    quint64 stepsRevision() const;

    qsizetype size() const { return m_values.size(); }
    double value(qsizetype index) const { return m_values[index]; }
    double last() const { return m_values.back(); }
    const Row &row(qsizetype index) const;
    quint32 rowIndex(qsizetype index) const { return m_rows[index]; }
    const StepScale &scale(qsizetype index) const;
    qint64 step(qsizetype index) const;

    /// It has many points to a step, such as the batches of an evaluation, so its steps just number them.
    bool isCounted() const { return m_counted; }

    /// The index of the best finite value: the highest or lowest, by role. Empty where neither is better.
    std::optional<qsizetype> best() const;

    /// The point at that step, or else the last before it, in the newest attempt that had begun by then.
    std::optional<qsizetype> pointAtStep(qint64 wanted) const;
    /// The points that came from a line of one of the run's files, as a range of indexes.
    std::pair<qsizetype, qsizetype> pointsOnLine(int file, quint32 line) const;

private:
    friend class Metrics;

    void write(const Batch::Points &points);

    const Metrics *m_metrics;
    SeriesInfo m_info;
    Column<double> m_values;
    Column<quint32> m_rows;
    quint64 m_serial;
    quint64 m_revision = 0;
    quint64 m_countedChanges = 0;
    bool m_counted = false;
    /// Among all points but the last, which may yet be replaced.
    qsizetype m_settledBest = -1;
    qsizetype m_settled = 0;
};

/// All that has been read from a run's logs. Main thread.
class Metrics
{
public:
    Metrics();
    Metrics &operator=(const Metrics &) = delete;

    /// A copy that another thread may read.
    std::shared_ptr<const Metrics> snapshot() const;
    /// Unique in the process, as a series' is.
    quint64 serial() const { return m_serial; }
    quint64 revision() const { return m_revision; }

    void apply(const Batch &batch);

    /// One that the user typed overrides the log's, which overrides a command line's or config file's. 0 is none.
    void setBatchSizes(int typed, int configured);
    /// Examples in one step over all devices, or 0 where unknown.
    int batchSize() const;

    /// Those with at least one point. The pointers hold until the next change.
    std::vector<const Series *> series() const;
    /// Null once that series is gone.
    const Series *find(quint64 serial) const;
    /// The series of that role that a person would mean, or null.
    const Series *headline(Role role, Phase phase, const std::function<bool(const Series &)> &eligible = {}) const;

    const Column<Row> &rows() const { return m_rows; }
    const std::vector<StepScale> &scales() const { return m_scales; }
    const QMap<QString, QString> &settings() const { return m_settings; }
    const QStringList &notices() const { return m_notices; }
    const Progress &progress() const { return m_progress; }
    /// By file.
    const QMap<int, Incident> &incidents() const { return m_incidents; }
    /// The latest, in the order in which they were read.
    const QList<ProblemLine> &problems() const { return m_problems; }
    /// The longest time between two records of one attempt, in seconds.
    double longestPause() const { return m_longestPause; }
    /// Of the first record that has one, in Unix seconds, or Unknown.
    double startTime() const { return m_startTime; }
    /// What turns the series into percent: 100 for a fraction, and 1 for anything else.
    double percentFactor(const Series &series) const;

private:
    friend class Series;

    Metrics(const Metrics &) = default;
    void deriveThroughput();

    quint64 m_serial;
    quint64 m_revision = 0;
    std::deque<Series> m_series;
    Column<Row> m_rows;
    std::vector<StepScale> m_scales;
    quint64 m_scaleChanges = 0;
    QMap<QString, QString> m_settings;
    QStringList m_notices;
    Progress m_progress;
    QMap<int, Incident> m_incidents;
    QList<ProblemLine> m_problems;
    double m_longestPause = 0;
    double m_startTime = Unknown;

    int m_typedBatchSize = 0;
    int m_loggedBatchSize = 0;
    int m_configuredBatchSize = 0;
    std::optional<Series> m_throughput;
    const Series *m_throughputSource = nullptr;
};

inline const Row &Series::row(qsizetype index) const
{
    return m_metrics->m_rows[m_rows[index]];
}

inline const StepScale &Series::scale(qsizetype index) const
{
    return m_metrics->m_scales[row(index).scale];
}

inline qint64 Series::step(qsizetype index) const
{
    return m_counted ? index + 1 : scale(index).stepOf(row(index));
}

} // namespace trainscope
