#include "core/compare/GroupTable.h"

#include "core/base/Tr.h"
#include "core/compare/SettingDifferences.h"
#include "core/series/Spread.h"

#include <QMap>

namespace trainscope {

namespace {

using Kind = Comparison::Column::Kind;
using Cell = Comparison::Cell;
using Members = QList<const Comparison::Entry *>;

Cell meanOf(const Members &members, int column)
{
    Spread spread;
    for (const Comparison::Entry *member : members) {
        if (const std::optional<double> &number = member->cells[column].number)
            spread.add(*number);
    }
    if (spread.count() == 0)
        return {};
    return {.number = spread.mean(), .deviation = spread.deviation(), .count = spread.count()};
}

Cell sharedSettingOf(const Members &members, int column)
{
    const Cell &first = members.front()->cells[column];
    const auto agrees = [&](const Comparison::Entry *member) {
        const std::optional<QString> &text = member->cells[column].text;
        return text == first.text || (text && first.text && comparableValue(*text) == comparableValue(*first.text));
    };
    return std::ranges::all_of(members, agrees) ? first : Cell();
}

/// Such as "Failed: 1". Their results pull the mean away from that of the runs that went the whole way.
Cell earlyEndsOf(const Members &members, int statusColumn)
{
    QMap<QString, int> counts;
    Cell cell;
    for (const Comparison::Entry *member : members) {
        const Cell &status = member->cells[statusColumn];
        if (status.id == "failed" || status.id == "stopped" || status.id == "gone") {
            ++counts[*status.text];
            ++cell.count;
        }
    }
    QStringList parts;
    for (const auto &[word, count] : counts.asKeyValueRange())
        parts += Tr::tr("%1: %2").arg(word, QString::number(count));
    cell.text = parts.join(", ");
    return cell;
}

void addEarlyEnds(Comparison &table, const QList<Members> &membersByRow, int statusColumn)
{
    QList<Cell> cells;
    for (const Members &members : membersByRow) {
        cells += earlyEndsOf(members, statusColumn);
        table.earlyEnds += cells.back().count;
    }
    if (table.earlyEnds == 0)
        return;
    table.columns += {Kind::Remark, "ended_early", Tr::tr("Ended early")};
    for (qsizetype row = 0; row < cells.size(); ++row)
        table.rows[row].cells += cells[row];
}

/// A group of one agrees with itself in everything, even its seed.
bool isSharedWithinAGroup(const QList<Cell> &cells, const QList<Members> &membersByRow)
{
    const bool hasSeveral = std::ranges::any_of(membersByRow, [](const Members &each) { return each.size() > 1; });
    for (qsizetype row = 0; row < cells.size(); ++row) {
        if (cells[row].text && (membersByRow[row].size() > 1 || !hasSeveral))
            return true;
    }
    return false;
}

} // namespace

Comparison tableOfGroups(const Comparison &runs, const QList<RunGroup> &groups)
{
    QHash<const Run *, const Comparison::Entry *> entries;
    for (const Comparison::Entry &row : runs.rows)
        entries.insert(row.run, &row);

    Comparison table{.baseline = runs.baseline, .isRanked = runs.isRanked, .isGrouped = true};
    table.columns = {{Kind::Name, "name", Tr::tr("Group")}, {Kind::Count, "n", QStringLiteral("n")}};
    QList<Members> membersByRow;
    for (const RunGroup &group : groups) {
        Members members;
        Comparison::Entry row;
        for (Run *run : group.runs) {
            if (const Comparison::Entry *entry = entries.value(run)) {
                members += entry;
                row.members += run;
            }
        }
        if (members.isEmpty())
            continue;
        row.run = row.members.front();
        row.cells = {{.text = group.name}, {.number = double(members.size()), .text = QString::number(members.size())}};
        table.rows += row;
        membersByRow += members;
    }

    if (const int status = runs.columnOf("status"); status >= 0)
        addEarlyEnds(table, membersByRow, status);
    for (int column = 0; column < runs.columns.size(); ++column) {
        Comparison::Column heading = runs.columns[column];
        if (!heading.isNumeric() && heading.kind != Kind::Setting)
            continue;
        QList<Cell> cells;
        for (const Members &members : std::as_const(membersByRow))
            cells += heading.isNumeric() ? meanOf(members, column) : sharedSettingOf(members, column);
        if (!heading.isNumeric() && !isSharedWithinAGroup(cells, membersByRow))
            continue;

        if (column == runs.leadColumn)
            table.leadColumn = int(table.columns.size());
        heading.hasSteps = false;
        table.columns += heading;
        for (qsizetype row = 0; row < cells.size(); ++row)
            table.rows[row].cells += cells[row];
    }
    return table;
}

} // namespace trainscope
