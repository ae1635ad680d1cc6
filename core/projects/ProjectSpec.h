#pragma once

#include "core/compare/ChartLayout.h"
#include "core/compare/Ranking.h"
#include "core/runs/RunSpec.h"

namespace trainscope {

/// What is remembered about a project between starts. Its runs name it.
struct ProjectSpec
{
    QString name;            ///< Empty for the runs that nothing places.
    QStringList formerNames; ///< Runs that fall under one of these by themselves come here.
    bool isFolded = false;

    std::optional<Goal> goal; ///< Each run that joins is given it.
    QString baseline;         ///< A run's id.
    QStringList groupBy;      ///< Settings.
    bool listsGroups = false; ///< The table has a row for each group.
    SeriesChoices series;
    QStringList hiddenColumns; ///< Their ids.
    ChartLayout charts;

    bool operator==(const ProjectSpec &) const = default;
};

} // namespace trainscope
