#include "widgets/charts/AxesView.h"

#include "widgets/theme/Theme.h"

#include <QCategoryAxis>
#include <QGraphicsLayout>
#include <QLegend>
#include <QLineSeries>

namespace trainscope {

namespace {

constexpr int PixelsPerXTick = 70;
constexpr int PixelsPerYTick = 26;
constexpr int LabelRoom = 30;

/// Qt Charts compares ranges loosely, so the axes run from 0 to 1 and only their ticks move.
void setTicks(QCategoryAxis *axis, QList<Tick> ticks, Range range, QList<Tick> &shown)
{
    for (Tick &tick : ticks)
        tick.position = std::round((tick.position - range.min) / range.span() * 2000) / 2000;
    if (ticks == shown)
        return;
    shown = ticks;
    {
        const QSignalBlocker oneLayout(axis);
        for (const QString &label : axis->categoriesLabels())
            axis->remove(label);
        axis->setStartValue(-1);
        for (const Tick &tick : std::as_const(ticks))
            axis->append(tick.label.toHtmlEscaped(), tick.position);
    }
    emit axis->categoriesChanged();
}

} // namespace

AxesView::AxesView(QWidget *parent)
    : QChartView(new QChart, parent)
    , m_xAxis(new QCategoryAxis)
    , m_yAxis(new QCategoryAxis)
{
    setFrameShape(QFrame::NoFrame);
    setViewportUpdateMode(QGraphicsView::FullViewportUpdate);
    setInteractive(false);
    setAcceptDrops(false);
    chart()->legend()->hide();
    chart()->setBackgroundVisible(false);
    chart()->setMargins({theme::space::Tight, theme::space::Small, theme::space::Medium, 0});
    chart()->setMinimumSize(1, 1);
    chart()->layout()->setContentsMargins(0, 0, 0, 0);

    // Axes are laid out only for a series.
    auto *anchor = new QLineSeries;
    chart()->addSeries(anchor);
    for (const auto &[axis, edge] : {std::pair(m_xAxis, Qt::AlignBottom), std::pair(m_yAxis, Qt::AlignLeft)}) {
        axis->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
        axis->setLineVisible(false);
        axis->setGridLineVisible(false); // A category axis would also rule the edges, which mark no value.
        axis->setTruncateLabels(false);
        axis->setLabelsFont(theme::font(0.88));
        chart()->addAxis(axis, edge);
        anchor->attachAxis(axis);
        axis->setRange(0, 1);
    }
    applyTheme();
}

void AxesView::setAxes(Range x, XScale scale, Range y, bool logScale, const QString &ySuffix)
{
    const int yCount = std::max(2, (height() - LabelRoom) / PixelsPerYTick);
    const int pixelsPerXTick = scale.axis == XAxis::WallTime ? 3 * PixelsPerXTick / 2 : PixelsPerXTick;
    QList<Tick> bottomTicks = xTicks(x, std::max(2, (width() - 2 * LabelRoom) / pixelsPerXTick), scale);
    // A number that is cut at the edge would read as another.
    if (bottomTicks.size() > 2) {
        const double room =
            (x.max - bottomTicks.back().position) / x.span() * (width() - 2 * LabelRoom) + theme::space::Medium;
        if (QFontMetrics(m_xAxis->labelsFont()).horizontalAdvance(bottomTicks.back().label) > 2 * room)
            bottomTicks.removeLast();
    }
    setTicks(m_xAxis, bottomTicks, x, m_xTicks);
    setTicks(m_yAxis, yTicks(y, yCount, logScale, ySuffix), y, m_yTicks);

    // The labels decide the plot area, and that must not wait for the next frame.
    chart()->layout()->activate();
    m_plot = {chart()->plotArea(), x, y, logScale};
}

void AxesView::changeEvent(QEvent *event)
{
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::StyleChange)
        applyTheme();
    QChartView::changeEvent(event);
}

void AxesView::drawBackground(QPainter *painter, const QRectF &exposed)
{
    painter->fillRect(exposed, theme::colors().surface);
    for (const Tick &tick : std::as_const(m_yTicks)) {
        const double top = std::round(m_plot.area.bottom() - tick.position * m_plot.area.height());
        painter->fillRect(QRectF(m_plot.area.left(), top, m_plot.area.width(), 1),
                          theme::withAlpha(theme::colors().border, 0.7));
    }
}

void AxesView::applyTheme()
{
    const theme::Colors &colors = theme::colors();
    m_xAxis->setLabelsColor(colors.muted);
    m_yAxis->setLabelsColor(colors.muted);
}

} // namespace trainscope
