#include "app/cli/ComparisonOutput.h"

#include "app/cli/Terminal.h"
#include "core/base/Tr.h"
#include "core/compare/Comparer.h"
#include "core/compare/ComparisonWriter.h"
#include "core/compare/GroupTable.h"
#include "core/compare/TableMarkup.h"
#include "core/formulas/SeriesNames.h"

#include <cmath>

namespace trainscope::cli {

namespace {

using Kind = Comparison::Column::Kind;

QString cellText(const Comparison &table, int row, int column)
{
    const Comparison::Column &heading = table.columns[column];
    const Comparison::Cell &cell = table.rows[row].cells[column];
    const bool isFigure = heading.kind == Kind::Result && cell.number && !std::isfinite(cell.deviation);
    QString text = isFigure ? QString::number(*cell.number, 'g', 7) : table.textAt(row, column);
    if (text.isEmpty())
        return QStringLiteral("-");
    if (isFigure && heading.unit == "%" && std::isfinite(*cell.number))
        text += heading.unit;
    if (cell.step && cell.step != heading.step)
        text += " @" + QString::number(*cell.step);
    const QString difference = table.differenceTextAt(row, column);
    return difference.isEmpty() ? text : text + " (" + difference + u')';
}

QByteArray textTable(const Comparison &table)
{
    QList<QStringList> rows(table.rows.size() + 1);
    for (int column = 0; column < table.columns.size(); ++column) {
        rows[0] += table.headingOf(column);
        for (int row = 0; row < table.rows.size(); ++row)
            rows[row + 1] += cellText(table, row, column);
    }
    return formatTable(rows, static_cast<int>(table.columns.size()));
}

Result<Ranking> chosenRanking(const QList<Run *> &runs, const QCommandLineParser &parser)
{
    Ranking ranking{parser.value("by"), 0, parser.isSet("last")};
    if (const QString way = ranking.series.section(u':', -1).toLower(); way == "min" || way == "max") {
        ranking.direction = way == "max" ? 1 : -1;
        ranking.series = ranking.series.section(u':', 0, -2);
    }
    for (const Run *run : runs) {
        const Series *series = SeriesNames(*run).find(ranking.series);
        if (!series)
            continue;
        ranking.direction = ranking.direction != 0 ? ranking.direction : series->info().direction();
        if (ranking.direction != 0)
            return ranking;
        return fail(Tr::tr("It is not known whether a higher \"%1\" is better.").arg(ranking.series),
                    Tr::tr("Add :max or :min to its name."));
    }
    return fail(Tr::tr("There is no series \"%1\".").arg(ranking.series),
                Tr::tr("Choose from: %1.").arg(seriesNamesOf(runs).mid(0, 40).join(", ")));
}

Result<> chooseBaseline(Comparison &table, const QString &wanted)
{
    const auto found = std::ranges::find_if(table.rows, [&](const Comparison::Entry &row) {
        return row.source == wanted || row.run->spec().name == wanted || row.run->spec().originalName() == wanted;
    });
    if (found == table.rows.end())
        return fail(Tr::tr("No run is called \"%1\".").arg(wanted),
                    Tr::tr("Give the name or the source of one of the runs."));
    table.baseline = found->run;
    return {};
}

Result<> sortAsChosen(Comparison &table, const QCommandLineParser &parser)
{
    if (!parser.isSet("sort")) {
        if (table.isRanked)
            table.sortByLead();
        return {};
    }
    const int column =
        parser.value("sort") == "best" ? std::max(table.leadColumn, 0) : table.columnOf(parser.value("sort"));
    if (column < 0) {
        QStringList ids = {"best"};
        std::ranges::transform(table.columns.mid(0, 40), std::back_inserter(ids), &Comparison::Column::id);
        return fail(Tr::tr("There is no column \"%1\".").arg(parser.value("sort")),
                    Tr::tr("Choose from: %1.").arg(ids.join(", ")));
    }
    table.sort(column, table.naturalOrder(column));
    return {};
}

} // namespace

QCommandLineOption groupOption()
{
    return {"group-by", Tr::tr("Take the mean of the runs that share this setting. It may be repeated."), "SETTING"};
}

QList<RunGroup> chosenGroups(const QList<Run *> &runs, const QCommandLineParser &parser)
{
    const QStringList settings = parser.values("group-by").replaceInStrings("-", "_");
    for (const QString &name : settings) {
        if (std::ranges::none_of(runs, [&name](const Run *run) { return run->settings().contains(name); }))
            warn(Tr::tr("No run has the setting \"%1\". \"trainscope compare\" lists those that differ.").arg(name));
    }
    return groupRuns(runs, settings);
}

QList<QCommandLineOption> tableOptions()
{
    return {
        {"baseline", Tr::tr("Show differences from the run with this name or source."), "RUN"},
        {"by", Tr::tr("Rank by this series. End it in :min or :max to say which is better."), "NAME"},
        {"last", Tr::tr("With --by, rank by the last value and not the best.")},
        {"all-settings", Tr::tr("Show every setting, not only those that differ.")},
        groupOption(),
    };
}

Result<Comparison> chosenComparison(const QList<Run *> &runs, const QCommandLineParser &parser,
                                    const std::function<QString(const Run &)> &sourceOf)
{
    Comparer::Options options{.onlyDifferences = !parser.isSet("all-settings"), .sourceOf = sourceOf};
    if (parser.isSet("by"))
        TRY(chosenRanking(runs, parser).map([&options](const Ranking &ranking) { options.series.ranking = ranking; }));
    else if (parser.isSet("last"))
        return fail(Tr::tr("--last needs --by."), Tr::tr("Name a series, as in --by val_loss."));
    Comparison table = Comparer().compare(runs, options);
    if (parser.isSet("baseline"))
        TRY(chooseBaseline(table, parser.value("baseline")));
    return table;
}

QList<QCommandLineOption> comparisonOptions()
{
    const QList<QCommandLineOption> own = {
        {"format", Tr::tr("Print a table (the default), csv, json, markdown or latex."), "FORMAT", "table"},
        {"sort", Tr::tr("Sort by this column, best first; \"best\" chooses the one that matters most."), "COLUMN"},
    };
    return own + tableOptions();
}

Result<TableFormat> chosenTableFormat(const QCommandLineParser &parser)
{
    const QStringList ids = {"table", "csv", "json", "markdown", "latex"};
    if (!ids.contains(parser.value("format")))
        return fail(Tr::tr("\"%1\" is not a format.").arg(parser.value("format")),
                    Tr::tr("Choose from: %1.").arg(ids.join(", ")));
    return TableFormat(ids.indexOf(parser.value("format")));
}

int printComparison(Comparison table, const QCommandLineParser &parser, TableFormat format)
{
    if (parser.isSet("group-by")) {
        QList<Run *> runs;
        for (const Comparison::Entry &row : std::as_const(table.rows))
            runs += row.run;
        table = tableOfGroups(table, chosenGroups(runs, parser));
        if (table.earlyEnds > 0)
            warn(table.caveat());
    }
    if (const Result<> sorted = sortAsChosen(table, parser); !sorted)
        return report(sorted.error(), WrongUsage);
    Output output;
    output.write(format == TableFormat::Json       ? comparisonJson(table)
                 : format == TableFormat::Csv      ? comparisonCsv(table)
                 : format == TableFormat::Markdown ? comparisonMarkdown(table).toUtf8()
                 : format == TableFormat::Latex    ? comparisonLatex(table).toUtf8()
                                                   : textTable(table));
    return output.finish();
}

} // namespace trainscope::cli
