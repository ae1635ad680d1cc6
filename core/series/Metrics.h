#pragma once

#include "core/series/Series.h"

#include <QHash>

#include <functional>

namespace trainscope {

/// One start of a run's training.
struct Attempt
{
    int number = 0; ///< Counted from 0.
    qint64 firstStep = 0;
    qint64 lastStep = 0;
};

/// All that a run's outputs say, on one timeline. Main thread.
class Metrics
{
public:
    /// What a merge makes. The series are views of `outputs`.
    struct Content
    {
        std::vector<std::shared_ptr<const Decoded>> outputs;
        std::vector<Series> series;
        QList<Attempt> attempts;
        QMap<QString, QString> settings;
        Progress progress;
        OverallBar bar;
        double epochLength = Unknown;
        int batchSize = 0;
        double startTime = Unknown; ///< Where the run began before any of these series did.
    };

    Metrics() = default;
    Q_DISABLE_COPY_MOVE(Metrics)

    void assign(Content content);
    /// A copy that another thread may read.
    std::shared_ptr<const Metrics> snapshot() const;
    /// Unique in the process, and new whenever a series or a setting changes.
    quint64 revision() const { return m_revision; }

    /// Each measure once. The pointers hold until the next change.
    std::vector<const Series *> series() const;
    /// With those that only repeat another output's measure.
    std::vector<const Series *> seriesWithDuplicates() const;
    /// Null once that series is gone.
    const Series *find(quint64 serial) const;
    /// The series that a person would mean, of those that are eligible, or null.
    const Series *preferred(const std::function<bool(const Series &)> &eligible) const;
    const Series *headline(Role role, Phase phase) const;

    const QList<Attempt> &attempts() const { return m_content.attempts; }
    const QMap<QString, QString> &settings() const { return m_content.settings; }
    const Progress &progress() const { return m_content.progress; }
    const OverallBar &bar() const { return m_content.bar; }
    /// In steps, or Unknown.
    double epochLength() const { return m_content.epochLength; }
    /// Examples in one step over all devices, or 0 where unknown.
    int batchSize() const { return m_content.batchSize; }

    qsizetype recordCount() const { return m_recordCount; }
    /// The longest time between two records of one attempt, in seconds.
    double longestPause() const { return m_longestPause; }
    /// Of the first record that has one, in Unix seconds, or Unknown.
    double startTime() const { return m_startTime; }

    /// What turns the series into percent: 100 for a fraction, and 1 for anything else.
    double percentFactor(const Series &series) const;

private:
    Content m_content;
    std::vector<std::pair<quint64, qsizetype>> m_indexes; ///< Of the series, sorted by their serials.
    quint64 m_revision = nextSerial();
    qsizetype m_recordCount = 0;
    double m_longestPause = 0;
    double m_startTime = Unknown;
};

} // namespace trainscope
