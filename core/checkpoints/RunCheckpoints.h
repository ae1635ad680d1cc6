#pragma once

#include "core/checkpoints/CheckpointSearch.h"
#include "core/checkpoints/RatedCheckpoint.h"
#include "core/checkpoints/SaveHints.h"
#include "core/cloud/CloudPlace.h"

#include <QElapsedTimer>

namespace trainscope {

class Run;

/// A host that has a run's files, with its id in the transfer queue.
struct CheckpointHost
{
    QPointer<Host> host;
    QString id;
};

/// A run's checkpoints, kept up to date while somebody looks at them or waits for one. Main thread.
class RunCheckpoints : public QObject
{
    Q_OBJECT

public:
    enum class Pace { Quick, Slow };

    /// A checkpoint is being written until it has not changed for `settling`. Searches are half of that apart.
    /// Where `own` has none, they are looked for in the object storage that the run names. `findStorage` may yield no
    /// host.
    RunCheckpoints(Run &run, CheckpointHost own, std::function<CheckpointHost(const CloudPlace &)> findStorage,
                   std::chrono::milliseconds settling);

    Run &run() const { return m_run; }
    /// These are of the place where they were found.
    bool isInStorage() const { return m_isInStorage && m_storage.host; }
    Host &host() const { return *(isInStorage() ? m_storage : m_own).host; }
    const QString &hostId() const { return (isInStorage() ? m_storage : m_own).id; }
    /// Searches now, unless that was done lately. Call it again and again for as long as they matter.
    void keepFresh(Pace pace = Pace::Quick);
    void searchNow();
    void setWorkingFolder(const QString &folder) { m_workingFolder = folder; }

    /// Oldest first.
    const QList<RatedCheckpoint> &all() const;
    const CheckpointSearch &search() const { return isInStorage() ? *m_storageSearch : m_search; }
    /// Whether a search has ended since the last searchNow().
    bool isCurrent() const { return m_isCurrent; }
    /// An address such as "obs://bucket/out" at which the run says it saves, or empty.
    QString objectStorage() const;

    const QString &framework() const { return m_hints.framework; }

signals:
    void searched();

private:
    void start();
    void findRoots();
    void searchStorage();
    void finish(const CheckpointSearch &last);

    Run &m_run;
    CheckpointHost m_own;
    CheckpointHost m_storage;
    std::function<CheckpointHost(const CloudPlace &)> m_findStorage;
    std::chrono::milliseconds m_interval;
    CheckpointSearch m_search;
    std::unique_ptr<CheckpointSearch> m_storageSearch;
    bool m_isInStorage = false;
    SaveHints m_hints;
    qint64 m_hintedBytes = -1;
    QString m_workingFolder;
    bool m_isBusy = false;
    bool m_isCurrent = false;
    bool m_isWantedAgain = false;
    QElapsedTimer m_cost;
    QElapsedTimer m_sinceSearch;
    std::chrono::milliseconds m_lastCost{0};
    std::chrono::milliseconds m_rest{0};

    mutable QList<RatedCheckpoint> m_rated;
    mutable std::optional<quint64> m_ratedFor; ///< The metrics' serial and revision.
};

} // namespace trainscope
