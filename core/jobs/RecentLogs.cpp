#include "core/jobs/RecentLogs.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/logs/LogNames.h"

#include <QDir>
#include <QRegularExpression>

#include <algorithm>

namespace trainscope::recentLogs {

namespace {

constexpr qsizetype MostEntries = 30;

/// For a task of a Slurm array, such as "slurm-42_7.out", the glob for all of them. Otherwise nothing.
QString arrayGlob(const QString &path)
{
    static const QRegularExpression task(R"(\A([^*?\[]*\d_)\d+\.out\z)");
    const QRegularExpressionMatch match = task.match(path);
    return match.hasMatch() ? match.captured(1) + "*.out" : QString();
}

} // namespace

QString script()
{
    return QStringLiteral(R"sh(brief() { if command -v timeout >/dev/null; then timeout 3 "$@"; else "$@"; fi; }
for d in "$MA_LOG_DIR" "$HOME/modelarts/log" "$HOME/work" "$HOME" "$HOME/autodl-tmp" /workspace /cache; do
[ -d "$d" ] && brief find "$d/" -xdev -maxdepth 5 \( -name '.?*' -o -name site-packages -o -name node_modules \
  -o -name '*conda*' -o -name wandb -o -name ascend -o -name Library -o -name images -o -name 'dataset*' \) -prune \
  -o -type f -user "$(id -u)" -mtime -7 -size +0 \( -name '*.log' -o -name '*.out' -o -name 'log*.txt' -o -name log \
  -o -name '*rank*.txt' -o -name 'workerlog.*' -o -name results.csv -o -name '*tfevents*' \) -print | head -n 300
done | sort -u | while IFS= read -r f; do
case $f in *tfevents*|*modelarts-job*) ;; *) tail -c 30000 "$f" | grep -aqiE 'loss|epoch|损失' || continue;; esac
stat -c '%Y %n' "$f"; done 2>/dev/null; true)sh");
}

QList<FoundJob> parse(const QByteArray &output)
{
    QMap<QString, FoundJob> entries;
    for (const QString &line : QString::fromUtf8(output).split(u'\n', Qt::SkipEmptyParts)) {
        const QString path = QDir::cleanPath(line.section(u' ', 1));
        const QString folder = parentPath(path);
        const bool inRankFolder = rankInName(baseName(folder)) >= 0;
        const bool isShared = inRankFolder || rankInName(baseName(path)) >= 0 || looksLikeEventFile(baseName(path));
        const QString glob = isShared ? QString() : arrayGlob(path);
        const QString source = inRankFolder ? parentPath(folder) : isShared ? folder : glob.isEmpty() ? path : glob;
        if (!path.startsWith(u'/'))
            continue;
        const bool isNew = !entries.contains(source);
        FoundJob &job = entries[source];
        job.members += isNew ? 0 : 1;
        job.source = job.output = isNew && !glob.isEmpty() ? path : source;
        job.name = printable(defaultRunName(job.source));
        job.state = {JobState::Stage::Gone};
        if (!glob.isEmpty())
            job.otherSources += path;
        job.folder = folder;
        job.modified = std::max(job.modified, line.section(u' ', 0, 0).toLongLong());
    }
    QList<FoundJob> jobs = entries.values();
    for (FoundJob &job : jobs)
        job.otherSources.removeAll(job.source);
    std::ranges::stable_sort(jobs, std::greater(), &FoundJob::modified);
    return jobs.mid(0, MostEntries);
}

} // namespace trainscope::recentLogs
