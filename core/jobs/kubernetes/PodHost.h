#pragma once

#include "core/host/ShellHost.h"

#include <QTimer>

namespace trainscope {

class KubeJob;

/// The inside of a job's chosen pod, through "kubectl exec". It is live while it is open and that pod runs.
class PodHost : public ShellHost
{
    Q_OBJECT

public:
    explicit PodHost(KubeJob &job);

    void open() override;
    void close() override;
    std::unique_ptr<Process> start(const QString &command) override;
    bool transfersFiles() const override { return true; }
    void openLink(Reply<std::shared_ptr<Link>> reply) override;

private:
    void shellReady() override { setStatus({HostStatus::State::Live}); }
    void shellLost(const Error &error) override;
    void update();

    Host &m_gateway;
    QPointer<KubeJob> m_job;
    QString m_line; ///< That starts a shell in the pod, or empty while there is none to use.
    bool m_isWanted = false;
    QTimer m_retry;
};

} // namespace trainscope
