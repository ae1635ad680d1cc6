#pragma once

#include "core/compare/ColumnScale.h"

#include <QSet>
#include <QWidget>

namespace trainscope {

/// A plot with a mark for each run of a table. A drag picks runs, a click on a mark selects its run, and a click beside
/// the marks clears the pick.
class SweepPlot : public QWidget
{
    Q_OBJECT

public:
    struct Content
    {
        Comparison table;
        QList<int> columns; ///< Those that have an axis.
        QHash<const Run *, int> colors;
        Brushes brushes;
    };

    explicit SweepPlot(const QString &name);

    void setContent(Content content);
    void setHighlighted(const QSet<const QObject *> &runs);
    /// Where a row's value lies on one of the axes.
    virtual std::optional<QPointF> placeOf(int row, int axis) const = 0;

signals:
    void brushed(const trainscope::Brushes &brushes);
    void hovered(trainscope::Run *run);
    void chosen(trainscope::Run *run);

protected:
    const Content &content() const { return m_content; }
    const ColumnScale &scaleOf(int axis) const { return m_scales[axis]; }
    int axisCount() const { return int(m_scales.size()); }
    QString idOf(int axis) const { return m_content.table.columns[m_content.columns[axis]].id; }
    std::optional<double> positionOf(int row, int axis) const;
    /// The stretch of an axis that is picked. While a drag is under way, it is that drag's.
    std::optional<Range> pickedOn(int axis) const;
    void paintBrush(QPainter &painter, const QRectF &rect) const;

    virtual Brushes brushesFor(QPointF from, QPointF to) const = 0;
    virtual double distanceTo(int row, QPointF position) const = 0;
    virtual void paintAxes(QPainter &painter) const = 0;
    virtual void paintRow(QPainter &painter, int row, const QColor &color, bool standsOut) const = 0;

    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void leaveEvent(QEvent *event) override;

private:
    const Brushes &brushesShown() const { return m_dragged ? *m_dragged : m_content.brushes; }
    int rowAt(QPointF position) const;
    void paintHoverLabel(QPainter &painter) const;

    Content m_content;
    std::vector<ColumnScale> m_scales;
    QSet<const QObject *> m_highlighted;
    std::optional<QPointF> m_press;
    std::optional<Brushes> m_dragged;
    std::optional<QPointF> m_pointer;
};

} // namespace trainscope
