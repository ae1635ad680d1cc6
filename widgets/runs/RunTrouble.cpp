#include "widgets/runs/RunTrouble.h"

#include "core/base/Secrets.h"
#include "core/base/Text.h"
#include "core/checkpoints/Resume.h"
#include "core/diagnosis/Explanation.h"
#include "core/jobs/JobAddress.h"
#include "core/runs/Outcome.h"
#include "core/runs/Warnings.h"
#include "core/sources/CommandSource.h"
#include "core/workspace/Workspace.h"
#include "widgets/common/Questions.h"
#include "widgets/runs/OutputsDialog.h"
#include "widgets/runs/ResumeDialog.h"
#include "widgets/runs/StatusText.h"

#include <algorithm>

namespace trainscope {

using Level = Banner::Level;
using Content = std::optional<Banner::Content>;

namespace {

Content ofCommand(const Run &run, const Machine &machine, QWidget *parent)
{
    auto *job = qobject_cast<CommandSource *>(&run.source());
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
        const QString question = Tr::tr("Run this command on %1?").arg(host);
        if (!job->text().contains(secrets::Mask))
            return questions::confirm(parent, job, question, job->text(), Tr::tr("Run"), [job] { job->start(); });
        questions::askText(parent, job, question, Tr::tr("Secrets are not saved. Type yours in place of ***."),
                           job->text(), [job](const QString &command) {
                               job->setText(command);
                               job->start();
                           });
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
    if (run.isSettled() && !JobAddress::isOne(run.spec().path) && RunSearch::isGlob(run.spec().path)
        && workspace.sweeps().covering(run.spec()) && run.lastWritten() == 0)
        return {{Level::Trouble,
                 {Tr::tr("No log matches %1 yet.").arg(run.spec().path),
                  Tr::tr("Each match becomes a run as soon as it appears.")}}};
    const bool mayAppear = problem->kind == Error::Kind::NotFound;
    if (mayAppear)
        problem->remedy += u' ' + Tr::tr("If the job has not started yet, it is read as soon as it appears.");
    return {{mayAppear ? Level::Trouble : Level::Failure, *problem}};
}

Content ofCause(Run &run, RunServices &services, QWidget *parent, const std::function<void(int, qint64)> &showLine)
{
    const Outcome outcome = Outcome::of(run);
    if (!outcome.cause || run.loadedFraction())
        return std::nullopt;
    const Cause &cause = *outcome.cause;
    const Error explanation = explain(cause);
    const QString file = run.files().size() > 1 ? run.fileNames().value(cause.file) : QString();
    const QString place = file.isEmpty() ? Tr::tr("Line %1").arg(cause.line)
                                         : Tr::tr("%1, line %2").arg(file, QString::number(cause.line));
    const QString said = cause.message.size() > 180 ? cause.message.left(180) + u'…' : cause.message;
    const qint64 time = cause.line > 0 ? run.files()[cause.file]->lastWritten() : run.lastWritten();
    const QString devices =
        outcome.kind == Outcome::Kind::Failed ? devicesBefore(services.site().devices(), time) : QString();
    const Checkpoint *checkpoint = lastGoodCheckpoint(services.checkpoints());

    const QStringList lines = {
        cause.line > 0 ? Tr::tr("%1: %2").arg(place, said) : said, explanation.remedy,
        devices.isEmpty() ? QString() : Tr::tr("Just before: %1.").arg(devices),
        checkpoint ? Tr::tr("The last complete checkpoint before that is %1.").arg(checkpoint->name) : QString()};
    Banner::Content content{.level = cause.isStop() ? Level::Trouble : Level::Failure,
                            .message = {explanation.cause, joinNonEmpty(lines, "\n")},
                            .dismissible = true};
    if (checkpoint) {
        content.actionText = Tr::tr("How to resume…");
        content.action = [subject = QPointer(&services.checkpoints()), parent] {
            if (subject)
                showResume(*subject, parent);
        };
    }
    if (cause.line > 0) {
        content.secondText = Tr::tr("Show the line");
        content.second = std::bind_front(showLine, cause.file, cause.line);
    }
    return content;
}

Content ofSilence(const Run &run)
{
    const RunStatus::State state = currentStatus(run).state;
    if (run.spec().isEarlier())
        return std::nullopt;
    if (state == RunStatus::State::Vanished && !qobject_cast<CommandSource *>(&run.source()))
        return {
            {.message =
                 {Tr::tr("The process has ended, and nothing says why."),
                  currentJobState(run).detail + u' '
                      + Tr::tr(
                          "It may have finished, or been killed for want of memory or by a restart of the machine.")},
             .dismissible = true}};
    if (state == RunStatus::State::Quiet && currentJobState(run).stage == JobState::Stage::Running)
        return {{.message = {Tr::tr("The process is alive, but has been quiet for longer than usual."),
                             Tr::tr("It may be evaluating, compiling or stuck. Python holds back redirected output "
                                    "unless started with \"python -u\".")},
                 .dismissible = true}};
    return std::nullopt;
}

QList<Error> warningsFor(const Run &run, RunServices &services)
{
    const Checkpoint *latest = lastGoodCheckpoint(services.checkpoints());
    return currentStatus(run).state == RunStatus::State::Running
               ? warningsAbout(run, services.site().devices(), latest ? latest->fingerprint().bytes : 0)
               : QList<Error>();
}

Content ofJob(const Run &run)
{
    const JobState job = currentJobState(run);
    if (job.detail.isEmpty() || job.hasEnded())
        return std::nullopt;
    return {{.level = job.stage == JobState::Stage::Queued ? Level::Notice : Level::Trouble,
             .message = {job.detail},
             .dismissible = true}};
}

Content ofStorage(RunServices &services, const Run &run, Machine &machine)
{
    QStringList paths;
    for (const RatedCheckpoint &each : services.checkpoints().all())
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

Content ofUndecided(Run &run, QWidget *parent)
{
    const QStringList files = run.undecidedFiles();
    if (files.isEmpty())
        return std::nullopt;
    const QString first = printable(run.source().labelOf(files.front()));
    const QString doubt = files.size() == 1 ? Tr::tr("%1 may be this run's, or another job's.").arg(first)
                                            : Tr::tr("%1 and %2 more may be this run's, or another job's.")
                                                  .arg(first, QString::number(files.size() - 1));
    const auto choose = [subject = QPointer(&run), parent] {
        if (subject)
            (new OutputsDialog(*subject, parent))->open();
    };
    return {
        {Level::Notice, {doubt, Tr::tr("Such a file is not read until you say so.")}, Tr::tr("Choose…"), choose, true}};
}

Content ofEmptiness(const Run &run)
{
    if (!run.isSettled() || !run.undecidedFiles().isEmpty())
        return std::nullopt;
    if (run.files().isEmpty() && !run.source().pids().isEmpty()) {
        return {{Level::Notice,
                 {Tr::tr("What this job prints cannot be read, and it has written no metrics file so far."),
                  Tr::tr("One is shown as soon as it appears. To see what a job prints, start it in tmux, or add "
                         "\"2>&1 | tee train.log\".")}}};
    }
    if (!run.metrics().series().empty() || run.lastWritten() == 0)
        return std::nullopt;
    return {{Level::Notice,
             {Tr::tr("No metrics were found in %1 so far.").arg(run.spec().name),
              Tr::tr("If it has some, click one of the numbers below and name it. If a Python job prints late, start "
                     "it with \"python -u\".")}}};
}

} // namespace

QList<Banner::Content> troublesOf(Run &run, Workspace &workspace, QWidget *parent,
                                  const std::function<void(int, qint64)> &showLine)
{
    Machine &machine = workspace.machineOf(run);
    RunServices &services = workspace.servicesOf(run);
    const bool stoppedByUser =
        qobject_cast<CommandSource *>(&run.source()) && currentStatus(run).state == RunStatus::State::Stopped;
    QList<Banner::Content> all;
    for (const Content &content :
         {connectionBanner(machine, workspace),
          run.problem() || stoppedByUser ? Content() : ofCause(run, services, parent, showLine),
          ofCommand(run, machine, parent), ofReading(run, workspace), ofSilence(run), ofJob(run),
          ofStorage(services, run, machine), ofUndecided(run, parent), ofNotices(run), ofEmptiness(run)}) {
        if (content)
            all += *content;
    }
    for (const Error &warning : warningsFor(run, services))
        all += Banner::Content{.message = warning, .dismissible = true};
    std::ranges::stable_partition(
        all, [](const Banner::Content &content) { return content.level != Level::Notice || !content.dismissible; });
    return all;
}

} // namespace trainscope
