#pragma once

#include "core/jobs/HostCommand.h"
#include "core/jobs/Job.h"

namespace trainscope {

/// A command whose output is the log. It may start work, so it runs only when start() is called.
class CommandJob : public Job
{
    Q_OBJECT

public:
    CommandJob(QString command, const Context &context);
    ~CommandJob() override;

    const QString &command() const { return m_command; }
    bool isActive() const { return m_isWanted || m_process; }
    /// Runs it once, as soon as the host is live.
    void start();
    void stop();

    std::unique_ptr<LogFeed> follow(const QString &log, LogFeed::Start start) override;

private:
    class Feed;

    void launch();
    void finish(const Result<CommandOutput> &result);
    void hand();

    QString m_command;
    bool m_isWanted = false;
    std::unique_ptr<HostCommand> m_process;
    QPointer<Feed> m_feed;
    QByteArray m_output; ///< It waits here, since a feed is made anew when the rules change.
    QByteArray m_lastOutput;
    bool m_startsAnew = false;
};

} // namespace trainscope
