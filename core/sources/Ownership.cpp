#include "core/sources/Ownership.h"

#include "core/base/Files.h"
#include "core/logs/LogNames.h"
#include "core/logs/TrackerNames.h"

#include <QDir>
#include <QRegularExpression>

#include <algorithm>

namespace trainscope {

namespace {

/// Clocks count whole seconds, and a shell opens the log before the process starts.
constexpr qint64 ClockSlack = 2;
/// A file that changed this lately is taken to be in use.
constexpr qint64 FreshSeconds = 10;
/// A scheduler reports a job's end this much before its last bytes may reach a network disk.
constexpr qint64 LateSeconds = 60;

enum class Evidence { None, UnderFolder, BesideItsLog, Named, HasId, Open };

/// Of two claims with the same evidence, the one on the deeper folder is the stronger.
struct Claim
{
    Evidence evidence = Evidence::None;
    qsizetype depth = 0;

    auto operator<=>(const Claim &) const = default;
};

bool holds(const QString &folder, const QString &path)
{
    return path == folder || path.startsWith(joinPath(folder, {}));
}

QString resolved(const QString &word, const QString &folder)
{
    return QDir::cleanPath(word.startsWith(u'/') ? word : joinPath(folder, word));
}

/// Slurm's own name for a job's output. That job may run on another node, where no process of it can be seen.
bool isNamedAfterSlurmJob(const QString &path)
{
    static const QRegularExpression name(R"(/slurm-\d+(_\d+)?\.(out|err)\z)");
    return path.contains(name);
}

/// When a file's run began. A logger may make its folder long before it first writes.
qint64 appearance(const Candidate &file, const Writer &writer)
{
    const bool hasOwnFolder =
        file.folderBorn + ClockSlack >= writer.startedAt && parentPath(file.path) != writer.folder;
    return hasOwnFolder ? file.folderBorn : file.born;
}

/// One job's claims on the files.
class Claims
{
public:
    Claims(const Claimant &claimant, const QList<Candidate> &files)
        : m_writer(claimant.writer)
        , m_named(claimant.namedPaths(false))
    {
        static const QRegularExpression version(R"(\bv_num[=:] ?(\d+))");
        if (const QRegularExpressionMatch match = version.match(claimant.saidLines.join(u'\n').right(2000));
            match.hasMatch())
            m_version = "/version_" + match.captured(1) + u'/';
        if (!m_writer.jobId.isEmpty())
            m_jobId.setPattern("(?<![0-9a-zA-Z.])" + QRegularExpression::escape(m_writer.jobId) + "(?![0-9a-zA-Z])");

        for (const QString &path : m_writer.opened)
            m_named += parentPath(path);
        for (const Candidate &file : files) {
            if (m_writer.pids.contains(eventWriterOf(file.path).pid))
                m_named += parentPath(file.path);
        }
        std::ranges::transform(m_writer.printed, std::back_inserter(m_logFolders), parentPath);
        for (QStringList *paths : {&m_named, &m_logFolders})
            paths->removeIf(
                [this](const QString &path) { return holds(path, m_writer.folder) || parentPath(path) == "/"; });
    }

    const Writer &writer() const { return m_writer; }

    Claim on(const Candidate &file) const
    {
        const QString &path = file.path;
        if (m_writer.printed.contains(path) || m_writer.opened.contains(path))
            return {Evidence::Open};
        const qint64 lateness = m_writer.pids.isEmpty() ? LateSeconds : 0;
        if (file.modified + ClockSlack < m_writer.startedAt
            || (m_writer.endedAt > 0 && file.modified > m_writer.endedAt + lateness))
            return {};

        const qint64 pid = eventWriterOf(path).pid;
        if (pid > 0 && !m_writer.pids.isEmpty())
            return {m_writer.pids.contains(pid) ? Evidence::HasId : Evidence::None};
        const bool isUnder = holds(m_writer.folder, path);
        const QString within = isUnder ? path.sliced(m_writer.folder.size()) : path;
        if ((!m_version.isEmpty() && within.contains(m_version))
            || (m_writer.jobId.size() >= 3 && within.contains(m_jobId)))
            return {Evidence::HasId};
        if (isNamedAfterSlurmJob(path))
            return {};

        if (const auto run = trackers::DatabaseAddress::parse(path); run && m_writer.databases.contains(run->path))
            return {Evidence::Named, path.size()};
        if (const qsizetype depth = deepestHolding(m_named, path))
            return {Evidence::Named, depth};
        if (const qsizetype depth = deepestHolding(m_logFolders, path))
            return {Evidence::BesideItsLog, depth};
        return isUnder ? Claim{Evidence::UnderFolder, m_writer.folder.size()} : Claim();
    }

private:
    static qsizetype deepestHolding(const QStringList &folders, const QString &path)
    {
        qsizetype depth = 0;
        for (const QString &folder : folders)
            depth = holds(folder, path) ? std::max(depth, folder.size()) : depth;
        return depth;
    }

