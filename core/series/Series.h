#pragma once

#include "core/series/Decoded.h"

#include <memory>

namespace trainscope {

class Metrics;

/// What the steps of a series count.
enum class Counting {
    Steps,
    Epochs,  ///< No output tells how long an epoch is.
    Records, ///< No output gives steps, so the records are numbered in order.
    Points,  ///< It has many points to a step, such as the batches of an evaluation, so they are numbered.
};

/// Consecutive points of one attempt in one track, and what puts them on the run's timeline.
struct Piece
{
    const Decoded *output = nullptr;
    const Track *track = nullptr;
    qsizetype from = 0; ///< In the track.
    qsizetype size = 0;
    int file = 0;
    int attempt = 0;

    qsizetype start = 0;      ///< In the series, which sets it.
    qsizetype superseded = 0; ///< How many of its last points a later attempt has trained again.
    bool isTip = false;       ///< It comes from a livelier output, until the leading one catches up.

    /// By the track's index, in place of the decoder's steps.
    std::shared_ptr<const std::vector<qint64>> steps;
    bool numbersPoints = false;
    qint64 stepShift = 0;
    double epochShift = 0;
    double factor = 1;
    bool isReciprocal = false; ///< The factor is divided by the track's value.

    qsizetype end() const { return start + size; }
    qsizetype standingEnd() const { return end() - superseded; }
};

/// Every point of one measure of a run, attempt after attempt. It is a view of decoded outputs and holds no points, so
/// it must be made again when they change. Main thread, unless it is part of a snapshot.
class Series
{
public:
    /// There is at least one piece, and none is empty.
    Series(SeriesInfo info, std::vector<Piece> pieces, Counting counting = Counting::Steps);

    const Metrics &metrics() const { return *m_metrics; }
    const SeriesInfo &info() const { return m_info; }
    SeriesInfo &info() { return m_info; }
    /// Unique in the process, and the same each time that the view is made again.
    quint64 serial() const { return m_serial; }
    /// For a second view of a track, or one whose track is made anew each time.
    void setSerial(quint64 serial) { m_serial = serial; }
    /// Changes whenever points do.
    quint64 revision() const { return m_revision; }
    /// Changes whenever points other than the last are moved or replaced.
    quint64 stepsRevision() const { return m_stepsRevision; }

    Counting counting() const { return m_counting; }
    void setCounting(Counting counting) { m_counting = counting; }
    bool isCounted() const { return m_counting == Counting::Points; }

    const std::vector<Piece> &pieces() const { return m_pieces; }
    /// Anything but their extent may be changed.
    std::span<Piece> editPieces() { return m_pieces; }
    void setPieces(std::vector<Piece> pieces);
    void append(std::span<const Piece> pieces);
    const Piece &pieceOf(qsizetype index) const;

    qsizetype size() const { return m_pieces.back().end(); }
    /// Without a tip from another output.
    qsizetype ownSize() const { return m_pieces.back().isTip ? m_pieces.back().start : size(); }
    double value(qsizetype index) const;
    qint64 step(qsizetype index) const;
    /// The same for the points from `begin` on, several times as fast.
    void readValues(qsizetype begin, std::span<double> into) const;
    void readSteps(qsizetype begin, std::span<double> into) const;
    /// As printed, or Unknown.
    double epoch(qsizetype index) const { return row(index).epoch + pieceOf(index).epochShift; }
    /// The epochs completed, so that outputs which count from 0 and from 1 agree.
    double epochsDone(qsizetype index) const;
    int attempt(qsizetype index) const { return pieceOf(index).attempt; }
    /// Which of the run's outputs the point is from.
    int file(qsizetype index) const { return pieceOf(index).file; }
    quint32 rowIndex(qsizetype index) const;
    Row row(qsizetype index) const { return pieceOf(index).output->rows()[rowIndex(index)]; }
    const StepScale &scale(qsizetype index) const { return pieceOf(index).output->scales()[row(index).scale]; }

    /// The newest value, even if it is superseded.
    double last() const { return value(size() - 1); }
    qint64 lastStep() const { return step(size() - 1); }
    bool isSuperseded(qsizetype index) const { return index >= pieceOf(index).standingEnd(); }

    /// Results. None of these is ever a superseded point.
    std::optional<qsizetype> latest() const;
    /// Empty where neither higher nor lower is better.
    std::optional<qsizetype> best() const { return extreme(m_info.direction()); }
    /// The highest finite value, or the lowest for a negative `direction`.
    std::optional<qsizetype> extreme(int direction) const;
    /// The point at that step, or else the last before it.
    std::optional<qsizetype> pointAtStep(qint64 wanted) const;

private:
    friend class Metrics;

    /// Takes over the revisions of the same series as it was made last time, and raises those that must rise.
    void follow(const Series *earlier);
    bool keepsPointsOf(const Series &earlier) const;

    const Metrics *m_metrics = nullptr;
    SeriesInfo m_info;
    std::vector<Piece> m_pieces;
    Counting m_counting;
    quint64 m_serial;
    quint64 m_revision = 0;
    quint64 m_stepsRevision = 0;
    /// Sums over the pieces, since the outputs of an earlier view may be gone.
    quint64 m_pointChanges = 0;
    quint64 m_scaleChanges = 0;
};

inline const Piece &Series::pieceOf(qsizetype index) const
{
    if (index < m_pieces.front().size)
        return m_pieces.front();
    return *std::prev(std::ranges::upper_bound(m_pieces, index, {}, &Piece::start));
}

inline double Series::value(qsizetype index) const
{
    const Piece &piece = pieceOf(index);
    const double decoded = piece.track->value(piece.from + index - piece.start);
    return piece.isReciprocal ? piece.factor / decoded : piece.factor * decoded;
}

inline quint32 Series::rowIndex(qsizetype index) const
{
    const Piece &piece = pieceOf(index);
    return piece.track->rowIndex(piece.from + index - piece.start);
}

inline qint64 Series::step(qsizetype index) const
{
    if (isCounted())
        return index + 1;
    const Piece &piece = pieceOf(index);
    const qsizetype point = piece.from + index - piece.start;
    if (piece.numbersPoints)
        return point + 1 + piece.stepShift;
    if (piece.steps)
        return (*piece.steps)[point] + piece.stepShift;
    const Row place = piece.output->rows()[piece.track->rowIndex(point)];
    return piece.output->scales()[place.scale].stepOf(place) + piece.stepShift;
}

/// Of two series of one role and phase, whether a person would rather mean the first.
bool isPreferred(const Series &a, const Series &b);

} // namespace trainscope
