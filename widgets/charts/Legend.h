#pragma once

#include "core/compare/ChartPlan.h"

#include <QPaintEvent>
#include <QWidget>

class QPainter;

namespace trainscope {

/// Names beside their colours, in as many rows as they need.
class Legend : public QWidget
{
    Q_OBJECT

public:
    explicit Legend(QWidget *parent = nullptr);

    void setEntries(const QList<LegendEntry> &entries);

    struct Style
    {
        QFont font;
        bool isDark = false;
        int mostRows = 1;
    };

    /// Lays out rows from the top of `area`, paints them if there is a painter, and yields their height.
    static int flow(QPainter *painter, const QList<LegendEntry> &entries, const QRect &area, const Style &style);

    int heightForWidth(int width) const override;

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    QList<LegendEntry> m_entries;
};

} // namespace trainscope