    const Writer &m_writer;
    QStringList m_named;
    QStringList m_logFolders;
    QString m_version; ///< Lightning's bar names the folder of its logs.
    QRegularExpression m_jobId;
};

/// Files that two runs of one script would write: version_0/metrics.csv and version_1/metrics.csv.
bool areCounterparts(const QString &a, const QString &b)
{
    const auto first = trackers::DatabaseAddress::parse(a);
    const auto second = trackers::DatabaseAddress::parse(b);
    if (first && second)
        return first->path == second->path && a != b;

    const bool areTracked = trackers::isRecordFile(a) && trackers::isRecordFile(b);
    const bool areEvents = looksLikeEventFile(a) && looksLikeEventFile(b);
    return parentPath(a) != parentPath(b) && (areEvents || areTracked || baseName(a) == baseName(b))
           && parentPath(parentPath(a)) == parentPath(parentPath(b))
           && (!areEvents || eventWriterOf(a) != eventWriterOf(b));
}

class Judge
{
public:
    Judge(const Claimant &job, const QList<Claimant> &rivals, const QList<Candidate> &files, qint64 now)
        : m_now(now)
    {
        m_claims.emplace_back(job, files);
        for (const Claimant &rival : rivals)
            m_claims.emplace_back(rival, files);
        for (const Candidate &file : files)
            m_cases.push_back(open(file));
        for (Case &each : m_cases) {
            if (each.claimants.size() > 1 && each.claim.evidence != Evidence::Open)
                breakTie(each);
        }
    }

    FoundOutputs verdict() const
    {
        FoundOutputs found;
        for (const Case &each : m_cases) {
            const QString name = baseName(each.file.path);
            const bool isOutput = each.claim.evidence == Evidence::Open || looksLikeLog(name) || looksLikeRecords(name)
                                  || each.file.countsSteps;
            if (!isOutput || !each.claimants.contains(0) || hasStrongerCounterpart(each))
                continue;
            // Two jobs may print into one file, but then it is still this job's output.
            if ((each.claimants.size() == 1 && isBelievable(each)) || each.claim.evidence == Evidence::Open)
                found.certain += each.file.path;
            else if (writer().endedAt == 0)
                found.doubtful += each.file.path;
        }

        for (const Case &each : m_cases) {
            const QString folder = parentPath(each.file.path);
            const QString home = baseName(folder) == ".hydra" ? parentPath(folder) : folder;
            const auto isBeside = [&](const QString &output) {
                return home == writer().folder ? parentPath(output) == home : holds(home, output);
            };
            if (looksLikeConfig(baseName(each.file.path)) && each.claimants.contains(0)
                && (each.claimants.size() == 1 || home != writer().folder)
                && std::ranges::any_of(found.certain, isBeside))
                found.configs += each.file.path;
        }
        return found;
    }

private:
    struct Case
    {
        Candidate file;
        Claim claim;                  ///< The strongest.
        QList<std::size_t> claimants; ///< Those who have it. The job itself is 0.
    };

    const Writer &writer(std::size_t claimant = 0) const { return m_claims[claimant].writer(); }

    bool predates(const Candidate &file, std::size_t claimant) const
    {
        return file.born > 0 && file.born + ClockSlack < writer(claimant).startedAt;
    }

    Case open(const Candidate &file) const
    {
        Case opened{file};
        for (std::size_t i = 0; i < m_claims.size(); ++i) {
            const Claim claim = m_claims[i].on(file);
            if (claim > opened.claim)
                opened = {file, claim, {i}};
            else if (claim == opened.claim && claim.evidence != Evidence::None)
                opened.claimants += i;
        }
        if (opened.claim.evidence == Evidence::Open)
            return opened;

        // A job that started after the file appeared yields to one that was there.
        const auto cameLater = [&](std::size_t claimant) {
            const bool folderIsOlder = std::ranges::any_of(opened.claimants, [&](std::size_t other) {
                return appearance(file, writer(other)) > 0
                       && appearance(file, writer(other)) + 1 < writer(claimant).startedAt;
            });
            return predates(file, claimant) || folderIsOlder;
        };
        QList<std::size_t> present = opened.claimants;
        present.removeIf(cameLater);
        if (!present.isEmpty())
            opened.claimants = present;
        return opened;
    }

