#pragma once

#include <QStringList>

#include <optional>

namespace trainscope {

/// What puts runs in order.
struct Ranking
{
    QString series;    ///< A name that SeriesNames finds.
    int direction = 0; ///< 1 where higher is better, -1 where lower is, and 0 for the series' own way.
    bool isByLast = false;

    bool operator==(const Ranking &) const = default;
};

/// The series that a comparison has columns for, besides each run's loss and quality.
struct SeriesChoices
{
    std::optional<Ranking> ranking;
    QStringList added;

    bool operator==(const SeriesChoices &) const = default;
};

} // namespace trainscope
