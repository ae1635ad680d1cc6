#include "core/formats/JsonRecord.h"

#include "core/formats/Literals.h"
#include "core/formats/PairReader.h"
#include "core/formats/Vocabulary.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

#include <algorithm>

namespace trainscope {

namespace {

/// A piece of a skeleton as strict JSON, in which each number is that of its slot.
struct Spelling
{
    QByteArray json;
    std::string marks; ///< Of its slots.
};

Spelling spell(std::string_view text, int firstSlot)
{
    Spelling spelling;
    QByteArray &json = spelling.json;
    char quote = '\0';
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char byte = text[i];
        if (mark::hasSlot(byte)) {
            const int slot = firstSlot + int(spelling.marks.size());
            spelling.marks += byte;
            json += quote == '\0' ? QByteArray::number(slot) : slotName(slot).toUtf8();
        } else if (byte == mark::Clock || byte == mark::Fill) {
            json += '*';
        } else if (quote == '\0' ? byte == '"' || byte == '\'' : byte == quote) {
            quote = quote == '\0' ? byte : '\0';
            json += '"';
        } else if (quote != '\0' && byte == '\\' && i + 1 < text.size() && !mark::hasSlot(text[i + 1])) {
            json += QByteArrayView(text.substr(i, 2));
            ++i;
        } else if (quote != '\0') {
            json += byte == '"' ? '\'' : byte;
        } else if (QByteArrayView(text.substr(i, 4)).compare("none", Qt::CaseInsensitive) == 0) {
            json += "null";
            i += 3;
        } else if (byte == '(' || byte == ')') {
            json += byte == '(' ? '[' : ']';
        } else {
            json += isAsciiLetter(byte) ? char(byte | 0x20) : byte;
        }
    }
    return spelling;
}

class RecordFlattener
{
public:
    RecordFlattener(std::string_view marks, int firstSlot, Vocabulary &vocabulary)
        : m_marks(marks)
        , m_firstSlot(firstSlot)
        , m_vocabulary(vocabulary)
    {}

    void takeObject(const QJsonObject &object, const QString &prefix, int depth)
    {
        if (depth > PairReader::MaxDepth) {
            record.isTooDeep = true;
            return;
        }
        // {"name": "loss", "value": 2.5}
        QString valueName;
        for (auto member = object.begin(); member != object.end(); ++member) {
            if (member->isString() && m_vocabulary.is(WordClass::NameKey, member.key()))
                valueName = member->toString();
        }
        for (auto member = object.begin(); member != object.end(); ++member) {
            const bool isNamed = !valueName.isEmpty() && m_vocabulary.is(WordClass::ValueKey, member.key());
            if (isNamed && !member->isObject())
                takeValue({{}, valueName}, *member, depth);
            else
                takeValue({prefix, member.key().left(MaxNameLength)}, *member, depth);
        }
    }

    JsonRecord record;

private:
    static constexpr qsizetype MaxNameLength = 200;

    void takeValue(JsonRecord::Member member, const QJsonValue &value, int depth)
    {
        if (value.isObject()) {
            const bool wraps = m_vocabulary.is(WordClass::Container, member.name);
            takeObject(value.toObject(), wraps ? member.prefix : member.prefix + member.name + u'/', depth + 1);
        } else if (value.isArray()) {
            takeArray(member, value.toArray(), depth);
        } else if (value.isString()) {
            takeText(member, value.toString());
        } else if (value.isDouble()) {
            takeSlot(member, value.toInt());
        } else {
            ++record.switches;
        }
        if (!member.numbers.empty())
            record.members.push_back(std::move(member));
    }

    void takeArray(JsonRecord::Member &member, const QJsonArray &array, int depth)
    {
        member.isList = true;
        for (const QJsonValue item : array) {
            if (item.isDouble())
                takeSlot(member, item.toInt());
            else if (item.isObject())
                takeValue({member.prefix, member.name}, item, depth);
            else if (item.isArray() && depth < PairReader::MaxDepth)
                takeArray(member, item.toArray(), depth + 1);
        }
    }

    /// Writers quote numbers too: "9.25", "10/438", "2.5%".
    void takeText(JsonRecord::Member &member, const QString &text)
    {
        static const QRegularExpression number(
            QStringLiteral(R"(\A ?%1(?:/%1| ?([A-Za-z%]+))?\z)").arg(slotNamePattern().pattern()));
        if (const QRegularExpressionMatch match = number.match(text); match.hasMatch()) {
            takeSlot(member, match.captured(1).toInt());
            member.totalSlot =
                match.hasCaptured(2) && holds(match.captured(2).toInt()) ? match.captured(2).toInt() : -1;
            if (!match.captured(3).isEmpty() && m_vocabulary.unit(match.captured(3)))
                member.unit = match.captured(3);
        } else if (m_vocabulary.is(WordClass::PhaseKey, member.name) && m_vocabulary.phase(text)) {
            record.phaseLabel = text;
        } else if (m_vocabulary.counter(member.name) && m_vocabulary.is(WordClass::SettingStep, text)) {
            record.isConfiguration = true;
        }
    }

    bool holds(int slot) const { return slot >= m_firstSlot && slot - m_firstSlot < std::ssize(m_marks); }

    void takeSlot(JsonRecord::Member &member, int slot)
    {
        if (!holds(slot))
            return;
        const char form = m_marks[slot - m_firstSlot];
        if (form != mark::Time)
            member.numbers.push_back({.kind = Token::Kind::Number, .form = form, .slot = slot});
        else if (record.timeSlot < 0 || slot < record.timeSlot)
            record.timeSlot = slot;
    }

    std::string_view m_marks;
    int m_firstSlot;
    Vocabulary &m_vocabulary;
};

} // namespace

std::optional<JsonRecord> JsonRecord::read(std::string_view text, int firstSlot, Vocabulary &vocabulary)
{
    const Spelling spelling = spell(text, firstSlot);
    const QJsonDocument document = QJsonDocument::fromJson(spelling.json);
    if (!document.isObject())
        return std::nullopt;
    RecordFlattener flattener(spelling.marks, firstSlot, vocabulary);
    flattener.takeObject(document.object(), {}, 1);
    std::ranges::sort(flattener.record.members, {}, [](const Member &member) { return member.numbers.front().slot; });
    return std::move(flattener.record);
}

} // namespace trainscope
