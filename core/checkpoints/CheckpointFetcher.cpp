#include "core/checkpoints/CheckpointFetcher.h"

#include <QRegularExpression>

namespace trainscope {

using namespace std::chrono_literals;
using Fetch = RunSpec::Fetch;

namespace {

const QString TitleJoint = QStringLiteral(" · ");
const QString TarMark = QStringLiteral("/.tar");

} // namespace

CheckpointFetcher::CheckpointFetcher(RunCheckpoints &checkpoints, TransferQueue &queue, QString defaultFolder)
    : m_checkpoints(checkpoints)
    , m_run(checkpoints.run())
    , m_queue(queue)
    , m_defaultFolder(std::move(defaultFolder))
{
    m_clock.setInterval(250ms);
    connect(&m_clock, &QTimer::timeout, this, [this] { m_checkpoints.keepFresh(); });
    connect(&checkpoints, &RunCheckpoints::searched, this, &CheckpointFetcher::lookAtCopies);
    connect(&m_run, &Run::specChanged, this, &CheckpointFetcher::updateClock);
    updateClock();
}

void CheckpointFetcher::updateClock()
{
    if (m_run.spec().fetch == Fetch::None && m_run.spec().awaitedCheckpoints.isEmpty())
        m_clock.stop();
    else if (!m_clock.isActive())
        m_clock.start();
}

QString CheckpointFetcher::folder() const
{
    const RunSpec &spec = m_run.spec();
    return spec.downloadFolder.isEmpty() ? joinPath(m_defaultFolder, folderNameFor(spec.name)) : spec.downloadFolder;
}

void CheckpointFetcher::fetch(const Checkpoint &checkpoint, bool asTar, bool waits)
{
    stopWaiting(checkpoint);
    if (checkpoint.isSaved() || !waits)
        enqueue(checkpoint, asTar, false);
    else
        m_run.edit(
            [&](RunSpec &spec) { spec.awaitedCheckpoints += checkpoint.path() + (asTar ? TarMark : QString()); });
}

void CheckpointFetcher::fetchCurrent(const Checkpoint &checkpoint)
{
    stopWaiting(checkpoint);
    enqueue(checkpoint, false, copyOf(checkpoint) == Local::Outdated);
}

void CheckpointFetcher::stopWaiting(const Checkpoint &checkpoint)
{
    m_run.edit([path = checkpoint.path()](RunSpec &spec) {
        spec.awaitedCheckpoints.removeAll(path);
        spec.awaitedCheckpoints.removeAll(path + TarMark);
    });
}

void CheckpointFetcher::setPolicy(Fetch policy)
{
    qint64 newest = 0;
    for (const RatedCheckpoint &each : m_checkpoints.all())
        newest = std::max(newest, each.checkpoint.isSaved() ? each.checkpoint.fingerprint().modified : 0);
    m_run.edit([&](RunSpec &spec) {
        spec.fetch = policy;
        spec.fetchesAfter = policy == Fetch::Every ? newest : 0;
    });
    m_offered.clear();
    checkAgain();
}

void CheckpointFetcher::checkAgain()
{
    m_hasLooked = false;
    m_checkpoints.searchNow();
}

QList<Checkpoint> CheckpointFetcher::downloaded() const
{
    const RunSpec &spec = m_run.spec();
    QList<Checkpoint> checkpoints;
    for (const Transfer *transfer : m_queue.all()) {
        const Transfer::Record &record = transfer->record();
        if (record.hostId != m_checkpoints.hostId() || record.state != Transfer::State::Done
            || !record.request.isOneSet)
            continue;
        const QString source = record.request.sources.front();
        const QString &place = record.request.destination;
        const bool isInItsFolder = (!spec.downloadFolder.isEmpty() && place.startsWith(spec.downloadFolder))
                                   || place.startsWith(joinPath(m_defaultFolder, folderNameFor(spec.originalName())));
        const bool isOwn = spec.fetchedCheckpoints.contains(source)
                           || (isInItsFolder && record.title.startsWith(spec.originalName() + TitleJoint));
        if (!isOwn || m_queue.downloadOf(m_checkpoints.hostId(), source) != transfer)
            continue;
        const QString name = record.title.section(TitleJoint, -1);
        const Fingerprint &print = record.receipt.source;
        checkpoints += {.name = name,
                        .folder = parentPath(source),
                        .entries = {baseName(source)},
                        .files = {{.name = name, .size = print.bytes, .modified = print.modified}},
                        .says = CheckpointName::of(name)};
    }
    std::ranges::stable_sort(checkpoints, {}, [](const Checkpoint &each) { return each.fingerprint().modified; });
    return checkpoints;
}

QList<RatedCheckpoint> CheckpointFetcher::known()
{
    if (!m_checkpoints.all().isEmpty() || m_checkpoints.host().isLive())
        return m_checkpoints.all();

    QList<RatedCheckpoint> rated = rateCheckpoints(downloaded(), m_run);
    // The host may have better and later ones.
    for (RatedCheckpoint &each : rated) {
        each.isBest = false;
        each.isLatest = false;
    }
    if (!rated.isEmpty() && m_nextOfflineLook.hasExpired()) {
        m_nextOfflineLook.setRemainingTime(5s);
        findGoneCopies(rated, [] {});
    }
    return rated;
}

Transfer *CheckpointFetcher::transferOf(const Checkpoint &checkpoint) const
{
    return m_queue.downloadOf(m_checkpoints.hostId(), joinPath(checkpoint.folder, checkpoint.entries.front()));
}

CheckpointFetcher::Local CheckpointFetcher::copyOf(const Checkpoint &checkpoint) const
{
    const QStringList &awaited = m_run.spec().awaitedCheckpoints;
    if (awaited.contains(checkpoint.path()) || awaited.contains(checkpoint.path() + TarMark))
        return Local::Awaited;
    const Transfer *transfer = transferOf(checkpoint);
    if (!transfer || transfer->state() != Transfer::State::Done)
        return transfer ? Local::UnderWay : Local::None;
    const Receipt &receipt = transfer->record().receipt;
    return m_gone.contains(checkpoint.path())           ? Local::Gone
           : receipt.source != checkpoint.fingerprint() ? Local::Outdated
           : receipt.isHashed                           ? Local::Verified
                                                        : Local::SizeChecked;
}

bool CheckpointFetcher::isAskedFor(const RatedCheckpoint &rated) const
{
    const RunSpec &spec = m_run.spec();
    return (spec.fetch == Fetch::Best && rated.isBest) || (spec.fetch == Fetch::Latest && rated.isLatest)
           || (spec.fetch == Fetch::Every && rated.checkpoint.fingerprint().modified > spec.fetchesAfter);
}

bool CheckpointFetcher::isChosen(const RatedCheckpoint &rated) const
{
    return isAskedFor(rated) || copyOf(rated.checkpoint) != Local::None;
}

void CheckpointFetcher::lookAtCopies()
{
    findGoneCopies(m_checkpoints.all(), [this] {
        m_hasLooked = m_checkpoints.isCurrent();
        enqueueDue();
    });
}

void CheckpointFetcher::findGoneCopies(const QList<RatedCheckpoint> &checkpoints, const std::function<void()> &then)
{
    QHash<QString, Receipt> receipts;
    for (const RatedCheckpoint &each : checkpoints) {
        if (const Transfer *transfer = transferOf(each.checkpoint);
            transfer && transfer->state() == Transfer::State::Done)
            receipts.insert(each.checkpoint.path(), transfer->record().receipt);
    }
    const auto findGone = [receipts] {
        QSet<QString> gone;
        for (const auto &[path, receipt] : receipts.asKeyValueRange()) {
            if (Fingerprint::ofLocal(receipt.targets) != receipt.copy)
                gone += path;
        }
        return gone;
    };

    runInBackground(findGone, Reply<QSet<QString>>(this, [this, then](const Result<QSet<QString>> &gone) {
                        m_gone = *gone;
                        then();
                        emit changed();
                    }));
}

void CheckpointFetcher::enqueueDue()
{
    QStringList awaited;
    for (const RatedCheckpoint &each : QList(m_checkpoints.all())) {
        const Checkpoint &checkpoint = each.checkpoint;
        const Local copy = copyOf(checkpoint);
        const bool asTar = m_run.spec().awaitedCheckpoints.contains(checkpoint.path() + TarMark);
        const bool hasFailed = copy == Local::UnderWay && transferOf(checkpoint)->state() == Transfer::State::Failed;
        const bool isDue = isAskedFor(each) && (copy == Local::None || copy == Local::Outdated || hasFailed)
                           && m_offered.value(checkpoint.path()) != checkpoint.fingerprint();
        // A copy that was fetched earlier, and not touched since, makes way for its next version.
        if (checkpoint.isSaved() && (isDue || copy == Local::Awaited))
            enqueue(checkpoint, asTar, copy == Local::Outdated);
        else if (copy == Local::Awaited)
            awaited += checkpoint.path() + (asTar ? TarMark : QString());
    }
    // A folder with a temporary name is renamed once it is written.
    for (const QString &path : m_run.spec().awaitedCheckpoints) {
        if (finalNameOf(path) != path && !awaited.contains(path))
            awaited += finalNameOf(path);
    }
    m_run.edit([&awaited](RunSpec &spec) { spec.awaitedCheckpoints = awaited; });
}

void CheckpointFetcher::enqueue(const Checkpoint &checkpoint, bool asTar, bool replaces)
{
    CopyRequest request{
        .destination = folder(), .asTar = asTar && checkpoint.isFolder, .replaces = replaces, .isOneSet = true};
    for (const QString &name : checkpoint.place.split(u'/', Qt::SkipEmptyParts))
        request.destination = joinPath(request.destination, folderNameFor(name));
    for (const QString &entry : checkpoint.entries)
        request.sources += joinPath(checkpoint.folder, entry);
    m_offered.insert(checkpoint.path(), checkpoint.fingerprint());
    m_gone.remove(checkpoint.path());
    m_run.edit([&, usual = folder()](RunSpec &spec) {
        // A name that follows from the other runs can change, and the copies must stay together.
        if (!spec.givenName.isEmpty())
            spec.downloadFolder = usual;
        if (!spec.fetchedCheckpoints.contains(request.sources.front()))
            spec.fetchedCheckpoints += request.sources.front();
        if (spec.fetchedCheckpoints.size() > TransferQueue::MaxRecords)
            spec.fetchedCheckpoints.removeFirst();
    });
    m_queue.add(m_checkpoints.hostId(), m_run.spec().name + TitleJoint + checkpoint.name, request);
}

} // namespace trainscope
