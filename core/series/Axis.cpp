#include "core/series/Axis.h"

#include "core/base/Tr.h"
#include "core/base/Units.h"
#include "core/series/Metrics.h"

#include <QDateTime>
#include <QLocale>

#include <cmath>

namespace trainscope {

namespace {

constexpr int MostTicks = 100;
constexpr double LargestValue = 1e300;
constexpr double Day = 86'400;

double roundSpacing(double least)
{
    const double power = std::pow(10.0, std::floor(std::log10(least)));
    for (const double factor : {1.0, 2.0, 5.0}) {
        if (factor * power >= least)
            return factor * power;
    }
    return 10 * power;
}

double roundTimeSpacing(double least)
{
    for (const double seconds : {1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 7200, 10'800, 21'600, 43'200}) {
        if (seconds >= least)
            return seconds;
    }
    return Day * roundSpacing(std::max(least / Day, 1.0));
}

template<typename Label>
QList<Tick> ticksEvery(double spacing, Range range, Label label, double origin = 0)
{
    QList<Tick> ticks;
    const double first = std::ceil((range.min - origin) / spacing - 1e-9);
    for (int i = 0; i < MostTicks && origin + (first + i) * spacing <= range.max + spacing * 1e-9; ++i) {
        const double value = origin + (first + i) * spacing;
        ticks += {std::clamp(value, range.min, range.max), label(value)};
    }
    return ticks;
}

QString clockLabel(double seconds, double spacing)
{
    const auto whole = static_cast<qint64>(std::abs(seconds));
    const auto two = [](qint64 number) { return QString::number(number).rightJustified(2, u'0'); };
    if (spacing >= Day)
        return Tr::tr("%1 d").arg(whole / qint64(Day));
    const QString minutes = QString::number(whole / 3600) + u':' + two(whole / 60 % 60);
    return (seconds < 0 ? "-" + minutes : minutes) + (spacing < 60 ? u':' + two(whole % 60) : QString());
}

QDateTime momentAt(double seconds)
{
    return QDateTime::fromSecsSinceEpoch(std::llround(std::clamp(seconds, 0.0, 1e11)));
}

double logarithmOf(double x)
{
    return x > 0 ? std::log10(x) : Unknown;
}

double valueOn(XAxis axis, const Series &series, qsizetype index)
{
    if (axis == XAxis::Step)
        return double(series.step(index));
    const Row row = series.row(index);
    const bool countsSteps = series.counting() == Counting::Steps;
    switch (axis) {
    case XAxis::Epoch:
        if (countsSteps && series.metrics().epochLength() > 0)
            return double(series.step(index)) / series.metrics().epochLength();
        if (series.counting() == Counting::Epochs && !(series.epoch(index) >= 0))
            return double(series.step(index) + (series.step(0) == 0 ? 1 : 0));
        return series.epochsDone(index);
    case XAxis::Examples:
        return countsSteps && series.metrics().batchSize() > 0
                   ? double(series.step(index)) * series.metrics().batchSize()
                   : Unknown;
    case XAxis::Elapsed:
        return row.time - series.metrics().startTime();
    case XAxis::Formula:
        return row.epoch;
    default:
        return row.time;
    }
}

} // namespace

QStringList xAxisIds()
{
    return {"step", "epoch", "examples", "elapsed", "time"};
}

QString xAxisName(XAxis axis)
{
    const QStringList names = {Tr::tr("step"), Tr::tr("epoch"), Tr::tr("examples seen"), Tr::tr("elapsed time"),
                               Tr::tr("wall time")};
    return names.value(static_cast<int>(axis));
}

double xOf(const Series &series, qsizetype index, XScale scale)
{
    const double x = valueOn(scale.axis, series, index);
    return scale.isLog ? logarithmOf(x) : x;
}

void readXs(const Series &series, qsizetype begin, XScale scale, std::span<double> into)
{
    if (scale.axis == XAxis::Step) {
        series.readSteps(begin, into);
    } else {
        for (double &x : into)
            x = valueOn(scale.axis, series, begin++);
    }
    if (scale.isLog)
        std::ranges::transform(into, into.begin(), logarithmOf);
}

Range rangeToShow(Range values, bool logScale)
{
    if (values.isEmpty())
        return {0, 1};
    values = logScale ? Range{std::log10(values.min), std::log10(values.max)}
                      : Range{std::max(values.min, -LargestValue), std::min(values.max, LargestValue)};
    const double size = std::max(std::abs(values.min), std::abs(values.max));
    const bool isFlat = values.span() <= size * 1e-9;
    const double room = !isFlat ? values.span() * 0.05 : logScale ? 0.3 : size > 0 ? size * 0.1 : 1;
    const bool nearZero = !logScale && values.min >= 0 && values.min <= values.span() * 0.35;
    return {nearZero ? 0 : values.min - room, values.max + room};
}

QString describeX(double x, XAxis axis)
{
    switch (axis) {
    case XAxis::Step:
        return Tr::tr("step %1").arg(formatCount(std::llround(x)));
    case XAxis::Epoch:
        return Tr::tr("epoch %1").arg(formatValue(x));
    case XAxis::Examples:
        return Tr::tr("%1 examples").arg(formatValue(x));
    case XAxis::Elapsed:
        return Tr::tr("after %1").arg(clockLabel(x, 1));
    case XAxis::Formula:
        return formatValue(x);
    default:
        return momentAt(x).toString("yyyy-MM-dd hh:mm:ss");
    }
}

QList<Tick> linearTicks(Range range, int count, double smallestSpacing)
{
    const double spacing = roundSpacing(std::max(range.span() / std::max(count, 1), smallestSpacing));
    return ticksEvery(spacing, range, [spacing](double value) { return formatTick(value, spacing); });
}

QList<Tick> logTicks(Range range, int count)
{
    const auto label = [](double value) { return formatTick(value, value); };
    if (range.span() >= 2.5) {
        const double decades = std::ceil(range.span() / std::max(count, 1));
        return ticksEvery(decades, range, [&](double power) { return label(std::pow(10.0, power)); });
    }
    QList<Tick> ticks;
    if (range.span() >= 0.9) {
        const QList<double> factors = range.span() * 3 <= count + 1 ? QList<double>{1, 2, 5} : QList<double>{1, 3};
        for (auto power = static_cast<int>(std::floor(range.min)); power <= range.max; ++power) {
            for (const double factor : factors) {
                if (const double value = factor * std::pow(10.0, power); range.contains(std::log10(value)))
                    ticks += {std::log10(value), label(value)};
            }
        }
        return ticks;
    }
    ticks = linearTicks({std::pow(10.0, range.min), std::pow(10.0, range.max)}, count);
    for (Tick &tick : ticks)
        tick.position = std::log10(tick.position);
    return ticks;
}

QList<Tick> yTicks(Range range, int count, bool logScale, const QString &suffix)
{
    QList<Tick> ticks;
    for (int tried = count; ticks.size() < 2 && tried <= count + 3; ++tried)
        ticks = logScale ? logTicks(range, tried) : linearTicks(range, tried);
    for (Tick &tick : ticks)
        tick.label += suffix;
    return ticks;
}

QList<Tick> xTicks(Range range, int count, XScale scale)
{
    const XAxis axis = scale.axis;
    if (scale.isLog)
        return logTicks(range, count);
    if (axis != XAxis::Elapsed && axis != XAxis::WallTime)
        return linearTicks(range, count, axis == XAxis::Epoch || axis == XAxis::Formula ? 0 : 1);
    const double spacing = roundTimeSpacing(range.span() / std::max(count, 1));
    if (axis == XAxis::Elapsed)
        return ticksEvery(spacing, range, [spacing](double seconds) { return clockLabel(seconds, spacing); });
    const QString format = spacing >= Day        ? "MM-dd"
                           : range.span() >= Day ? QStringLiteral("MM-dd hh:mm")
                           : spacing >= 60       ? QStringLiteral("hh:mm")
                                                 : QStringLiteral("hh:mm:ss");
    return ticksEvery(
        spacing, range, [&](double seconds) { return momentAt(seconds).toString(format); },
        -momentAt(range.min).offsetFromUtc());
}

} // namespace trainscope
