#pragma once

#include "core/checkpoints/RunCheckpoints.h"
#include "core/runs/Run.h"
#include "core/transfers/TransferQueue.h"

namespace trainscope {

/// Puts a run's checkpoints in the transfer queue once they are complete: those that the user chose, and those that the
/// run's setting asks for. It knows which are on this computer. Main thread.
class CheckpointFetcher : public QObject
{
    Q_OBJECT

public:
    enum class Local {
        None,
        Awaited,  ///< It will be fetched once it is complete.
        UnderWay, ///< See its transfer.
        Verified,
        SizeChecked,
        Outdated, ///< The host's files have changed since.
        Gone,     ///< The local files have.
    };

    CheckpointFetcher(RunCheckpoints &checkpoints, TransferQueue &queue, QString defaultFolder);

    /// Where they go on this computer.
    QString folder() const;
    /// One that is being written waits, unless `waits` is false.
    void fetch(const Checkpoint &checkpoint, bool asTar = false, bool waits = true);
    /// The same at once. A copy that was fetched earlier, and not touched since, makes way for it.
    void fetchCurrent(const Checkpoint &checkpoint);
    void stopWaiting(const Checkpoint &checkpoint);
    void setPolicy(RunSpec::Fetch policy);

    /// The run's checkpoints. Until its host has been searched, they are those that were downloaded.
    QList<RatedCheckpoint> known();
    Local copyOf(const Checkpoint &checkpoint) const;
    Transfer *transferOf(const Checkpoint &checkpoint) const;
    /// By the user, or by the setting.
    bool isChosen(const RatedCheckpoint &rated) const;
    /// A search has ended, and the local copies were looked at after it.
    bool isCurrent() const { return m_checkpoints.isCurrent() && m_hasLooked; }
    /// Forgets both, and starts them again.
    void checkAgain();

signals:
    void changed();

private:
    bool isAskedFor(const RatedCheckpoint &rated) const;
    QList<Checkpoint> downloaded() const;
    void lookAtCopies();
    void findGoneCopies(const QList<RatedCheckpoint> &checkpoints, const std::function<void()> &then);
    void enqueueDue();
    void enqueue(const Checkpoint &checkpoint, bool asTar, bool replaces);
    void updateClock();

    RunCheckpoints &m_checkpoints;
    Run &m_run;
    TransferQueue &m_queue;
    QString m_defaultFolder;
    QSet<QString> m_gone;                  ///< Checkpoints whose local files are no longer as delivered.
    QHash<QString, Fingerprint> m_offered; ///< So that one which the user cancels stays cancelled.
    bool m_hasLooked = false;
    QDeadlineTimer m_nextOfflineLook{0};
    QTimer m_clock;
};

} // namespace trainscope
