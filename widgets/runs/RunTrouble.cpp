#include "widgets/runs/RunTrouble.h"

#include "core/jobs/CommandJob.h"
#include "core/jobs/JobAddress.h"
#include "core/runs/Outcome.h"
#include "core/workspace/Workspace.h"
#include "widgets/common/Questions.h"
#include "widgets/runs/StatusText.h"

namespace trainscope {

using Level = Banner::Level;
using Content = std::optional<Banner::Content>;

namespace {

Content ofCommand(const Run &run, const Machine &machine, QWidget *parent)
{
    auto *job = qobject_cast<CommandJob *>(run.job());
    if (!job)
        return std::nullopt;
    if (job->isActive())
        return {{Level::Notice,
                 {Tr::tr("The command is running. It ends when the window closes.")},
                 Tr::tr("Stop"),
                 [job = QPointer(job)] {
                     if (job)
                         job->stop();
                 },
                 true}};
    const auto confirm = [job, parent, host = machine.spec().name] {
        questions::confirm(parent, job, Tr::tr("Run this command on %1?").arg(host), job->command(), Tr::tr("Run"),
                           [job] { job->start(); });
    };
    const JobState &state = job->state();
    const Error usual{state.detail.isEmpty() ? Tr::tr("The command has finished.") : state.detail,
                      Tr::tr("It may start work, so it is run only when you say so.")};
    return {{state.cause && !state.cause->isStop() ? Level::Failure : Level::Notice, job->problem().value_or(usual),
             Tr::tr("Run…"), confirm}};
}

Content ofReading(const Run &run, const Workspace &workspace)
{
    std::optional<Error> problem = run.problem();
    if (!problem)
        return std::nullopt;
    if (run.isSettled() && !run.job() && RunSearch::isGlob(run.spec().path) && workspace.sweepOf(run)
        && run.lastWritten() == 0)
        return {{Level::Trouble,
                 {Tr::tr("No log matches %1 yet.").arg(run.spec().path),
                  Tr::tr("Each match becomes a run as soon as it appears.")}}};
    const bool mayAppear = problem->kind == Error::Kind::NotFound;
    if (mayAppear)
        problem->remedy += u' ' + Tr::tr("If the job has not started yet, it is read as soon as it appears.");
    return {{mayAppear ? Level::Trouble : Level::Failure, *problem}};
}

Content ofJob(const Run &run)
{
    const JobState job = currentJobState(run);
    if (job.detail.isEmpty() || Outcome::of(run).kind == Outcome::Kind::Finished)
        return std::nullopt;
    return {{.level = job.stage == JobState::Stage::Queued ? Level::Notice
                      : job.cause && !job.cause->isStop()  ? Level::Failure
                                                           : Level::Trouble,
             .message = {job.detail},
             .dismissible = true}};
}

Content ofStorage(const Run &run, Machine &machine)
{
    QStringList paths;
    for (const RatedCheckpoint &each : Workspace::checkpointsOf(run).all())
        paths += each.checkpoint.folder;
    paths.removeDuplicates();
    if (!JobAddress::isOne(run.spec().path))
        paths += run.spec().path;
    const std::optional<Error> warning = machine.modelArts().warningAbout(paths);
    return warning ? Content({.message = *warning, .dismissible = true}) : std::nullopt;
}

Content ofNotices(const Run &run)
{
    const QStringList notices = run.notices();
    if (notices.isEmpty())
        return std::nullopt;
    return {{.level = Level::Notice,
             .message = {notices.back(), notices.first(notices.size() - 1).join(u' ')},
             .dismissible = true}};
}

Content ofEmptiness(const Run &run)
{
    if (!run.isSettled() || !run.metrics().series().empty() || run.lastWritten() == 0)
        return std::nullopt;
    return {{Level::Notice,
             {Tr::tr("No metrics were found in %1 so far.").arg(run.spec().name),
              Tr::tr("If it has some, click one of the numbers below and name it. If a Python job prints late, start "
                     "it with \"python -u\".")}}};
}

} // namespace

QList<Banner::Content> troublesOf(Run &run, Workspace &workspace, QWidget *parent)
{
    Machine &machine = workspace.machineOf(run);
    QList<Banner::Content> all;
    for (const Content &content :
         {connectionBanner(machine), ofCommand(run, machine, parent), ofReading(run, workspace), ofJob(run),
          ofStorage(run, machine), ofNotices(run), ofEmptiness(run)}) {
        if (content)
            all += *content;
    }
    return all;
}

} // namespace trainscope
