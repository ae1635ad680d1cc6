#pragma once

#include "core/base/Result.h"
#include "widgets/charts/ChartPanel.h"
#include "widgets/charts/Legend.h"

#include <QImage>

class QPainter;

namespace trainscope {

/// Lengths are in pixels, of which an inch has 96.
struct FigureStyle
{
    static constexpr int PixelsPerInch = 96;
    enum class LegendPlace { Above, Below, None };

    QSize chartSize{620, 360};
    int columns = 0; ///< 0 to choose by the number of charts.
    QString fontFamily;
    double fontSize = 9; ///< In points.
    LegendPlace legend = LegendPlace::Above;
    bool isDark = false;
    int dotsPerInch = 192; ///< Of a PNG.
};

/// A chart, and the words around it. An empty one takes no room.
struct FigureChart
{
    std::shared_ptr<ChartCurves> curves;
    QString title;
    QString xLabel;
    QString yLabel;

    /// With the words that the window would give it. The X label tells of smoothing too.
    static FigureChart of(const std::shared_ptr<ChartCurves> &curves, const ChartOptions &options);
};

/// Charts with their labels and a legend, for a file or the clipboard. It needs a QGuiApplication, but no display.
class ChartFigure
{
public:
    ChartFigure(QList<FigureChart> charts, const ChartOptions &options, std::optional<ChartZoom> zoom,
                FigureStyle style);

    /// Refuses a name that does not end in .png, .svg or .pdf.
    static Result<> checkName(const QString &path);

    QSize size() const { return pageSize(m_layout.rows); }
    Result<QImage> toImage() const;
    /// The name's ending chooses the format. A long PDF gets several pages.
    Result<> save(const QString &path) const;

private:
    QFont font(double scale, QFont::Weight weight = QFont::Normal) const;
    Legend::Style legendStyle() const;
    QString bandNote() const;
    int legendHeight() const;
    QSize pageSize(int rows) const;
    QByteArray toSvg() const;
    QByteArray toPdf() const;
    void paintRows(QPainter &painter, int first, int count) const;
    void paintLegend(QPainter &painter, int top) const;
    void paintPanel(QPainter &painter, const ChartPanel &panel) const;
    /// These take their part from `room`.
    void paintHeading(QPainter &painter, const ChartPanel &panel, const FigureChart &chart, QRectF &room) const;
    void paintLabels(QPainter &painter, const FigureChart &chart, QRectF &room) const;
    void paintPlot(QPainter &painter, const ChartPanel &panel, const QRectF &room) const;
    void write(QPainter &painter, const QRectF &rect, Qt::Alignment alignment, const QString &text) const;

    QList<FigureChart> m_charts;
    ChartOptions m_options;
    std::optional<ChartZoom> m_zoom;
    FigureStyle m_style;
    PanelLayout m_layout;
    QList<LegendEntry> m_legend;
};

} // namespace trainscope
