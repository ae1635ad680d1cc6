#include "core/compare/ComparisonWriter.h"

#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/runs/PointWriter.h"
#include "core/runs/Run.h"

#include <cmath>
#include <optional>

namespace trainscope {

namespace {

using Kind = Comparison::Column::Kind;

/// A figure under the name that both formats give it.
using NamedFigure = std::pair<QString, std::optional<double>>;

QList<NamedFigure> figuresAt(const Comparison &table, int row, int column)
{
    const Comparison::Column &heading = table.columns[column];
    const Comparison::Cell &cell = table.rows[row].cells[column];
    QList<NamedFigure> figures = {{heading.id, cell.number}};
    if (heading.hasSteps)
        figures += {heading.id + "_step", cell.step ? std::optional(double(*cell.step)) : std::nullopt};
    if (table.isGrouped) {
        figures += {heading.id + "_std", std::isnan(cell.deviation) ? std::nullopt : std::optional(cell.deviation)};
        figures += {heading.id + "_n", double(cell.count)};
    }
    if (table.rowOf(table.baseline) >= 0) {
        // Rounded, so that 0.3 less 0.1 is 0.2.
        const std::optional<double> difference = table.differenceAt(row, column);
        figures += {heading.id + "_difference",
                    difference ? std::optional(QByteArray::number(*difference, 'g', 12).toDouble()) : std::nullopt};
    }
    return figures;
}

QByteArray jsonObject(const QByteArrayList &members)
{
    return '{' + members.join(", ") + '}';
}

} // namespace

QByteArray comparisonCsv(const Comparison &table)
{
    QByteArray text;
    for (int row = 0; row < table.rows.size(); ++row) {
        QByteArrayList names;
        QByteArrayList cells;
        const auto add = [&](const QString &name, const QByteArray &cell) {
            names += csvCell(name);
            cells += cell;
        };
        for (int column = 0; column < table.columns.size(); ++column) {
            const Comparison::Column &heading = table.columns[column];
            const Comparison::Cell &cell = table.rows[row].cells[column];
            if (heading.isNumeric()) {
                for (const auto &[name, figure] : figuresAt(table, row, column))
                    add(name, figure ? formatExact(*figure) : QByteArray());
            } else if (heading.kind == Kind::Setting) {
                const bool isNumber = std::isfinite(cell.number.value_or(Unknown));
                add("settings." + heading.id,
                    isNumber ? cell.text->trimmed().toUtf8() : csvCell(cell.text.value_or(QString())));
            } else {
                add(heading.id, csvCell(heading.kind == Kind::Status ? cell.id : *cell.text));
            }
            if (heading.kind == Kind::Name)
                add("source", csvCell(table.rows[row].source));
        }
        text += (row == 0 ? names.join(',') + '\n' : QByteArray()) + cells.join(',') + '\n';
    }
    return text;
}

QByteArray comparisonJson(const Comparison &table)
{
    QByteArrayList columns;
    for (const Comparison::Column &column : table.columns) {
        if (column.isNumeric()) {
            columns += "\n    "
                       + jsonObject({"\"id\": " + jsonString(column.id),
                                     "\"unit\": " + (column.unit.isEmpty() ? "null" : jsonString(column.unit))});
        }
    }

    QByteArrayList runs;
    for (int row = 0; row < table.rows.size(); ++row) {
        QByteArrayList members = {"\"source\": " + jsonString(table.rows[row].source)};
        QByteArrayList results;
        QByteArrayList settings;
        for (int column = 0; column < table.columns.size(); ++column) {
            const Comparison::Column &heading = table.columns[column];
            const Comparison::Cell &cell = table.rows[row].cells[column];
            const QByteArray key = jsonString(heading.id) + ": ";
            if (heading.isNumeric()) {
                for (const auto &[name, figure] : figuresAt(table, row, column))
                    results += jsonString(name) + ": " + (figure ? points::jsonValue(*figure) : "null");
            } else if (heading.kind == Kind::Setting) {
                settings += key + (cell.text ? jsonString(*cell.text) : "null");
            } else if (heading.kind == Kind::Count) {
                members += key + cell.text->toLatin1();
            } else {
                members.insert(members.size() - 1,
                               key + jsonString(heading.kind == Kind::Status ? cell.id : *cell.text));
            }
        }
        runs += "\n    {" + members.join(", ") + ",\n     \"results\": " + jsonObject(results)
                + ",\n     \"settings\": " + jsonObject(settings) + '}';
    }

    const auto nameAt = [&table](int row) { return row < 0 ? QByteArray("null") : jsonString(table.textAt(row, 0)); };
    return "{\n  \"runs\": [" + runs.join(',') + "\n  ],\n  \"columns\": [" + columns.join(',')
           + "\n  ],\n  \"best\": " + nameAt(table.bestRow(table.leadColumn))
           + ",\n  \"best_by\": " + (table.leadColumn < 0 ? "null" : jsonString(table.columns[table.leadColumn].id))
           + ",\n  \"baseline\": " + nameAt(table.rowOf(table.baseline)) + "\n}\n";
}

} // namespace trainscope
