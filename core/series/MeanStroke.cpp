#include "core/series/MeanStroke.h"

#include "core/series/Spread.h"

#include <algorithm>
#include <cmath>

namespace trainscope {

namespace {

/// One member's columns, read from left to right.
class Member
{
public:
    explicit Member(const std::vector<Stroke> &strokes)
    {
        for (const Stroke &stroke : strokes) {
            if (!stroke.abandoned)
                m_columns.insert(m_columns.end(), stroke.columns.begin(), stroke.columns.end());
        }
        std::ranges::stable_sort(m_columns, {}, &PixelColumn::x);
    }

    double nextX() const { return m_next < m_columns.size() ? m_columns[m_next].x : INFINITY; }

    /// Takes the columns up to `x`, and yields the smoothed value there. Their own values go into `into`.
    double advance(double x, bool isInView, PixelColumn &into)
    {
        const std::size_t first = m_next;
        for (; m_next < m_columns.size() && m_columns[m_next].x <= x; ++m_next) {
            if (isInView) {
                into.values.include(m_columns[m_next].values);
                into.hasNonFinite = into.hasNonFinite || m_columns[m_next].hasNonFinite;
            }
        }
        if (m_next > first && isInView)
            return valueOf(m_columns[m_next - 1]);
        if (m_next == 0 || m_next == m_columns.size())
            return Unknown;
        const PixelColumn &before = m_columns[m_next - 1];
        const PixelColumn &after = m_columns[m_next];
        return std::lerp(valueOf(before), valueOf(after), (x - before.x) / (after.x - before.x));
    }

private:
    static double valueOf(const PixelColumn &column) { return column.values.isEmpty() ? Unknown : column.smoothed; }

    std::vector<PixelColumn> m_columns;
    std::size_t m_next = 0;
};

} // namespace

Stroke meanStroke(const std::vector<std::vector<Stroke>> &members, Range view, int pixels, Band band)
{
    std::vector<Member> readers(members.begin(), members.end());
    std::erase_if(readers, [](const Member &reader) { return std::isinf(reader.nextX()); });
    Stroke mean;
    const auto addAt = [&](double x) {
        PixelColumn column{x};
        Spread spread;
        for (Member &reader : readers) {
            if (const double value = reader.advance(x, view.contains(x), column); std::isfinite(value)) {
                spread.add(value);
                column.spread.include(value);
            }
        }
        if (spread.count() > 0 && spread.count() == std::ssize(readers)) {
            column.last = column.smoothed = spread.mean();
            column.values.include(column.spread);
            if (band == Band::Deviation && spread.count() > 1)
                column.spread = {spread.mean() - spread.deviation(), spread.mean() + spread.deviation()};
            mean.columns.push_back(column);
        } else if (!mean.columns.empty() && !mean.columns.back().values.isEmpty()) {
            mean.columns.push_back({.x = x, .last = Unknown, .smoothed = Unknown}); // It breaks the line.
        }
    };

    // The members' neighbours outside the view lie at different places, so all are read just beyond its edges.
    const double pixel = view.span() / pixels;
    addAt(std::nextafter(view.min, -INFINITY));
    while (!readers.empty()) {
        const double first = std::ranges::min_element(readers, {}, &Member::nextX)->nextX();
        if (first > view.max)
            break;
        const double end = std::clamp(view.min + (std::floor((first - view.min) / pixel) + 1) * pixel, first, view.max);
        double x = first;
        for (const Member &reader : readers)
            x = reader.nextX() <= end ? std::max(x, reader.nextX()) : x;
        addAt(x);
    }
    addAt(std::nextafter(view.max, INFINITY));
    if (!mean.columns.empty() && mean.columns.back().values.isEmpty())
        mean.columns.pop_back();
    return mean;
}

std::vector<Stroke> strokesBeside(const Stroke &mean, const std::vector<Stroke> &member, Range view)
{
    // A column of the mean stands at the last point within its pixel.
    const auto isCovered = [&](const PixelColumn &column) {
        const double x = std::clamp(column.x, view.min, view.max);
        const auto next = std::ranges::lower_bound(mean.columns, x, {}, &PixelColumn::x);
        if (next == mean.columns.end() || next->values.isEmpty())
            return false;
        return next->x == x || (next != mean.columns.begin() && !std::prev(next)->values.isEmpty());
    };
    std::vector<Stroke> strokes;
    for (const Stroke &stroke : member) {
        const auto end = stroke.abandoned ? stroke.columns.begin() : stroke.columns.end();
        for (auto first = std::find_if_not(stroke.columns.begin(), end, isCovered); first != end;) {
            const auto last = std::find_if(first, end, isCovered);
            // With a neighbour at each end, it meets the mean's band.
            strokes.push_back({{first - (first == stroke.columns.begin() ? 0 : 1), last + (last == end ? 0 : 1)}});
            first = std::find_if_not(last, end, isCovered);
        }
    }
    return strokes;
}

} // namespace trainscope
