#pragma once

#include "core/jobs/FoundJob.h"
#include "core/jobs/ProcessList.h"
#include "core/jobs/kubernetes/Kubectl.h"

#include <QSet>

namespace trainscope {

class SlurmQueue;

/// Finds what can be watched on a host: the user's processes and recent logs, Slurm's jobs, and a Kubernetes
/// namespace's. Main thread.
class JobSearch : public QObject
{
    Q_OBJECT

public:
    JobSearch(Host &host, SlurmQueue &slurm);

    /// A part that is still under way is not started again. Recent logs are costly, so they are looked for only
    /// `withLogs`.
    void start(bool withLogs);
    bool isBusy() const { return !m_busy.isEmpty(); }
    bool hasAnswered() const { return m_found.contains(Part::Logs) || m_found.contains(Part::ModelArts); }
    void setCluster(const Kubectl &cluster);

    /// What runs comes first.
    QList<FoundJob> jobs() const;
    /// Of the clients that are installed, and fail.
    QList<Error> problems() const { return m_problems.values(); }
    /// kubectl's. There are none where it is missing or not set up.
    const QStringList &contexts() const { return m_contexts; }
    const Kubectl &cluster() const { return m_cluster; }

signals:
    void changed();

private:
    enum class Part { Processes, Slurm, Kubernetes, ModelArts, Logs };

    bool begin(Part part);
    void finish(Part part, const Result<QList<FoundJob>> &jobs);
    void findProcesses();
    void findPods();
    void listPods();

    Host &m_host;
    SlurmQueue &m_slurm;
    ProcessList m_processes;
    QSet<Part> m_busy;
    QMap<Part, QList<FoundJob>> m_found;
    QMap<Part, Error> m_problems;
    Kubectl m_cluster;
    QStringList m_contexts;
    bool m_knowsContexts = false;
};

} // namespace trainscope
