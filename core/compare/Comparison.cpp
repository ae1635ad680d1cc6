#include "core/compare/Comparison.h"

#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/compare/SettingDifferences.h"
#include "core/runs/Run.h"

#include <algorithm>
#include <chrono>
#include <cmath>

namespace trainscope {

namespace {

QString figureText(double value, const Comparison::Column &column)
{
    if (column.kind == Comparison::Column::Kind::Duration)
        return formatDuration(std::chrono::seconds(std::llround(std::min(value, 1e12))));
    return formatValue(value) + (column.unit == "%" && std::isfinite(value) ? column.unit : QString());
}

/// By the results from `column` on. Higher is better, and what is not finite is worst.
std::vector<double> merit(const Comparison::Entry &row, const QList<Comparison::Column> &columns, int column)
{
    std::vector<double> scores;
    for (; column < columns.size(); ++column) {
        const double score = columns[column].direction * row.cells[column].number.value_or(Unknown);
        if (columns[column].direction != 0)
            scores.push_back(std::isfinite(score) ? score : -HUGE_VAL);
    }
    return scores;
}

} // namespace

int Comparison::columnOf(const QString &id) const
{
    const auto found = std::ranges::find(columns, id, &Column::id);
    return found == columns.end() ? -1 : static_cast<int>(found - columns.begin());
}

int Comparison::rowOf(const Run *run) const
{
    const auto found = std::ranges::find_if(rows, [run](const Entry &row) { return run && row.run == run; });
    return found == rows.end() ? -1 : static_cast<int>(found - rows.begin());
}

int Comparison::bestRow(int column) const
{
    const int direction = columns.value(column).direction;
    int best = -1;
    for (int row = 0; direction != 0 && row < rows.size(); ++row) {
        if (std::isfinite(rows[row].cells[column].number.value_or(Unknown))
            && (best < 0 || merit(rows[row], columns, column) > merit(rows[best], columns, column)))
            best = row;
    }
    return best;
}

QString Comparison::textAt(int row, int column) const
{
    const Cell &cell = rows[row].cells[column];
    return cell.text ? *cell.text : cell.number ? figureText(*cell.number, columns[column]) : QString();
}

std::optional<double> Comparison::differenceAt(int row, int column) const
{
    const int base = rowOf(baseline);
    if (base < 0 || base == row || !columns[column].isNumeric())
        return std::nullopt;
    const double difference =
        rows[row].cells[column].number.value_or(Unknown) - rows[base].cells[column].number.value_or(Unknown);
    return std::isfinite(difference) ? std::optional(difference) : std::nullopt;
}

QString Comparison::differenceTextAt(int row, int column) const
{
    const std::optional<double> difference = differenceAt(row, column);
    if (!difference)
        return {};
    // A difference of percentages is in points, so it has no sign of percent.
    return (*difference < 0 ? u'-' : u'+') + figureText(std::abs(*difference), {columns[column].kind});
}

bool Comparison::differsFromBaseline(int row, int column) const
{
    const int base = rowOf(baseline);
    if (base < 0 || columns[column].kind != Column::Kind::Setting)
        return false;
    const std::optional<QString> &own = rows[row].cells[column].text;
    const std::optional<QString> &other = rows[base].cells[column].text;
    return own != other && (!own || !other || comparableValue(*own) != comparableValue(*other));
}

void Comparison::sort(int column, Qt::SortOrder order)
{
    if (column < 0 || column >= columns.size())
        return;
    const auto kindOf = [](const Cell &cell) {
        return !std::isnan(cell.number.value_or(Unknown)) ? 0
               : !cell.text.value_or(QString()).isEmpty() ? 1
               : cell.number                              ? 2
                                                          : 3;
    };
    std::ranges::stable_sort(rows, [&](const Entry &first, const Entry &second) {
        const Cell *a = &first.cells[column];
        const Cell *b = &second.cells[column];
        const int kind = kindOf(*a);
        if (kind != kindOf(*b))
            return kind < kindOf(*b);
        if (kind == 0 && a->number == b->number && columns[column].direction != 0)
            return merit(first, columns, column) > merit(second, columns, column);
        if (order == Qt::DescendingOrder)
            std::swap(a, b);
        return kind == 0 ? *a->number < *b->number : kind == 1 && naturalLess(*a->text, *b->text);
    });
}

Qt::SortOrder Comparison::naturalOrder(int column) const
{
    return columns.value(column).direction > 0 ? Qt::DescendingOrder : Qt::AscendingOrder;
}

} // namespace trainscope
