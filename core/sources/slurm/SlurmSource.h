#pragma once

#include "core/jobs/slurm/SlurmQueue.h"
#include "core/sources/OutputSearch.h"
#include "core/sources/Source.h"

namespace trainscope {

/// A Slurm job. Its logs are files, followed like any other; their paths are remembered, since Slurm soon forgets them.
/// An array has a log for each task.
class SlurmSource : public Source
{
    Q_OBJECT

public:
    SlurmSource(QString id, const Context &context);

    bool isSettled() const override { return Source::isSettled() && m_stage != Stage::FirstLook; }
    QStringList outputs() const override;
    QString pathOf(const QString &output) const override;
    QString mainPath() const override { return memory().logPaths.value("output"); }
    QString stopLine() const override { return "scancel " + m_id; }
    QStringList sites() const override { return m_nodes; }
    std::unique_ptr<Host> makeSiteHost() override;

private:
    /// Of the search for the files that the job writes besides its output.
    enum class Stage { Idle, FirstLook, Looking, Resting };

    void take(const Result<SlurmQueue::Entries> &entries);
    void noteLogs(const SlurmEntry &entry, const QString &prefix);
    void noteLog(const QString &path, const QString &prefix, const QString &kind, int restart);

    void look();
    void takeOutputs(const Result<FoundOutputs> &result);

    QString m_id;
    QString m_rawId;
    QStringList m_nodes;
    Writer m_writer;
    OutputSearch m_search;
    QTimer m_rest;
    Stage m_stage = Stage::Idle;
};

} // namespace trainscope
