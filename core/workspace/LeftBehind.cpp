#include "core/workspace/LeftBehind.h"

#include "core/base/Files.h"
#include "core/base/HostText.h"
#include "core/host/ShellWords.h"
#include "core/host/StatOutput.h"
#include "core/workspace/Workspace.h"

#include <QFileInfo>

#include <set>

namespace trainscope {

using namespace std::chrono_literals;

namespace {

constexpr auto ShortestRest = 2000ms;
/// The rest after a look, against the time that it took.
constexpr int RestFactor = 10;
/// A run saves its settings, and perhaps its code, before it prints its first record.
constexpr qint64 LeadSeconds = 600;

constexpr qsizetype MostTransfersOfItem = 20;
constexpr qsizetype MostNamedSources = 500;

/// The same for two paths of one file.
using FileKey = std::tuple<quint64, qint64, qint64>;

FileKey keyOf(const FileInfo &file)
{
    return {file.identity, file.size, file.modified};
}

/// A download that has ended, by one of its sources.
struct Delivery
{
    QString target;
    Receipt receipt;
    CopyRequest request;

    /// Where the file is that lies at `rest` below the source.
    QString placeOf(const QString &rest, const QString &path) const
    {
        for (QString part = path; path.size() - part.size() < rest.size(); part = parentPath(part)) {
            if (const QString place = receipt.renamed.value(withoutByteMarks(part)); !place.isEmpty())
                return place + path.sliced(part.size());
        }
        return target + rest;
    }

    /// `rest` follows the source in the file's path.
    bool holds(const QString &rest, const FileInfo &file) const
    {
        if (request.asTar)
            return file.modified <= receipt.source.modified && Fingerprint::ofLocal(receipt.targets) == receipt.copy;
        const QFileInfo copy(withoutByteMarks(placeOf(rest, file.name)));
        return copy.isFile() && copy.size() == file.size && file.modified <= receipt.source.modified;
    }
};

const Delivery *deliveryOf(const FileInfo &file, const QMultiHash<QString, Delivery> &deliveries)
{
    for (QString source = file.name; source != parentPath(source); source = parentPath(source)) {
        const auto [first, end] = deliveries.equal_range(source);
        const auto found = std::find_if(
            first, end, [&](const Delivery &each) { return each.holds(file.name.sliced(source.size()), file); });
        if (found != end)
            return &*found;
    }
    return nullptr;
}

QMultiHash<QString, Delivery> deliveriesFrom(const Machine &machine, const TransferQueue &queue)
{
    QMultiHash<QString, Delivery> deliveries;
    for (const Transfer *transfer : queue.all()) {
        const Transfer::Record &record = transfer->record();
        if (record.hostId != machine.spec().id || record.request.isUpload || record.state != Transfer::State::Done)
            continue;
        for (qsizetype i = 0; i < std::min(record.request.sources.size(), record.receipt.targets.size()); ++i)
            deliveries.insert(record.request.sources[i], {record.receipt.targets[i], record.receipt, record.request});
    }
    return deliveries;
}

/// Logs and checkpoints have findings of their own.
std::set<FileKey> filesWithFindings(const Workspace &workspace, const Machine &machine)
{
    std::set<FileKey> keys;
    for (const Run *run : workspace.runsWithPartsOn(machine)) {
        for (const RunOutput *output : run->files()) {
            if (output->follower() && output->follower()->file())
                keys.insert(keyOf(*output->follower()->file()));
        }
        for (const RatedCheckpoint &each : workspace.checkpointsOf(*run).all())
            std::ranges::transform(each.checkpoint.files, std::inserter(keys, keys.end()), keyOf);
    }
    return keys;
}

/// Prints the folder's whole path, a NUL, its files that are new enough, and a byte of 1.
QString searchOf(const QString &folder, qint64 since)
{
    const QString age = since > 0 ? QStringLiteral("-mmin -$(((now - %1) / 60 + 2))").arg(since) : QString();
    return QStringLiteral(R"sh((cd %1 2>/dev/null || exit 0; printf '%s\0' "$PWD"
limited find . -mindepth 1 \( -name '.*' ! -name .hydra -o -name site-packages -o -name node_modules -o -name __pycache__ \
-o -name 'miniconda*' -o -name 'anaconda*' -o -name 'miniforge*' \) -prune -o -type f %2 -exec %3 {} + || echo '//cut') ; printf '\1'
)sh")
        .arg(shellPath(folder), age, QLatin1StringView(statOutput::Command));
}

} // namespace

