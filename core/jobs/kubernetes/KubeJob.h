#pragma once

#include "core/jobs/Job.h"
#include "core/jobs/JobAddress.h"
#include "core/jobs/kubernetes/Kubectl.h"
#include "core/jobs/kubernetes/Pod.h"

namespace trainscope {

class PodLog;

/// A pod, or all the pods of a job, with a log for each. A kubectl costs memory here and a channel on an SSH host, so
/// only the first and last pods are followed, as many as the host has streams for. The others are visited in turn.
class KubeJob : public Job
{
    Q_OBJECT

public:
    KubeJob(JobAddress address, const Context &context);

    QStringList logs() const override;
    std::unique_ptr<LogFeed> follow(const QString &log, LogFeed::Start start) override;
    QStringList sites() const override;
    std::unique_ptr<Host> makeSiteHost() override;

    /// The command line that runs `command` in the chosen pod.
    QString execLine(const QString &command) const;

private:
    void look();
    void take(const Result<QList<Pod>> &listed);
    Result<QList<Pod>> choose(QList<Pod> pods) const;
    void assignRanks();
    const Pod *podNamed(const QString &name) const;
    void schedule();

    JobAddress m_address;
    Kubectl m_kubectl;
    QString m_selector; ///< Once the job has been found, so that the rest of the namespace is not listed again.
    QList<Pod> m_pods;
    QMap<QString, QPointer<PodLog>> m_logs;
    bool m_hasListed = false;
    bool m_isLooking = false;
    QTimer m_look;
    QTimer m_schedule;
};

} // namespace trainscope
