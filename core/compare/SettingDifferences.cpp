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
    struct Seen
    {
        QSet<QString> values;
        int runs = 0;
    };
    QMap<QString, Seen> seen;
    int described = 0;
    for (const Run *run : runs) {
        described += run->settings().isEmpty() ? 0 : 1;
        for (const auto &[name, setting] : run->settings().asKeyValueRange()) {
            Seen &entry = seen[name];
            entry.values += setting.value;
            ++entry.runs;
        }
    }

    static const QRegularExpression incidental(R"((dir|path|folder|file|name|url|port|_id|time|date|rank|project)\z)",
                                               QRegularExpression::CaseInsensitiveOption);
    std::multimap<std::tuple<bool, bool, int, bool>, SettingSpread> ordered;
    for (const auto &[name, entry] : seen.asKeyValueRange()) {
        QSet<QString> distinct;
        for (const QString &value : std::as_const(entry.values))
            distinct += comparableValue(value);
        const SettingSpread spread{name, static_cast<int>(distinct.size()), described - entry.runs,
                                   distinct.size() > 1 && !name.contains(incidental)};
        ordered.insert({{!spread.differs(), !spread.isVaried, spread.missing, name.endsWith("seed")}, spread});
    }
    QList<SettingSpread> spreads;
    for (const auto &[order, spread] : ordered)
        spreads += spread;
    return spreads;
}

} // namespace trainscope
