#include "core/series/Series.h"

#include "core/series/Indexes.h"

#include <array>
#include <cmath>
#include <ranges>

namespace trainscope {

namespace {

auto preference(const Series &series)
{
    const SeriesInfo &info = series.info();
    return std::tuple(!series.isCounted(), !info.runningMean, !info.isFinalPass, series.size() > 1, !info.isTest,
                      info.priority, series.counting() == Counting::Steps, -info.rank.value_or(0), series.size());
}

/// Whether `now` puts the points of `before` where they were.
bool placesAlike(const Piece &now, const Piece &before)
{
    const auto place = [](const Piece &piece) {
        return std::tuple(piece.track, piece.from, piece.start, piece.attempt, piece.numbersPoints, piece.stepShift,
                          piece.epochShift, piece.factor, piece.steps != nullptr);
    };
    if (place(now) != place(before) || now.size < before.size)
        return false;
    return !now.steps
           || std::equal(before.steps->begin() + before.from, before.steps->begin() + before.from + before.size,
                         now.steps->begin() + now.from);
}

} // namespace

bool isPreferred(const Series &a, const Series &b)
{
    return preference(a) > preference(b);
}

Series::Series(SeriesInfo info, std::vector<Piece> pieces, Counting counting)
    : m_info(std::move(info))
    , m_counting(counting)
    , m_serial(pieces.front().track->serial())
{
    setPieces(std::move(pieces));
}

void Series::setPieces(std::vector<Piece> pieces)
{
    Q_ASSERT(!pieces.empty());
    m_pieces = std::move(pieces);
    qsizetype start = 0;
    for (Piece &piece : m_pieces) {
        Q_ASSERT(piece.size > 0);
        piece.start = start;
        start += piece.size;
    }
}

void Series::append(std::span<const Piece> pieces)
{
    for (Piece piece : pieces) {
        piece.start = size();
        m_pieces.push_back(std::move(piece));
    }
}

void Series::readValues(qsizetype begin, std::span<double> into) const
{
    while (!into.empty()) {
        const Piece &piece = pieceOf(begin);
        const std::span<double> values = into.first(std::min<std::size_t>(into.size(), piece.end() - begin));
        piece.track->values().read(piece.from + begin - piece.start, values);
        if (piece.isReciprocal || piece.factor != 1) {
            for (double &value : values)
                value = piece.isReciprocal ? piece.factor / value : piece.factor * value;
        }
        into = into.subspan(values.size());
        begin += std::ssize(values);
    }
}

void Series::readSteps(qsizetype begin, std::span<double> into) const
{
    std::array<quint32, 256> indexes;
    while (!into.empty()) {
        const Piece &piece = pieceOf(begin);
        const std::size_t count = std::min({into.size(), indexes.size(), std::size_t(piece.end() - begin)});
        if (isCounted() || piece.numbersPoints || piece.steps) {
            for (std::size_t i = 0; i < count; ++i)
                into[i] = double(step(begin + qsizetype(i)));
        } else {
            piece.track->rowIndexes().read(piece.from + begin - piece.start, std::span(indexes).first(count));
            const std::vector<StepScale> &scales = piece.output->scales();
            std::span<const Row> rows;
            quint32 firstRow = 0;
            for (std::size_t i = 0; i < count; ++i) {
                if (indexes[i] - firstRow >= rows.size()) {
                    firstRow = indexes[i];
                    rows = piece.output->rows().stretchFrom(firstRow);
                }
                const Row &place = rows[indexes[i] - firstRow];
                into[i] = double(scales[place.scale].stepOf(place) + piece.stepShift);
            }
        }
        into = into.subspan(count);
        begin += qsizetype(count);
    }
}

double Series::epochsDone(qsizetype index) const
{
    const StepScale &counter = scale(index);
    return epoch(index) + (counter.hasFractionalEpochs ? 0 : double(1 - counter.firstEpoch));
}

std::optional<qsizetype> Series::latest() const
{
    for (const Piece &piece : std::views::reverse(m_pieces)) {
        if (piece.standingEnd() > piece.start)
            return piece.standingEnd() - 1;
    }
    return std::nullopt;
}

std::optional<qsizetype> Series::extreme(int direction) const
{
    if (direction == 0)
        return std::nullopt;

    std::optional<qsizetype> found;
    for (const Piece &piece : m_pieces) {
        const std::optional<qsizetype> point = piece.track->extreme(
            piece.from, piece.from + piece.size - piece.superseded, piece.isReciprocal ? -direction : direction);
        if (!point)
            continue;
        const qsizetype index = piece.start + *point - piece.from;
        if (!found || direction * value(index) > direction * value(*found))
            found = index;
    }
    return found;
}

std::optional<qsizetype> Series::pointAtStep(qint64 wanted) const
{
    for (const Piece &piece : std::views::reverse(m_pieces)) {
        // The last point is in memory, while a search may have to read from disk.
        if (piece.standingEnd() > piece.start && step(piece.standingEnd() - 1) <= wanted)
            return piece.standingEnd() - 1;
        const qsizetype after =
            firstIndexNot(piece.start, piece.standingEnd(), [&](qsizetype index) { return step(index) <= wanted; });
        if (after > piece.start)
            return after - 1;
    }
    return std::nullopt;
}

bool Series::keepsPointsOf(const Series &earlier) const
{
    if (m_counting != earlier.m_counting || m_scaleChanges != earlier.m_scaleChanges
        || m_pieces.size() < earlier.m_pieces.size())
        return false;
    return std::equal(earlier.m_pieces.begin(), earlier.m_pieces.end(), m_pieces.begin(),
                      [](const Piece &before, const Piece &now) { return placesAlike(now, before); });
}

void Series::follow(const Series *earlier)
{
    for (const Piece &piece : m_pieces) {
        m_pointChanges += piece.track->revision() + quint64(piece.superseded);
        m_scaleChanges += piece.output->scalesRevision();
    }
    const bool keepsPoints = earlier && keepsPointsOf(*earlier);
    const bool isSame = keepsPoints && m_pointChanges == earlier->m_pointChanges && size() == earlier->size();
    m_stepsRevision = keepsPoints ? earlier->m_stepsRevision : nextSerial();
    m_revision = isSame ? earlier->m_revision : nextSerial();
}

} // namespace trainscope
