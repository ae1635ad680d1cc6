#include "core/projects/ProjectNames.h"

#include "core/base/Text.h"
#include "core/jobs/JobAddress.h"
#include "core/logs/LogNames.h"
#include "core/logs/TrackerNames.h"
#include "core/runs/FolderNames.h"
#include "core/runs/RunSearch.h"
#include "core/runs/RunSpec.h"

#include <QRegularExpression>

namespace trainscope {

namespace {

constexpr auto AnyCase = QRegularExpression::CaseInsensitiveOption;

bool holdsRuns(const QString &folder)
{
    static const QRegularExpression container(
        R"(\A(runs?|outputs?|out|(\w+_)?logs?|work_?dirs?|exps?|experiments?|results?|saves?|checkpoints?|ckpts?|)"
        R"(sweeps?|multirun|ray_results|tb|tensorboard|\.?wandb|mlruns|swanlog)\z)",
        AnyCase);
    return folder.contains(container);
}

/// A home, a disk or a provider's working folder, where all of a user's projects lie.
bool isPlace(const QStringList &folders, qsizetype index)
{
    static const QRegularExpression place(
        R"(\A(~|[a-z]:|home\d*|users?|root|tmp|var|opt|srv|mnt|media|data\d*|scratch|cache|content|kaggle|working|work|)"
        R"(workspace|user-job-dir|modelarts|autodl-\w+|hy-tmp|projects?|code|src|repos?|app|desktop|documents|downloads)\z)",
        AnyCase);
    static const QRegularExpression homes(R"(\A(home\d*|users|scratch)\z)", AnyCase);
    return folders[index].contains(place) || (index > 0 && folders[index - 1].contains(homes));
}

/// Such as "lr=0.1", "seed_3", "version_2" or a date.
bool namesOneTrial(const QString &folder)
{
    static const QRegularExpression trial(
        R"(=|\A[\d._: -]+\z|\A(lr|bs|wd|seed|fold|trial|run|exp|train|version|width|depth)[_-]?\d)", AnyCase);
    return folder.contains(trial);
}

bool couldNameAProject(const QStringList &folders, qsizetype index)
{
    return !isPlace(folders, index) && !holdsRuns(folders[index]) && !namesOneTrial(folders[index]);
}

QString aboveContainer(const QStringList &folders)
{
    for (qsizetype i = 0; i + 1 < folders.size(); ++i) {
        if (holdsRuns(folders[i + 1]) && couldNameAProject(folders, i))
            return folders[i];
    }
    return {};
}

QString nearest(const QStringList &folders)
{
    for (qsizetype i = folders.size() - 1; i >= 0; --i) {
        if (couldNameAProject(folders, i))
            return folders[i];
        if (isPlace(folders, i) && folders[i].compare("src", Qt::CaseInsensitive) != 0)
            break;
    }
    return {};
}

QStringList partsOf(const QString &path)
{
    return path.split(u'/', Qt::SkipEmptyParts);
}

QString projectOfPath(const QString &path, const QString &sweepPath)
{
    const auto database = trackers::DatabaseAddress::parse(path);
    QStringList own = partsOf(database ? database->path : path);
    const QString last = own.value(own.size() - 1);
    const bool isNamedLog = looksLikeLog(last) && !isGenericLogName(last);
    // "train.log" and "logs" are parts of a run, which is the folder that holds them.
    while (own.size() > 1 && (isGenericLogName(own.back()) || namesAPart(own.back())))
        own.removeLast();
    const QStringList above = own.mid(0, own.size() - 1);

    QStringList root = partsOf(sweepPath);
    root.erase(std::ranges::find_if(root, RunSearch::isGlob), root.end());
    for (const QString &name : {aboveContainer(above), root.size() < own.size() ? nearest(root) : QString(),
                                nearest(above), isNamedLog || database ? QString() : nearest(own)}) {
        if (!name.isEmpty() && !isGenericLogName(name))
            return name;
    }
    return {};
}

} // namespace

QString projectNameFor(const RunSpec &run, const QString &sweepPath)
{
    if (!JobAddress::isOne(run.path))
        return run.path == "-" ? QString() : printable(projectOfPath(run.path, sweepPath));
    const QStringList folders = partsOf(run.job.folder);
    const QString name = aboveContainer(folders);
    return printable(name.isEmpty() ? nearest(folders) : name);
}

} // namespace trainscope
