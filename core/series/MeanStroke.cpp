#include "core/series/MeanStroke.h"

#include "core/series/Row.h"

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

Stroke meanStroke(const std::vector<std::vector<Stroke>> &members, Range view, int pixels)
{
    std::vector<Member> readers(members.begin(), members.end());
    Stroke mean;
    const auto addAt = [&](double x) {
        PixelColumn column{x};
        double sum = 0;
        int count = 0;
        for (Member &reader : readers) {
            if (const double value = reader.advance(x, view.contains(x), column); std::isfinite(value)) {
                sum += value;
                ++count;
                column.spread.include(value);
            }
        }
        column.last = column.smoothed = count > 0 ? sum / count : Unknown;
        column.values.include(column.spread);
        if (count > 0 || view.contains(x))
            mean.columns.push_back(column);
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
    return mean;
}

} // namespace trainscope
