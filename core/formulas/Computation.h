#pragma once

#include "core/formulas/Formula.h"
#include "core/series/Metrics.h"

namespace trainscope {

class SeriesNames;
class Run;

/// One line of a custom chart for one run: a formula for Y, and perhaps one for X, with their names looked up. Make it
/// on the main thread. Any thread may then compute it from a snapshot.
class Computation
{
public:
    static constexpr qsizetype MaxPoints = 10'000'000;

    struct Points
    {
        std::shared_ptr<const Metrics> metrics; ///< It has one series. Null where no step has all the values.
        bool isScattered = false;               ///< X goes up and down, so no line may join the points.
    };

    /// An empty `x` leaves the points on the run's timeline. A name that the run lacks is a NotFound error.
    static Result<Computation> of(const Run &run, const SeriesNames &names, const QString &y, const QString &x);

    /// The series that it is, where there is nothing to compute. Otherwise 0.
    quint64 plainSerial() const;
    /// It differs whenever compute() would give other points.
    std::vector<quint64> stamp(const Metrics &metrics) const;

    /// Works at the steps of the series with the fewest points. Each other one gives its value at that step, or its
    /// last before it.
    Points compute(const Metrics &metrics);

private:
    struct Operand
    {
        enum class Kind { Series, Step, Epoch, Setting };

        Kind kind = Kind::Series;
        quint64 serial = 0;
        double setting = 0;
    };

    struct Side
    {
        Formula formula;
        std::vector<Operand> operands;
    };

    static Result<Side> sideOf(const Run &run, const SeriesNames &names, const QString &text);
    std::vector<const Series *> seriesIn(const Metrics &metrics) const;

    QString m_name;
    std::vector<Side> m_sides; ///< Y, and then X.
};

} // namespace trainscope
