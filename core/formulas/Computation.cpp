#include "core/formulas/Computation.h"

#include "core/base/Tr.h"
#include "core/base/Units.h"
#include "core/formulas/SeriesNames.h"
#include "core/runs/Run.h"
#include "core/series/Axis.h"
#include "core/series/Indexes.h"

#include <QRegularExpression>

#include <bit>
#include <ranges>

namespace trainscope {

namespace {

/// A series' last value holds for this many of its own intervals.
constexpr double HeldIntervals = 2;

/// The value at `place`, or the last before it. Empty before the series begins, and well after it has ended.
std::optional<double> valueAt(const Series &series, double place, XAxis axis)
{
    for (const Piece &piece : std::views::reverse(series.pieces())) {
        const qsizetype after = firstIndexNot(piece.start, piece.standingEnd(),
                                              [&](qsizetype index) { return xOf(series, index, axis) <= place; });
        if (after == piece.start)
            continue;
        if (after == series.size() && after > 1) {
            const double end = xOf(series, after - 1, axis);
            const double usual = (end - xOf(series, 0, axis)) / double(after - 1);
            const double interval = std::max(usual, end - xOf(series, after - 2, axis));
            if (place - end > HeldIntervals * interval)
                return std::nullopt;
        }
        return series.value(after - 1);
    }
    return std::nullopt;
}

using Sample = std::pair<Row, double>;

/// Puts the samples in the order of the X that their rows hold. Yields whether that changed more than their direction.
bool sortAlongX(std::vector<Sample> &samples)
{
    const auto xOfSample = [](const Sample &sample) { return sample.first.epoch; };
    std::erase_if(samples, [&](const Sample &sample) { return !std::isfinite(xOfSample(sample)); });
    if (std::ranges::is_sorted(samples, {}, xOfSample))
        return false;
    std::ranges::reverse(samples);
    if (std::ranges::is_sorted(samples, {}, xOfSample))
        return false;
    std::ranges::stable_sort(samples, {}, xOfSample);
    return true;
}

std::shared_ptr<const Metrics> metricsOf(const std::vector<Sample> &samples, const QString &name, const Series &lead)
{
    Batch batch;
    batch.newSeries = {{.name = name, .phase = lead.info().phase, .file = lead.info().file}};
    batch.scales = {{0, {.hasFractionalEpochs = true}}};
    Batch::Points &points = batch.points.emplace_back();
    for (const auto &[row, value] : samples) {
        points.rows.push_back(quint32(batch.rows.size()));
        points.values.push_back(value);
        batch.rows.push_back(row);
    }
    const auto decoded = std::make_shared<Decoded>();
    decoded->apply(batch);

    const Track &track = decoded->tracks().front();
    const Piece piece{.output = decoded.get(), .track = &track, .size = track.size(), .file = lead.info().file};
    const auto metrics = std::make_shared<Metrics>();
    metrics->assign({.outputs = {decoded},
                     .series = {Series(track.info(), {piece}, lead.counting())},
                     .epochLength = lead.metrics().epochLength(),
                     .batchSize = lead.metrics().batchSize(),
                     .startTime = lead.metrics().startTime()});
    return metrics;
}

} // namespace

Result<Computation::Side> Computation::sideOf(const Run &run, const SeriesNames &names, const QString &text)
{
    Result<Formula> formula = Formula::parse(text, [&names](const QString &name) { return names.has(name); });
    TRY(formula);
    // "val/loss" may name a series that this run spells another way.
    if (!formula->isPlain() && text.size() <= Formula::MaxLength && !text.contains(u'(')
        && std::ranges::any_of(formula->names(), [&names](const QString &name) { return !names.find(name); })) {
        static const QRegularExpression path(R"(\A[\w.@]+(/[\w.@]+)+\z)");
        formula = Formula::parse(text, [&names](const QString &name) {
            return names.has(name) || (name.contains(path) && names.find(name));
        });
        TRY(formula);
    }

    std::vector<Operand> operands;
    for (const QString &name : formula->names()) {
        bool isSetting = false;
        const double setting = run.settings().value(name).value.toDouble(&isSetting);
        const bool isCounter =
            name.compare("step", Qt::CaseInsensitive) == 0 || name.compare("epoch", Qt::CaseInsensitive) == 0;
        if (isCounter)
            operands.push_back({name.toLower() == "step" ? Operand::Kind::Step : Operand::Kind::Epoch});
        else if (const Series *series = names.find(name))
            operands.push_back({Operand::Kind::Series, series->serial()});
        else if (isSetting)
            operands.push_back({Operand::Kind::Setting, 0, setting});
        else
            return fail(Tr::tr("There is no series \"%1\".").arg(name),
                        Tr::tr("Choose from: %1.").arg(names.all().mid(0, 20).join(", ")), Error::Kind::NotFound);
    }
    return Side{std::move(*formula), std::move(operands)};
}

Result<Computation> Computation::of(const Run &run, const SeriesNames &names, const QString &y, const QString &x)
{
    Computation computation;
    computation.m_name = y;
    for (const QString &text : x.isEmpty() ? QStringList{y} : QStringList{y, x}) {
        Result<Side> side = sideOf(run, names, text);
        TRY(side);
        computation.m_sides.push_back(std::move(*side));
    }
    const std::vector<const Series *> used = computation.seriesIn(run.metrics());
    if (used.empty())
        return fail(Tr::tr("\"%1\" names no series.").arg(y), Tr::tr("Use at least one, such as loss."));
    if (computation.plainSerial() == 0 && std::ranges::min(used, {}, &Series::size)->size() > MaxPoints)
        return fail(Tr::tr("A formula covers %1 points at most.").arg(formatCount(MaxPoints)),
                    Tr::tr("Chart the series by themselves."));
    return computation;
}

quint64 Computation::plainSerial() const
{
    return m_sides.size() == 1 && m_sides.front().formula.isPlain() ? m_sides.front().operands.front().serial : 0;
}

std::vector<const Series *> Computation::seriesIn(const Metrics &metrics) const
{
    std::vector<const Series *> used;
    for (const Side &side : m_sides) {
        for (const Operand &operand : side.operands) {
            if (operand.kind == Operand::Kind::Series)
                used.push_back(metrics.find(operand.serial));
        }
    }
    return used;
}

std::vector<quint64> Computation::stamp(const Metrics &metrics) const
{
    std::vector<quint64> stamp = {quint64(metrics.batchSize()), quint64(std::fmax(metrics.epochLength(), 0))};
    for (const Series *series : seriesIn(metrics))
        stamp.insert(stamp.end(), {series->serial(), series->revision(), series->stepsRevision()});
    for (const Side &side : m_sides) {
        for (const Operand &operand : side.operands)
            stamp.push_back(std::bit_cast<quint64>(operand.setting));
    }
    return stamp;
}

Computation::Points Computation::compute(const Metrics &metrics)
{
    const std::vector<const Series *> used = seriesIn(metrics);
    const Series &lead = *std::ranges::min(used, {}, &Series::size);
    const bool countAlike = std::ranges::count(used, lead.counting(), &Series::counting) == std::ssize(used);
    const XAxis axis = countAlike ? XAxis::Step : XAxis::Epoch;

    std::vector<double> values;
    const auto evaluate = [&](Side &side, qsizetype index) -> std::optional<double> {
        values.clear();
        for (const Operand &operand : side.operands) {
            std::optional<double> value = operand.setting;
            if (operand.kind == Operand::Kind::Step)
                value = double(lead.step(index));
            else if (operand.kind == Operand::Kind::Epoch)
                value = xOf(lead, index, XAxis::Epoch);
            else if (operand.serial == lead.serial())
                value = lead.value(index);
            else if (operand.kind == Operand::Kind::Series)
                value = valueAt(*metrics.find(operand.serial), xOf(lead, index, axis), axis);
            if (!value)
                return std::nullopt;
            values.push_back(*value);
        }
        return side.formula.evaluate(values);
    };

    const bool hasOwnX = m_sides.size() > 1;
    std::vector<Sample> samples;
    for (const Piece &piece : lead.pieces()) {
        for (qsizetype index = piece.start; index < piece.standingEnd(); ++index) {
            const std::optional<double> y = evaluate(m_sides.front(), index);
            const std::optional<double> x = hasOwnX ? evaluate(m_sides.back(), index) : lead.epochsDone(index);
            if (!y || !x)
                continue;
            const Row source = lead.row(index);
            Row row{.epoch = *x, .time = source.time, .line = piece.file == lead.info().file ? source.line : 0};
            row.setPosition(0, lead.step(index));
            samples.emplace_back(row, *y);
        }
    }
    const bool isScattered = hasOwnX && sortAlongX(samples);
    return {samples.empty() ? nullptr : metricsOf(samples, m_name, lead), isScattered};
}

} // namespace trainscope
