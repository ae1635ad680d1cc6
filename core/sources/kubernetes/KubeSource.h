#pragma once

#include "core/jobs/JobAddress.h"
#include "core/jobs/kubernetes/Kubectl.h"
#include "core/jobs/kubernetes/Pod.h"
#include "core/sources/Source.h"

namespace trainscope {

class PodFiles;
class PodLog;

/// A pod, or all the pods of a job, with a log for each. A kubectl costs memory here and a channel on an SSH host, so
/// only the first and last pods are followed, as many as the host has streams for. The others are visited in turn.
/// A file inside a pod is the output "POD:PATH".
class KubeSource : public Source
{
    Q_OBJECT

public:
    KubeSource(JobAddress address, const Context &context);

    ~KubeSource() override;

    bool isSettled() const override;
    QStringList outputs() const override { return podNames() + Source::outputs(); }
    std::unique_ptr<LogFeed> follow(const QString &output, LogFeed::Start start) override;
    void prefer(const QString &output) override;
    QString stopLine() const override;
    QStringList sites() const override;
    /// A container has not its node's zone. The stamps of a pod's log correct this.
    QTimeZone timeZone() const override { return QTimeZone::utc(); }
    std::unique_ptr<Host> makeSiteHost() override;

    /// The command line that runs `command` in that pod.
    QString execLine(const QString &podName, const QString &command) const;

private:
    QStringList podNames() const;
    void renewFileFeeds();
    void look();
    void take(const Result<QList<Pod>> &listed);
    Result<QList<Pod>> choose(QList<Pod> pods) const;
    void assignRanks();
    const Pod *podNamed(const QString &name) const;
    void schedule();

    JobAddress m_address;
    Kubectl m_kubectl;
    QString m_selector;  ///< Once the job has been found, so that the rest of the namespace is not listed again.
    QString m_preferred; ///< The pod whose log is in view, which is followed too.
    QList<Pod> m_pods;
    QMap<QString, QPointer<PodLog>> m_logs;
    bool m_hasListed = false;
    bool m_isLooking = false;
    QTimer m_look;
    QTimer m_schedule;
    std::unique_ptr<PodFiles> m_files;
};

} // namespace trainscope
