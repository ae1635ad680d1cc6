#include "core/runs/Run.h"

#include "core/base/Files.h"
#include "core/base/Sha256.h"
#include "core/jobs/Job.h"
#include "core/logs/LogNames.h"
#include "core/runs/LogFinder.h"
#include "core/runs/StandardInput.h"

#include <QDir>

#include <algorithm>
#include <vector>

namespace trainscope {

namespace {

/// A backlog smaller than this is gone before a progress figure could be read.
constexpr qint64 NoticeableBacklog = 2 * LogFollower::ChunkBytes;

/// A name from a host never becomes a local one.
QString mirrorName(const QString &file)
{
    return file.isEmpty() ? QStringLiteral("main") : QString::fromLatin1(Sha256::of(file.toUtf8()).left(24));
}

} // namespace

Run::Run(RunSpec spec, LogPoller &poller, Options options, QObject *parent)
    : QObject(parent)
    , m_spec(std::move(spec))
    , m_poller(poller)
    , m_options(std::move(options))
    , m_config(host(), m_strand, m_options.mirrorFolder)
{
    setUrgent(false);
    connect(&m_config, &RunConfig::changed, this, &Run::applyBatchSize);
    connect(&m_config, &RunConfig::changed, this, &Run::scheduleAdvance);
    connect(&host(), &Host::statusChanged, this, &Run::changed);
    makeJob();
    start();
}

void Run::makeJob()
{
    m_job = Job::make(m_spec.path, {m_poller, m_options.mode, m_spec.job});
    if (!m_job)
        return;
    connect(m_job.get(), &Job::changed, this, &Run::scheduleAdvance);
    connect(m_job.get(), &Job::memoryChanged, this, [this] {
        m_spec.job = m_job->memory();
        emit specChanged();
    });
}

bool Run::hasJobLogs() const
{
    return m_job && m_job->hasOwnLogs();
}

void Run::attach(const QMap<QString, QString> &jobMemory)
{
    if (jobMemory.value("pid") == m_spec.job.value("pid") && jobMemory.value("started") == m_spec.job.value("started"))
        return;
    m_files.clear();
    m_spec.job = jobMemory;
    makeJob();
    start();
    emit specChanged();
}

Run::~Run() = default;

void Run::start()
{
    m_files.clear();
    m_finder.reset();
    m_reader = std::make_shared<RunReader>(m_options.rules);
    m_metrics = std::make_unique<Metrics>();
    applyBatchSize();
    for (const QString &name : m_spec.isFolder || hasJobLogs() ? m_spec.files : QStringList{QString()})
        addFile(name);
    if (m_spec.isFolder) {
        m_finder = std::make_unique<LogFinder>(m_poller, m_spec.path);
        connect(m_finder.get(), &LogFinder::found, this, &Run::addFoundFiles);
        connect(m_finder.get(), &LogFinder::found, this, &Run::advance);
    }
    advance();
}

void Run::applyBatchSize()
{
    m_metrics->setBatchSizes(m_spec.batchSize, m_config.batchSize());
}

void Run::addFile(const QString &name)
{
    const QString mirror =
        m_options.mirrorFolder.isEmpty() ? QString() : joinPath(m_options.mirrorFolder, mirrorName(name));
    const int number = static_cast<int>(m_files.size());
    const int rank = hasJobLogs() ? m_job->rankOf(name) : rankInName(name);
    const RunFile::Pipeline pipeline{m_strand, m_reader, *m_metrics};
    m_files.push_back(std::make_unique<RunFile>(pipeline, number, name, rank, mirror, m_rhythms[name]));
    const RunFile *file = m_files.back().get();

    // Both can destroy the file, so they wait until it has returned.
    connect(file, &RunFile::outdated, this, &Run::start, Qt::QueuedConnection);
    connect(file, &RunFile::changed, this, &Run::scheduleAdvance);
    connect(file, &RunFile::replaced, this, [this, name] {
        const QString notice =
            tr("%1 was rotated or replaced. Its earlier lines are kept, and the new file follows them.")
                .arg(name.isEmpty() ? baseName(m_spec.path) : name);
        if (!m_notices.contains(notice))
            m_notices += notice;
    });
}

void Run::becomeFolder()
{
    m_spec.isFolder = true;
    start();
    emit specChanged();
}

void Run::addFoundFiles(const QStringList &names)
{
    const qsizetype known = m_spec.files.size();
    for (const QString &name : names) {
        if (m_spec.files.contains(name) || m_spec.files.size() >= MaxFiles)
            continue;
        m_spec.files += name;
        addFile(name);
    }
    if (m_spec.files.size() > known)
        emit specChanged();
}

void Run::scheduleAdvance()
{
    if (!std::exchange(m_advanceDue, true))
        QMetaObject::invokeMethod(this, &Run::advance, Qt::QueuedConnection);
}

/// Starts whatever may start. Mirrors are replayed in order, and so are a folder's event files read, because each
/// continues the series of the one before.
void Run::advance()
{
    m_advanceDue = false;
    if (hasJobLogs())
        addFoundFiles(m_job->logs());
    const LogFollower *first =
        m_files.empty() || m_spec.isFolder || hasJobLogs() ? nullptr : m_files.front()->follower();
    if (first && first->file() && first->file()->type == FileInfo::Type::Folder
        && m_files.front()->bytesParsed() == 0) {
        becomeFolder();
        return;
    }

    QSet<QString> waitingFolders;
    for (const std::unique_ptr<RunFile> &file : m_files) {
        file->replay();
        if (!file->isReplayed())
            break;
        if (m_spec.path == "-") {
            if (!std::exchange(m_readsInput, true))
                readStandardInput(this, [this](Chunk chunk, Reply<void> reply) {
                    m_files.front()->append(std::move(chunk), std::move(reply));
                });
            continue;
        }
        const bool isEvents = looksLikeEventFile(file->name());
        if (!isEvents || !waitingFolders.contains(parentPath(file->name())))
            follow(*file);
        if (isEvents && !file->isSettled())
            waitingFolders += parentPath(file->name());
    }
    if (m_options.readsConfig && m_job && m_job->memory().contains("command"))
        m_config.setCommandLine(m_job->memory()["command"]);
    if (m_options.readsConfig && (m_finder ? m_finder->isSettled() : first && first->file()))
        m_config.look(m_spec);
    announce();
}

void Run::follow(RunFile &file)
{
    file.follow([&](LogFeed::Start from) -> std::unique_ptr<LogFeed> {
        if (hasJobLogs())
            return m_job->follow(file.name(), std::move(from));
        return std::make_unique<LogFollower>(m_poller,
                                             m_spec.isFolder ? joinPath(m_spec.path, file.name()) : m_spec.path,
                                             from.position, from.sink, m_options.mode);
    });
}

void Run::announce()
{
    if (m_join) {
        std::vector<MetricsJoin::Part> parts;
        for (const Run *part : m_parts + QList<Run *>{this})
            parts.push_back({part->m_metrics.get(), int(part->m_files.size()), part->loadedFraction().has_value()});
        m_join->update(parts);
    }
    emit changed();
}

void Run::setParts(const QList<Run *> &parts)
{
    for (Run *part : std::exchange(m_parts, parts))
        part->disconnect(this);
    m_spec.parts.clear();
    for (const Run *part : parts) {
        m_spec.parts += part->m_spec.id;
        connect(part, &Run::changed, this, &Run::announce);
    }
    m_join.reset();
    if (!parts.isEmpty())
        m_join.emplace();
    emit specChanged();
    announce();
}

QList<const RunFile *> Run::files() const
{
    QList<const RunFile *> all;
    for (const Run *part : m_parts)
        all += part->files();
    for (const std::unique_ptr<RunFile> &file : m_files)
        all += file.get();
    return all;
}

QList<Incident> Run::incidents() const
{
    QList<Incident> all = m_metrics->incidents().values();
    for (Incident &incident : all)
        incident.cause.file += int(files().size() - std::ssize(m_files));
    return all;
}

QList<ProblemLine> Run::problems() const
{
    QList<ProblemLine> all;
    int firstFile = 0;
    const auto add = [&](const Run &run) {
        for (const ProblemLine &problem : run.m_metrics->problems())
            all += ProblemLine{firstFile + problem.file, problem.line};
        firstFile += int(run.m_files.size());
    };
    for (const Run *part : m_parts)
        add(*part);
    add(*this);
    std::ranges::sort(all);
    return all;
}

QStringList Run::fileNames() const
{
    QStringList names;
    const auto add = [&](const Run &run) {
        for (const std::unique_ptr<RunFile> &file : run.m_files) {
            const QString &name = file->name();
            names +=
                m_parts.isEmpty() ? name : joinPath(run.m_spec.name, name.isEmpty() ? baseName(run.m_spec.path) : name);
        }
    };
    for (const Run *part : m_parts)
        add(*part);
    add(*this);
    return names;
}

bool Run::hasFinished() const
{
    const auto latest = [this](Training training) {
        std::optional<qint64> time;
        for (const std::unique_ptr<RunFile> &file : m_files) {
            if (file->training() == training)
                time = std::max(time.value_or(0), file->lastWritten());
        }
        return time;
    };
    const std::optional<qint64> end = latest(Training::Finished);
    return end && latest(Training::UnderWay) <= *end + LateSeconds;
}

void Run::edit(const std::function<void(RunSpec &)> &change)
{
    const RunSpec before = m_spec;
    change(m_spec);
    if (m_spec == before)
        return;
    applyBatchSize();
    for (Run *part : m_spec.batchSize != before.batchSize ? m_parts : QList<Run *>())
        part->edit([this](RunSpec &spec) { spec.batchSize = m_spec.batchSize; });
    emit specChanged();
    announce();
}

QString Run::seriesKey(const SeriesInfo &info)
{
    return phaseId(info.phase) + u':' + info.name;
}

QString Run::nameOf(const Series &series) const
{
    const SeriesInfo &info = series.info();
    return m_spec.seriesNames.isEmpty() ? info.name : m_spec.seriesNames.value(seriesKey(info), info.name);
}

bool Run::isHidden(const Series &series) const
{
    return !m_spec.hiddenSeries.isEmpty() && m_spec.hiddenSeries.contains(seriesKey(series.info()));
}

const Series *Run::headline(Role role, Phase phase) const
{
    return metrics().headline(role, phase, [this](const Series &series) { return !isHidden(series); });
}

std::vector<const Series *> Run::singleValues() const
{
    std::vector<const Series *> all = metrics().series();
    if (std::ranges::any_of(all, [](const Series *series) {
            return series->info().role != Role::Other || series->info().unit.isEmpty();
        }))
        return {};
    std::erase_if(all, [this](const Series *series) { return isHidden(*series); });
    std::ranges::sort(all, {}, [](const Series *series) { return series->info().name; });
    return all;
}

bool Run::isSettled() const
{
    return !m_advanceDue && !m_config.isBusy() && (!m_finder || m_finder->isSettled())
           && (!hasJobLogs() || m_job->isSettled()) && std::ranges::all_of(m_files, &RunFile::isSettled);
}

std::optional<double> Run::loadedFraction() const
{
    qint64 parsed = 0;
    qint64 left = 0;
    for (const std::unique_ptr<RunFile> &file : m_files) {
        parsed += file->bytesParsed();
        left += file->bytesLeft();
    }
    return left > NoticeableBacklog ? std::optional(double(parsed) / double(parsed + left)) : std::nullopt;
}

std::optional<Error> Run::problem() const
{
    if (m_job && m_job->problem())
        return m_job->problem();
    if (m_finder && m_finder->problem())
        return m_finder->problem();
    if (m_finder && m_finder->isSettled() && m_files.empty()) {
        return Error{tr("%1 holds no log, metrics table or event file.").arg(m_spec.path),
                     tr("Check the folder, or name the log file itself."), Error::Kind::NotFound};
    }
    for (const std::unique_ptr<RunFile> &file : m_files) {
        // Files come and go in a folder, and a job need not have written all of its own.
        if (const std::optional<Error> error = file->problem();
            error && !((m_finder || (hasJobLogs() && m_files.size() > 1)) && error->kind == Error::Kind::NotFound))
            return error;
    }
    return std::nullopt;
}

QStringList Run::notices() const
{
    QStringList all =
        m_notices + m_metrics->notices() + m_config.notices() + (m_job ? m_job->notices() : QStringList());
    if (m_spec.files.size() >= MaxFiles || (m_finder && m_finder->isCutShort())) {
        all += tr("Only %1 logs in %2 folders are read for one run. Choose a folder further down.")
                   .arg(MaxFiles)
                   .arg(LogFinder::MaxFolders);
    }
    return all;
}

qint64 Run::lastWritten() const
{
    qint64 last = 0;
    for (const std::unique_ptr<RunFile> &file : m_files)
        last = std::max(last, file->lastWritten());
    return last;
}

qint64 Run::mirroredBytes() const
{
    qint64 bytes = 0;
    for (const RunFile *file : files())
        bytes += file->mirroredBytes();
    return bytes;
}

void Run::setRules(RuleSet rules)
{
    m_options.rules = std::move(rules);
    start();
}

void Run::discard()
{
    setUrgent(true);
    m_files.clear();
    m_job.reset();
    m_finder.reset();
    if (!m_options.mirrorFolder.isEmpty()) {
        m_strand.post([reader = std::move(m_reader), folder = m_options.mirrorFolder]() mutable {
            reader.reset();
            QDir(folder).removeRecursively();
        });
    }
}

} // namespace trainscope
