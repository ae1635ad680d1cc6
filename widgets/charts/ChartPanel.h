#pragma once

#include "core/compare/ChartCurves.h"

#include <memory>

namespace trainscope {

using Charts = QList<std::shared_ptr<ChartCurves>>;

/// What one chart widget shows: all the runs of a chart, or one run or group of it beside the others.
struct ChartPanel
{
    /// So many are made at a time, as the user scrolls.
    static constexpr int PanelsPerPage = 96;
    static constexpr int MaxPanels = 10 * PanelsPerPage;

    std::shared_ptr<ChartCurves> curves;
    int group = -1; ///< An index into the plan's legend, or -1 for all.

    const ChartPlan &plan() const { return curves->plan(); }
    bool shows(const Trace &trace) const { return group < 0 || trace.group == group; }
    QString title() const;
    /// The name of a trace: its run's, with what tells it from that run's others.
    QString nameOf(const Trace &trace) const;
    /// Says which runs are missing and why, or nothing.
    QString remarkOn(const ChartFrame &frame) const;

    bool operator==(const ChartPanel &) const = default;
};

/// Panels in rows. Side by side, each chart starts a row, so that a run keeps its column.
struct PanelLayout
{
    struct Place
    {
        ChartPanel panel;
        int row = 0;
        int column = 0;
    };

    QList<Place> places;
    int rows = 0;
    int columns = 1;
    qsizetype leftOut = 0; ///< Panels past the limit.

    static PanelLayout of(const Charts &charts, bool sideBySide, int mostColumns,
                          int mostPanels = ChartPanel::PanelsPerPage);
};

} // namespace trainscope