    /// A job that has such a file already does not need a second.
    void breakTie(Case &tied) const
    {
        QList<std::size_t> lacking = tied.claimants;
        lacking.removeIf([&](std::size_t claimant) {
            return std::ranges::any_of(m_cases, [&](const Case &other) {
                return other.claimants == QList{claimant} && areCounterparts(other.file.path, tied.file.path);
            });
        });
        if (!lacking.isEmpty())
            tied.claimants = lacking;
    }

    bool hasStrongerCounterpart(const Case &weak) const
    {
        return weak.claim.evidence < Evidence::HasId
               && std::ranges::any_of(
                   m_cases,
                   [&](const Case &other) {
                       return other.claimants == QList<std::size_t>{0} && other.claim > weak.claim
                              && areCounterparts(other.file.path, weak.file.path);
                   });
    }

    /// A neighbour that has ended is no rival any more, but its files stand still.
    bool isBelievable(const Case &each) const
    {
        const Candidate &file = each.file;
        if (each.claim.evidence >= Evidence::HasId || file.hasGrown)
            return true;
        const auto isCounterpart = [&](const Case &other) {
            return other.claimants.contains(0) && other.claim >= each.claim
                   && areCounterparts(other.file.path, file.path);
        };
        const bool hasCounterpart = std::ranges::any_of(m_cases, isCounterpart);
        const bool isProse = !looksLikeTable(file.path) && !looksLikeRecords(file.path);
        if (each.claim.evidence == Evidence::Named && !isProse && !hasCounterpart)
            return true;
        // A tracker writes under the working folder, wherever the job's own files go.
        const bool isTracked = looksLikeRecords(file.path) && !looksLikeEventFile(file.path);
        const bool isElsewhere = each.claim.evidence < Evidence::Named && hasNamedOutput() && !isTracked;
        if (writer().endedAt > 0 || isElsewhere || (isProse && !writer().printed.isEmpty()))
            return false;

        const bool hasLivelierCounterpart = std::ranges::any_of(m_cases, [&](const Case &other) {
            return isCounterpart(other) && other.file.modified + FreshSeconds >= file.modified;
        });
        const qint64 began = file.born > 0 ? appearance(file, writer()) : writer().startedAt;
        const qint64 lifetime = predates(file, 0) ? 0 : file.modified - began;
        // A log that is in use is mostly held open.
        const qint64 patience = isProse ? ClockSlack : std::max(lifetime, FreshSeconds);
        return !hasLivelierCounterpart && !endedWithForeignLog(file, hasCounterpart ? -1 : ClockSlack)
               && m_now - file.modified <= patience;
    }

    bool hasNamedOutput() const
    {
        return std::ranges::any_of(m_cases, [](const Case &each) {
            return each.claim.evidence == Evidence::Named && each.claimants.contains(0)
                   && looksLikeTable(each.file.path);
        });
    }

    /// Whether a log that nobody holds open, and that has rested for over `rest` seconds, was last written with it.
    bool endedWithForeignLog(const Candidate &file, qint64 rest) const
    {
        return std::ranges::any_of(m_cases, [&](const Case &other) {
            const QString name = baseName(other.file.path);
            const bool isForeignEvents = eventWriterOf(name).pid > 0 && other.claimants.isEmpty();
            const bool isClosedLog = (name.endsWith(".log") || name.endsWith(".out"))
                                     && other.claim.evidence < Evidence::HasId && !other.file.hasGrown;
            return other.file.path != file.path && (isForeignEvents || isClosedLog)
                   && m_now - other.file.modified > rest && std::abs(other.file.modified - file.modified) <= ClockSlack;
        });
    }

