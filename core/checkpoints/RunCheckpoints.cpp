#include "core/checkpoints/RunCheckpoints.h"

#include "core/base/Files.h"
#include "core/checkpoints/Grouping.h"
#include "core/checkpoints/SearchRoots.h"
#include "core/logs/LogNames.h"
#include "core/runs/Run.h"
#include "core/sources/Source.h"

#include <QRegularExpression>

#include <algorithm>

namespace trainscope {

namespace {
/// The rest after a search, against the time that it took.
constexpr int RestFactor = 10;
constexpr int SlowFactor = 6;

/// The run's own folder, above those that frameworks make in it for their logs.
QString outputFolderOf(const QString &file)
{
    static const QRegularExpression forLogs(
        R"((/checkpoint-\*|/runs/[A-Z][a-z]{2}\d\d_\d\d-[^/]*|/\d{8}_\d{6}(/vis_data)?|/(tb|tensorboard|logs?)(/train|/validation)?)\z)");
    return parentPath(file).remove(forLogs);
}
} // namespace

RunCheckpoints::RunCheckpoints(Run &run, CheckpointHost own,
                               std::function<CheckpointHost(const CloudPlace &)> findStorage,
                               std::chrono::milliseconds settling)
    : m_run(run)
    , m_own(std::move(own))
    , m_findStorage(std::move(findStorage))
    , m_interval(settling / 2)
    , m_search(*m_own.host, settling)
{
    connect(&m_search, &CheckpointSearch::finished, this, &RunCheckpoints::searchStorage);
    connect(&run, &Run::specChanged, this, [this] { m_ratedFor.reset(); }); // A series may have been hidden.
}

void RunCheckpoints::keepFresh(Pace pace)
{
    const bool isSlow = pace == Pace::Slow && std::ranges::none_of(search().checkpoints(), &Checkpoint::isBeingWritten);
    if (!m_isCurrent || m_sinceSearch.hasExpired(m_rest.count() * (isSlow ? SlowFactor : 1)))
        start();
}

void RunCheckpoints::searchNow()
{
    m_isCurrent = false;
    m_isWantedAgain = m_isBusy;

    start();
}

void RunCheckpoints::start()
{
    const bool isRead = m_run.isSettled() || m_run.lastWritten() > 0;
    if (m_isBusy || !m_own.host->isLive() || !isRead || m_run.loadedFraction() || m_run.spec().path == "-")
        return;
    m_isBusy = true;
    m_hints.addSettings(m_run.settings());

    QList<LogText> texts;
    qint64 bytes = 0;
    for (const RunOutput *file : m_run.files()) {
        texts += file->text();
        bytes += file->bytesParsed();
    }
    if (std::exchange(m_hintedBytes, bytes) == bytes)
        return findRoots();
    runInBackground(
        [hints = m_hints, texts]() mutable {
            for (const LogText &text : texts)
                hints.addLog(text);
            return hints;
        },
        Reply<SaveHints>(this, [this](const Result<SaveHints> &hints) {
            m_hints = *hints;
            findRoots();
        }));
}

void RunCheckpoints::findRoots()
{
    const RunSpec &spec = m_run.spec();
    const Source &source = m_run.source();
    RunPlace place{source.mainPath(), spec.isFolder,
                   source.workingFolder().isEmpty() ? m_workingFolder : source.workingFolder(), spec.checkpointFolders};
    for (const RunOutput *file : m_run.files()) {
        if (!file->decoded()->state().labels.tracker.isEmpty())
            continue;
        if (place.path.isEmpty() && isAbsolutePath(file->name()) && !looksLikeTable(file->name())
            && !looksLikeRecords(file->name()))
            place.path = file->name();
        else if (const qsizetype root = file->name().indexOf(u'/'); root == 0 || file->name().contains(":/"))
            place.outputFolders += outputFolderOf(file->name().sliced(root));
    }
    // Output that is no file counts as a log in the working folder.
    if (place.path.isEmpty())
        place.path = joinPath(place.workingFolder, "output");
    place.named.removeIf(SaveHints::isObjectStorage);
    place.outputFolders.removeDuplicates();
    place.outputFolders.removeAll(place.workingFolder);
    m_cost.start();
    findSearchRoots(*m_own.host, place, m_hints, {this, [this](const Result<QList<CheckpointSearch::Root>> &roots) {
                                                      m_isBusy = roots.has_value();
                                                      if (roots)
                                                          m_search.start(*roots);
                                                  }});
}

QString RunCheckpoints::objectStorage() const
{
    const QStringList &named = m_run.spec().checkpointFolders;
    if (const auto found = std::ranges::find_if(named, SaveHints::isObjectStorage); found != named.end())
        return *found;
    return m_run.source().outputStorage().isEmpty() ? m_hints.objectStorage : m_run.source().outputStorage();
}

void RunCheckpoints::searchStorage()
{
    const QString address = objectStorage();
    const bool isNamed = m_run.spec().checkpointFolders.contains(address);
    const Result<CloudPlace> bucket = CloudPlace::of(address);
    const bool isWanted = bucket && bucket->isBucket() && (isNamed || m_search.checkpoints().isEmpty());
    const CheckpointHost storage = isWanted ? m_findStorage(*bucket) : CheckpointHost();
    if (storage.host != m_storage.host) {
        m_isInStorage = false;
        m_storage = storage;
        m_storageSearch = storage.host ? std::make_unique<CheckpointSearch>(*storage.host, 2 * m_interval) : nullptr;
        if (storage.host) {
            connect(m_storageSearch.get(), &CheckpointSearch::finished, this, [this] { finish(*m_storageSearch); });
            connect(storage.host, &Host::statusChanged, m_storageSearch.get(), [this] { m_isCurrent = false; });
            connect(storage.host, &QObject::destroyed, m_storageSearch.get(), [this] {
                m_isBusy = m_isBusy && !m_storageSearch->isBusy();
                m_ratedFor.reset();
                m_storageSearch.reset();
            });
        }
    }
    if (!storage.host || !storage.host->isLive())
        return finish(m_search);
    const QString path = CloudPlace::pathIn(address);
    m_storageSearch->start({{grouping::isWeights(baseName(path)) ? parentPath(path) : path}});
}

void RunCheckpoints::finish(const CheckpointSearch &last)
{
    m_isBusy = false;
    m_ratedFor.reset();
    if (last.problem() && last.problem()->kind == Error::Kind::Unreachable)
        return;
    m_isInStorage = m_storageSearch && !m_storageSearch->checkpoints().isEmpty();
    // A large tree makes every search slow, and a stalled link only one.
    const std::chrono::milliseconds cost(m_cost.elapsed());
    m_rest = std::max(m_interval, RestFactor * std::min(cost, m_lastCost));
    m_lastCost = cost;
    m_sinceSearch.start();
    if (m_isWantedAgain)
        return searchNow();
    m_isCurrent = true;
    emit searched();
}

const QList<RatedCheckpoint> &RunCheckpoints::all() const
{
    if (m_ratedFor != m_run.metrics().revision())
        m_rated = rateCheckpoints(search().checkpoints(), m_run);
    m_ratedFor = m_run.metrics().revision();
    return m_rated;
}

} // namespace trainscope
