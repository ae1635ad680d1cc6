#pragma once

#include "core/notify/Event.h"

#include <QHash>
#include <QObject>
#include <QSet>

namespace trainscope {

class Run;
class Workspace;

/// What has been told of one run.
struct ToldOfRun
{
    QStringList conditions;
    QHash<QString, qsizetype> points; ///< By series key: how many have been held against a threshold.
    qint64 since = 0;                 ///< The run's, when `points` were counted.
    bool isDormant = false;           ///< It has ended, or has been silent for a day.

    bool operator==(const ToldOfRun &) const = default;
};

/// Notices when a run ends, goes NaN, goes quiet or passes a threshold. Main thread.
class RunAlerts : public QObject
{
    Q_OBJECT

public:
    /// By run id.
    using Memory = QHash<QString, ToldOfRun>;

    /// What becomes of that which is so already when a run is first read.
    enum class History { Ignored, Told };

    explicit RunAlerts(Workspace &workspace, Memory memory = {}, History history = History::Ignored);

    /// Yields what is new since the last call. `now` is in Unix seconds.
    QList<Event> check(qint64 now);
    /// What the next start needs, to tell what happened meanwhile and nothing twice.
    Memory memory() const;
    bool hasToldEndOf(const Run &run) const;

private:
    bool isReady(const Run &run, qint64 now);
    bool tellsFirstSightOf(const Run &run) const;
    void checkConditions(Run &run, qint64 now, bool tells, QList<Event> &events);
    void checkThresholds(Run &run, QList<Event> &events);
    Event eventOf(const Run &run, Event::Kind kind, const QString &title, const QString &text) const;

    Workspace &m_workspace;
    History m_history;
    Memory m_told;
    QSet<QString> m_caughtUp;            ///< Runs that have been read to their end since the start.
    QSet<const Run *> m_resting;         ///< Time alone changes nothing for these.
    QHash<QString, qint64> m_rootWaits;  ///< By run id: until when the rank at fault is waited for.
    QHash<QString, qint64> m_resumes;    ///< By host id: when its runs will have caught up.
    QHash<QString, qint64> m_sweepsSeen; ///< By host id and path: since when it is watched.
    qint64 m_firstCheck = 0;
    qint64 m_lastCheck = 0;
    qint64 m_awake = 0;
};

} // namespace trainscope