    qint64 m_now;
    std::vector<Claims> m_claims;
    std::vector<Case> m_cases;
};

} // namespace

QStringList Claimant::namedPaths(bool onlyForOutput) const
{
    static const QRegularExpression forOutput(R"(out|log|save|work|project|exp|result|run|root_dir|tensorboard|writ)",
                                              QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression escape(R"(\x1b\[[0-9;]*[A-Za-z])");
    static const QRegularExpression path(R"re([^\s'"=,:;()\[\]<>|]*/[^\s'"=,:;()\[\]<>|]*[^\s'"=,:;()\[\]<>|.])re");

    QStringList paths;
    for (qsizetype i = 1; i < writer.words.size(); ++i) {
        const QString &word = writer.words[i];
        const bool isAssignment = word.contains(u'=');
        const QString flag = isAssignment ? word.section(u'=', 0, 0) : writer.words[i - 1];
        const QString value = isAssignment ? word.section(u'=', 1) : word;
        const bool isForOutput = flag.contains(forOutput) && (isAssignment || flag.startsWith(u'-'));
        if (!value.isEmpty() && !value.startsWith(u'-') && (isForOutput || !onlyForOutput))
            paths += resolved(value, writer.folder);
    }
    for (QString line : saidLines) {
        line.remove(escape);
        for (const QRegularExpressionMatch &match : path.globalMatch(line)) {
            if (line.first(match.capturedStart()).right(40).contains(forOutput)
                && !match.captured().contains("site-packages"))
                paths += resolved(match.captured(), writer.folder);
        }
    }
    paths.removeDuplicates();
    return paths;
}

FoundOutputs outputsOf(const Claimant &job, const QList<Claimant> &rivals, const QList<Candidate> &files, qint64 now)
{
    FoundOutputs found = Judge(job, rivals, files, now).verdict();
    // What the job has saved says more than what it was given, so it comes later.
    QStringList given = Claimant{job.writer}.namedPaths(false);
    given.removeIf([](const QString &path) { return !looksLikeConfig(baseName(path)); });
    found.configs = given + found.configs;
    found.configs.removeDuplicates();
    return found;
}

QStringList ownFoldersOf(const QString &workingFolder, const QStringList &outputs)
{
    constexpr int MostAbove = 3;
    QStringList folders;
    for (const QString &output : outputs) {
        QString folder = parentPath(output);
        for (int above = 0; above <= MostAbove && !holds(folder, workingFolder) && parentPath(folder) != folder;
             ++above) {
            folders += folder;
            folder = parentPath(folder);
        }
    }
    folders.removeDuplicates();
    return folders;
}

bool resumes(const Writer &next, const Writer &ended, const QStringList &outputs)
{
    static const QRegularExpression resuming(R"(resum|ckpt[_-]path|restore)",
                                             QRegularExpression::CaseInsensitiveOption);
    const auto isEventsBeside = [&outputs](const QString &path) {
        return looksLikeEventFile(path) && std::ranges::any_of(outputs, [&](const QString &output) {
                   return looksLikeEventFile(output) && parentPath(output) == parentPath(path);
               });
    };
    const auto isOutput = [&outputs](const QString &path) {
        const QString key = trackers::resumeKeyOf(path);
        return outputs.contains(path)
               || (!key.isEmpty() && std::ranges::count(outputs, key, trackers::resumeKeyOf) > 0);
    };
    if (std::ranges::any_of(next.printed + next.opened, isOutput) || std::ranges::any_of(next.opened, isEventsBeside))
        return true;
    if (next.folder != ended.folder)
        return false;

    // The folder of all runs holds this run's too, so only the one that it was told to write to counts.
    const QStringList above = ownFoldersOf(ended.folder, outputs);
    QStringList own = Claimant{ended}.namedPaths(true);
    own.removeIf([&above](const QString &path) { return !above.contains(path); });
    const bool hasOwnFolder = !own.isEmpty();
    for (const QString &output : outputs) {
        if (!ended.printed.contains(output))
            own += parentPath(output).remove(QRegularExpression(R"(/checkpoint-\d+\z|(/[\d_]+)?/vis_data\z)"));
    }
    own.removeAll(ended.folder);

    const auto isOwn = [&own](const QString &path) {
        return std::ranges::any_of(own, [&](const QString &folder) { return holds(folder, path); });
    };
    const bool saysSo = next.words.join(u' ').contains(resuming);
    const bool isSameCommand = next.words == ended.words;
    const bool addsOnlyFlag =
        saysSo && next.words.mid(0, ended.words.size()) == ended.words && next.words.size() == ended.words.size() + 1;
    return (isSameCommand && hasOwnFolder) || addsOnlyFlag
           || (saysSo && std::ranges::any_of(Claimant{next}.namedPaths(false), isOwn));
}

} // namespace trainscope
