#pragma once

#include "core/jobs/JobState.h"
#include "core/logs/LogFeed.h"
#include "core/logs/LogPoller.h"

#include <QMap>

namespace trainscope {

/// What runs behind a run: a process, a command, or a scheduler's job. It knows whether that is alive and, except for a
/// plain process, which logs it has. Main thread.
class Job : public QObject
{
    Q_OBJECT

public:
    /// What it must know again after a restart. It is saved with the run; docs/storage.md lists the keys.
    using Memory = QMap<QString, QString>;

    struct Context
    {
        LogPoller &poller;
        LogFeed::Mode mode = LogFeed::Mode::Follow;
        Memory memory;
    };

    /// Null for a path that is only a file or a folder.
    static std::unique_ptr<Job> make(const QString &path, const Context &context);

    Host &host() const { return m_poller.host(); }
    const Memory &memory() const { return m_memory; }
    const JobState &state() const { return m_state; }
    /// When it was seen to have ended, in Unix seconds, or 0.
    qint64 endedAt() const { return m_memory.value("ended").toLongLong(); }
    const std::optional<Error> &problem() const { return m_problem; }
    /// Its state and its logs are known, or cannot be.
    bool isSettled() const { return m_isSettled; }
    const QStringList &notices() const { return m_notices; }

    /// Otherwise the run's path names them.
    virtual bool hasOwnLogs() const { return true; }
    /// The names of those that can be followed now. It is empty for a job's only one.
    virtual QStringList logs() const { return {QString()}; }
    int rankOf(const QString &log) const { return m_memory.value("rank " + log, "-1").toInt(); }
    virtual std::unique_ptr<LogFeed> follow(const QString &, LogFeed::Start) { return nullptr; }

    /// These are empty where unknown.
    QString workingFolder() const { return m_memory.value("folder"); }
    virtual QString outputPath() const { return {}; }

    /// A scheduler runs it elsewhere: in these pods, or on these nodes.
    virtual QStringList sites() const { return {}; }
    /// One of those as a host, or null for a job that runs on its own host.
    virtual std::unique_ptr<Host> makeSiteHost() { return nullptr; }
    QString site() const
    {
        return sites().contains(m_memory.value("site")) ? m_memory.value("site") : sites().value(0);
    }
    void setSite(const QString &name) { remember("site", name); }

    void notice(const QString &text);

signals:
    void changed();
    void memoryChanged();

protected:
    explicit Job(const Context &context);

    LogPoller &poller() const { return m_poller; }
    LogFeed::Mode mode() const { return m_mode; }
    /// An empty value forgets the key.
    void remember(const QString &key, const QString &value);
    /// Both settle it.
    void report(const JobState &state);
    void complain(const Error &problem);

private:
    LogPoller &m_poller;
    LogFeed::Mode m_mode;
    Memory m_memory;
    JobState m_state;
    std::optional<Error> m_problem;
    QStringList m_notices;
    bool m_isSettled = false;
};

} // namespace trainscope
