#include "core/jobs/RecentLogs.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/logs/LogNames.h"

#include <QDir>

#include <algorithm>

namespace trainscope::recentLogs {

namespace {
constexpr qsizetype MostEntries = 30;
}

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
        const QString source = inRankFolder ? parentPath(folder) : isShared ? folder : path;
        if (!path.startsWith(u'/'))
            continue;
        const bool isNew = !entries.contains(source);
        FoundJob &job = entries[source];
        job.members += isNew ? 0 : 1;
        job.name = printable(defaultRunName(source));
        job.state = {JobState::Stage::Gone};
        job.source = job.output = source;
        job.folder = folder;
        job.modified = std::max(job.modified, line.section(u' ', 0, 0).toLongLong());
    }
    QList<FoundJob> jobs = entries.values();
    std::ranges::stable_sort(jobs, std::greater(), &FoundJob::modified);
    return jobs.mid(0, MostEntries);
}

} // namespace trainscope::recentLogs
