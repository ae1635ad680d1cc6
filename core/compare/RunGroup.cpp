#include "core/compare/RunGroup.h"

#include "core/compare/SettingDifferences.h"
#include "core/runs/Run.h"

#include <QHash>
#include <QSet>

namespace trainscope {

namespace {

/// What the members of the run's group share, and how it reads. Empty for a run that has none of the settings.
std::pair<QString, QString> keyAndName(const Run &run, const QStringList &settings)
{
    if (const QString &group = run.spec().group; !group.isEmpty())
        return {u'\n' + group, group};
    QString key;
    QStringList parts;
    for (const QString &setting : settings) {
        if (const auto found = run.settings().find(setting); found != run.settings().end()) {
            key += setting + u'=' + comparableValue(found->value) + u'\n';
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
    for (Run *run : runs) {
        const auto [key, name] = keyAndName(*run, settings);
        if (key.isEmpty() || !indexes.contains(key)) {
            indexes.insert(key, groups.size());
            groups += {name};
        }
        groups[indexes[key]].runs += run;
    }

    QSet<int> taken;
    for (RunGroup &group : groups) {
        if (group.runs.size() == 1) {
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

QList<RunGroup> shownOf(QList<RunGroup> groups, const Run *selected)
{
    for (RunGroup &group : groups) {
        group.runs.removeIf([selected](const Run *run) { return !run->spec().shown && run != selected; });
        if (group.runs.size() == 1)
            group.name = group.runs.front()->spec().name;
    }
    groups.removeIf([](const RunGroup &group) { return group.runs.isEmpty(); });
    return groups;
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
