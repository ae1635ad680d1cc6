#pragma once

#include "widgets/charts/ChartDrawing.h"
#include "widgets/charts/ChartPanel.h"
#include "widgets/charts/Crosshair.h"

#include <optional>

namespace trainscope {

/// Finds what lies under the pointer on a chart. Use it at once; it holds references.
class ChartPicker
{
public:
    struct Hit
    {
        const Trace *trace = nullptr;
        qsizetype index = 0;
        double x = 0;
        QPointF position;
    };

    ChartPicker(const ChartPanel &panel, const ChartDrawing &drawing, QPointF position);

    /// Each trace's nearest point, the nearest of all first.
    const QList<Hit> &hits() const { return m_hits; }
    Crosshair crosshair() const;

private:
    bool isBesideMean(const Hit &hit) const;
    Crosshair::Entry entryOf(const Hit &hit) const;
    std::optional<Crosshair::Entry> entryOf(const ChartDrawing::Line &mean) const;
    QString valueText(double value) const;

    const ChartPanel &m_panel;
    const ChartDrawing &m_drawing;
    QPointF m_position;
    QList<Hit> m_hits;
};

} // namespace trainscope