QList<CopyRequest> LeftBehind::Item::requestsInto(const QString &destination) const
{
    // A subfolder may also hold old files and checkpoints, which were not asked for.
    QMap<QString, CopyRequest> byFolder;
    for (const QString &path : paths)
        byFolder[parentPath(path)].sources += path;
    if (byFolder.size() > MostTransfersOfItem || paths.size() > MostNamedSources)
        byFolder = {{folder, {.sources = {joinPath(folder, name)}}}};
    for (auto request = byFolder.begin(); request != byFolder.end(); ++request) {
        request->destination = destination;
        for (const QString &part : request.key().mid(parentPath(folder).size()).split(u'/', Qt::SkipEmptyParts))
            request->destination = joinPath(request->destination, folderNameFor(part));
    }
    return byFolder.values();
}

LeftBehind::LeftBehind(Workspace &workspace, Machine &machine)
    : m_workspace(workspace)
    , m_machine(machine)
{}

QList<LeftBehind::Place> LeftBehind::placesOf(const Run &run) const
{
    const Source &source = run.source();
    const double firstRecord = run.metrics().startTime();
    qint64 since = source.startedAt().value_or(0);
    // A resumed run began before its last process did.
    if (run.metrics().attempts().size() > 1 || since == 0)
        since = firstRecord > 0 ? qint64(firstRecord) - LeadSeconds : 0;

    QList<Place> all;
    const auto add = [&](const QString &folder, qint64 time) {
        if (!folder.isEmpty() && folder != "/")
            all += Place{folder, time, run.spec().id};
    };
    add(source.workingFolder(), since);
    if (source.isFolder())
        add(source.mainPath(), 0);
    for (const RunOutput *output : run.files()) {
        if (const LogFollower *follower = output->follower(); follower && &follower->host() == &run.host())
            add(parentPath(follower->path()), since);
    }
    if (const RunCheckpoints &checkpoints = m_workspace.checkpointsOf(run); &checkpoints.host() == &run.host()) {
        for (const QString &folder : checkpoints.search().folders())
            add(folder, since);
    }
    return all;
}

/// The deepest come first, so that a file is the run's whose folder is nearest to it.
QList<LeftBehind::Place> LeftBehind::places() const
{
    QMap<QString, Place> byPath;
    for (const Run *run : m_workspace.runsWithPartsOn(m_machine)) {
        for (const Place &place : placesOf(*run)) {
            if (!byPath.contains(place.path) || place.since < byPath[place.path].since)
                byPath.insert(place.path, place);
        }
    }
    QList<Place> all = byPath.values();
    std::ranges::stable_sort(all, std::greater(), [](const Place &place) { return place.path.count(u'/'); });
    return all;
}

void LeftBehind::keepFresh()
{
    if (m_isBusy || !m_rest.hasExpired())
        return;
    m_isBusy = true;
    m_cost.start();
    const QList<Place> all = places();
    QString script = defineLimited(10s) + "now=$(date +%s); {\n";
    for (const Place &place : all)
        script += searchOf(place.path, place.since);
    script += QStringLiteral("true; } | head -n %1").arg(MaxFiles + all.size());
    m_machine.host().run(script, {this, std::bind_front(&LeftBehind::take, this, all)});
}

void LeftBehind::take(const QList<Place> &places, const Result<CommandOutput> &output)
{
    if (!output)
        return finish(fail(output.error()));
    const auto sift = [places, answers = output->output.split('\1'), seen = filesWithFindings(m_workspace, m_machine),
                       deliveries = deliveriesFrom(m_machine, m_workspace.transfers())]() mutable {
        Answer answer{.isCutShort = answers.size() <= places.size()};
        for (qsizetype i = 0; i < std::min(places.size(), answers.size()); ++i) {
            const QByteArrayList parts = answers[i].split('\0');
            const QString folder = fromHostBytes(parts.front());
            answer.isCutShort = answer.isCutShort || parts.value(1).endsWith("//cut\n");
            QMap<QString, Item> items;
            for (FileInfo &file : statOutput::parse(parts.value(1))) {
                const QString relative = file.name.mid(2);
                file.name = joinPath(folder, relative);
                if (file.modified < places[i].since || !seen.insert(keyOf(file)).second)
                    continue;
                if (const Delivery *delivery = deliveryOf(file, deliveries)) {
                    if (!answer.trusted.contains(delivery->request))
                        answer.trusted += delivery->request;
                    continue;
                }
                const QString name = relative.section(u'/', 0, 0);
                Item &item = items[name];
                if (item.paths.isEmpty())
                    item = {places[i].runId, folder, name, name != relative};
                item.paths += file.name;
                item.bytes += file.size;
            }
            answer.items += items.values();
        }
        return answer;
    };
    runInBackground(sift, Reply<Answer>(this, std::bind_front(&LeftBehind::finish, this)));
}

void LeftBehind::finish(const Result<Answer> &answer)
{
    m_isBusy = false;
    m_answer = answer;
    m_rest.setRemainingTime(std::max(ShortestRest, RestFactor * std::chrono::milliseconds(m_cost.elapsed())));
}

} // namespace trainscope
