#pragma once

#include "core/base/Strand.h"
#include "core/logs/LogFollower.h"
#include "core/runs/Rhythm.h"
#include "core/runs/RunReader.h"

#include <QTimer>

namespace trainscope {

class Metrics;

/// One log of a run, on the main thread: first the mirror is replayed, then the host is followed. All work goes to
/// the run's reader, one chunk at a time, and comes back as an update.
class RunFile : public QObject
{
    Q_OBJECT

public:
    /// What the files of one run share.
    struct Pipeline
    {
        Strand &strand;
        std::shared_ptr<RunReader> reader;
        Metrics &metrics;
    };

    using FeedMaker = std::function<std::unique_ptr<LogFeed>(LogFeed::Start)>;

    /// `rank` is -1 where it is not known to be one rank's. `rhythm` outlives it, and so survives reading the log
    /// again.
    RunFile(Pipeline pipeline, int number, QString name, int rank, QString mirrorFolder, Rhythm &rhythm);

    void replay();
    /// Call once the mirror has been replayed.
    void follow(const FeedMaker &makeFeed);
    /// For a log without a feed. An empty chunk is its end.
    void append(Chunk chunk, Reply<void> reply);

    /// Its path within the run's folder; empty where the run is this one file.
    const QString &name() const { return m_name; }
    const LogText &text() const { return m_text; }
    const QString &mirrorFolder() const { return m_mirrorFolder; }
    /// Whether a point came from that number on that line, which counts from 1.
    bool isPlotted(qint64 line, double value) const;
    int rank() const { return m_rank; }
    /// Null unless it is a file on a host.
    const LogFollower *follower() const { return qobject_cast<const LogFollower *>(m_feed.get()); }
    std::optional<Error> problem() const;

    bool isReplayed() const { return m_stage >= Stage::Replayed; }
    /// All that there is so far has been read, or cannot be.
    bool isSettled() const;
    qint64 mirroredBytes() const { return m_mirroredBytes; }
    qint64 bytesParsed() const { return m_parsedBytes; }
    qint64 bytesLeft() const;
    /// When it was last written to, in Unix seconds, or 0.
    qint64 lastWritten() const { return m_rhythm.lastWritten(); }
    qint64 longestSilence() const { return m_rhythm.longestSilence(); }
    Training training() const { return m_training; }

signals:
    void changed();
    void replaced();
    /// A last line that was taken as whole has grown, so the run must be read again.
    void outdated();

private:
    enum class Stage { New, Replaying, Replayed, Failed };

    template<typename T, typename Work>
    void work(Work job, std::function<void(Result<T>)> handler);

    void replayNext();
    void take(const RunReader::Update &update);
    void failWith(const Error &error);
    void feedChanged();
    void considerFinishing();
    void finish();

    Pipeline m_pipeline;
    int m_number;
    QString m_name;
    int m_rank;
    QString m_mirrorFolder;
    Rhythm &m_rhythm;
    Stage m_stage = Stage::New;
    LogText m_text;
    FilePosition m_position;
    std::unique_ptr<LogFeed> m_feed;
    std::optional<Error> m_problem;
    qint64 m_mirroredBytes = 0;
    qint64 m_parsedBytes = 0;
    Training m_training = Training::NotSeen;
    QTimer m_quiet;
    int m_jobs = 0;
    bool m_finished = false;
};

} // namespace trainscope
