#pragma once

#include "core/host/Process.h"
#include "core/jobs/JobMemory.h"
#include "core/jobs/Writer.h"

namespace trainscope {

/// Something on a host that can be watched.
struct FoundJob
{
    enum class Kind { Process, Slurm, Kubernetes, ModelArts };

    Kind kind = Kind::Process;
    QString name;
    JobState state;
    QString source; ///< A path or a JobAddress. Empty where its output cannot be read.
    QString output; ///< For people: where its output goes.
    QString command;
    QString folder;
    QString devices;
    QList<qint64> pids;       ///< The launcher's is first.
    int members = 1;          ///< Processes, pods, tasks or logs.
    qint64 modified = 0;      ///< Of a log whose job has ended, in Unix seconds.
    QStringList otherSources; ///< Further logs, or other containers.
    JobMemory memory;         ///< What its source starts with.
    Writer writer;            ///< Of a process.
    QString pane;             ///< The address of the tmux pane that it prints to.

    /// The address of the whole job, with all its outputs.
    QString run() const;
    /// For the run of a process: its log's name or folder where that says something, or else its script's.
    QString runName() const;

    /// For scripts; it is never translated.
    QString kindId() const { return QStringList{"process", "slurm", "k8s", "modelarts"}[int(kind)]; }
};

} // namespace trainscope
