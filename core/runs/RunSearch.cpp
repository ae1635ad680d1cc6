#include "core/runs/RunSearch.h"

#include "core/base/Files.h"
#include "core/base/Platform.h"
#include "core/base/Text.h"
#include "core/base/Tr.h"
#include "core/host/LocalHost.h"
#include "core/jobs/JobAddress.h"
#include "core/jobs/slurm/SlurmQueue.h"
#include "core/logs/LogNames.h"
#include "core/logs/TrackerNames.h"
#include "core/runs/FolderNames.h"
#include "core/runs/TrackedMatches.h"
#include "core/sources/LogFinder.h"
#include "core/sources/Lookout.h"
#include "core/sources/mlflow/MlflowMeta.h"

#include <QRegularExpression>

#include <algorithm>
#include <functional>
#include <optional>
#include <vector>

namespace trainscope {

namespace {

constexpr int FoldersLookedIntoPerRun = 8;
constexpr int MaxGlobDepth = 8;
constexpr int MaxSweepDepth = 5;
constexpr std::size_t MostTaskFolders = 4;

/// One search under way. It belongs to the reply's context, and deletes itself once it has answered.
class Searcher : public QObject
{
public:
    Searcher(RunSearch search, Lookout &lookout, Reply<FoundRuns> reply)
        : QObject(reply.context())
        , m_search(std::move(search))
        , m_host(lookout.host())
        , m_databases(lookout.databases)
        , m_reply(std::move(reply))
    {
        m_host.stat({m_search.path}, {this, std::bind_front(&Searcher::begin, this)});
    }

private:
    /// What a folder holds that says whether it is a run or a parent of runs.
    struct Signs
    {
        bool hasEventFile = false;
        bool hasEvents = false;
        bool hasOwnLog = false;
        bool hasParts = false;
        bool hasWeights = false;
        QList<FoundRuns::Match> namedLogs;
    };

    void begin(const Result<FileInfos> &infos)
    {
        const QString &path = m_search.path;
        if (!infos) {
            m_error = infos.error();
        } else if (infos->front() && infos->front()->type == FileInfo::Type::Folder) {
            list(path, std::bind_front(&Searcher::searchParent, this));
        } else if (const auto database = trackers::DatabaseAddress::parse(path);
                   database && (infos->front() || !RunSearch::isGlob(database->path))) {
            m_found.isOneRun = database->namesOneRun();
            if (!m_found.isOneRun)
                addRunsIn(*database, {});
        } else if (!infos->front() && RunSearch::isGlob(path)) {
            const QStringList parts = path.split(u'/', Qt::SkipEmptyParts);
            const qsizetype fixed = std::ranges::find_if(parts, RunSearch::isGlob) - parts.begin();
            // This keeps the start of "C:/" and "//server/share" whole.
            expand(path.first(path.lastIndexOf(u'/', path.indexOf(parts[fixed])) + 1), parts.sliced(fixed), {});
        } else {
            m_found.isOneRun = !m_search.isParent;
        }
        finishOne();
    }

    void searchParent(const std::vector<FileInfo> &entries)
    {
        Signs &signs = m_signs.emplace(Signs{.hasWeights = holdsWeights(entries)});
        const bool hasLogs = std::ranges::any_of(entries, isOutput);
        for (const FileInfo &entry : entries) {
            const QString path = joinPath(m_search.path, entry.name);
            if (entry.type == FileInfo::Type::Folder && isWorthEntering(entry.name)) {
                if (m_search.isParent || !namesAPart(entry.name) || isFirstLaunch(entry.name, entries)) {
                    descend({path, entry.name}, 1);
                } else {
                    signs.hasParts = true;
                    if (!hasLogs && !signs.hasWeights)
                        lookForLaunches(path, 1);
                }
            } else if (isOutput(entry) && trackers::isMlflowDatabase(entry.name)) {
                addRunsIn({path}, {});
            } else if (isOutput(entry)) {
                signs.hasEventFile = signs.hasEventFile || looksLikeEventFile(entry.name);
                signs.hasEvents = signs.hasEvents || holdsEvents(entry);
                if (isGenericLogName(entry.name))
                    signs.hasOwnLog = true;
                else
                    signs.namedLogs += {path, withoutLogEnding(entry.name)};
            }
        }
    }

    /// Ultralytics gives its first launch no number.
    static bool isFirstLaunch(const QString &folder, const std::vector<FileInfo> &siblings)
    {
        return folder == "train" && std::ranges::any_of(siblings, namesALaunch, &FileInfo::name);
    }

