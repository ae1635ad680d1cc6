#pragma once

#include <QColor>
#include <QList>
#include <QPolygonF>
#include <QRgb>
#include <QTransform>

#include <optional>
#include <vector>

class QPainter;
class QImage;

namespace trainscope {

/// Writes curves straight into the image that a painter is working on. Noisy curves cover most of a chart, and QPainter
/// takes hundreds of milliseconds for them, since it pays for every pixel of every line and band.
class Raster
{
public:
    /// Empty unless the painter is on an image, and neither rotates nor shears. Nothing is written outside `clip`.
    static std::optional<Raster> of(QPainter &painter, const QRectF &clip);

    void drawPolyline(const QPolygonF &points, double width, const QColor &color);
    void drawLines(const QList<QLineF> &lines, double width, const QColor &color);

    /// Bars are gathered and then painted in one pass, however many overlap. Where they do, their colours are averaged,
    /// and they stay paler than a line.
    void addBars(const QList<QRectF> &bars, const QColor &color);
    void paintBars();

private:
    /// Where a bar starts or ends in one column of pixels.
    struct Edge
    {
        int column = 0;
        int row = 0;
        QRgb color = 0;
        int weight = 0; ///< Negative at the end.
    };

    Raster(QPainter &painter, QImage &image, const QRectF &clip);
    void drawSegment(QPointF from, QPointF to, double width, QRgb color);
    void drawSpans(const QPolygonF &points, double width, QRgb color);

    QPainter *m_painter;
    QTransform m_toPixels;
    QRect m_clip;
    QRgb *m_pixels;
    qsizetype m_stride;
    std::vector<Edge> m_edges;
};

} // namespace trainscope
