#pragma once

#include "core/series/Axis.h"
#include "core/series/CurveNode.h"
#include "core/series/Smoother.h"

#include <functional>
#include <optional>
#include <vector>

namespace trainscope {

class Decoded;
class Track;

/// The points that fall in one pixel column.
struct PixelColumn
{
    double x = 0;
    Range values;    ///< Of the finite ones.
    double last = 0; ///< The last value, as logged.
    double smoothed = 0;
    bool hasNonFinite = false;
    Range spread; ///< In a mean of runs: the band of their smoothed values.
};

/// An unbroken stretch of a curve.
struct Stroke
{
    std::vector<PixelColumn> columns;
    bool abandoned = false; ///< A later attempt has trained these steps again.
};

/// What is needed to draw a series at any zoom in time proportional to the pixels: a pyramid of minima and maxima, so
/// that thinning keeps every spike, and checkpoints of the smoothing. It holds no points; every call takes the series
/// that it was last updated with.
class Curve
{
public:
    struct Options
    {
        XScale scale;
        double smoothing = 0;
        bool isCrowded = false; ///< It is one of many on its chart, so its memory matters most.
    };

    /// Catches up with the series, by at most `budget` points of work, which it reduces. False if more is left; the
    /// curve can be drawn all the same.
    bool update(const Series &series, const Options &options, qsizetype &budget);

    /// Empty where the series lacks the axis.
    Range xRange() const;
    /// One column beyond each end of `view` is included, so that lines run to the edge.
    std::vector<Stroke> thin(const Series &series, Range view, int pixels) const;
    /// The point nearest to `x`, of the newest attempt that reaches there.
    std::optional<qsizetype> nearest(const Series &series, double x) const;
    /// Of the points within `window` around the one at `index`, the one of least `distance`: the spike under a pointer.
    qsizetype closestInValue(const Series &series, Range window, qsizetype index,
                             const std::function<double(double)> &distance) const;
    double smoothedAt(const Series &series, qsizetype index) const;
    /// The 5th to 95th percentile of the finite values in `view`, from up to 2,000 evenly spread points.
    Range typicalValues(const Series &series, Range view) const;

    /// What spares a later curve of the track its points. Empty for a short track, and for one whose steps ever fall.
    static std::vector<StoredLeaf> leavesToStore(const Decoded &decoded, const Track &track);

private:
    using Node = CurveNode;

    /// Points of one attempt along which x never falls.
    struct Segment
    {
        qsizetype begin = 0;
        qsizetype end = 0;
        Range x;
        int attempt = 0;
        double leafStart = 0;                  ///< The x at which the leaf begins that is not whole yet.
        std::vector<std::vector<Node>> levels; ///< Whole leaves, then whole pairs of them, and so on.
        std::vector<Smoother> smoothers;       ///< After each whole leaf.
        std::size_t freshSmoothers = 0;        ///< The rest are of an earlier weight.
    };

    class Thinner;

    void startFromStore(const Series &series);
    void extend(const Series &series, qsizetype &budget);
    void addLeaf(const Series &series, Segment &segment) const;
    static void addNode(Segment &segment, Node node, qsizetype expectedLeaves);
    bool smooth(const Series &series, Segment &segment, qsizetype &budget) const;
    qsizetype lowerBound(const Series &series, const Segment &segment, double x) const;
    Smoother smootherBefore(const Segment &segment, std::size_t leaf) const;

    Options m_options;
    qsizetype m_leafSize = 0;
    quint64 m_serial = 0;
    quint64 m_stepsRevision = 0;
    int m_batchSize = 0;
    double m_epochLength = 0;
    qsizetype m_size = 0;
    std::vector<Segment> m_segments;
};

} // namespace trainscope
