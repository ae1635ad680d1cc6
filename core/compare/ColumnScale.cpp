#include "core/compare/ColumnScale.h"

#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/compare/SettingDifferences.h"

#include <set>

namespace trainscope {

namespace {

constexpr std::size_t MostMarks = 8;
constexpr double LeastRatioForLog = 30;
constexpr double Margin = 0.08;

} // namespace

bool Brush::holds(const Comparison::Cell &cell) const
{
    if (!labels.isEmpty())
        return cell.text && labels.contains(comparableValue(*cell.text));
    return numbers.contains(cell.number.value_or(Unknown));
}

bool isPicked(const Comparison &table, int row, const Brushes &brushes)
{
    for (const auto &[id, brush] : brushes.asKeyValueRange()) {
        const int column = table.columnOf(id);
        if (column >= 0 && !brush.holds(table.rows[row].cells[column]))
            return false;
    }
    return true;
}

ColumnScale::ColumnScale(const Comparison &table, int column)
{
    const Comparison::Column &heading = table.columns[column];
    std::set<double> numbers;
    QSet<QString> texts;
    bool hasWords = false;
    for (const Comparison::Entry &row : table.rows) {
        const Comparison::Cell &cell = row.cells[column];
        if (std::isfinite(cell.number.value_or(Unknown)))
            numbers.insert(*cell.number);
        else
            hasWords = hasWords || cell.text;
        if (cell.text)
            texts += *cell.text;
    }
    if (hasWords) {
        std::ranges::transform(texts, std::back_inserter(m_labels), comparableValue);
        m_labels.removeDuplicates();
        std::ranges::sort(m_labels, naturalLess);
    }
    if (hasWords || numbers.empty())
        return;

    const Range values{*numbers.begin(), *numbers.rbegin()};
    m_isLog = values.min > 0 && values.max / values.min >= LeastRatioForLog && heading.unit != "%";
    m_range = m_isLog ? Range{std::log10(values.min), std::log10(values.max)} : values;
    const double room = m_range.span() > 0 ? m_range.span() * Margin : std::max(std::abs(values.min) * Margin, Margin);
    m_range = {m_range.min - room, m_range.max + room};
    m_suffix = heading.unit == "%" ? heading.unit : QString();
    if (!heading.isNumeric() && numbers.size() <= MostMarks)
        m_marks = {numbers.begin(), numbers.end()};
}

double ColumnScale::positionOf(double number) const
{
    return ((m_isLog ? std::log10(number) : number) - m_range.min) / m_range.span();
}

double ColumnScale::positionOfLabel(qsizetype index) const
{
    return (double(index) + 0.5) / double(m_labels.size());
}

std::optional<double> ColumnScale::positionOf(const Comparison::Cell &cell) const
{
    if (!m_labels.isEmpty()) {
        if (!cell.text)
            return std::nullopt;
        return positionOfLabel(m_labels.indexOf(comparableValue(*cell.text)));
    }
    const double position = positionOf(cell.number.value_or(Unknown));
    return std::isfinite(position) ? std::optional(position) : std::nullopt;
}

QList<Tick> ColumnScale::ticks(int count) const
{
    QList<Tick> ticks;
    const qsizetype stride = (m_labels.size() + count - 1) / std::max(count, 1);
    for (qsizetype i = 0; i < m_labels.size(); i += std::max<qsizetype>(stride, 1))
        ticks += {positionOfLabel(i), printable(m_labels[i])};
    for (const double mark : m_marks)
        ticks += {positionOf(mark), formatValue(mark)};
    if (!ticks.isEmpty())
        return ticks;

    ticks = yTicks(m_range, count, m_isLog, m_suffix);
    for (Tick &tick : ticks)
        tick.position = (tick.position - m_range.min) / m_range.span();
    return ticks;
}

Brush ColumnScale::brushOver(Range positions) const
{
    Brush brush;
    for (qsizetype i = 0; i < m_labels.size(); ++i) {
        if (positions.contains(positionOfLabel(i)))
            brush.labels += m_labels[i];
    }
    if (m_labels.isEmpty()) {
        const XScale scale(XAxis::Formula, m_isLog);
        brush.numbers = {scale.valueAt(m_range.min + positions.min * m_range.span()),
                         scale.valueAt(m_range.min + positions.max * m_range.span())};
    }
    return brush;
}

Range ColumnScale::positionsOf(const Brush &brush) const
{
    Range positions;
    const double half = 0.4 / double(std::max<qsizetype>(m_labels.size(), 1));
    for (const QString &label : brush.labels) {
        if (const qsizetype index = m_labels.indexOf(label); index >= 0)
            positions.include({positionOfLabel(index) - half, positionOfLabel(index) + half});
    }
    if (!brush.numbers.isEmpty())
        positions = {std::fmax(positionOf(brush.numbers.min), 0), std::fmin(positionOf(brush.numbers.max), 1)};
    return positions;
}

} // namespace trainscope
