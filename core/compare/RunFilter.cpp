#include "core/compare/RunFilter.h"

#include "core/compare/SettingDifferences.h"
#include "core/runs/Run.h"

#include <QRegularExpression>

namespace trainscope {

namespace {

bool meanTheSame(const QString &first, const QString &second)
{
    bool isNumber = false;
    bool isOtherNumber = false;
    const bool differ = first.toDouble(&isNumber) != second.toDouble(&isOtherNumber);
    return first == second
           || (!(isNumber && isOtherNumber && differ) && comparableValue(first) == comparableValue(second));
}

std::optional<RunStatus::State> stateCalled(const QString &word)
{
    for (int state = 0; state <= int(RunStatus::State::Starting); ++state) {
        const RunStatus status{RunStatus::State(state)};
        if (word.toLower() == status.id() || word.compare(status.word(), Qt::CaseInsensitive) == 0)
            return status.state;
    }
    return std::nullopt;
}

} // namespace

RunFilter::RunFilter(const QString &text)
{
    static const QRegularExpression spacedRelation(R"(\s*(<=|>=|!=|==?|<|>)\s*)");
    static const QRegularExpression condition(R"(\A([^<>=!]+)(<=|>=|!=|==?|<|>)(.*)\z)");
    for (const QString &word : text.simplified().replace(spacedRelation, "\\1").split(u' ', Qt::SkipEmptyParts)) {
        const QRegularExpressionMatch match = condition.match(word);
        m_words +=
            {word, match.captured(1).replace(u'-', u'_'), match.captured(2), match.captured(3), stateCalled(word)};
    }
}

bool RunFilter::holds(const Word &condition, const QString &value)
{
    const QString &relation = condition.relation;
    if (relation.startsWith(u'=') || relation == "!=")
        return meanTheSame(value, condition.value) == relation.startsWith(u'=');

    bool isNumber = false;
    bool isBoundNumber = false;
    const double difference = value.toDouble(&isNumber) - condition.value.toDouble(&isBoundNumber);
    if (!isNumber || !isBoundNumber)
        return false;
    return difference == 0 ? relation.endsWith(u'=') : (difference > 0) == relation.startsWith(u'>');
}

bool RunFilter::suits(const Word &word, const Run &run, const QString &place)
{
    // A name may spell out settings, and "seed=1" must not find "seed=10" in it.
    if (!word.setting.isEmpty()) {
        if (const auto setting = run.settings().find(word.setting); setting != run.settings().end())
            return holds(word, setting->value);
    }
    const RunSpec &spec = run.spec();
    const auto holdsWord = [&word](const QString &text) { return text.contains(word.text, Qt::CaseInsensitive); };
    if (holdsWord(spec.name) || holdsWord(spec.givenName) || holdsWord(spec.notes) || holdsWord(spec.group)
        || holdsWord(place) || std::ranges::any_of(spec.tags, holdsWord))
        return true;
    return word.state && word.state == RunStatus::of(run, QDateTime::currentSecsSinceEpoch()).state;
}

bool RunFilter::matches(const Run &run, const QString &place) const
{
    return std::ranges::all_of(m_words, [&](const Word &word) { return suits(word, run, place); });
}

} // namespace trainscope
