#pragma once

#include "core/base/Result.h"
#include "core/jobs/JobState.h"

namespace trainscope {

/// One pod, as far as one of its containers goes.
struct Pod
{
    QString name;
    QString space;
    QString job;        ///< Of Volcano, MindX DL, Kubeflow or Kubernetes itself. Empty for a pod on its own.
    QString selector;   ///< The label that the job's pods share.
    QString controller; ///< What made it, as kubectl names that: "Job.v1.batch/train". Empty for none.
    QString role;
    int index = 0; ///< Within its role.
    QString created;
    QStringList containers;
    QString container;
    QString command;

    JobState state;
    QString ended; ///< When its container did, as the cluster writes times.
    bool hasLog = false;
    int restarts = 0;
    QString lastEnd; ///< For people: why the container before this one ended.

    /// Reads "kubectl get pods -o json". Without a `container`, each pod's is the one that trains. The pods of a job
    /// come in the order of their ranks.
    static Result<QList<Pod>> parseList(const QByteArray &json, const QString &container);
    static JobState stateOf(QList<Pod> pods);
    bool leads() const { return role == "master" || role == "chief" || role == "launcher" || role == "mpimaster"; }
};

} // namespace trainscope