    /// Launches lie under folders that sound like parts of one run: "lightning_logs", or "runs/detect".
    void lookForLaunches(const QString &folder, int depth)
    {
        list(folder, [=, this](const std::vector<FileInfo> &entries) {
            std::vector<FileInfo> folders = entries;
            std::erase_if(folders, [](const FileInfo &entry) { return entry.type != FileInfo::Type::Folder; });
            const auto isLaunch = [&](const FileInfo &entry) {
                return namesALaunch(entry.name) || isFirstLaunch(entry.name, folders);
            };
            const bool hasSeveral = std::ranges::count_if(folders, isLaunch) > 1;
            for (const FileInfo &entry : folders) {
                if (hasSeveral && isLaunch(entry))
                    considerFolder({joinPath(folder, entry.name), entry.name});
                else if (depth == 1 && folders.size() <= MostTaskFolders && !namesALaunch(entry.name)
                         && isWorthEntering(entry.name))
                    lookForLaunches(joinPath(folder, entry.name), depth + 1);
            }
        });
    }

    /// A sweep may be laid out as "lr_0.1/seed_0". A folder that holds only other folders is one of its levels.
    void descend(const FoundRuns::Match &match, int depth)
    {
        if (m_search.known.contains(match.path) || depth >= MaxSweepDepth)
            return considerFolder(match);
        list(match.path, [=, this](const std::vector<FileInfo> &entries) {
            if (std::ranges::any_of(entries, trackers::isMlflowRunFile, &FileInfo::name))
                return addUnlessDeleted(match);
            if (std::ranges::any_of(entries, isOutput))
                return add(match);
            QStringList inner;
            for (const FileInfo &entry : entries) {
                if (entry.type == FileInfo::Type::Folder && isWorthEntering(entry.name))
                    inner += entry.name;
            }
            const auto isPart = [&](const QString &name) { return namesAPart(name) && !isFirstLaunch(name, entries); };
            const auto hasNumber = [](const QString &name) {
                return std::ranges::any_of(name, [](QChar c) { return c.isDigit(); });
            };
            const bool isInStore =
                trackers::isStore(baseName(match.path)) || std::ranges::any_of(inner, trackers::isStore);
            const bool isLevel = !holdsWeights(entries) && std::ranges::none_of(inner, isPart)
                                 && (inner.size() > 1 || std::ranges::any_of(inner, hasNumber) || isInStore);
            if (!isLevel && !inner.isEmpty())
                return considerFolder(match);
            for (const QString &name : std::as_const(inner))
                descend({joinPath(match.path, name), joinPath(match.name, name)}, depth + 1);
        });
    }

    void judgeFolder(Signs signs)
    {
        QSet<QString> logNames;
        for (const FoundRuns::Match &log : signs.namedLogs)
            logNames += distinctivePart(baseName(log.path));
        logNames.remove({});
        if (chooseTrackedRuns(signs, logNames.size()))
            return;

        const qsizetype folders = m_found.matches.size();
        const bool hasNothingElse = !signs.hasOwnLog && !signs.hasParts && signs.namedLogs.isEmpty();
        // MMEngine makes a folder for each start of a run, beside the checkpoints that they share.
        const bool areStarts =
            signs.hasWeights && std::ranges::all_of(m_found.matches, [](const FoundRuns::Match &match) {
                return distinctivePart(match.name).isEmpty();
            });
        const bool areTrials =
            !signs.hasEvents && std::ranges::all_of(m_found.matches, namesATrial, &FoundRuns::Match::name);
        // A sweep may have only just begun. add_scalars() makes folders beside a run's own event file.
        const bool foldersAreRuns = m_search.isParent ? folders > 0
                                    : folders == 1
                                        ? hasNothingElse && !distinctivePart(m_found.matches.front().name).isEmpty()
                                        : folders > 1 && (!signs.hasEventFile || areTrials) && !areStarts;
        if (foldersAreRuns)
            return;
        if (m_search.isParent || (logNames.size() >= 2 && !signs.hasOwnLog))
            std::ranges::for_each(signs.namedLogs, std::bind_front(&Searcher::add, this));
        else if (folders > 0 || !hasNothingElse)
            m_found = {.isOneRun = true};
    }

