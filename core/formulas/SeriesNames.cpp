#include "core/formulas/SeriesNames.h"

#include "core/runs/Run.h"

#include <QRegularExpression>

namespace trainscope {

namespace {

/// The runs of a sweep log the same things.
constexpr qsizetype MostRunsAsked = 200;

bool yieldsTo(const Series &series, const Series &other)
{
    const SeriesInfo &info = series.info();
    if (info.duplicate != other.info().duplicate)
        return info.duplicate;
    return info.phase != other.info().phase ? info.phase == Phase::Eval : isPreferred(other, series);
}

} // namespace

SeriesNames::SeriesNames(const Run &run)
    : m_run(run)
{
    for (const Series *series : run.metrics().seriesWithDuplicates()) {
        for (const QString &name : {series->info().name, series->info().key(), run.nameOf(*series)}) {
            const Series *&known = m_byName[name.toLower()];
            if (!known || yieldsTo(*known, *series))
                known = series;
        }
    }
}

const Series *SeriesNames::find(const QString &name) const
{
    const Series *exact = m_byName.value(name.trimmed().toLower());
    return exact ? exact : findByMeaning(name.trimmed().toLower());
}

const Series *SeriesNames::findByMeaning(const QString &name) const
{
    static const QRegularExpression phased(R"(\A(?:(val|valid|validation|eval)|train|training)[_/ .:-](.+)\z)");
    static const QRegularExpression punctuation(R"([^\p{L}\p{N}]+)");
    const QRegularExpressionMatch match = phased.match(name);
    const Phase phase = match.hasCaptured(1) ? Phase::Eval : Phase::Train;
    const QString measure = QString(match.hasMatch() ? match.captured(2) : name).remove(punctuation);

    const Series *same = m_run.metrics().preferred([&](const Series &series) {
        const SeriesInfo &info = series.info();
        return info.phase == phase && !measure.isEmpty() && QString(info.measure).remove(punctuation) == measure;
    });
    if (same)
        return same;
    static const QHash<QString, Role> roles = {{"loss", Role::Loss},
                                               {"acc", Role::Accuracy},
                                               {"accuracy", Role::Accuracy},
                                               {"lr", Role::LearningRate},
                                               {"learningrate", Role::LearningRate},
                                               {"throughput", Role::Throughput}};
    return roles.contains(measure) ? m_run.metrics().headline(roles[measure], phase) : nullptr;
}

QString SeriesNames::nameOf(const Series &series) const
{
    const SeriesInfo &info = series.info();
    const Series *found = m_byName.value(info.name.toLower());
    return found && found->info().phase == info.phase ? info.name : info.key();
}

QStringList SeriesNames::all() const
{
    QStringList names;
    for (const Series *series : m_run.metrics().series())
        names += nameOf(*series);
    names.removeDuplicates();
    return names;
}

QStringList seriesNamesOf(const QList<Run *> &runs)
{
    QStringList names;
    for (const Run *run : runs.mid(0, MostRunsAsked)) {
        names += SeriesNames(*run).all();
        names.removeDuplicates();
    }
    return names;
}

} // namespace trainscope
