#include "core/compare/Comparer.h"

#include "core/base/Tr.h"
#include "core/base/Units.h"
#include "core/compare/ChartPlan.h"
#include "core/compare/SettingDifferences.h"

#include <QDateTime>
#include <QRegularExpression>

namespace trainscope {

namespace {

using Kind = Comparison::Column::Kind;
using Cell = Comparison::Cell;
using Summaries = std::vector<const RunSummary *>; // By row.

constexpr int MostSharedStepTries = 1000;
constexpr qsizetype MostSingleValues = 12;

/// `cellOf` gets the row.
template<typename CellOf>
void addColumn(Comparison &table, const Comparison::Column &column, CellOf cellOf)
{
    table.columns += column;
    qsizetype row = 0;
    for (Comparison::Entry &entry : table.rows)
        entry.cells += cellOf(row++);
}

/// Leaves out a column that would be empty.
template<typename CellOf>
void addIfKnown(Comparison &table, const Comparison::Column &column, CellOf cellOf)
{
    for (qsizetype row = 0; row < table.rows.size(); ++row) {
        if (const Cell cell = cellOf(row); cell.number || (cell.text && !cell.text->isEmpty()))
            return addColumn(table, column, cellOf);
    }
}

/// "examples/s" is "examples_per_s".
QString idOf(QString text)
{
    static const QRegularExpression other(R"([^\p{L}\p{N}]+)");
    return text.replace(u'/', " per ").toLower().replace(other, " ").trimmed().replace(u' ', u'_');
}

/// The results that mean the same in each run.
struct Measure
{
    RunSummary::Result lead; ///< The first, or else the one that the user judges a run by.
    std::vector<const RunSummary::Result *> byRow;
    qsizetype runCount = 0;
    bool isFinalPass = true; ///< It holds nothing but each run's one closing test.
};

/// Those that most runs have come first, and of them the ones that say most about the model.
std::vector<Measure> measuresOf(const Summaries &runs)
{
    std::vector<Measure> measures;
    for (std::size_t row = 0; row < runs.size(); ++row) {
        for (const RunSummary::Result &result : runs[row]->results) {
            auto measure = std::ranges::find_if(measures, [&result](const Measure &each) {
                if (each.lead.isRanked || result.isRanked)
                    return each.lead.isRanked == result.isRanked;
                return each.lead.phase == result.phase && each.lead.key == result.key;
            });
            if (measure == measures.end())
                measure = measures.insert(measure, {result, std::vector<const RunSummary::Result *>(runs.size())});
            if (measure->byRow[row])
                continue;
            measure->byRow[row] = &result;
            ++measure->runCount;
            measure->isFinalPass = measure->isFinalPass && result.isFinalPass;
            if (result.isChosen && !measure->lead.isChosen)
                measure->lead = result;
        }
    }
    std::ranges::stable_sort(measures, {}, [&runs](const Measure &measure) {
        const RunSummary::Result &lead = measure.lead;
        const bool isEval = lead.phase == Phase::Eval;
        return std::tuple(!lead.isRanked, 2 * measure.runCount <= std::ssize(runs), !lead.isChosen, lead.isAdded,
                          lead.isCounted, !isEval, measure.isFinalPass, isEval != lead.isQuality);
    });
    return measures;
}

qint64 sharedStepOf(const Comparison &table, const Measure &measure)
{
    QSet<qint64> ends;
    for (const RunSummary::Result *result : measure.byRow) {
        if (result)
            ends += result->last ? result->last->step : -1;
    }
    if (ends.size() == 1 && !ends.contains(-1))
        return *ends.cbegin();

    QList<const Series *> all;
    for (qsizetype row = 0; row < table.rows.size(); ++row) {
        if (const RunSummary::Result *result = measure.byRow[row])
            all += table.rows[row].run->metrics().find(result->serial);
    }
    return lastSharedStep(all);
}

void addMeasure(Comparison &table, const Measure &measure)
{
    const RunSummary::Result &lead = measure.lead;
    const auto add = [&](const char *what, const QString &detail, auto pointOf) {
        QString id = idOf(phaseId(lead.phase) + u' ' + lead.key + u' ' + QLatin1StringView(what));
        while (table.columnOf(id) >= 0)
            id += u'_';
        const bool hidesItsPhase = lead.phase == Phase::Eval && !lead.title.contains("val", Qt::CaseInsensitive);
        const QString title = hidesItsPhase ? Tr::tr("%1 · eval").arg(lead.title) : lead.title;
        addColumn(
            table, {Kind::Result, id, title, detail, lead.unit, lead.direction, !lead.isCounted}, [&](qsizetype row) {
                const std::optional<RunSummary::Point> point = measure.byRow[row] ? pointOf(row) : std::nullopt;
                return point ? Cell{point->value, lead.isCounted ? std::nullopt : std::optional(point->step)} : Cell();
            });
    };
    const QString extreme = lead.direction > 0 ? Tr::tr("highest") : Tr::tr("lowest");
    if (lead.direction != 0)
        add("best", lead.isRanked ? extreme : Tr::tr("best"), [&](qsizetype row) { return measure.byRow[row]->best; });
    add("last", Tr::tr("last"), [&](qsizetype row) { return measure.byRow[row]->last; });
    if (lead.isCounted)
        return;
    const qint64 shared = sharedStepOf(table, measure);
    add("shared", Tr::tr("at step %1").arg(formatCount(shared)),
        [&](qsizetype row) { return measure.byRow[row]->at(shared, *table.rows.at(row).run); });
    table.columns.back().step = shared;
}

/// Less time is better.
void addSingleValues(Comparison &table, const Summaries &runs)
{
    QMap<QString, QString> units;
    for (const RunSummary *run : runs) {
        for (const auto &[name, value] : run->singleValues.asKeyValueRange())
            units.insert(name, value.second);
    }
    for (const QString &name : units.keys().mid(0, MostSingleValues)) {
        const bool isTime = units[name] == "ms" || units[name] == "s";
        if (table.leadColumn < 0 && isTime)
            table.leadColumn = static_cast<int>(table.columns.size());
        addColumn(table, {Kind::Result, idOf(name), name, {}, units[name], isTime ? -1 : 0}, [&](qsizetype row) {
            const auto found = runs[row]->singleValues.find(name);
            return found == runs[row]->singleValues.end() ? Cell() : Cell{found->first};
        });
    }
}

/// A column for each unit, since logs do not say whether their MB are decimal, and tokens are no examples.
void addFigures(Comparison &table, const Summaries &runs, Role role)
{
    const bool isMemory = role == Role::Memory;
    const auto field = isMemory ? &RunSummary::memory : &RunSummary::throughput;
    QStringList units;
    for (const RunSummary *run : runs) {
        if (const std::optional<RunSummary::Figure> &figure = run->*field; figure && !units.contains(figure->unit))
            units += figure->unit;
    }
    for (const QString &unit : std::as_const(units)) {
        const Comparison::Column memory{Kind::Result, idOf("peak memory " + unit), Tr::tr("Memory"),
                                        unit.isEmpty() ? Tr::tr("peak") : Tr::tr("peak, %1").arg(unit), unit};
        const Comparison::Column speed{Kind::Result,
                                       idOf("median " + (unit.isEmpty() ? roleId(role) : unit)),
                                       throughputTitle(unit),
                                       Tr::tr("median"),
                                       unit,
                                       1};
        addColumn(table, isMemory ? memory : speed, [&](qsizetype row) {
            const std::optional<RunSummary::Figure> &figure = runs[row]->*field;
            return figure && figure->unit == unit ? Cell{figure->value} : Cell();
        });
    }
}

void addSettings(Comparison &table, const Summaries &runs, bool onlyDifferences)
{
    std::vector<const Settings *> settings;
    for (const RunSummary *run : runs)
        settings.push_back(&run->settings);
    for (const SettingSpread &spread : settingSpreads(settings).mid(0, Comparer::MaxSettings)) {
        if (onlyDifferences && !spread.differs())
            return;
        const Comparison::Column column{
            .kind = Kind::Setting, .id = spread.name, .title = spread.name, .isVaried = spread.isVaried};
        addColumn(table, column, [&](qsizetype row) {
            const auto setting = settings[row]->find(spread.name);
            if (setting == settings[row]->end())
                return Cell();
            bool isNumber = false;
            const double number = setting->value.toDouble(&isNumber);
            return Cell{.number = isNumber ? std::optional(number) : std::nullopt, .text = setting->value};
        });
    }
}

} // namespace

qint64 lastSharedStep(const QList<const Series *> &series)
{
    qint64 end = Row::MaxCount;
    for (const Series *each : series)
        end = std::min(end, each->step(each->latest().value_or(0)));

    qint64 step = end;
    for (int tries = 0; tries < MostSharedStepTries && step >= end / 2; ++tries) {
        const qint64 tried = step;
        for (const Series *each : series) {
            if (const std::optional<qsizetype> index = each->pointAtStep(step))
                step = each->step(*index);
        }
        if (step == tried)
            return step;
    }
    return end;
}

const Comparer::Known &Comparer::lookUp(Run &run, const Options &options, qint64 now, RunSummary::Budget &budget)
{
    Known &known = m_known[&run];
    if (known.run && known.changeCount == run.changeCount() && known.summary.isLasting)
        return known;
    known.run = &run;
    known.changeCount = run.changeCount();
    known.summary.update(run, options.series, now, budget);
    known.source = options.sourceOf ? options.sourceOf(run) : run.spec().path;
    known.devicePeakMib = options.devicePeakOf ? options.devicePeakOf(run) : std::nullopt;
    return known;
}

Comparison Comparer::compare(const QList<Run *> &runs, const Options &options)
{
    if (m_known.size() > 2 * std::size_t(runs.size()))
        std::erase_if(m_known, [](const auto &entry) { return !entry.second.run; });
    if (options.series != m_choices) {
        m_choices = options.series;
        for (auto &[run, known] : m_known)
            known.summary.isLasting = false;
    }
    RunSummary::Budget budget{options.budget, options.budget == Options().budget};
    const qint64 now = QDateTime::currentSecsSinceEpoch();

    Comparison table;
    table.rows.reserve(runs.size());
    Summaries all;
    std::vector<std::optional<double>> devicePeaks;
    for (Run *run : runs) {
        const Known &known = lookUp(*run, options, now, budget);
        all.push_back(&known.summary);
        devicePeaks.push_back(known.devicePeakMib);
        table.rows += {known.run, known.source};
        table.rows.back().cells.reserve(m_columnCount);
    }

    addColumn(table, {Kind::Name, "name", Tr::tr("Run")}, [&](qsizetype row) { return Cell{.text = all[row]->name}; });
    addColumn(table, {Kind::Status, "status", Tr::tr("Status")}, [&](qsizetype row) { return all[row]->status; });
    for (const Measure &measure : measuresOf(all)) {
        // The lowest training loss is a lucky batch, so the last one leads.
        const RunSummary::Result &lead = measure.lead;
        const bool leadsByBest =
            lead.isRanked ? !options.series.ranking->isByLast : lead.phase == Phase::Eval || lead.isChosen;
        if (table.leadColumn < 0 && lead.direction != 0) {
            table.leadColumn = static_cast<int>(table.columns.size()) + (leadsByBest ? 0 : 1);
            table.isRanked = lead.isRanked;
        }
        addMeasure(table, measure);
    }
    addSingleValues(table, all);
    addFigures(table, all, Role::Throughput);
    addFigures(table, all, Role::Memory);
    addIfKnown(table, {Kind::Result, "peak_device_memory_mib", Tr::tr("Device memory"), Tr::tr("peak, MiB"), "MiB"},
               [&](qsizetype row) { return Cell{devicePeaks[row]}; });
    addIfKnown(table, {Kind::Duration, "duration_s", Tr::tr("Duration"), {}, "s"},
               [&](qsizetype row) { return Cell{all[row]->durationSeconds}; });
    addIfKnown(table, {Kind::Remark, "group", Tr::tr("Group")},
               [&](qsizetype row) { return Cell{.text = all[row]->group}; });
    addIfKnown(table, {Kind::Remark, "tags", Tr::tr("Tags")},
               [&](qsizetype row) { return Cell{.text = all[row]->tags}; });
    addIfKnown(table, {Kind::Remark, "notes", Tr::tr("Notes")},
               [&](qsizetype row) { return Cell{.text = all[row]->notes}; });
    addSettings(table, all, options.onlyDifferences);
    m_columnCount = table.columns.size();
    return table;
}

} // namespace trainscope
