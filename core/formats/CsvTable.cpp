#include "core/formats/CsvTable.h"

#include "core/base/Encoding.h"
#include "core/base/Text.h"
#include "core/formats/DateCells.h"
#include "core/formats/Literals.h"

#include <QRegularExpression>

#include <cmath>

namespace trainscope {

namespace {

constexpr qsizetype MaxNameLength = 120;
constexpr std::size_t ShortestDate = 4; // Or time: "9:30".
constexpr std::size_t MaxRowShapes = 2000;

namespace cell {
constexpr char Empty = ' ';
constexpr char Number = 'n';
constexpr char Count = 'c'; ///< Only in a counter's column.
constexpr char Percent = '%';
constexpr char Time = 't';
constexpr char Text = 'x';

bool isNumber(char kind)
{
    return kind == Number || kind == Count || kind == Percent;
}
} // namespace cell

std::string_view withoutPadding(std::string_view text)
{
    if (!text.empty() && isDigit(text.front()) && isDigit(text.back()))
        return text;
    for (const std::string_view padding : {" ", "\t", "'", "\xc2\xa0", " "}) {
        while (text.starts_with(padding))
            text.remove_prefix(padding.size());
        while (text.ends_with(padding))
            text.remove_suffix(padding.size());
    }
    return text;
}

bool isBlank(std::string_view text)
{
    return text.empty() || text == "-" || text == "NA" || text == "N/A" || text == "n/a" || text == "#N/A"
           || text == "None" || text == "null" || text == "NULL";
}

} // namespace

std::optional<CsvTable> CsvTable::fromHeader(const QString &line, Vocabulary &vocabulary)
{
    const QByteArray bytes = line.toUtf8();
    CsvTable table;
    for (const char separator : {'\t', ';', ','}) {
        if (bytes.count(separator) > bytes.count(table.m_separator))
            table.m_separator = separator;
    }
    table.split(viewOf(bytes));
    std::vector<std::string_view> &cells = table.m_cells;
    while (!cells.empty() && cells.back().empty())
        cells.pop_back();
    if (cells.size() < 2 || cells.size() > MaxColumns)
        return std::nullopt;

    static const QRegularExpression assignment(R"(\w\s*=|:\s)");
    bool known = false;
    for (const std::string_view text : cells) {
        const QString name = decodeText(text.starts_with('#') ? withoutPadding(text.substr(1)) : text);
        if (name.size() > MaxNameLength || name.contains(assignment) || parseNumber(text))
            return std::nullopt;
        const bool counts = vocabulary.counter(name).has_value();
        const bool measures = vocabulary.meaning(name).role != Role::Other || vocabulary.meaning(name).evidence;
        known = known || counts || measures;
        table.m_columns.push_back(
            {name, counts, measures,
             vocabulary.is(WordClass::PhaseKey, name) || vocabulary.is(WordClass::NameKey, name)});
        if (dateCells::isDateColumn(name, false))
            table.m_columns.back().dates = dateCells::isDateColumn(name, true) ? Dates::Yes : Dates::Maybe;
    }
    return known ? std::optional(std::move(table)) : std::nullopt;
}

void CsvTable::split(std::string_view line)
{
    m_cells.clear();
    std::ranges::transform(m_splitter.split(line, m_separator, MaxColumns + 1), std::back_inserter(m_cells),
                           withoutPadding);
}

CsvTable::Fit CsvTable::read(std::string_view line, Vocabulary &vocabulary, TimeReader &times)
{
    split(line);
    while (m_cells.size() > m_columns.size() && m_cells.back().empty())
        m_cells.pop_back();
    if (m_cells.size() > m_columns.size()) {
        const auto isNumber = [](std::string_view text) { return text.empty() || parseNumber(text); };
        return std::ranges::all_of(m_cells, isNumber) ? Fit::WrongWidth : Fit::NotARow;
    }

    // Some writers leave out the empty cells at the end of a row.
    const bool isShort = m_cells.size() < m_columns.size();
    const bool isSingle = m_cells.size() == 1;
    m_cells.resize(m_columns.size());
    m_slots.resize(m_columns.size());
    m_pattern.clear();
    m_ambiguous.clear();
    for (int i = 0; i < width(); ++i)
        m_pattern += readCell(m_cells[i], i, times);
    const auto numbers = std::ranges::count_if(m_pattern, cell::isNumber);
    const auto texts = std::ranges::count(m_pattern, cell::Text);
    if (numbers == 0 || isSingle || (isShort && texts > 0) || texts > numbers + 2)
        return Fit::NotARow;
    // A totals row has a word where the step or the date belongs, and an ordinary log line has names among its values.
    for (int i = 0; i < width(); ++i) {
        if (m_pattern[i] == cell::Text
            && (m_columns[i].counts || (i == 0 && vocabulary.is(WordClass::Summary, decodeText(m_cells[i])))
                || (m_columns[i].measures && m_cells[i].find_first_of(":=") != std::string_view::npos)))
            return Fit::NotARow;
        if (m_columns[i].labels)
            m_pattern.append(m_cells[i]).push_back('\n');
    }

    auto found = m_shapes.find(m_pattern);
    if (found == m_shapes.end()) {
        if (m_shapes.size() >= MaxRowShapes)
            m_shapes.clear();
        found = m_shapes.emplace(m_pattern, learn(vocabulary)).first;
    }
    m_shape = &found->second;
    return Fit::Row;
}

QString CsvTable::columnWithText() const
{
    for (int i = 0; i < width(); ++i) {
        if (m_columns[i].measures && m_pattern[i] == cell::Text)
            return m_columns[i].name;
    }
    return {};
}

char CsvTable::readCell(std::string_view text, int column, TimeReader &times)
{
    if (isBlank(text))
        return cell::Empty;
    const bool isPercent = text.ends_with('%');
    if (isPercent)
        text = withoutPadding(text.substr(0, text.size() - 1));
    // "3/10" in an epoch column.
    if (m_columns[column].counts && std::ranges::count(text, '/') == 1)
        text = text.substr(0, text.find('/'));

    const bool dotMayGroup = m_decimalMark != '.' && m_separator == ';' && text.find('.') != text.npos;
    std::optional<double> value = dotMayGroup ? std::nullopt : parseNumber(text);
    if (value && text.find('.') != text.npos)
        m_decimalMark = '.';
    if (!value) {
        // "11.03.2026" would pass for a number whose thousands are grouped.
        if (const char kind = readDate(text, column, times); kind != cell::Text)
            return kind;
        value = readLocalized(text, m_columns[column]);
    }
    if (!value)
        return cell::Text;
    m_slots[column].value = *value;
    if (isPercent)
        return cell::Percent;
    const char kind = takeNumber(*value, column, times);
    return kind == cell::Number && m_columns[column].counts && *value == std::floor(*value) ? cell::Count : kind;
}

char CsvTable::readDate(std::string_view text, int column, TimeReader &times)
{
    const bool isNumeric = text.find_first_not_of("0123456789,.-+eE") == text.npos;
    if (text.size() < ShortestDate || (isNumeric && text.find(',') != text.npos))
        return cell::Text;
    const QByteArray digits = dateCells::inDigits(decodeText(text)).toUtf8();
    const std::optional<TimeReader::Match> time = times.read(digits.constBegin(), digits.constEnd());
    if (!time)
        return cell::Text;
    m_slots[column].value = time->unixSeconds;
    return std::isnan(time->unixSeconds) ? cell::Empty : cell::Time;
}

char CsvTable::takeNumber(double value, int column, TimeReader &times)
{
    Dates &dates = m_columns[column].dates;
    if (dates == Dates::No)
        return cell::Number;
    // The years 2009 to 2064, as a spreadsheet counts days and as "20260311".
    const bool isDayNumber = value >= 40'000 && value < 60'000;
    const bool isCompactDate = value >= 20'090'101 && value < 20'650'101;
    const bool isUnixTime = value >= 1e9;
    if (dates == Dates::Maybe)
        dates = isDayNumber || isUnixTime ? Dates::Yes : Dates::No;
    if (dates == Dates::No || !(isDayNumber || isCompactDate || isUnixTime))
        return cell::Number;
    if (isDayNumber)
        m_slots[column].value = times.fromDayNumber(value);
    // A whole day tells no time, unless it is the midnight between rows that have one.
    m_hasClock = m_hasClock || (!isCompactDate && (isUnixTime || value != std::floor(value)));
    return m_hasClock ? cell::Time : cell::Empty;
}

/// Reads "0,25", "1.234,5", "1,234.5", "1 234" and "−3".
std::optional<double> CsvTable::readLocalized(std::string_view text, const Column &column)
{
    QString number =
        decodeText(text).normalized(QString::NormalizationForm_KC).replace(u'−', u'-').remove(u' ').remove(u'\'');
    const qsizetype last = std::max(number.lastIndexOf(u','), number.lastIndexOf(u'.'));
    char decimal = '\0';
    if (last >= 0) {
        const char found = number[last].toLatin1();
        const char other = found == ',' ? '.' : ',';
        const qsizetype lead = number.startsWith(u'-') ? 1 : 0;
        const bool couldGroup = number.size() - last == 4 && last - lead <= 3 && last > lead && number[lead] != u'0'
                                && number.back().isDigit() && number[last + 1].isDigit() && number[last + 2].isDigit();
        if (number.count(QLatin1Char(found)) > 1)
            decimal = other;
        else if (number.contains(QLatin1Char(other)) || !couldGroup)
            decimal = found;
        const bool proven = decimal != '\0';
        if (!proven) {
            // One mark before three digits. Counts are whole; for the rest, go by the file's other cells.
            const bool groups = m_decimalMark != '\0'
                                    ? m_decimalMark != found
                                    : column.counts && column.name.compare("epoch", Qt::CaseInsensitive) != 0;
            decimal = groups ? other : found;
            if (m_decimalMark == '\0' && !groups && found == ',' && m_separator != ';')
                m_ambiguous = text;
        }
        number.remove(QLatin1Char(decimal == ',' ? '.' : ',')).replace(u',', u'.');
        decimal = proven ? decimal : '\0';
    }
    const std::optional<double> value = parseNumber(viewOf(number.toUtf8()));
    if (value && decimal != '\0')
        m_decimalMark = decimal;
    return value;
}

RecordShape CsvTable::learn(Vocabulary &vocabulary) const
{
    Pairs pairs{.signature = std::hash<std::string>()(m_pattern)};
    QString valueName;
    for (int i = 0; i < width(); ++i) {
        if (m_columns[i].labels && m_pattern[i] == cell::Text)
            (vocabulary.is(WordClass::NameKey, m_columns[i].name) ? valueName : pairs.phaseLabel) =
                decodeText(m_cells[i]).left(MaxNameLength);
    }
    for (int i = 0; i < width(); ++i) {
        const QString &name = m_columns[i].name;
        if (m_pattern[i] == cell::Time)
            pairs.timeSlot = i;
        if (!cell::isNumber(m_pattern[i]) || name.isEmpty())
            continue;
        pairs.items.push_back(
            {.name = !valueName.isEmpty() && vocabulary.is(WordClass::ValueKey, name) ? valueName : name,
             .slot = i,
             .isCount = m_pattern[i] == cell::Count,
             .unit = m_pattern[i] == cell::Percent ? QStringLiteral("%") : QString(),
             .assigned = true,
             .certain = true});
    }
    return interpret(pairs, vocabulary);
}

} // namespace trainscope
