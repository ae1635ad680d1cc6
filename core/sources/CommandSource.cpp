#include "core/sources/CommandSource.h"

#include "core/base/Encoding.h"
#include "core/base/Secrets.h"
#include "core/base/Text.h"
#include "core/logs/LogFollower.h"
#include "core/logs/StreamFeed.h"

namespace trainscope {

using Stage = JobState::Stage;

class CommandSource::Feed : public StreamFeed
{
public:
    Feed(CommandSource &source, Start start)
        : StreamFeed(std::move(start))
        , m_source(source)
    {}

    bool hasEnded() const override
    {
        return isResumed() && isDrained() && !m_source.isActive() && m_source.m_output.isEmpty();
    }
    bool hasCaughtUp() const override { return m_source.mode() == Mode::Once ? hasEnded() : isResumed(); }

    void pull()
    {
        if (isResumed() && isDrained() && !m_source.m_output.isEmpty()) {
            push(m_source.m_output.left(ChunkBytes), std::exchange(m_source.m_startsAnew, false) && m_hasLines);
            m_source.m_output.remove(0, ChunkBytes);
            m_hasLines = true;
        }
        emit changed();
    }

private:
    void resume(const QByteArray &stored) override
    {
        m_hasLines = !stored.isEmpty();
        m_source.hand();
    }

    void drained() override { m_source.hand(); }

    CommandSource &m_source;
    bool m_hasLines = false;
};

CommandSource::CommandSource(QString command, const Context &context)
    : Source(context)
    , m_command(std::move(command))
{
    offer({});
    report(state().hasEnded() ? state() : JobState{Stage::Gone, tr("The command is not running.")});
    connect(&host(), &Host::statusChanged, this, &CommandSource::launch);
}

CommandSource::~CommandSource() = default;

std::unique_ptr<LogFeed> CommandSource::follow(const QString &output, LogFeed::Start start)
{
    if (!output.isEmpty())
        return Source::follow(output, std::move(start));
    auto feed = std::make_unique<Feed>(*this, std::move(start));
    m_feed = feed.get();
    return feed;
}

void CommandSource::start()
{
    if (isActive())
        return;
    m_isWanted = true;
    report({});
    launch();
}

void CommandSource::launch()
{
    if (!host().isLive() || !std::exchange(m_isWanted, false))
        return;
    remember(&JobMemory::command, secrets::masked(m_command));
    m_startsAnew = true;
    m_lastOutput.clear();
    m_process = std::make_unique<HostCommand>(host(), m_command, HostCommand::Errors::InOutput);
    connect(m_process.get(), &HostCommand::finished, this, &CommandSource::finish);
    connect(m_process.get(), &HostCommand::outputReceived, this, [this](const QByteArray &bytes) {
        m_output += bytes;
        m_lastOutput = (m_lastOutput + bytes.right(300)).right(300);
        hand();
    });
    report({Stage::Running});
}

void CommandSource::stop()
{
    m_isWanted = false;
    m_process.reset();
    report(JobState::failed({Cause::Kind::Interrupted, tr("You stopped the command.")}));
    hand();
}

void CommandSource::finish(const Result<CommandOutput> &result)
{
    m_process.release()->deleteLater();
    report(result ? JobState::ofExitStatus(result->status) : JobState{Stage::Gone, result.error().cause});
    if (!result && result.error().kind == Error::Kind::NotFound)
        complain(result.error());
    else if (!result)
        complain({result.error().cause, tr("The command has ended with it, and is not run again unless you say so.")});
    else if (result->status == 127 && m_lastOutput.startsWith("sh: ") && m_lastOutput.contains("not found"))
        complain({tr("The command was not found: \"%1\".").arg(printable(decodeText(viewOf(m_lastOutput))).trimmed()),
                  tr("Install it, or give its whole path.")});
    hand();
}

void CommandSource::hand()
{
    if (m_feed)
        m_feed->pull();
    if (m_process)
        m_process->setPaused(m_output.size() > LogFeed::ChunkBytes);
}

} // namespace trainscope
