#pragma once

#include "core/runs/RunConfig.h"
#include "core/runs/RunFile.h"
#include "core/runs/RunSpec.h"
#include "core/series/MetricsJoin.h"

namespace trainscope {

class Job;
class LogFinder;

/// One training run: a log, a folder of them or a job's, and all that has been read from it. The window and the command
/// line both use it, on the main thread.
class Run : public QObject
{
    Q_OBJECT

public:
    static constexpr int MaxFiles = 256;
    /// Buffered output and a network disk can be this late.
    static constexpr qint64 LateSeconds = 60;

    struct Options
    {
        RuleSet rules;
        QString mirrorFolder; ///< Empty to keep no copy, and so no lines to show.
        LogFollower::Mode mode = LogFollower::Mode::Follow;
        bool readsConfig = true; ///< Whether config files beside the logs are looked for.
    };

    /// The path "-" is standard input.
    Run(RunSpec spec, LogPoller &poller, Options options, QObject *parent = nullptr);
    ~Run() override;

    const RunSpec &spec() const { return m_spec; }
    /// Changes what the user may change, which is all but where the logs are.
    void edit(const std::function<void(RunSpec &)> &change);

    Host &host() const { return m_poller.host(); }
    /// Null where nothing is known of what writes its logs.
    Job *job() const { return m_job.get(); }
    /// Says which process writes them now.
    void attach(const QMap<QString, QString> &jobMemory);
    /// These cover the joined parts too.
    const Metrics &metrics() const { return m_join ? m_join->metrics() : *m_metrics; }
    QList<const RunFile *> files() const;
    /// For each of files(), a name that tells it from the others. It is empty where the run is one file.
    QStringList fileNames() const;
    const Settings &settings() const { return m_config.mergedWith(metrics().settings()); }
    /// Of the process that writes the log.
    void setCommandLine(const QString &command) { m_config.setCommandLine(command); }

    /// Empty where its process was never seen.
    QString commandLine() const { return m_spec.job.value("command", m_config.commandLine()); }
    /// Of its own logs, without the joined parts'. Their files are numbered as in files().
    QList<Incident> incidents() const;
    /// The same, with the parts', and sorted.
    QList<ProblemLine> problems() const;
    /// A log says that training is over, and no other has gone on training since.
    bool hasFinished() const;
    /// It goes on reading as its logs grow.
    bool isFollowed() const { return m_options.mode == LogFeed::Mode::Follow; }

    /// The earlier runs that this one resumes, oldest first. They must outlive the join.
    const QList<Run *> &parts() const { return m_parts; }
    void setParts(const QList<Run *> &parts);

    static QString seriesKey(const SeriesInfo &info);
    QString nameOf(const Series &series) const;
    bool isHidden(const Series &series) const;
    /// Like Metrics::headline(), but never a hidden series.
    const Series *headline(Role role, Phase phase) const;

    /// The series of a run that trains nothing, such as a benchmark's timings, of which only the last value matters.
    std::vector<const Series *> singleValues() const;

    /// All that there is so far has been read, or cannot be.
    bool isSettled() const;
    /// The share of a backlog that has been read, while there is one.
    std::optional<double> loadedFraction() const;
    std::optional<Error> problem() const;
    /// Things that the user should know, though reading goes on.
    QStringList notices() const;
    /// In Unix seconds, or 0.
    qint64 lastWritten() const;
    qint64 mirroredBytes() const;

    /// The run in view is read ahead of the others.
    void setUrgent(bool urgent) { m_strand.setPaced(!urgent); }
    /// Reads the whole history again from the mirror.
    void setRules(RuleSet rules);
    /// Stops, and deletes the mirror.
    void discard();

signals:
    void changed();
    void specChanged();

private:
    void start();
    void makeJob();
    void applyBatchSize();
    bool hasJobLogs() const;
    void addFile(const QString &name);
    void follow(RunFile &file);

    void becomeFolder();
    void addFoundFiles(const QStringList &names);
    void advance();
    void announce();
    void scheduleAdvance();

    RunSpec m_spec;
    LogPoller &m_poller;
    Options m_options;
    Strand m_strand;
    std::shared_ptr<RunReader> m_reader;
    std::unique_ptr<Metrics> m_metrics;
    std::unique_ptr<Job> m_job;
    std::map<QString, Rhythm> m_rhythms; ///< By file name.
    std::vector<std::unique_ptr<RunFile>> m_files;
    std::unique_ptr<LogFinder> m_finder;
    RunConfig m_config;
    QList<Run *> m_parts;
    std::optional<MetricsJoin> m_join;
    QStringList m_notices;
    bool m_advanceDue = false;
    bool m_readsInput = false;
};

} // namespace trainscope
