#pragma once

#include "core/base/Result.h"

#include <optional>

namespace trainscope {

/// A source that is not a path: "k8s://NAMESPACE/NAME", "slurm://JOBID", "tmux://PANE", "process://PID",
/// "cmd:COMMAND" or "modelarts://REGION/JOB".
struct JobAddress
{
    enum class Kind { Kubernetes, Slurm, Tmux, Process, Command, ModelArts };

    Kind kind = Kind::Command;
    QString name;    ///< Of the pod or job; a job's, a pane's or a process's id; or the command.
    QString space;   ///< The namespace. Empty for the context's own. For ModelArts, the region.
    QString context; ///< Of kubectl.
    QString container;
    QString socket; ///< Of tmux, where it is not the usual one.

    /// Whether it has one of those forms, valid or not.
    static bool isOne(const QString &text);
    /// For storing and showing: a command's secrets are masked. Any other address or path stays as it is.
    static QString withoutSecrets(const QString &text);
    static Result<JobAddress> parse(const QString &text);
    /// Reads what people paste: an address, "kubectl logs ...", "docker logs ..." or "adb ...". Empty for other text.
    static std::optional<Result<JobAddress>> fromPasted(const QString &text);

    QString text() const;
    /// For a run.
    QString title() const;
};

} // namespace trainscope
