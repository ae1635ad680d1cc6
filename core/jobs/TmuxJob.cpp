#include "core/jobs/TmuxJob.h"

#include "core/base/Text.h"
#include "core/host/ShellWords.h"
#include "core/jobs/HostCommand.h"
#include "core/jobs/PaneReader.h"
#include "core/logs/LogFollower.h"
#include "core/logs/StreamFeed.h"

namespace trainscope {

using namespace std::chrono_literals;

namespace {
constexpr int RecentLines = 200;
}

class TmuxJob::Feed : public StreamFeed
{
public:
    Feed(TmuxJob &job, Start start)
        : StreamFeed(std::move(start))
        , m_job(job)
    {}

    bool hasEnded() const override { return m_isOver && isDrained(); }
    std::optional<Error> problem() const override { return m_problem ? m_problem : StreamFeed::problem(); }

private:
    void resume(const QByteArray &stored) override
    {
        m_reader.resume(stored);
        m_hasLines = !stored.isEmpty();
        m_isOver = m_job.state().hasEnded();
        m_isOver ? noteEnd() : capture(true);
    }

    void capture(bool whole)
    {
        const JobAddress &pane = m_job.m_pane;
        const QString tmux =
            "limited tmux -u" + (pane.socket.isEmpty() ? QString() : " -S " + shellQuoted(pane.socket));
        // display-message takes an unknown pane for no error, so a short capture comes first.
        const QString script =
            QStringLiteral("%1 capture-pane -p -t %2 -E 0 >/dev/null && y=$(%1 display-message -p -t %2 '#{cursor_y}') "
                           "&& %1 capture-pane -p -J -t %2 -S %3 -E \"$y\"")
                .arg(tmux, shellQuoted(pane.name), whole ? QStringLiteral("-") : QString::number(-RecentLines));
        const bool isLast = m_job.mode() == Mode::Once || m_job.state().hasEnded();
        m_job.host().run(HostCommand::preamble() + script, {this, std::bind_front(&Feed::take, this, whole, isLast)});
    }

    void take(bool whole, bool isLast, const Result<CommandOutput> &result)
    {
        if (result && result->status == 0) {
            const std::optional<PaneReader::News> news = m_reader.read(result->output, whole);
            if (!news)
                return capture(true);
            const QString gap = tr("Some output is missing here: it left the pane before it could be read.");
            if (news->followsGap)
                m_job.notice(tr(
                    "The pane was cleared or has scrolled too far, so some output is missing. The log marks where."));
            push((news->followsGap ? remark(gap) : QByteArray()) + news->text);
            m_hasLines = true;
            m_problem.reset();
            m_isOver = isLast;
            noteEnd();
        } else if (result) {
            explain(*result);
        } else if (result.error().kind != Error::Kind::Unreachable) {
            m_problem = result.error();
        }
        if (!m_isOver)
            QTimer::singleShot(m_job.host().isLive() ? 1s : 100ms, this, [this] { capture(false); });
        if (m_job.host().isLive())
            emit changed();
    }

    void explain(const CommandOutput &result)
    {
        const QString said = printable(result.errors).simplified();
        if (result.status == 127) {
            m_problem = Error{tr("tmux is not installed on that host."), tr("Check the host.")};
        } else if (!m_hasLines || result.status == 124) {
            m_problem = Error{tr("The pane %1 cannot be read: \"%2\".").arg(m_job.m_pane.name, said),
                              tr("\"trainscope jobs\" and \"tmux list-panes -a\" list the panes.")};
        } else {
            m_isOver = true;
            m_job.report({JobState::Stage::Gone, tr("Its pane has closed.")});
            noteEnd();
        }
    }

    TmuxJob &m_job;
    PaneReader m_reader;
    std::optional<Error> m_problem;
    bool m_hasLines = false;
    bool m_isOver = false;
};

TmuxJob::TmuxJob(JobAddress pane, const Context &context)
    : ProcessJob(context)
    , m_pane(std::move(pane))
{}

std::unique_ptr<LogFeed> TmuxJob::follow(const QString &, LogFeed::Start start)
{
    return std::make_unique<Feed>(*this, std::move(start));
}

} // namespace trainscope
