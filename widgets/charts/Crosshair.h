#pragma once

#include "widgets/charts/Plot.h"

#include <QColor>

class QPainter;

namespace trainscope {

/// The values under the pointer, and how they are drawn.
struct Crosshair
{
    struct Entry
    {
        QColor color;
        QString name;
        QString value;
        QString detail; ///< The smoothed value, or a group's range.
        QPointF position;
    };

    double left = 0;
    QString title;
    QList<Entry> entries;
    QString detailHeading;
    qsizetype focus = 0; ///< The entry under the pointer, which is listed even where not all fit.

    void paint(QPainter &painter, const Plot &plot, const QRectF &bounds) const;
};

} // namespace trainscope