    /// Yields whether the runs are those in a tracker's store. Otherwise the stores are parts of what else is there.
    bool chooseTrackedRuns(Signs &signs, qsizetype namedLogs)
    {
        const TrackedMatches tracked = TrackedMatches::among(m_found.matches, m_search.path, m_search.known);
        const bool hasOwnOutput = signs.hasOwnLog || signs.hasEventFile;
        const bool isAlone = !hasOwnOutput && !signs.hasParts && !signs.hasWeights && signs.namedLogs.isEmpty()
                             && tracked.others.isEmpty() && tracked.storeCount == 1;
        const bool hasOtherRuns =
            tracked.others.size() > 1 || namedLogs > 1 || (!m_search.known.isEmpty() && !tracked.isKnown);
        // A run that was resumed may have got a new id each time.
        const bool areMany =
            m_search.isParent ? tracked.runCount > 0 : tracked.runCount > 1 && !(hasOwnOutput && signs.hasWeights);

        const bool areRuns = tracked.isKnown || ((isAlone || areMany) && !hasOtherRuns);
        m_found.matches = areRuns ? tracked.fullest : tracked.others;
        signs.hasParts = signs.hasParts || tracked.storeCount > 0;
        return areRuns;
    }

    /// `named` holds what the wildcards have matched so far.
    void expand(const QString &folder, const QStringList &patterns, const QStringList &named)
    {
        const QString &pattern = patterns.front();
        const QStringList rest = patterns.sliced(1);
        if (pattern == "**")
            expand(folder, rest.isEmpty() ? QStringList{"*"} : rest, named);

        const bool ignoresCase = qobject_cast<LocalHost *>(&m_host) && platform::nameRules().ignoresCase;
        const auto wildcard =
            QRegularExpression::fromWildcard(pattern, ignoresCase ? Qt::CaseInsensitive : Qt::CaseSensitive);
        // A tracker's own files are matched only where the pattern spells them out.
        const bool namesFile = !RunSearch::isGlob(patterns.back()) && !trackers::isRecordFile(patterns.back());
        const bool isLiteral = !RunSearch::isGlob(pattern) || (namesFile && !trackers::isStore(baseName(folder)));
        list(
            folder,
            [=, this](const std::vector<FileInfo> &entries) {
                for (const FileInfo &entry : entries) {
                    const bool isHidden = entry.name.startsWith(u'.') && !pattern.startsWith(u'.');
                    if (isHidden || (entry.name != pattern && !(wildcard.isValid() && entry.name.contains(wildcard))))
                        continue;
                    const QString path = joinPath(folder, entry.name);
                    const bool isFolder = entry.type == FileInfo::Type::Folder;
                    QStringList names = named;
                    if (RunSearch::isGlob(pattern) && (isFolder || !isGenericLogName(entry.name)))
                        names += isFolder ? entry.name : withoutLogEnding(entry.name);
                    const FoundRuns::Match match{path, names.isEmpty() ? defaultRunName(path) : names.join(u'/')};
                    if (pattern == "**") {
                        if (isFolder && !rest.isEmpty() && named.size() < MaxGlobDepth && isWorthEntering(entry.name)
                            && !(namesFile && trackers::isStore(entry.name)))
                            expand(path, patterns, names);
                    } else if (isFolder && rest.isEmpty()) {
                        considerFolder(match);
                    } else if (isFolder) {
                        expand(path, rest, names);
                    } else if (rest.isEmpty() && entry.type == FileInfo::Type::File
                               && (!pattern.endsWith(u'*') || looksLikeLog(entry.name))) {
                        if (trackers::isMlflowDatabase(entry.name))
                            addRunsIn({path}, named.join(u'/'));
                        else
                            add(match);
                    }
                }
            },
            isLiteral);
    }

    /// A folder is a run once it holds a log.
    void considerFolder(const FoundRuns::Match &match)
    {
        if (m_search.known.contains(match.path))
            add(match);
        else
            lookForLog(match, {match.path}, FoldersLookedIntoPerRun);
    }

    void lookForLog(const FoundRuns::Match &match, QStringList folders, int listingsLeft)
    {
        const QString folder = folders.takeFirst();
        list(folder, [=, this](const std::vector<FileInfo> &entries) mutable {
            for (const FileInfo &entry : entries) {
                if (isOutput(entry))
                    return folder == match.path && trackers::isMlflowRunFile(entry.name) ? addUnlessDeleted(match)
                                                                                         : add(match);
                if (entry.type == FileInfo::Type::Folder && isWorthEntering(entry.name)
                    && folder.count(u'/') - match.path.count(u'/') < LogFinder::MaxDepth)
                    folders += joinPath(folder, entry.name);
            }
            if (!folders.isEmpty() && listingsLeft > 1)
                lookForLog(match, folders, listingsLeft - 1);
        });
    }

