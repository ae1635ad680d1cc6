#include "core/runs/Tracking.h"

#include "core/base/Secrets.h"
#include "core/base/Sha256.h"
#include "core/base/Text.h"
#include "core/base/Tr.h"
#include "core/logs/TrackerNames.h"
#include "core/runs/Run.h"

namespace trainscope {

namespace {

using namespace std::chrono_literals;

constexpr qsizetype LongestLabel = 200;
constexpr qsizetype LongestNotes = 2000;
constexpr qsizetype MostTags = 50;
constexpr qsizetype MostTakenLabels = 100;

constexpr double BlockBytes = 32 << 10;
/// Records come unevenly, so a block may take this many times as long as those before.
constexpr double BlockSlack = 3;
constexpr std::chrono::seconds LongestBuffering = 24h;

QString cleaned(const QString &label)
{
    return secrets::masked(printable(label.left(LongestLabel))).trimmed();
}

/// How long the output takes to fill a block, at its pace so far.
std::chrono::seconds blockTime(const RunOutput &output)
{
    const Decoded &decoded = *output.decoded();
    const double seconds = (decoded.endTime() - std::fmin(decoded.state().opened, decoded.startTime())) * BlockBytes
                           / double(output.bytesParsed());
    if (!(seconds > 0))
        return LongestBuffering;
    return std::chrono::seconds(qint64(std::min(BlockSlack * seconds, double(LongestBuffering.count()))));
}

} // namespace

void takeLabels(RunSpec &spec, const TrackerLabels &labels)
{
    const QString all = joinNonEmpty(QStringList{labels.name, labels.group, labels.notes} + labels.tags, "\n");
    if (all.isEmpty() || spec.takenLabels.size() >= MostTakenLabels)
        return;
    const QString hash = QString::fromLatin1(Sha256::of(all.toUtf8()).left(8));
    if (spec.takenLabels.contains(hash))
        return;

    // A process is named after its script, which a sweep's runs all share.
    const QString name = cleaned(labels.name);
    const QString before = spec.originalName();
    const bool hasScriptsName =
        spec.takenLabels.isEmpty() && spec.path.startsWith("process://") && before.endsWith(".py");
    const QString after = hasScriptsName && !name.isEmpty() ? name : trackers::relabelled(before, name);
    if (after != before && !spec.isNamedByUser) {
        spec.name = after;
        spec.givenName.clear();
    }

    if (spec.group.isEmpty())
        spec.group = cleaned(labels.group);
    if (spec.notes.isEmpty())
        spec.notes = secrets::masked(labels.notes.left(LongestNotes));
    for (const QString &tag : labels.tags.mid(0, MostTags))
        spec.tags += cleaned(tag);
    spec.tags.removeAll(QString());
    spec.tags.removeDuplicates();
    spec.takenLabels += hash;
}

QString trackedProjectOf(const Run &run)
{
    for (const std::unique_ptr<RunOutput> &output : run.ingest().outputs()) {
        if (const QString &project = output->decoded()->state().labels.project; !project.isEmpty())
            return cleaned(project);
    }
    return {};
}

std::optional<std::chrono::seconds> bufferingTime(const Run &run)
{
    std::optional<std::chrono::seconds> longest;
    for (const std::unique_ptr<RunOutput> &output : run.ingest().outputs()) {
        const Decoded &decoded = *output->decoded();
        if (decoded.state().isBuffered)
            longest = std::max(longest.value_or(0s), blockTime(*output));
        else if (!decoded.tracks().empty() || decoded.state().bar.count > 0)
            return std::nullopt;
    }
    const bool isAlive = run.source().state().stage == JobState::Stage::Running;
    return longest && isAlive ? std::chrono::seconds::max() : longest;
}

QStringList recordNotices(const Run &run)
{
    const JobState &job = run.source().state();
    const qint64 now = QDateTime::currentSecsSinceEpoch();

    QStringList notices;
    QMap<QString, QSet<QString>> idsByTracker;
    for (const std::unique_ptr<RunOutput> &output : run.ingest().outputs()) {
        const OutputState &state = output->decoded()->state();
        if (!state.labels.id.isEmpty())
            idsByTracker[state.labels.tracker] += state.labels.id;
        if (!state.endsInRecord || job.stage == JobState::Stage::Running || !output->isSettled()
            || output->bytesLeft() > 0)
            continue;

        const std::chrono::seconds patience =
            std::max<std::chrono::seconds>(5min, state.isBuffered ? blockTime(*output) : 0s);
        if (!run.isFollowed() || job.hasEnded() || now - output->lastWritten() > patience.count()) {
            notices += Tr::tr("%1 ends inside a record, and all before that was read. Its writer was killed or is "
                              "still at work, or the file was cut short.")
                           .arg(run.source().labelOf(output->name()));
        }
    }

    for (const auto &[tracker, ids] : idsByTracker.asKeyValueRange()) {
        if (ids.size() > 1 && run.spec().isFolder && run.isSettled()) {
            notices += Tr::tr("The folder holds %1 runs of %2, which are shown as one. For each apart, open the "
                              "tracker's own folder in the window, or with \"trainscope compare\".")
                           .arg(QString::number(ids.size()), tracker);
        }
    }
    return notices;
}

} // namespace trainscope
