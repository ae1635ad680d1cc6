#pragma once

#include "core/jobs/JobMemory.h"
#include "core/jobs/JobState.h"
#include "core/logs/LogFeed.h"
#include "core/sources/Lookout.h"

#include <QMap>

namespace trainscope {

struct FoundOutputs;

/// Where a run comes from: a path, a process, a command or a scheduler's job. It has a changing list of outputs, makes
/// a feed for each, and knows whether their writer is alive. Main thread.
///
/// An output's name is stored with the run. It is empty for the main one, and else a path within the source's folder, a
/// whole path on its host, or whatever the kind of source chooses.
class Source : public QObject
{
    Q_OBJECT

public:
    struct Context
    {
        Lookout &lookout;
        LogFeed::Mode mode = LogFeed::Mode::Follow;
        JobMemory memory;
        bool isFolder = false;
        QStringList knownOutputs; ///< Those that it had found before the restart.
    };

    /// `path` is a path on the host, "-" for standard input, or a JobAddress.
    static std::unique_ptr<Source> make(const QString &path, const Context &context);
    /// For a run of which only the mirrors are left.
    static std::unique_ptr<Source> makeStored(const QString &path, const Context &context);

    Host &host() const { return m_lookout.host(); }
    LogFeed::Mode mode() const { return m_mode; }
    const JobMemory &memory() const { return m_memory; }

    const JobState &state() const { return m_state; }
    /// When its process started, in Unix seconds by its host's clock.
    std::optional<qint64> startedAt() const;
    /// When it was seen to have ended, in Unix seconds, or 0.
    qint64 endedAt() const { return m_memory.endedAt; }
    virtual std::optional<Error> problem() const { return m_problem; }
    /// Its state and its outputs are known, or cannot be.
    virtual bool isSettled() const { return m_isSettled; }
    const QStringList &notices() const { return m_notices; }

    /// The names of those that it has found.
    virtual QStringList outputs() const { return m_outputs; }
    /// Files that may as well be another job's. They are not read unless the user says so.
    const QStringList &doubtfulOutputs() const { return m_doubtful; }
    /// The paths of config files that its writer has named or saved.
    const QStringList &configFiles() const { return m_configFiles; }
    /// Null for an output that has nothing more to give.
    virtual std::unique_ptr<LogFeed> follow(const QString &output, LogFeed::Start start);
    /// Empty for an output that is no file on its host.
    virtual QString pathOf(const QString &output) const;
    /// For people, and short.
    virtual QString labelOf(const QString &output) const;
    int rankOf(const QString &output) const;
    /// Of the times that its outputs print. Invalid for this computer's.
    virtual QTimeZone timeZone() const { return host().timeZone(); }
    /// One of its outputs has been written to.
    virtual void noteGrowth() {}
    /// The user is looking at that output. It matters where not all can be followed at once.
    virtual void prefer(const QString & /*output*/) {}

    virtual bool isFolder() const { return false; }
    /// Another process may write to its outputs after its own has ended.
    virtual bool sharesOutputs() const { return false; }

    /// These are empty where unknown.
    QString workingFolder() const { return m_memory.folder; }
    QString command() const { return m_memory.command; }
    /// The file or folder that the user named, or that a scheduler writes the output to.
    virtual QString mainPath() const { return {}; }
    /// What its scheduler calls it, where its address does not say.
    virtual QString title() const { return {}; }
    /// The address in object storage that its scheduler copies its output to.
    virtual QString outputStorage() const { return {}; }
    /// Of its processes on this host, while they run.
    virtual QList<qint64> pids() const { return {}; }

    /// The command line with which its scheduler ends it. Empty where it has none.
    virtual QString stopLine() const { return {}; }
    /// A scheduler runs it elsewhere: in these pods, or on these nodes.
    virtual QStringList sites() const { return {}; }
    /// One of those as a host, or null for a job that runs on its own host.
    virtual std::unique_ptr<Host> makeSiteHost() { return nullptr; }
    QString site() const;
    void setSite(const QString &name) { remember(&JobMemory::site, name); }

    /// While this is set, a job that goes without a word counts as stopped by the user.
    void setStopOrdered(bool isOrdered) { m_isStopOrdered = isOrdered; }

    void notice(const QString &text);

signals:
    void changed();
    void memoryChanged();
    /// The output needs a new feed.
    void feedOutdated(const QString &output);

protected:
    explicit Source(const Context &context);

    Lookout &lookout() const { return m_lookout; }

    /// With those from before the restart.
    QStringList allOutputs() const { return m_known + m_outputs; }

    void offer(const QString &output);
    /// Of the files that Transformers saves in each checkpoint, the newest is one output.
    void offerFile(const QString &name);
    /// `prefix` comes before each path in its name.
    void offerAll(const FoundOutputs &found, const QString &prefix = {});
    /// The name of the file that the output stands for now, or nothing.
    QString fileOf(const QString &output) const;

    void remember(const JobMemory &memory);
    template<typename T>
    void remember(T JobMemory::*field, const std::type_identity_t<T> &value)
    {
        JobMemory changed = m_memory;
        changed.*field = value;
        remember(changed);
    }
    /// Both settle it.
    void report(const JobState &state);
    void complain(const Error &problem);

private:
    Lookout &m_lookout;
    LogFeed::Mode m_mode;
    JobMemory m_memory;
    JobState m_state;
    std::optional<Error> m_problem;
    QStringList m_notices;
    QStringList m_known;
    QStringList m_outputs;
    QStringList m_doubtful;
    QStringList m_configFiles;
    QHash<QString, QString> m_newestStates; ///< By output.
    bool m_isSettled = false;
    bool m_isStopOrdered = false;
};

} // namespace trainscope
