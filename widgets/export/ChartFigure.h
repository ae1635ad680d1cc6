#pragma once

#include "core/base/Result.h"
#include "widgets/charts/ChartPanel.h"
#include "widgets/charts/ChartSettings.h"

#include <QImage>

#include <memory>
#include <optional>

class QPainter;

namespace trainscope {

/// Charts with their titles and a legend, on one page, in the current theme. It needs a QApplication, but no display.
class ChartSheet
{
public:
    static constexpr int MaxCharts = 12;
    static constexpr QSize UsualChartSize{620, 360};

    /// Charts past the limit are left out.
    ChartSheet(const QList<std::shared_ptr<ChartCurves>> &charts, const ChartOptions &options,
               std::optional<ChartZoom> zoom, QSize chartSize = UsualChartSize);

    /// Refuses a name that does not end in .png, .svg or .pdf.
    static Result<> checkName(const QString &path);

    QImage toImage() const;
    /// The name's ending chooses the format.
    Result<> save(const QString &path) const;

private:
    QSize size() const;
    int legendHeight() const;
    void paint(QPainter &painter) const;
    void paintPanel(QPainter &painter, const ChartPanel &panel) const;

    PanelLayout m_layout;
    QList<LegendEntry> m_legend;
    ChartOptions m_options;
    std::optional<ChartZoom> m_zoom;
    QSize m_chartSize;
};

} // namespace trainscope
