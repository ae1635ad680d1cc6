#include "core/sources/PathSource.h"

#include "core/base/Files.h"
#include "core/logs/TrackerNames.h"
#include "core/sources/LogFinder.h"

namespace trainscope {

namespace {

QStringList filesOf(const FoundJob &job)
{
    return job.writer.printed + job.writer.opened;
}

} // namespace

PathSource::PathSource(QString path, const Context &context)
    : ProcessSource(context)
    , m_path(std::move(path))
{
    if (context.isFolder) {
        becomeFolder();
        return;
    }
    m_kindWatch = std::make_unique<QObject>();
    const std::optional<trackers::DatabaseAddress> database = trackers::DatabaseAddress::parse(m_path);
    lookout().files.watch(database ? database->path : m_path, m_kindWatch.get(),
                          std::bind_front(&PathSource::observe, this));
}

PathSource::~PathSource() = default;

void PathSource::observe(const std::optional<FileInfo> &info)
{
    const bool isNews = !m_isSeen || info;
    m_isSeen = true;
    if (info)
        m_kindWatch.release()->deleteLater();
    if (info && info->type == FileInfo::Type::Folder) {
        becomeFolder();
    } else if (info && !m_hasBegun) {
        m_hasBegun = true;
        begin();
    }
    if (isNews)
        emit changed();
}

void PathSource::becomeFolder()
{
    m_isSeen = true;
    m_finder = std::make_unique<LogFinder>(lookout().files, m_path);
    connect(m_finder.get(), &LogFinder::found, this, &PathSource::takeFiles);
}

void PathSource::takeFiles(const QStringList &names)
{
    for (const QString &name : names)
        offer(name);
    if (m_finder->isCutShort()) {
        notice(tr("Only the logs in %1 folders are read for one run. Choose a folder further down.")
                   .arg(LogFinder::MaxFolders));
    }
    if (m_finder->isSettled()) {
        for (const QString &history : m_finder->checkpointHistories())
            offerFile(history);
        if (!m_hasBegun) {
            m_hasBegun = true;
            begin();
        }
    }
    emit changed();
}

std::optional<Error> PathSource::problem() const
{
    if (m_finder && m_finder->problem())
        return m_finder->problem();
    if (m_finder && m_finder->isSettled() && allOutputs().isEmpty()) {
        return Error{tr("%1 holds no log, metrics table or event file.").arg(m_path),
                     tr("Check the folder, or name the log file itself."), Error::Kind::NotFound};
    }
    return ProcessSource::problem();
}

bool PathSource::isSettled() const
{
    return m_isSeen && (!m_finder || m_finder->isSettled()) && (!m_hasBegun || ProcessSource::isSettled());
}

QStringList PathSource::outputs() const
{
    return isFolder() ? ProcessSource::outputs() : QStringList{QString()} + ProcessSource::outputs();
}

QString PathSource::pathOf(const QString &output) const
{
    if (output.isEmpty())
        return isFolder() ? QString() : m_path;
    if (!isFolder() || isAbsolutePath(output) || output.startsWith("tmux://"))
        return ProcessSource::pathOf(output);
    return fileOf(output).isEmpty() ? QString() : joinPath(m_path, fileOf(output));
}

void PathSource::chooseWriter(const ProcessList::Answer &processes, const Choice &choice)
{
    QStringList own = isFolder() ? outputPaths() : QStringList{m_path};
    QSet<QString> ownNames;
    for (const QString &path : std::as_const(own))
        ownNames += baseName(path);
    QStringList written;
    for (const FoundJob &job : processes->jobs)
        written += filesOf(job);
    if (isFolder())
        written.removeIf([&](const QString &path) { return !ownNames.contains(baseName(path)); });
    if (written.isEmpty())
        return choice.send(std::nullopt);

    // Links and relative paths make two names of one file.
    const auto match = [=, this](const Result<FileInfos> &infos) {
        const FileInfos all = infos.value_or(FileInfos(written.size() + own.size()));
        for (qsizetype i = 0; i < written.size(); ++i) {
            const auto isSame = [&](const std::optional<FileInfo> &file) {
                return file && all[i] && file->identity != 0 && file->identity == all[i]->identity
                       && std::abs(file->modified - all[i]->modified) <= 1;
            };
            if (std::none_of(all.begin() + written.size(), all.end(), isSame))
                continue;
            remember(&JobMemory::writtenPath, written[i]);
            return choice.send(*std::ranges::find_if(
                processes->jobs, [&](const FoundJob &job) { return filesOf(job).contains(written[i]); }));
        }
        choice.send(std::nullopt);
    };
    host().stat(written + own, {this, match});
}

bool PathSource::isStillWriter(const FoundJob &job) const
{
    return filesOf(job).contains(memory().writtenPath);
}

bool PathSource::takes(const QString &output) const
{
    return !isFolder() && output != memory().writtenPath;
}

} // namespace trainscope