    void add(const FoundRuns::Match &match)
    {
        if (m_found.matches.size() >= RunSearch::MaxMatches)
            m_found.isCutShort = true;
        else if (!m_added.contains(match.path))
            m_found.matches += match;
        m_added += match.path;
    }

    /// MLflow only marks a run as deleted.
    void addUnlessDeleted(const FoundRuns::Match &match)
    {
        ++m_pending;
        MlflowMeta::read(
            m_host, match.path,
            {this, [this, match](const Result<MlflowMeta> &meta) {
                 if (meta && !meta->isDeleted)
                     add({match.path, trackers::relabelled(match.name, printable(QString::fromUtf8(meta->name)))});
                 finishOne();
             }});
    }

    /// A database that cannot be read holds none.
    void addRunsIn(const trackers::DatabaseAddress &database, const QString &prefix)
    {
        using Entries = QList<mlflowDatabase::Entry>;
        const auto take = [=, this](const Result<Entries> &runs) {
            if (!runs && runs.error().kind == Error::Kind::Unreachable)
                m_error = runs.error();
            for (const mlflowDatabase::Entry &run : runs.value_or(Entries())) {
                const QString name = printable(QString::fromUtf8(run.name.isEmpty() ? run.id : run.name));
                add({trackers::DatabaseAddress{database.path, QString::fromUtf8(run.id)}.text(),
                     joinPath(prefix, name)});
            }
            finishOne();
        };
        ++m_pending;
        m_databases.of(database.path).listRuns(database.selector, {this, take});
    }

    /// A folder that cannot be read holds no run.
    void list(const QString &folder, std::function<void(const std::vector<FileInfo> &)> handler,
              bool keepsLitter = false)
    {
        m_found.isCutShort = m_found.isCutShort || m_found.listings >= RunSearch::MaxListings;
        if (m_found.isCutShort || m_error)
            return;
        ++m_found.listings;
        ++m_pending;
        const auto take = [=, this](const Result<Listing> &listing) {
            if (listing)
                handler(keepsLitter ? listing->entries : trackers::sifted(folder, listing->entries));
            else if (listing.error().kind == Error::Kind::Unreachable)
                m_error = listing.error();
            finishOne();
        };
        m_host.list(folder.isEmpty() ? QStringLiteral(".") : folder, {this, take});
    }

    void finishOne()
    {
        if (--m_pending > 0)
            return;
        if (m_signs)
            judgeFolder(*m_signs);
        sortAndLink(m_found.matches);
        deleteLater();
        m_reply.post(m_error ? Result<FoundRuns>(fail(*m_error)) : m_found);
    }

    RunSearch m_search;
    Host &m_host;
    DatabaseCopies &m_databases;
    Reply<FoundRuns> m_reply;
    FoundRuns m_found;
    QSet<QString> m_added;
    std::optional<Signs> m_signs;
    std::optional<Error> m_error;
    int m_pending = 1;
};

/// An array's tasks are runs, whether they have started or not.
FoundRuns tasksAmong(const SlurmQueue::Entries &entries)
{
    FoundRuns runs{.isOneRun = entries.size() < 2, .isCutShort = entries.size() > RunSearch::MaxMatches};
    for (const SlurmEntry &task : runs.isOneRun ? SlurmQueue::Entries() : entries.mid(0, RunSearch::MaxMatches))
        runs.matches += FoundRuns::Match{"slurm://" + task.id, task.name + u' ' + task.id};
    return runs;
}

} // namespace

bool RunSearch::isGlob(const QString &path)
{
    return path.contains(u'*') || path.contains(u'?') || path.contains(u'[');
}

void RunSearch::start(Lookout &lookout, Reply<FoundRuns> reply) const
{
    const Result<JobAddress> job = JobAddress::parse(path);
    if (!JobAddress::isOne(path))
        new Searcher(*this, lookout, std::move(reply));
    else if (job && job->kind == JobAddress::Kind::Slurm)
        lookout.slurm.find(job->name, {reply.context(), [reply](const Result<SlurmQueue::Entries> &entries) {
                                           reply.send(tasksAmong(entries.value_or(SlurmQueue::Entries())));
                                       }});
    else
        reply.post(FoundRuns{.isOneRun = true});
}

QString RunSearch::limitNotice() const
{
    return Tr::tr("The search of %1 stopped at its limit of %2 runs or %3 folders. Narrow it with a glob.")
        .arg(path, QString::number(MaxMatches), QString::number(MaxListings));
}

} // namespace trainscope
