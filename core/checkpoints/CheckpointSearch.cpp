#include "core/checkpoints/CheckpointSearch.h"

#include "core/checkpoints/WeightsCheck.h"

#include <QDateTime>
#include <QRegularExpression>
#include <QSet>

#include <algorithm>

namespace trainscope {

using namespace std::chrono_literals;

namespace {

/// Logs are read through the same shell, and must not wait behind a whole search.
constexpr int ListingsAtOnce = 16;
/// A folder with more subfolders than this is a data set.
constexpr qsizetype MostSubfolders = 200;
/// Only the newest can have been cut short without anybody noticing.
constexpr int MostCheckedFiles = 48;
/// One that is younger than this when first seen is watched before it is believed.
constexpr qint64 RecentSeconds = 30;

bool isWorthEntering(const QString &name, bool isGuess)
{
    static const QRegularExpression never(
        R"(\A(\.|(data(sets?)?|images?|labels|wandb|node_modules|__pycache__|site-packages|venv|(ana|mini)conda\d?|kernel_meta.*|proc|sys)\z)|_temp(_\w+)?\z)");
    static const QRegularExpression likely(
        R"(checkpoint|ckpt|weights|snapshot|\A(saved?(_models?)?|models?|out(puts?)?|rank_?\d+|best.*|final.*|last)\z)",
        QRegularExpression::CaseInsensitiveOption);
    return !name.contains(never) && (!isGuess || name.contains(likely));
}

} // namespace

CheckpointSearch::CheckpointSearch(Host &host, std::chrono::milliseconds settling)
    : m_host(host)
    , m_settling(settling)
{}

void CheckpointSearch::start(const QList<Root> &roots)
{
    if (std::exchange(m_isBusy, true))
        return;
    m_progress = {};
    for (const Root &root : roots)
        m_progress.visits.push_back({root, true});
    QMetaObject::invokeMethod(this, &CheckpointSearch::listMore, Qt::QueuedConnection);
}

void CheckpointSearch::listMore()
{
    Progress &progress = m_progress;
    while (!progress.visits.empty() && progress.pending < ListingsAtOnce && progress.listed < MaxFolders) {
        const Visit visit = progress.visits.front();
        progress.visits.pop_front();
        ++progress.pending;
        ++progress.listed;
        m_host.list(visit.folder.path, {this, [this, visit](const Result<Listing> &listing) {
                                            --m_progress.pending;
                                            take(visit, listing);
                                            listMore();
                                        }});
    }
    if (progress.pending == 0)
        group();
}

/// An outage voids the search, since what was not read would pass for whole.
void CheckpointSearch::noteFailure(const Error &error, bool isOfRoot)
{
    if (error.kind == Error::Kind::Unreachable || (isOfRoot && !m_progress.problem))
        m_progress.problem = error;
}

void CheckpointSearch::take(const Visit &visit, const Result<Listing> &listing)
{
    if (!listing) {
        noteFailure(listing.error(), visit.isRoot);
        return;
    }
    if (visit.isRoot && !m_progress.roots.contains(listing->path))
        m_progress.roots += listing->path;
    m_progress.tree.insert(listing->path, *listing);
    m_progress.isCutShort = m_progress.isCutShort || (listing->truncated && visit.isRoot && !visit.folder.isGuess);

    const bool entersCheckpoint = !visit.isRoot && !visit.isInside && grouping::isOneCheckpoint(*listing);
    const bool isInside = visit.isInside || entersCheckpoint;
    const int depth = entersCheckpoint ? UsualDepth : visit.folder.depth;
    const bool isDataSet =
        std::ranges::count(listing->entries, FileInfo::Type::Folder, &FileInfo::type) > MostSubfolders;
    for (const FileInfo &entry : listing->entries) {
        if (entry.type != FileInfo::Type::Folder || depth < 0)
            continue;
        const Visit next{{joinPath(listing->path, entry.name), depth - 1, visit.folder.isGuess}, false, isInside};
        // Depth first within a checkpoint, so that the limit leaves none half listed.
        if (isInside)
            m_progress.visits.push_front(next);
        else if (grouping::isNumberedFolder(entry.name)
                 || (depth > 0 && !isDataSet && isWorthEntering(entry.name, visit.folder.isGuess)))
            m_progress.visits.push_back(next);
    }
}

void CheckpointSearch::group()
{
    Progress &progress = m_progress;
    QSet<QString> known;
    QSet<QString> folders;
    for (const QString &root : std::as_const(progress.roots)) {
        for (const Checkpoint &checkpoint : grouping::checkpointsIn(progress.tree, root)) {
            if (!known.contains(checkpoint.path()))
                progress.checkpoints += checkpoint;
            known += checkpoint.path();
            folders += checkpoint.folder;
        }
    }
    grouping::sortOldestFirst(progress.checkpoints);
    noteChanges();

    progress.pending = 1;
    for (const QString &folder : std::as_const(folders)) {
        for (const FileInfo &file : progress.tree[folder].entries) {
            if (file.type == FileInfo::Type::File
                && (file.name == "latest" || file.name == "latest_checkpointed_iteration.txt"))
                readTracker(folder, file.name);
        }
    }
    int budget = MostCheckedFiles;
    for (qsizetype i = progress.checkpoints.size() - 1; i >= 0; --i) {
        for (const FileInfo &file : progress.checkpoints[i].files) {
            if (weightsCheck::appliesTo(file) && budget-- > 0)
                checkWeights(i, file);
        }
    }
    finishOne();
}

void CheckpointSearch::noteChanges()
{
    // The host's clock may be wrong, so after the first look, age counts only from the host's own newest file.
    qint64 now = QDateTime::currentSecsSinceEpoch();
    if (!m_folders.isEmpty()) {
        qint64 newest = 0;
        for (const Checkpoint &checkpoint : std::as_const(m_progress.checkpoints))
            newest = std::max(newest, checkpoint.fingerprint().modified);
        now = std::min(now, newest);
    }
    QHash<QString, Sighting> sightings;
    for (Checkpoint &checkpoint : m_progress.checkpoints) {
        const auto earlier = m_sightings.constFind(checkpoint.path());
        const bool isNew = earlier == m_sightings.cend();
        const bool isOld = isNew && now - checkpoint.fingerprint().modified > RecentSeconds;
        const Sighting sighting = !isNew && earlier->files == checkpoint.files
                                      ? *earlier
                                      : Sighting{checkpoint.files, QDeadlineTimer(isOld ? 0ms : m_settling)};
        checkpoint.isBeingWritten = !sighting.settled.hasExpired();
        sightings.insert(checkpoint.path(), sighting);
    }
    if (!m_progress.problem || m_progress.problem->kind != Error::Kind::Unreachable)
        m_sightings = sightings;
}

/// DeepSpeed and Megatron name a checkpoint in such a file once every rank has written its part.
void CheckpointSearch::readTracker(const QString &folder, const QString &name)
{
    ++m_progress.pending;
    m_host.read(joinPath(folder, name), {0, 200},
                {this, [this, folder, name](const Result<QByteArray> &bytes) {
                     if (!bytes)
                         noteFailure(bytes.error());
                     const std::optional<qint64> last =
                         CheckpointName::of(QString::fromUtf8(bytes.value_or(QByteArray()).trimmed())).step;
                     for (Checkpoint &each : m_progress.checkpoints) {
                         if (last && each.isFolder && each.folder == folder && each.says.step > last
                             && each.flaw.isEmpty())
                             each.flaw = tr("The file \"%1\" does not name it yet.").arg(name);
                     }
                     finishOne();
                 }});
}

void CheckpointSearch::checkWeights(qsizetype index, const FileInfo &file)
{
    const QString path = joinPath(m_progress.checkpoints[index].folder, file.name);
    const Reply<bool> reply(this, [this, index, path, file](const Result<bool> &isCut) {
        if (isCut)
            m_progress.truncations.insert(path, {file, *isCut});
        else
            noteFailure(isCut.error());
        if (QString &flaw = m_progress.checkpoints[index].flaw; isCut.value_or(false) && flaw.isEmpty())
            flaw = tr("%1 is cut short. The run may have died while saving.").arg(baseName(file.name));
        finishOne();
    });
    ++m_progress.pending;
    if (const auto known = m_truncations.constFind(path); known != m_truncations.cend() && known->first == file)
        reply.post(known->second);
    else
        weightsCheck::isCutShort(m_host, path, file.size, reply);
}

void CheckpointSearch::finishOne()
{
    if (--m_progress.pending > 0)
        return;
    m_isBusy = false;
    m_problem = m_progress.problem;
    if (!m_problem || m_problem->kind != Error::Kind::Unreachable) {
        m_checkpoints = m_progress.checkpoints;
        m_folders = m_progress.roots;
        m_truncations = m_progress.truncations;
        m_isCutShort = m_progress.isCutShort || !m_progress.visits.empty();
    }
    m_progress = {};
    emit finished();
}

} // namespace trainscope
