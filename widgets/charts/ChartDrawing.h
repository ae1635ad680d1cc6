#pragma once

#include "core/compare/ChartCurves.h"
#include "widgets/charts/CurvePainter.h"

#include <QFont>
#include <QPainter>
#include <QSet>

#include <memory>

namespace trainscope {

/// Lines of a frame, with their place and colours. It is a value that any thread may paint.
struct ChartDrawing
{
    struct Line
    {
        const ChartLine *line = nullptr; ///< Within the frame.
        CurveStyle style;
        QSet<const QObject *> runs; ///< Only compared.
    };

    struct Mark
    {
        double x = 0;
        QColor color;
        QString label;
    };

    std::shared_ptr<const ChartFrame> frame;
    Plot plot;
    QList<Line> lines;
    QList<Mark> marks;
    QFont font;

    /// With a `group` that is not negative, only its lines.
    static ChartDrawing of(std::shared_ptr<const ChartFrame> frame, const ChartPlan &plan, const Plot &plot,
                           XScale scale, int group, bool isDark);

    void paint(QPainter &painter) const;
    /// The lines of those runs alone, at full width.
    ChartDrawing only(const QSet<const QObject *> &runs) const;
    /// The line that passes within a few pixels of `position`, or null.
    const Line *lineAt(QPointF position) const;
};

} // namespace trainscope
