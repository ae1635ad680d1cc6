#pragma once

#include <QList>
#include <QString>

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

namespace trainscope {

class Series;

/// A closed interval. A new one is empty.
struct Range
{
    double min = std::numeric_limits<double>::infinity();
    double max = -std::numeric_limits<double>::infinity();

    bool isEmpty() const { return !(min <= max); }
    double span() const { return max - min; }
    bool contains(double value) const { return value >= min && value <= max; }
    void include(double value) { include({value, value}); }
    void include(const Range &other)
    {
        min = std::min(min, other.min);
        max = std::max(max, other.max);
    }

    bool operator==(const Range &) const = default;
};

enum class XAxis {
    Step,
    Epoch,
    Examples,
    Elapsed,
    WallTime,
    Formula, ///< Of a chart against another series. The rows hold it in place of their epoch.
};

/// How points are placed along X. On a log scale, every position is a base-10 logarithm.
struct XScale
{
    XScale(XAxis counted = XAxis::Step, bool isLogarithmic = false)
        : axis(counted)
        , isLog(isLogarithmic)
    {}

    XAxis axis;
    bool isLog;

    double valueAt(double position) const { return isLog ? std::pow(10.0, position) : position; }
    bool operator==(const XScale &) const = default;
};

/// The words of the workspace file and the command line, in the order of XAxis. A formula has none.
QStringList xAxisIds();
QString xAxisName(XAxis axis);

/// Where a point lies on the axis: Unknown where the log does not say. Times are in seconds.
double xOf(const Series &series, qsizetype index, XScale scale);
/// The same for the points from `begin` on.
void readXs(const Series &series, qsizetype begin, XScale scale, std::span<double> into);

/// A range that shows `values` with some room, and starts at zero where that is near. On a log scale it holds base-10
/// logarithms.
Range rangeToShow(Range values, bool logScale);

/// For a crosshair: "step 11,000".
QString describeX(double x, XAxis axis);

struct Tick
{
    double position = 0;
    QString label;

    bool operator==(const Tick &) const = default;
};

/// Round values within `range`, about `count` of them at most.
QList<Tick> linearTicks(Range range, int count, double smallestSpacing = 0);
/// `range` and the positions are base-10 logarithms.
QList<Tick> logTicks(Range range, int count);
/// At least two, since one gives no scale.
QList<Tick> yTicks(Range range, int count, bool logScale, const QString &suffix);
QList<Tick> xTicks(Range range, int count, XScale scale);

} // namespace trainscope
