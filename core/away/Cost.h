#pragma once

#include <QString>

#include <chrono>
#include <optional>

namespace trainscope {

class Run;

/// What a host costs for an hour, in the currency that the user wrote.
struct Price
{
    double amount = 0;
    QString before; ///< Such as "$".
    QString after;  ///< Such as "元".

    /// Reads "2.5", "$1.20/h", "1,20 €" or "2.18元/时". Empty for other text, for 0, and for an ambiguous "1,200".
    static std::optional<Price> parse(const QString &text);
    /// The cost of that much time, such as "$3.60".
    QString of(std::chrono::seconds time) const;
};

/// What the run's time on its host has cost, and will have at its end. Empty where its start or the price is not known.
QString describeCost(const Run &run, const QString &price, qint64 now);

} // namespace trainscope
