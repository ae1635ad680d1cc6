#include "core/compare/RunGroup.h"

#include "core/compare/SettingDifferences.h"
#include "core/runs/Run.h"

#include <QHash>
#include <QSet>

namespace trainscope {

namespace {

/// What the members of the run's group share, and how it reads. Empty for a run that has none of the settings.
std::pair<QString, QString> keyAndName(const Run &run, const QStringList &settings, QHash<QString, QString> &comparable)
{
    if (const QString &group = run.spec().group; !group.isEmpty())
        return {u'\n' + group, group};
    QString key;
    QStringList parts;
    for (const QString &setting : settings) {
        if (const auto found = run.settings().find(setting); found != run.settings().end()) {
            if (!comparable.contains(found->value))
                comparable.insert(found->value, comparableValue(found->value));
            key += setting + u'=' + comparable[found->value] + u'\n';
            parts += setting + u'=' + found->value;
        }
    }
    return {key, parts.join(", ")};
}

} // namespace

QList<RunGroup> groupRuns(const QList<Run *> &runs, const QStringList &settings)
{
    QList<RunGroup> groups;
    QHash<QString, qsizetype> indexes;
    QHash<QString, QString> comparable;
    for (Run *run : runs) {
        const auto [key, name] = keyAndName(*run, settings, comparable);
        if (key.isEmpty()) {
            groups += {.runs = {run}};
            continue;
        }
        if (!indexes.contains(key)) {
            indexes.insert(key, groups.size());
            groups += {name};
        }
        groups[indexes[key]].runs += run;
    }

    QSet<int> taken;
    for (RunGroup &group : groups) {
        if (group.runs.size() == 1) {
            if (group.name.isEmpty() || !group.runs.front()->spec().group.isEmpty())
                group.name = group.runs.front()->spec().name;
            group.color = group.runs.front()->spec().color;
            taken += group.color;
        }
    }
    // The first colours are the easiest to tell apart, and the members' own are out of use.
    int next = 0;
    for (RunGroup &group : groups) {
        if (group.runs.size() == 1)
            continue;
        while (taken.contains(next))
            ++next;
        group.color = next++;
    }
    return groups;
}

QStringList settingsBesideSeeds(const QList<Run *> &runs)
{
    QStringList names;
    bool hasSeeds = false;
    for (const SettingSpread &spread : settingSpreads(runs)) {
        hasSeeds = hasSeeds || (spread.isVaried && spread.isSeed());
        // A setting that no two runs share, such as a comment, would leave nothing to average.
        if (spread.isVaried && !spread.isSeed() && spread.values + spread.missing < runs.size())
            names += spread.name;
    }
    return hasSeeds ? names : QStringList();
}

QList<RunGroup> shownOf(const QList<RunGroup> &groups, const Run *selected,
                        const std::optional<QSet<const Run *>> &picked)
{
    const auto isShown = [&](const Run *run) {
        return (run->spec().shown || run == selected) && (!picked || picked->contains(run));
    };
    QList<RunGroup> shown;
    for (const RunGroup &group : groups) {
        if (std::ranges::none_of(group.runs, isShown))
            continue;
        shown += group;
        shown.back().runs.removeIf(std::not_fn(isShown));
        if (shown.back().runs.size() == 1 && group.runs.size() > 1)
            shown.back().name = shown.back().runs.constFirst()->spec().name;
    }
    return shown;
}

qsizetype limitForCharts(QList<RunGroup> &groups, const Run *selected)
{
    qsizetype drawn = 0;
    qsizetype leftOut = 0;
    QList<RunGroup> kept;
    for (const RunGroup &group : std::as_const(groups)) {
        if (drawn < MostDrawnRuns || group.runs.contains(selected)) {
            drawn += group.runs.size();
            kept += group;
        } else {
            leftOut += group.runs.size();
        }
    }
    groups = kept;
    return leftOut;
}

QHash<const Run *, int> colorsOf(const QList<RunGroup> &groups)
{
    QHash<const Run *, int> colors;
    for (const RunGroup &group : groups) {
        for (const Run *run : group.runs)
            colors.insert(run, group.color);
    }
    return colors;
}

} // namespace trainscope
