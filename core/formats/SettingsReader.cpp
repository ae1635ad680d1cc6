#include "core/formats/SettingsReader.h"

#include <QRegularExpression>

namespace trainscope {

namespace {

QString withoutLoggerPrefix(QString line)
{
    static const QRegularExpression level(
        R"(\A.{0,120}?\b(?:INFO|DEBUG|Info)\b(?::\w+:|\W{0,3}?\[[^\]]*\]|[\]|: -])*(?:.{0,70}>>)?)");
    static const QRegularExpression stamp(R"(\A\[?(?:[IWEF]\d{4} [^\]]*\]|\d[\d/.-]+[ T]\d\d:\d\d[\d:.,]*\]?)[ :|-]*)");
    return line.remove(level).remove(stamp).trimmed();
}

Setting cleaned(const QString &name, QString value)
{
    value = value.trimmed();
    if (value.endsWith(u',') || value.endsWith(u';'))
        value.chop(1);
    if (value.size() >= 2 && value.front() == value.back() && (value.front() == u'"' || value.front() == u'\''))
        value = value.sliced(1, value.size() - 2);
    return {name.trimmed(), value.left(Setting::MaxLength)};
}

const QRegularExpression &flagPattern()
{
    static const QRegularExpression flag(
        R"((?:^|[\s'"])--([A-Za-z][\w.-]*)(?:(?:=|['"],\s*['"]|\s+)(?!-[-A-Za-z])("[^"]*"|'[^']*'|[^\s'"]+))?)");
    return flag;
}

QList<Setting> allMatches(const QRegularExpression &pattern, const QString &text)
{
    QList<Setting> settings;
    for (const QRegularExpressionMatch &match : pattern.globalMatch(text))
        settings += cleaned(match.captured(1), match.hasCaptured(2) ? match.captured(2) : QStringLiteral("true"));
    return settings;
}

} // namespace

QList<Setting> readSettings(const QString &line)
{
    static const QRegularExpression trouble(R"(Warning|WARN|Error|ERROR|Traceback|Exception|^\s*File ")");
    static const QRegularExpression item(
        R"((?:^|[({,;]\s*|\s)['"]?([A-Za-z_][\w.-]{0,60})['"]?(?:\s?=\s?|(?<=['"]):\s*|: )('[^']*'|"[^"]*"|\[[^\[\]{}]*\]|\([^(){}=]*\)|[^\s,;(){}\[\]=]+)(?=\s*(?:[,;)}]|$)|\s+\w+=))");
    static const QRegularExpression single(
        R"(\A['"]?([\p{L}_][\p{L}\w./-]*(?: [\p{L}\w./&-]+){0,4}(?: \([^()]*\))?)['"]?(?:\s*[:=]\s*|\s*\.{3,}\s*|\s{2,})([^\s=].*)\z)");
    static const QRegularExpression layer(R"(\A\(\w+\):|\A(?!\w*(?:Namespace|Arg|Config))[A-Z]\w*\()");

    if (line.contains(trouble))
        return {};
    const QString text = withoutLoggerPrefix(line);
    if (const QList<Setting> flags = allMatches(flagPattern(), text); flags.size() >= 2 || text.startsWith("--"))
        return flags;
    if (text.contains(layer))
        return {};
    if (const QList<Setting> items = allMatches(item, text); items.size() >= 2)
        return items;

    const QRegularExpressionMatch match = single.match(text);
    const QString value = match.captured(2);
    const bool opens = value.endsWith(u'{') || value.endsWith(u'[') || value.endsWith(u'(') || value.endsWith(u':');
    if (!match.hasMatch() || opens || value.startsWith("//") || value.simplified().count(u' ') > 6)
        return {};
    return {cleaned(match.captured(1), value)};
}

QList<Setting> readCommandLine(const QString &command)
{
    static const QRegularExpression assignment(R"(\s\+{0,2}([A-Za-z_][\w.]*)=(\S+))");
    return allMatches(flagPattern(), command) + allMatches(assignment, command);
}

} // namespace trainscope
