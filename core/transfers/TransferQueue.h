#pragma once

#include "core/base/Strand.h"
#include "core/transfers/Transfer.h"

#include <QHash>

namespace trainscope {

/// All transfers, in the order asked for. Each host has one under way at a time, whenever it is live. The queue saves
/// itself, and goes on at the next start. Main thread.
class TransferQueue : public QObject
{
    Q_OBJECT

public:
    /// Past this many, the oldest that are done are forgotten.
    static constexpr qsizetype MaxRecords = 5000;

    /// An empty `path` saves nothing.
    TransferQueue(QString path, std::chrono::milliseconds firstRetry);
    ~TransferQueue() override;

    void addHost(const QString &id, Host &host);
    /// Forgets its transfers too. Their files stay.
    void removeHost(const QString &id);
    /// Those of a saved queue that were not added.
    void forgetOtherHosts();

    /// Asking for the same again goes on with, or repeats, the earlier transfer.
    Transfer &add(const QString &hostId, const QString &title, const CopyRequest &request);
    /// Deletes its partial files. One that is done only leaves the list.
    void remove(Transfer &transfer);

    /// With those that are not listed.
    QList<Transfer *> all() const;
    QList<Transfer *> listed() const;
    /// The newest download from that host which has this source, or null.
    Transfer *downloadOf(const QString &hostId, const QString &source) const;
    bool isHostLive(const QString &id) const { return m_hosts.value(id) && m_hosts.value(id)->isLive(); }
    /// Why the queue is not being saved.
    const std::optional<Error> &problem() const { return m_problem; }

signals:
    /// A transfer was added or removed, or its state changed.
    void changed();
    void progressed();
    void problemChanged();

private:
    Transfer &insert(Transfer::Record record);
    void noteChange();
    void advance();
    void save();

    QString m_path;
    std::chrono::milliseconds m_firstRetry;
    QHash<QString, QPointer<Host>> m_hosts;
    QHash<QString, QDeadlineTimer> m_rests; ///< By host, after its link has ended an attempt.
    std::vector<std::unique_ptr<Transfer>> m_transfers;
    std::optional<Error> m_problem;
    QTimer m_advance;
    QTimer m_save;
    Strand m_strand;
};

} // namespace trainscope
