#include "core/series/Curve.h"

#include "core/series/Indexes.h"
#include "core/series/Metrics.h"

#include <array>
#include <ranges>

namespace trainscope {

namespace {

constexpr qsizetype PercentileSample = 2000;
constexpr qsizetype LargestLeaf = 256;
using Leaf = std::array<double, LargestLeaf>;

/// A leaf takes about 110 bytes, and a frame may have to go through one leaf's points for each pixel.
qsizetype leafSizeFor(const Series &series, bool isCrowded)
{
    if (series.size() > 8'000'000)
        return LargestLeaf;
    return isCrowded ? 64 : 16;
}

} // namespace

/// Walks one segment's pyramid from the top, and stops at each node that is narrower than a pixel.
class Curve::Thinner
{
public:
    Thinner(const Curve &curve, const Series &series, const Segment &segment, Range view, int pixels)
        : m_curve(curve)
        , m_series(series)
        , m_segment(segment)
        , m_leafSize(curve.m_leafSize)
        , m_view(view)
        , m_pixel(view.span() / pixels)
        , m_first(std::max(curve.lowerBound(series, segment, view.min) - 1, segment.begin))
        , m_end(std::min(curve.lowerBound(series, segment, std::nextafter(view.max, INFINITY)) + 1, segment.end))
    {
        m_columns.reserve(std::min<qsizetype>(pixels + 3, m_end - m_first));
    }

    std::vector<PixelColumn> run()
    {
        qsizetype next = m_segment.begin;
        for (auto level = std::ssize(m_segment.levels) - 1; level >= 0; --level) {
            if ((next - m_segment.begin) / (m_leafSize << level) < std::ssize(m_segment.levels[level])) {
                visit(level, std::ssize(m_segment.levels[level]) - 1);
                next += m_leafSize << level;
            }
        }
        addPoints(next, m_segment.end);
        return std::move(m_columns);
    }

private:
    void visit(qsizetype level, qsizetype index)
    {
        const qsizetype begin = m_segment.begin + index * (m_leafSize << level);
        const qsizetype end = begin + (m_leafSize << level);
        if (end <= m_first || begin >= m_end)
            return;
        const Node &node = m_segment.levels[level][index];
        if (node.x.span() <= m_pixel && node.x.min >= m_view.min && node.x.max <= m_view.max) {
            const std::size_t leaf = ((index + 1) << level) - 1;
            const double smoothed = leaf < m_segment.smoothers.size() ? m_segment.smoothers[leaf].average() : node.last;
            add({(node.x.min + node.x.max) / 2, node.values, node.last, smoothed, node.hasNonFinite});
        } else if (level == 0) {
            addPoints(begin, end);
        } else {
            visit(level - 1, index * 2);
            visit(level - 1, index * 2 + 1);
        }
    }

    /// `begin` is the start of a leaf.
    void addPoints(qsizetype begin, qsizetype end)
    {
        const std::size_t leaf = (begin - m_segment.begin) / m_leafSize;
        Smoother smoother = m_curve.smootherBefore(m_segment, leaf);
        const auto count = std::size_t(std::clamp<qsizetype>(std::min(end, m_end) - begin, 0, m_leafSize));
        Leaf xs;
        Leaf values;
        readXs(m_series, begin, m_curve.m_options.scale, std::span(xs).first(count));
        m_series.readValues(begin, std::span(values).first(count));

        std::size_t i = 0;
        for (; i < count && begin + qsizetype(i) < m_first; ++i)
            smoother.add(values[i]);
        while (i < count) {
            // A point at a pixel's very edge may be left over, which add() then joins to its column.
            const double pixelEnd =
                std::min(m_view.min + (std::floor((xs[i] - m_view.min) / m_pixel) + 1) * m_pixel, m_view.max);
            PixelColumn part;
            do {
                smoother.add(values[i]);
                if (std::isfinite(values[i]))
                    part.values.include(values[i]);
                else
                    part.hasNonFinite = true;
                ++i;
            } while (i < count && xs[i] < pixelEnd);
            part.x = xs[i - 1];
            part.last = values[i - 1];
            part.smoothed = smoother.average();
            add(part);
        }
    }

    void add(const PixelColumn &part)
    {
        const double column = part.x > m_view.max ? INFINITY : std::floor((part.x - m_view.min) / m_pixel);
        if (std::exchange(m_column, column) != column) {
            m_columns.push_back(part);
            return;
        }
        PixelColumn &whole = m_columns.back();
        whole.values.include(part.values);
        whole.hasNonFinite = whole.hasNonFinite || part.hasNonFinite;
        whole.x = part.x;
        whole.last = part.last;
        whole.smoothed = part.smoothed;
    }

