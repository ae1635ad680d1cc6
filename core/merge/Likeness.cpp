#include "core/merge/Likeness.h"

#include "core/series/Indexes.h"

#include <array>
#include <charconv>
#include <cmath>

namespace trainscope {

namespace {

constexpr int FloatDigits = 7;
constexpr qsizetype PointsFromEachEnd = 8;
/// A progress bar can show a step with the value of the one before.
constexpr int PairsPerMiss = 6;

using ValuePairs = std::vector<std::pair<double, double>>;

/// In the shortest text that gives the number back.
int significantDigits(double value)
{
    std::array<char, 32> text = {};
    const char *end = std::to_chars(text.begin(), text.end(), std::abs(value), std::chars_format::scientific).ptr;
    const char *exponent = std::find(text.cbegin(), end, 'e');
    return int(std::count_if(text.cbegin(), exponent, [](char character) { return character != '.'; }));
}

/// The most that rounding can have changed the value.
double roundingOf(double value)
{
    if (value == 0)
        return 5e-5;
    // Trailing zeros are lost, and no log rounds a value above a tenth to one digit.
    const int digits = std::clamp(significantDigits(value), std::abs(value) < 0.1 ? 1 : 2, FloatDigits - 1);
    return 0.51 * std::pow(10.0, std::floor(std::log10(std::abs(value))) + 1 - digits);
}

bool agree(double from, double to, double factor)
{
    if (!std::isfinite(from) || !std::isfinite(to))
        return isSameValue(from, to);
    const double gap = std::abs(from * factor - to);
    const bool isFar = gap > 0.5 * std::max({std::abs(to), std::abs(from * factor), 0.02});
    return !isFar && gap <= std::max(roundingOf(from) * factor, roundingOf(to));
}

std::optional<Likeness> judge(const ValuePairs &pairs, bool isShare)
{
    if (pairs.empty())
        return std::nullopt;
    for (const double factor : {1.0, 100.0, 0.01}) {
        const auto misses = std::ranges::count_if(
            pairs, [factor](const auto &pair) { return !agree(pair.first, pair.second, factor); });
        if (misses * PairsPerMiss <= std::ssize(pairs)) {
            const bool varies = std::ranges::any_of(pairs, [&](const auto &pair) {
                return pair.first != pairs.front().first && pair.second != pairs.front().second;
            });
            return Likeness{.factor = factor, .pairs = int(pairs.size()), .varies = varies};
        }
        if (!isShare)
            break;
    }
    return std::nullopt;
}

/// Calls `visit` for the first few and the last few indexes of the range.
template<typename Visit>
void visitEnds(qsizetype begin, qsizetype end, Visit visit)
{
    for (qsizetype index = begin; index < end; ++index) {
        if (index == begin + PointsFromEachEnd)
            index = std::max(index, end - PointsFromEachEnd);
        visit(index);
    }
}

/// The values at the steps that both have, in the newest attempt in which there are any. `sparse` has fewer points.
ValuePairs pairsAtSteps(const Series &sparse, const Series &dense, qint64 shift)
{
    ValuePairs pairs;
    for (auto piece = sparse.pieces().rbegin(); piece != sparse.pieces().rend() && pairs.empty(); ++piece) {
        const auto ofAttempt = std::ranges::equal_range(dense.pieces(), piece->attempt, {}, &Piece::attempt);
        if (ofAttempt.empty())
            continue;
        const qint64 first = dense.step(ofAttempt.front().start) - shift;
        const qint64 last = dense.step(ofAttempt.back().end() - 1) - shift;
        const qsizetype begin =
            firstIndexNot(piece->start, piece->end(), [&](qsizetype index) { return sparse.step(index) < first; });
        const qsizetype end =
            firstIndexNot(begin, piece->end(), [&](qsizetype index) { return sparse.step(index) <= last; });

        visitEnds(begin, end, [&](qsizetype index) {
            const qint64 step = sparse.step(index) + shift;
            const std::optional<qsizetype> other = pointUpTo(dense, piece->attempt, step);
            if (!other || dense.step(*other) != step)
                return;
            // A bar shows an epoch's last step again as the next one's step 0.
            const bool isShownTwice =
                *other > 0 && dense.step(*other - 1) == step && dense.attempt(*other - 1) == piece->attempt;
            pairs.emplace_back(sparse.value(index), dense.value(isShownTwice ? *other - 1 : *other));
        });
    }
    return pairs;
}

std::optional<Likeness> likenessBySteps(const Series &from, const Series &to)
{
    std::optional<Likeness> best;
    // One output may count steps from 0 and the other from 1.
    for (const qint64 shift : {0, 1, -1}) {
        const bool isSparser = from.size() <= to.size();
        ValuePairs pairs = isSparser ? pairsAtSteps(from, to, shift) : pairsAtSteps(to, from, -shift);
        if (!isSparser) {
            for (auto &[first, second] : pairs)
                std::swap(first, second);
        }
        const std::optional<Likeness> likeness = judge(pairs, from.info().isShare || to.info().isShare);
        if (likeness && (!best || likeness->pairs > 2 * best->pairs)) {
            best = likeness;
            best->stepShift = shift;
        }
    }
    return best;
}

} // namespace

bool agreeWhenRounded(double a, double b)
{
    return agree(a, b, 1);
}

int precisionOf(const Series &series)
{
    int digits = 0;
    for (qsizetype index = 0; index < std::min(series.size(), PointsFromEachEnd); ++index) {
        if (std::isfinite(series.value(index)))
            digits = std::max(digits, significantDigits(series.value(index)));
    }
    return std::min(digits, FloatDigits);
}

std::optional<qsizetype> pointUpTo(const Series &series, int attempt, qint64 step)
{
    const auto pieces = std::ranges::equal_range(series.pieces(), attempt, {}, &Piece::attempt);
    if (pieces.empty())
        return std::nullopt;
    const qsizetype after = firstIndexNot(pieces.front().start, pieces.back().end(),
                                          [&](qsizetype index) { return series.step(index) <= step; });
    return after > pieces.front().start ? std::optional(after - 1) : std::nullopt;
}

std::optional<Likeness> likenessByOrder(const Series &from, const Series &to)
{
    ValuePairs pairs;
    visitEnds(0, std::min(from.size(), to.size()),
              [&](qsizetype index) { pairs.emplace_back(from.value(index), to.value(index)); });
    std::optional<Likeness> likeness = judge(pairs, from.info().isShare || to.info().isShare);
    if (likeness)
        likeness->isByOrder = true;
    return likeness;
}

std::optional<Likeness> likenessOf(const Series &from, const Series &to)
{
    if (from.counting() == to.counting() && !from.isCounted()) {
        if (const std::optional<Likeness> likeness = likenessBySteps(from, to))
            return likeness;
    }
    return likenessByOrder(from, to);
}

} // namespace trainscope
