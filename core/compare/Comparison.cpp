#include "core/compare/Comparison.h"

#include "core/base/Text.h"
#include "core/base/Tr.h"
#include "core/base/Units.h"
#include "core/compare/SettingDifferences.h"
#include "core/runs/Run.h"

#include <QCollator>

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

/// A deviation of a few runs is good for two digits, and the mean for as many decimals.
QString spreadText(double mean, double deviation, const Comparison::Column &column)
{
    constexpr int MostDecimals = 6;
    const QString form = QStringLiteral("%1 ± %2");
    if (column.kind == Comparison::Column::Kind::Duration)
        return form.arg(figureText(mean, column), figureText(deviation, column));
    const double rounded = QByteArray::number(deviation, 'g', 2).toDouble();
    const int decimals = rounded > 0 ? 1 - int(std::floor(std::log10(rounded))) : -1;
    if (decimals < 0 || decimals > MostDecimals)
        return form.arg(figureText(mean, column), formatValue(rounded));
    const QString unit = column.unit == "%" ? column.unit : QString();
    return form.arg(QString::number(mean, 'f', decimals) + unit, QString::number(rounded, 'f', decimals));
}

struct SortKey
{
    enum class Kind { Number, Text, Nan, Empty };

    const Comparison::Entry *row = nullptr;
    Kind kind = Kind::Empty;
    double number = 0;
    std::optional<QCollatorSortKey> text;

    static SortKey of(const Comparison::Entry &row, int column)
    {
        const Comparison::Cell &cell = row.cells[column];
        if (cell.number && !std::isnan(*cell.number))
            return {&row, Kind::Number, *cell.number};
        if (cell.text && !cell.text->isEmpty())
            return {&row, Kind::Text, 0, naturalKey(*cell.text)};
        return {&row, cell.number ? Kind::Nan : Kind::Empty};
    }
};

/// By the results from `column` on. What is not finite is worst.
bool isBetter(const Comparison::Entry &row, const Comparison::Entry &other, const QList<Comparison::Column> &columns,
              int column)
{
    for (; column < columns.size(); ++column) {
        const auto scoreOf = [&](const Comparison::Entry &entry) {
            const double score = columns[column].direction * entry.cells[column].number.value_or(Unknown);
            return std::isfinite(score) ? score : -HUGE_VAL;
        };
        if (columns[column].direction != 0 && scoreOf(row) != scoreOf(other))
            return scoreOf(row) > scoreOf(other);
    }
    return false;
}

} // namespace

QList<Run *> Comparison::Entry::runs() const
{
    QList<Run *> all(members.begin(), members.end());
    if (members.isEmpty())
        all += run;
    all.removeAll(nullptr);
    return all;
}

void Comparison::removeColumns(const QStringList &ids)
{
    for (int column = int(columns.size()) - 1; column > 0 && !ids.isEmpty(); --column) {
        if (column == leadColumn || !ids.contains(columns[column].id))
            continue;
        columns.remove(column);
        for (Entry &row : rows)
            row.cells.remove(column);
        if (column < leadColumn)
            --leadColumn;
    }
}

QString Comparison::caveat() const
{
    return earlyEnds == 0 ? QString() : Tr::tr("Runs that ended early, and count in the means: %1").arg(earlyEnds);
}

QString Comparison::headingOf(int column) const
{
    const Column &heading = columns[column];
    return heading.detail.isEmpty() ? heading.title : Tr::tr("%1 (%2)").arg(heading.title, heading.detail);
}

QStringList Comparison::variedSettingsAt(int row) const
{
    constexpr int MostSettings = 5;
    QStringList settings;
    for (int column = 0; column < columns.size() && settings.size() < MostSettings; ++column) {
        if (columns[column].isVaried && rows[row].cells[column].text)
            settings += columns[column].title + u'=' + textAt(row, column);
    }
    return settings;
}

int Comparison::columnOf(const QString &id) const
{
    const auto found = std::ranges::find(columns, id, &Column::id);
    return found == columns.end() ? -1 : static_cast<int>(found - columns.begin());
}

int Comparison::rowOf(const Run *run) const
{
    if (!run)
        return -1;
    const auto found =
        std::ranges::find_if(rows, [run](const Entry &row) { return row.run == run || row.members.contains(run); });
    return found == rows.end() ? -1 : static_cast<int>(found - rows.begin());
}

int Comparison::bestRow(int column) const
{
    const int direction = columns.value(column).direction;
    int best = -1;
    for (int row = 0; direction != 0 && row < rows.size(); ++row) {
        if (std::isfinite(rows[row].cells[column].number.value_or(Unknown))
            && (best < 0 || isBetter(rows[row], rows[best], columns, column)))
            best = row;
    }
    return best;
}

QString Comparison::textAt(int row, int column) const
{
    const Cell &cell = rows[row].cells[column];
    if (cell.text || !cell.number)
        return cell.text.value_or(QString());
    return std::isfinite(cell.deviation) ? spreadText(*cell.number, cell.deviation, columns[column])
                                         : figureText(*cell.number, columns[column]);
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
    // The cells lie far apart in memory, so what decides is gathered first.
    const QList<Entry> unsorted = std::exchange(rows, {});
    std::vector<SortKey> keys;
    keys.reserve(unsorted.size());
    for (const Entry &row : unsorted)
        keys.push_back(SortKey::of(row, column));

    std::ranges::stable_sort(keys, [&](const SortKey &first, const SortKey &second) {
        if (first.kind != second.kind)
            return first.kind < second.kind;
        if (first.kind == SortKey::Kind::Number && first.number == second.number)
            return columns.at(column).direction != 0 && isBetter(*first.row, *second.row, columns, column);
        const SortKey &a = order == Qt::AscendingOrder ? first : second;
        const SortKey &b = order == Qt::AscendingOrder ? second : first;
        return a.kind == SortKey::Kind::Number ? a.number < b.number : a.text && *a.text < *b.text;
    });
    rows.reserve(unsorted.size());
    for (const SortKey &key : keys)
        rows += *key.row;
}

Qt::SortOrder Comparison::naturalOrder(int column) const
{
    return columns.value(column).direction > 0 ? Qt::DescendingOrder : Qt::AscendingOrder;
}

} // namespace trainscope
