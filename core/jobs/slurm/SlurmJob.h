#pragma once

#include "core/jobs/Job.h"
#include "core/jobs/slurm/SlurmQueue.h"

namespace trainscope {

/// A Slurm job. Its logs are files, followed like any other; their paths are remembered, since Slurm soon forgets them.
/// An array has a log for each task.
class SlurmJob : public Job
{
    Q_OBJECT

public:
    SlurmJob(QString id, const Context &context);

    QStringList logs() const override;
    std::unique_ptr<LogFeed> follow(const QString &log, LogFeed::Start start) override;
    QString outputPath() const override { return memory().value("path output"); }
    QStringList sites() const override { return m_nodes; }
    std::unique_ptr<Host> makeSiteHost() override;

private:
    void take(const Result<SlurmQueue::Entries> &entries);
    void noteLogs(const SlurmEntry &entry, const QString &prefix);

    QString m_id;
    QString m_rawId;
    QStringList m_nodes;
};

} // namespace trainscope
