#include "core/jobs/RecentLogs.h"

#include "core/base/Files.h"
#include "core/base/HostText.h"
#include "core/base/Text.h"
#include "core/host/ShellWords.h"
#include "core/logs/LogNames.h"

#include <QDir>
#include <QRegularExpression>

#include <algorithm>

namespace trainscope::recentLogs {

namespace {

constexpr qsizetype MostEntries = 30;

/// What the log at `path` belongs to: the folder of a run's ranks or events, the glob of a Slurm array, or itself.
QString sourceOf(const QString &path)
{
    static const QRegularExpression task(R"(\A([^*?\[]*\d_)\d+\.out\z)");
    const QString folder = parentPath(path);
    if (rankInName(baseName(folder)) >= 0)
        return parentPath(folder);
    if (rankInName(baseName(path)) >= 0 || looksLikeEventFile(baseName(path)))
        return folder;
    const QRegularExpressionMatch match = task.match(path);
    return match.hasMatch() ? match.captured(1) + "*.out" : path;
}

struct Logs
{
    QStringList paths;
    qint64 modified = 0;
};

FoundJob jobOf(const QString &source, const Logs &logs)
{
    const bool isArray = source.endsWith("_*.out");
    FoundJob job;
    job.source = job.output = isArray && logs.paths.size() == 1 ? logs.paths.front() : source;
    job.name = printable(defaultRunName(job.source));
    job.state = {JobState::Stage::Gone};
    job.members = int(logs.paths.size());
    job.otherSources = isArray && logs.paths.size() > 1 ? logs.paths : QStringList();
    job.folder = parentPath(logs.paths.back());
    job.modified = logs.modified;
    return job;
}

} // namespace

QString script()
{
    return defineLimited(std::chrono::seconds(3)) + QStringLiteral(R"sh(
for d in "$MA_LOG_DIR" "$HOME/modelarts/log" "$HOME/work" "$HOME" "$HOME/autodl-tmp" /workspace /cache; do
[ -d "$d" ] && limited find "$d/" -xdev -maxdepth 5 \( -name '.?*' -o -name site-packages -o -name node_modules \
  -o -name '*conda*' -o -path '*run-2*_*-*/*' -type d -o -name 'debug*.log' -path '*wandb/*' -o -name ascend -o -name Library -o -name images -o -name 'dataset*' \) -prune \
  -o -type f -user "$(id -u)" -mtime -7 -size +0 \( -name '*.log' -o -name '*.out' -o -name 'log*.txt' -o -name log \
  -o -name '*rank*.txt' -o -name 'workerlog.*' -o -name results.csv -o -name '*tfevents*' \
  -o -name '*.events.summary.*_MS' -o -name '*.wandb' -o -name 'run-*.swanlab' -o -name backup.swanlab -o -name mlflow.db \) -print | head -n 300
done | sort -u | while IFS= read -r f; do
case $f in *tfevents*|*_MS|*.wandb|*.swanlab|*.db|*modelarts-job*) ;; *) tail -c 30000 "$f" | grep -aqiE 'loss|epoch|损失' || continue;; esac
stat -c '%Y %n' "$f" || stat -f '%m %N' "$f"; done 2>/dev/null; true)sh");
}

QList<FoundJob> parse(const QByteArray &output)
{
    QMap<QString, Logs> bySource;
    for (const QString &line : fromHostBytes(output).split(u'\n', Qt::SkipEmptyParts)) {
        const QString path = QDir::cleanPath(line.section(u' ', 1));
        if (!path.startsWith(u'/'))
            continue;
        Logs &logs = bySource[sourceOf(path)];
        logs.paths += path;
        logs.modified = std::max(logs.modified, line.section(u' ', 0, 0).toLongLong());
    }
    QList<FoundJob> jobs;
    for (const auto &[source, logs] : bySource.asKeyValueRange())
        jobs += jobOf(source, logs);
    std::ranges::stable_sort(jobs, std::greater(), &FoundJob::modified);
    return jobs.mid(0, MostEntries);
}

} // namespace trainscope::recentLogs
