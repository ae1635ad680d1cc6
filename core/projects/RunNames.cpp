#include "core/projects/RunNames.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/compare/SettingDifferences.h"
#include "core/jobs/JobAddress.h"
#include "core/logs/LogNames.h"
#include "core/runs/Run.h"

#include <QRegularExpression>

namespace trainscope {

namespace {

constexpr qsizetype MostSettings = 4;
constexpr qsizetype MostTried = 30;
constexpr qsizetype LongestValue = 24;

/// A framework or a launcher made it up.
bool saysNothing(const QString &name)
{
    static const QRegularExpression madeUp(
        R"(\A((lightning_logs/)?version_\d+|(train|exp|run)-?\d*|[\d/_T:-]{13,}(/\d+)?|[0-9a-f]{32}|\S+\.(py|sh))\z)");
    return name.contains(madeUp) || isGenericLogName(name);
}

/// "lr=0.1" for "optim.lr". A path is told by its end.
QString describe(const QString &setting, const QString &value)
{
    const QString shown = value.contains(u'/') ? baseName(value) : value;
    return setting.section(u'.', -1) + u'=' + printable(shown.left(LongestValue));
}

qsizetype distinctCount(const QStringList &texts)
{
    return QSet<QString>(texts.begin(), texts.end()).size();
}

/// For each run. It is empty for one that has none of the settings.
QStringList namesBy(const QList<Run *> &runs, const QStringList &settings)
{
    QStringList names;
    for (const Run *run : runs) {
        QStringList parts;
        for (const QString &setting : settings) {
            if (const auto found = run->settings().find(setting); found != run->settings().end())
                parts += describe(setting, found->value);
        }
        names += parts.join(u' ');
    }
    return names;
}

/// A few settings that tell the runs apart, none of which the others make needless.
QStringList tellingSettings(const QList<Run *> &runs)
{
    QStringList chosen;
    qsizetype distinct = 1;
    for (const SettingSpread &spread : settingSpreads(runs).mid(0, MostTried)) {
        if (!spread.isVaried || chosen.size() == MostSettings || distinct == runs.size())
            break;
        if (const qsizetype count = distinctCount(namesBy(runs, chosen + QStringList{spread.name})); count > distinct) {
            chosen += spread.name;
            distinct = count;
        }
    }
    for (qsizetype i = chosen.size() - 2; i >= 0; --i) {
        const QStringList fewer = chosen.first(i) + chosen.sliced(i + 1);
        if (distinctCount(namesBy(runs, fewer)) == distinct)
            chosen = fewer;
    }
    return chosen;
}

/// What is left of each path without the folders that all have at their start and their end.
QStringList differencesOfPaths(const QList<Run *> &runs)
{
    QList<QStringList> paths;
    for (const Run *run : runs) {
        const QString &path = run->spec().path;
        paths += (JobAddress::isOne(path) ? path.section(u':', 1) : path).split(u'/', Qt::SkipEmptyParts);
    }
    const auto allShare = [&paths](auto partOf) {
        return std::ranges::all_of(
            paths, [&](const QStringList &path) { return !path.isEmpty() && partOf(path) == partOf(paths.front()); });
    };
    while (allShare([](const QStringList &path) { return path.front(); }))
        std::ranges::for_each(paths, [](QStringList &path) { path.removeFirst(); });
    while (allShare([](const QStringList &path) { return path.back(); }))
        std::ranges::for_each(paths, [](QStringList &path) { path.removeLast(); });

    QStringList differences;
    for (const QStringList &path : std::as_const(paths))
        differences += printable(withoutLogEnding(path.join(u'/')));
    return differences;
}

/// Adds to the names that several runs still share.
void partTwins(const QList<Run *> &runs, QStringList &names)
{
    QHash<QString, QList<qsizetype>> indexesByName;
    for (qsizetype i = 0; i < names.size(); ++i)
        indexesByName[names[i]] += i;

    for (const QList<qsizetype> &indexes : std::as_const(indexesByName)) {
        if (indexes.size() < 2)
            continue;
        QList<Run *> twins;
        for (const qsizetype index : indexes)
            twins += runs[index];
        const QStringList differences = differencesOfPaths(twins);
        const bool pathsTell = distinctCount(differences) == twins.size();
        for (qsizetype i = 0; i < indexes.size(); ++i) {
            QString &name = names[indexes[i]];
            if (!pathsTell)
                name += QStringLiteral(" (%1)").arg(i + 1);
            else if (differences[i].endsWith(name))
                name = differences[i];
            else
                name = joinNonEmpty({name, differences[i]}, QStringLiteral(" · "));
        }
    }
}

} // namespace

void nameApart(const QList<Run *> &runs)
{
    QHash<QString, int> counts;
    for (const Run *run : runs)
        ++counts[run->spec().originalName()];
    QList<Run *> vague;
    for (Run *run : runs) {
        const RunSpec &spec = run->spec();
        if (!spec.isNamedByUser && (counts[spec.originalName()] > 1 || saysNothing(spec.originalName()))) {
            vague += run;
        } else if (!spec.givenName.isEmpty()) {
            run->edit([](RunSpec &edited) {
                edited.name = edited.givenName;
                edited.givenName.clear();
            });
        }
    }

    // The other runs have a say, since a name such as "layers=6" must not fit them too.
    QStringList names = vague.isEmpty() ? QStringList() : namesBy(vague, tellingSettings(runs));
    for (qsizetype i = 0; i < vague.size(); ++i) {
        const QString &original = vague[i]->spec().originalName();
        if (names[i].isEmpty() || !saysNothing(original))
            names[i] = joinNonEmpty({original, names[i]}, " ");
    }
    partTwins(vague, names);
    for (qsizetype i = 0; i < vague.size(); ++i) {
        vague[i]->edit([&](RunSpec &spec) {
            const QString original = spec.originalName();
            spec.name = names[i];
            spec.givenName = original == spec.name ? QString() : original;
        });
    }
}

} // namespace trainscope
