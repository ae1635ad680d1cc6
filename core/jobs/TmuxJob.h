#pragma once

#include "core/jobs/JobAddress.h"
#include "core/jobs/ProcessJob.h"

namespace trainscope {

/// A job that prints only to a tmux pane. The pane is pictured once a second, which neither attaches to it nor
/// changes it.
class TmuxJob : public ProcessJob
{
    Q_OBJECT

public:
    TmuxJob(JobAddress pane, const Context &context);

    bool hasOwnLogs() const override { return true; }
    std::unique_ptr<LogFeed> follow(const QString &log, LogFeed::Start start) override;

private:
    class Feed;

    JobAddress m_pane;
};

} // namespace trainscope
