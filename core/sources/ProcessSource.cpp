#include "core/sources/ProcessSource.h"

#include "core/base/Files.h"
#include "core/host/ShellWords.h"
#include "core/jobs/JobAddress.h"
#include "core/sources/PaneFeed.h"

#include <QDateTime>

namespace trainscope {

using namespace std::chrono_literals;

namespace {

constexpr auto LifeInterval = 2000ms;
/// Its last bytes are read before its end is told, so that a clean finish is never called gone first.
constexpr auto LastBytesDelay = 1200ms;
/// A log that grows though no process here writes it is another machine's, so the search for its writer thins out.
constexpr auto FirstSeekRest = 500ms;
constexpr auto LongestSeekRest = 600'000ms;
constexpr qint64 ResumableSeconds = 7 * 24 * 3600;
constexpr qsizetype MostWatchedFolders = 6;

} // namespace

ProcessSource::ProcessSource(const Context &context)
    : Source(context)
    , m_search(lookout())
    , m_seekRest(FirstSeekRest)
{
    m_writer.folder = workingFolder();
    m_writer.words = splitShellWords(command()).value_or(QStringList());
    for (QTimer *timer : {&m_lookTimer, &m_lifeTimer, &m_seekTimer})
        timer->setSingleShot(true);
    connect(&m_lookTimer, &QTimer::timeout, this, &ProcessSource::look);
    connect(&m_lifeTimer, &QTimer::timeout, this, &ProcessSource::checkLife);
    connect(&m_seekTimer, &QTimer::timeout, this, &ProcessSource::seek);
}

ProcessSource::ProcessSource(qint64 pid, const Context &context)
    : ProcessSource(context)
{
    m_wantedPid = memory().pid > 0 ? 0 : pid;
    begin();
}

void ProcessSource::begin()
{
    if (hasProcess()) {
        m_stage = Stage::Following;
        m_lookTimer.start(0);
        m_lifeTimer.start(0);
        return;
    }
    report(state());
    watchFolders();
    m_seekTimer.start(0);
}

std::unique_ptr<LogFeed> ProcessSource::follow(const QString &output, LogFeed::Start start)
{
    if (const Result<JobAddress> pane = JobAddress::parse(output); pane && pane->kind == JobAddress::Kind::Tmux)
        return std::make_unique<PaneFeed>(*this, *pane, std::move(start), m_writer.words);
    return Source::follow(output, std::move(start));
}

QString ProcessSource::labelOf(const QString &output) const
{
    const Result<JobAddress> pane = JobAddress::parse(output);
    return pane ? pane->title() : Source::labelOf(output);
}

QStringList ProcessSource::outputPaths() const
{
    QStringList paths;
    for (const QString &output : allOutputs())
        paths += isAbsolutePath(output) ? output : pathOf(output);
    paths.removeAll(QString());
    paths.removeDuplicates();
    return paths;
}

void ProcessSource::noteGrowth()
{
    if (m_stage != Stage::Seeking || m_seekTimer.isActive() || m_isSeeking)
        return;
    seekSoon(m_seekRest);
    m_seekRest = std::min(2 * m_seekRest, LongestSeekRest);
}

void ProcessSource::seekSoon(std::chrono::milliseconds delay)
{
    if (mode() == LogFeed::Mode::Follow && (!m_seekTimer.isActive() || m_seekTimer.remainingTimeAsDuration() > delay))
        m_seekTimer.start(delay);
}

void ProcessSource::chooseWriter(const ProcessList::Answer &processes, const Choice &choice)
{
    if (m_wantedPid > 0) {
        const std::optional<FoundJob> job = processes->jobWith(m_wantedPid);
        if (!job)
            complain(
                {tr("No process %1 of yours runs on that host.").arg(m_wantedPid),
                 tr("\"trainscope jobs\" lists those that do. For a job that has ended, open its log or its folder.")});
        m_wantedPid = 0;
        return choice.send(job);
    }
    const QStringList paths = outputPaths();
    const auto next = std::ranges::find_if(processes->jobs, [&](const FoundJob &job) {
        return job.memory.started.toLongLong() > memory().started.toLongLong() && resumes(job.writer, m_writer, paths);
    });
    choice.send(next == processes->jobs.end() ? std::nullopt : std::optional(*next));
}

void ProcessSource::seek()
{
    if (m_stage != Stage::Seeking || m_isSeeking)
        return;
    m_isSeeking = true;
    lookout().processes.ask(
        {this, [this](const Result<ProcessList::Answer> &listed) {
             const ProcessList::Answer processes = listed.value_or(std::make_shared<const Processes>());
             chooseWriter(processes, {this, [this, processes](const Result<std::optional<FoundJob>> &job) {
                                          m_isSeeking = false;
                                          if (job && *job)
                                              adopt(**job, *processes);
                                          else
                                              finishLook();
                                      }});
         }});
}

void ProcessSource::adopt(const FoundJob &job, const Processes &processes)
{
    m_stage = Stage::Following;
    m_folderWatch.reset();
    m_writer = {};
    m_search.hurry();
    report({JobState::Stage::Running});
    JobMemory known = memory();
    known.pid = job.memory.pid;
    known.started = job.memory.started;
    known.began = job.memory.began;
    known.folder = job.memory.folder;
    known.command = job.memory.command;
    remember(known);
    if (mode() == LogFeed::Mode::Follow)
        m_lifeTimer.start(LifeInterval);

    search(job, processes);
    for (const QString &output : allOutputs()) {
        if (output == job.pane || (output.isEmpty() && mainPath().isEmpty()))
            emit feedOutdated(output);
    }
}

void ProcessSource::look()
{
    lookout().processes.ask({this, [this](const Result<ProcessList::Answer> &processes) {
                                 if (m_stage != Stage::Following)
                                     return;
                                 const qint64 pid = memory().pid;
                                 const bool isThere =
                                     processes && (*processes)->table.value(pid).stat.started == memory().started;
                                 const std::optional<FoundJob> job =
                                     isThere ? (*processes)->jobWith(pid) : std::nullopt;
                                 if (!job)
                                     take(fail(Error()));
                                 else if (isStillWriter(*job))
                                     search(*job, **processes);
                                 else
                                     release();
                             }});
}

void ProcessSource::search(const FoundJob &job, const Processes &processes)
{
    // A worker that has ended has still written its files.
    QList<qint64> pids = job.writer.pids;
    for (const qint64 pid : m_writer.pids.mid(0, OutputSearch::MaxFiles)) {
        if (!pids.contains(pid))
            pids += pid;
    }
    m_writer = job.writer;
    m_writer.pids = pids;

    for (const QString &output : job.writer.printed + QStringList{job.pane} + job.writer.opened) {
        if (!output.isEmpty() && takes(output))
            offer(output);
    }
    if (isFolder())
        return take(FoundOutputs());
    m_search.look(m_writer, processes.rivalsOf(job), {this, std::bind_front(&ProcessSource::take, this)});
}

void ProcessSource::take(const Result<FoundOutputs> &result)
{
    if (result) {
        FoundOutputs found = *result;
        found.certain.removeIf([this](const QString &path) { return !takes(path); });
        found.doubtful.removeIf([this](const QString &path) { return !takes(path); });
        offerAll(found);
    }
    if (m_stage == Stage::Following && mode() == LogFeed::Mode::Follow)
        m_lookTimer.start(m_search.rest());
    finishLook();
}

void ProcessSource::finishLook()
{
    m_hasLooked = true;
    emit changed();
}

void ProcessSource::checkLife()
{
    const qint64 pid = memory().pid;
    const auto judge = [this, pid](const Result<QByteArray> &bytes) {
        if (m_stage != Stage::Following)
            return;
        const ProcessStat stat = ProcessStat::parse(QString::fromLatin1(bytes.value_or(QByteArray())));
        const bool isSame = stat.started == memory().started;
        if (!bytes && bytes.error().kind != Error::Kind::NotFound)
            report({});
        else if (isSame && !stat.isZombie)
            report({JobState::Stage::Running});
        else if (isSame && stat.exitStatus)
            return end(JobState::ofExitStatus(*stat.exitStatus));
        else
            return end({JobState::Stage::Gone, tr("Process %1 is gone.").arg(pid)});
        m_lifeTimer.start(LifeInterval);
    };
    host().read(QStringLiteral("/proc/%1/stat").arg(pid), {0, 1000}, {this, judge});
}

void ProcessSource::end(const JobState &state)
{
    m_stage = Stage::Ending;
    m_lookTimer.stop();
    const auto tell = [this, state] {
        m_stage = Stage::Seeking;
        m_seekRest = FirstSeekRest;
        report(state);
        watchFolders();
        seek();
    };
    const auto finish = [this, tell](const Result<FoundOutputs> &found) {
        take(found);
        QTimer::singleShot(LastBytesDelay, this, tell);
    };

    // Many files are written at the very end. Without a look at the living process, nothing tells whose they are.
    if (m_writer.startedAt == 0 || isFolder())
        return finish(fail(Error()));

    // The next job of a loop has started by now, and is a rival.
    const auto lookOnceMore = [this, finish](const Result<ProcessList::Answer> &processes) {
        const QList<Writer> rivals = processes ? (*processes)->rivalsOf({.writer = m_writer}) : QList<Writer>();
        m_search.look(m_writer, rivals, {this, finish});
    };
    lookout().processes.ask({this, lookOnceMore});
}

/// The process lives on, and has turned to another run.
void ProcessSource::release()
{
    m_stage = Stage::Seeking;
    m_lifeTimer.stop();
    remember(&JobMemory::pid, 0);
    remember(&JobMemory::started, {});
    report({});
    finishLook();
}

/// A job that resumes this one makes a new file in one of its folders.
void ProcessSource::watchFolders()
{
    if (!state().hasEnded() || mode() == LogFeed::Mode::Once || !mainPath().isEmpty()
        || QDateTime::currentSecsSinceEpoch() > endedAt() + ResumableSeconds)
        return;
    m_folderWatch = std::make_unique<QObject>();
    QStringList folders = ownFoldersOf(workingFolder(), outputPaths());
    folders.removeIf([](const QString &folder) { return folder.contains(u'*'); });
    for (const QString &folder : QStringList{workingFolder()} + folders.mid(0, MostWatchedFolders)) {
        const auto observe = [this, seen = std::make_shared<qint64>(0)](const std::optional<FileInfo> &info) {
            const qint64 modified = info ? info->modified : -1;
            if (*seen != 0 && *seen != modified)
                seekSoon(LifeInterval);
            *seen = modified;
        };
        lookout().files.watch(folder, m_folderWatch.get(), observe);
    }
}

} // namespace trainscope
