#include "core/compare/SettingDifferences.h"

#include "core/base/Units.h"
#include "core/runs/Run.h"

#include <QMap>
#include <QRegularExpression>
#include <QSet>

namespace trainscope {

QString comparableValue(const QString &value)
{
    bool isNumber = false;
    // A long run of digits, such as a seed, would lose its end.
    if (const double number = value.toDouble(&isNumber); isNumber && std::abs(number) < 1e15)
        return QString::fromLatin1(formatExact(number));
    if (value.size() >= 2 && (value.front() == u'[' || value.front() == u'(')) {
        QStringList items;
        for (const QString &item : value.sliced(1, value.size() - 2).split(u',', Qt::SkipEmptyParts))
            items += comparableValue(item.trimmed().remove(u'\'').remove(u'"'));
        return u'[' + items.join(u',') + u']';
    }
    for (const QLatin1StringView word :
         {QLatin1StringView("true"), QLatin1StringView("false"), QLatin1StringView("null")}) {
        if (value.compare(word, Qt::CaseInsensitive) == 0)
            return word;
    }
    return value == "None" ? QStringLiteral("null") : value;
}

QList<SettingSpread> settingSpreads(const QList<Run *> &runs)
{
    std::vector<const Settings *> settings;
    settings.reserve(runs.size());
    for (const Run *run : runs)
        settings.push_back(&run->settings());
    return settingSpreads(settings);
}

QList<SettingSpread> settingSpreads(const std::vector<const Settings *> &runs)
{
    constexpr qsizetype MostCompared = 1000;
    struct Seen
    {
        QSet<QString> values;
        QString last;
        int runs = 0;
    };
    std::map<QString, Seen> seen;
    int described = 0;
    for (const Settings *run : runs) {
        const Settings &settings = *run;
        described += settings.isEmpty() ? 0 : 1;
        // Most runs have the same names and values as the one before, which spares the searching.
        auto next = seen.begin();
        for (const auto &[name, setting] : settings.asKeyValueRange()) {
            if (next == seen.end() || next->first != name)
                next = seen.try_emplace(name).first;
            Seen &entry = (next++)->second;
            if (entry.runs == 0 || entry.last != setting.value) {
                entry.values += setting.value;
                entry.last = setting.value;
            }
            ++entry.runs;
        }
    }

    static const QRegularExpression incidental(R"((dir|path|folder|file|name|url|port|_id|time|date|rank|project)\z)",
                                               QRegularExpression::CaseInsensitiveOption);
    std::multimap<std::tuple<bool, bool, int, bool>, SettingSpread> ordered;
    for (const auto &[name, entry] : seen) {
        QSet<QString> distinct;
        // Among thousands of spellings, few can mean the same.
        for (const QString &value : std::as_const(entry.values))
            distinct += entry.values.size() > MostCompared ? value : comparableValue(value);
        const SettingSpread spread{name, static_cast<int>(distinct.size()), described - entry.runs,
                                   distinct.size() > 1 && !name.contains(incidental)};
        ordered.insert({{!spread.differs(), !spread.isVaried, spread.missing, spread.isSeed()}, spread});
    }
    QList<SettingSpread> spreads;
    for (const auto &[order, spread] : ordered)
        spreads += spread;
    return spreads;
}

} // namespace trainscope