    const Curve &m_curve;
    const Series &m_series;
    const Segment &m_segment;
    qsizetype m_leafSize;
    Range m_view;
    double m_pixel;
    qsizetype m_first;
    qsizetype m_end;
    double m_column = Unknown;
    std::vector<PixelColumn> m_columns;
};

bool Curve::update(const Series &series, const Options &options, qsizetype &budget)
{
    const int batchSize = options.scale.axis == XAxis::Examples ? series.metrics().batchSize() : 0;
    const double epochLength = options.scale.axis == XAxis::Epoch ? std::fmax(series.metrics().epochLength(), 0) : 0;
    const qsizetype leafSize = leafSizeFor(series, options.isCrowded);
    if (leafSize != m_leafSize || series.serial() != m_serial || series.stepsRevision() != m_stepsRevision
        || options.scale != m_options.scale || batchSize != m_batchSize || epochLength != m_epochLength) {
        m_segments.clear();
        m_size = 0;
    } else if (options.smoothing != m_options.smoothing) {
        for (Segment &segment : m_segments)
            segment.freshSmoothers = 0;
    }
    m_options = options;
    m_leafSize = leafSize;
    m_serial = series.serial();
    m_stepsRevision = series.stepsRevision();
    m_batchSize = batchSize;
    m_epochLength = epochLength;

    if (m_size == 0)
        startFromStore(series);
    extend(series, budget);
    bool done = m_size == series.size();
    for (Segment &segment : m_segments)
        done = smooth(series, segment, budget) && done;
    return done;
}

std::vector<StoredLeaf> Curve::leavesToStore(const Decoded &decoded, const Track &track)
{
    if (track.size() < ColumnBytes::BlockSize || track.spans().size() > 1)
        return {};
    const Series series(track.info(), {{.output = &decoded, .track = &track, .size = track.size()}});
    Curve curve;
    curve.m_options = {.smoothing = UsualSmoothing};
    curve.m_leafSize = leafSizeFor(series, true);
    qsizetype budget = std::numeric_limits<qsizetype>::max() / 2;
    curve.extend(series, budget);
    if (curve.m_segments.size() != 1)
        return {};

    Segment &segment = curve.m_segments.front();
    curve.smooth(series, segment, budget);
    std::vector<StoredLeaf> leaves;
    leaves.reserve(segment.smoothers.size());
    for (std::size_t i = 0; i < segment.smoothers.size(); ++i)
        leaves.push_back({segment.levels.front()[i], segment.smoothers[i]});
    return leaves;
}

void Curve::startFromStore(const Series &series)
{
    const Piece &piece = series.pieces().front();
    const Column<StoredLeaf> &leaves = piece.track->storedLeaves();
    const bool isAsDecoded = piece.from == 0 && piece.size == piece.track->size() && piece.factor == 1
                             && !piece.isReciprocal && !piece.steps && !piece.numbersPoints && piece.stepShift == 0
                             && !series.isCounted();
    if (leaves.isEmpty() || !isAsDecoded || m_options.scale != XAxis::Step
        || leaves.size() != (piece.size - 1) / m_leafSize)
        return;

    // The first point after the leaves is taken too, since extend() would close the last leaf again on meeting it.
    m_size = leaves.size() * m_leafSize + 1;
    const double lastX = xOf(series, m_size - 1, XAxis::Step);
    Segment &segment = m_segments.emplace_back(Segment{0, m_size, {leaves[0].node.x.min, lastX}, piece.attempt, lastX});
    segment.smoothers.reserve(leaves.size());
    for (qsizetype index = 0; index < leaves.size();) {
        for (const StoredLeaf &leaf : leaves.stretchFrom(index)) {
            addNode(segment, leaf.node, leaves.size());
            segment.smoothers.push_back(leaf.smoother);
            ++index;
        }
    }
    segment.freshSmoothers = m_options.smoothing == UsualSmoothing ? segment.smoothers.size() : 0;
}

void Curve::extend(const Series &series, qsizetype &budget)
{
    const qsizetype end = std::min(series.size(), m_size + std::max<qsizetype>(budget, 0));
    budget -= end - m_size;
    Leaf buffer;
    while (m_size < end) {
        const Piece &piece = series.pieceOf(m_size);
        const auto xs = std::span(buffer).first(std::min({LargestLeaf, end - m_size, piece.end() - m_size}));
        readXs(series, m_size, m_options.scale, xs);
        for (std::size_t i = 0; i < xs.size();) {
            const qsizetype index = m_size + qsizetype(i);
            if (!std::isfinite(xs[i])) {
                ++i;
                continue;
            }
            Segment *segment = m_segments.empty() ? nullptr : &m_segments.back();
            if (!segment || segment->end != index || xs[i] < segment->x.max || piece.attempt != segment->attempt)
                segment = &m_segments.emplace_back(Segment{index, index, {xs[i], xs[i]}, piece.attempt});

            // A leaf is closed only once a point follows it, since the series' last point may be replaced.
            const qsizetype inLeaf = (index - segment->begin) & (m_leafSize - 1);
            if (inLeaf == 0 && index > segment->begin)
                addLeaf(series, *segment);
            if (inLeaf == 0)
                segment->leafStart = xs[i];

            const std::size_t leafEnd = std::min(xs.size(), i + std::size_t(m_leafSize - inLeaf));
            ++i;
            while (i < leafEnd && xs[i] >= xs[i - 1] && xs[i] != HUGE_VAL)
                ++i;
            segment->x.max = xs[i - 1];
            segment->end = m_size + qsizetype(i);
        }
        m_size += std::ssize(xs);
    }
}

void Curve::addLeaf(const Series &series, Segment &segment) const
{
    Leaf buffer;
    const auto values = std::span(buffer).first(m_leafSize);
    series.readValues(segment.end - m_leafSize, values);
    Node node{{segment.leafStart, segment.x.max}, {}, values.back()};
    for (const double value : values) {
        if (std::isfinite(value))
            node.values.include(value);
        else
            node.hasNonFinite = true;
    }
    addNode(segment, node, segment.begin == 0 ? series.pieces().front().size / m_leafSize : 0);
}

void Curve::addNode(Segment &segment, Node node, qsizetype expectedLeaves)
{
    for (std::size_t level = 0;; ++level) {
        if (level == segment.levels.size())
            segment.levels.emplace_back().reserve(expectedLeaves >> level);
        std::vector<Node> &nodes = segment.levels[level];

        nodes.push_back(node);
        if (nodes.size() % 2 != 0)
            return;
        const Node &left = nodes[nodes.size() - 2];
        node.x.include(left.x);
        node.values.include(left.values);
        node.hasNonFinite = node.hasNonFinite || left.hasNonFinite;
    }
}

bool Curve::smooth(const Series &series, Segment &segment, qsizetype &budget) const
{
    const std::size_t leaves = segment.levels.empty() ? 0 : segment.levels.front().size();
    std::size_t &leaf = segment.freshSmoothers;
    Smoother smoother = smootherBefore(segment, leaf);
    Leaf buffer;
    const auto values = std::span(buffer).first(m_leafSize);
    if (segment.smoothers.empty())
        segment.smoothers.reserve(leaves);
    for (; leaf < leaves && budget > 0; ++leaf) {
        if (const double last = segment.levels.front()[leaf].last; m_options.smoothing == 0 && std::isfinite(last)) {
            smoother = Smoother(0);
            smoother.add(last);
        } else {
            series.readValues(segment.begin + qsizetype(leaf) * m_leafSize, values);
            for (const double value : values)
                smoother.add(value);
            budget -= m_leafSize;
        }
        if (leaf < segment.smoothers.size())
            segment.smoothers[leaf] = smoother;
        else
            segment.smoothers.push_back(smoother);
    }
    return leaf == leaves;
}

Range Curve::xRange() const
{
    Range range;
    for (const Segment &segment : m_segments)
        range.include(segment.x);
    return range;
}

std::vector<Stroke> Curve::thin(const Series &series, Range view, int pixels) const
{
    std::vector<Stroke> strokes;
    for (const Segment &segment : std::views::reverse(m_segments)) {
        if (segment.x.max >= view.min && segment.x.min <= view.max) {
            std::vector<PixelColumn> columns = Thinner(*this, series, segment, view, pixels).run();
            const qsizetype superseded =
                firstIndexNot(segment.begin, segment.end, [&](qsizetype index) { return !series.isSuperseded(index); });
            const double resumedAt = superseded < segment.end ? xOf(series, superseded, m_options.scale) : INFINITY;
            const auto tail =
                std::ranges::find_if(columns, [&](const PixelColumn &column) { return column.x >= resumedAt; });
            if (tail != columns.end()) {
                std::vector<PixelColumn> abandoned(tail == columns.begin() ? tail : tail - 1, columns.end());
                columns.erase(tail, columns.end());
                strokes.push_back({std::move(abandoned), true});
            }
            if (!columns.empty())
                strokes.push_back({std::move(columns), false});
        }
    }
    std::ranges::reverse(strokes);
    return strokes;
}

qsizetype Curve::lowerBound(const Series &series, const Segment &segment, double x) const
{
    if (x <= segment.x.min || x > segment.x.max)
        return x <= segment.x.min ? segment.begin : segment.end;
    // The leaves are in memory, and narrow the search to one block of points.
    const std::span<const Node> leaves = segment.levels.empty() ? std::span<const Node>() : segment.levels.front();
    const auto leaf = std::ranges::partition_point(leaves, [x](const Node &node) { return node.x.max < x; });
    const qsizetype begin = segment.begin + (leaf - leaves.begin()) * m_leafSize;
    return firstIndexNot(begin, std::min(begin + m_leafSize, segment.end),
                         [&](qsizetype index) { return xOf(series, index, m_options.scale) < x; });
}

std::optional<qsizetype> Curve::nearest(const Series &series, double x) const
{
    const auto gap = [x](const Segment &segment) { return std::max({segment.x.min - x, x - segment.x.max, 0.0}); };
    const auto newestFirst = std::views::reverse(m_segments);
    const auto segment = std::ranges::min_element(newestFirst, {}, gap);
    if (segment == newestFirst.end())
        return std::nullopt;
    const qsizetype after = std::min(lowerBound(series, *segment, x), segment->end - 1);
    const qsizetype before = std::max(after - 1, segment->begin);
    const auto distance = [&](qsizetype index) { return std::abs(xOf(series, index, m_options.scale) - x); };
    return distance(before) < distance(after) ? before : after;
}

qsizetype Curve::closestInValue(const Series &series, Range window, qsizetype index,
                                const std::function<double(double)> &distance) const
{
    const Segment &segment = *std::ranges::upper_bound(m_segments, index, {}, &Segment::end);
    const qsizetype end = lowerBound(series, segment, window.max);
    double least = std::isfinite(series.value(index)) ? distance(series.value(index)) : 0;
    for (qsizetype i = lowerBound(series, segment, window.min); i < end; ++i) {
        if (const double apart = std::isfinite(series.value(i)) ? distance(series.value(i)) : least; apart < least) {
            least = apart;
            index = i;
        }
    }
    return index;
}

Smoother Curve::smootherBefore(const Segment &segment, std::size_t leaf) const
{
    return leaf > 0 && leaf <= segment.smoothers.size() ? segment.smoothers[leaf - 1] : Smoother(m_options.smoothing);
}

double Curve::smoothedAt(const Series &series, qsizetype index) const
{
    const auto segment = std::ranges::upper_bound(m_segments, index, {}, &Segment::end);
    if (segment == m_segments.end() || index < segment->begin || !std::isfinite(series.value(index)))
        return series.value(index);
    const std::size_t leaf = (index - segment->begin) / m_leafSize;
    Smoother smoother = smootherBefore(*segment, leaf);
    for (qsizetype i = segment->begin + qsizetype(leaf) * m_leafSize; i <= index; ++i)
        smoother.add(series.value(i));
    return smoother.average();
}

Range Curve::typicalValues(const Series &series, Range view) const
{
    std::vector<std::pair<qsizetype, qsizetype>> spans;
    qsizetype count = 0;
    for (const Segment &segment : m_segments) {
        spans.emplace_back(lowerBound(series, segment, view.min),
                           lowerBound(series, segment, std::nextafter(view.max, INFINITY)));
        count += spans.back().second - spans.back().first;
    }
    std::vector<double> values;
    for (const auto &[begin, end] : spans) {
        for (qsizetype i = begin; i < end; i += count / PercentileSample + 1) {
            if (std::isfinite(series.value(i)))
                values.push_back(series.value(i));
        }
    }
    if (values.empty())
        return {};
    const auto percentile = [&values](double fraction) {
        const auto place = values.begin() + std::llround(fraction * double(values.size() - 1));
        std::ranges::nth_element(values, place);
        return *place;
    };
    return {percentile(0.05), percentile(0.95)};
}

} // namespace trainscope
