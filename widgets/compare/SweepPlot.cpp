#include "widgets/compare/SweepPlot.h"

#include "core/base/Text.h"
#include "widgets/theme/Theme.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>

namespace trainscope {

using namespace theme::space;

namespace {

constexpr double Reach = 6;
/// Past this many, marks are drawn without smooth edges, which is several times as fast.
constexpr int MostSmoothRows = 300;

} // namespace

SweepPlot::SweepPlot(const QString &name)
{
    setAccessibleName(name);
    setAccessibleDescription(tr("Drag to pick runs. The table's filter does the same, as in lr>0.01."));
    setMouseTracking(true);
    setCursor(Qt::CrossCursor);
    setMinimumSize(160, 110);
}

void SweepPlot::setContent(Content content)
{
    m_content = std::move(content);
    m_scales.clear();
    for (const int column : std::as_const(m_content.columns))
        m_scales.emplace_back(m_content.table, column);
    update();
}

void SweepPlot::setHighlighted(const QSet<const QObject *> &runs)
{
    m_highlighted = runs;
    update();
}

std::optional<double> SweepPlot::positionOf(int row, int axis) const
{
    return scaleOf(axis).positionOf(m_content.table.rows[row].cells[m_content.columns[axis]]);
}

std::optional<Range> SweepPlot::pickedOn(int axis) const
{
    const auto brush = brushesShown().find(idOf(axis));
    if (brush == brushesShown().end())
        return std::nullopt;
    const Range positions = scaleOf(axis).positionsOf(*brush);
    return positions.isEmpty() ? std::nullopt : std::optional(positions);
}

void SweepPlot::paintBrush(QPainter &painter, const QRectF &rect) const
{
    painter.setPen(QPen(theme::colors().accent, 1));
    painter.setBrush(theme::withAlpha(theme::colors().accent, 0.14));
    painter.drawRect(rect);
}

void SweepPlot::paintEvent(QPaintEvent *)
{
    if (axisCount() < 2)
        return;
    QPainter painter(this);
    painter.setFont(theme::font(0.88));
    const Comparison &table = m_content.table;
    painter.setRenderHint(QPainter::Antialiasing, table.rows.size() <= MostSmoothRows);

    QList<int> picked;
    for (int row = 0; row < table.rows.size(); ++row) {
        if (isPicked(table, row, brushesShown()))
            picked += row;
        else
            paintRow(painter, row, theme::withAlpha(theme::colors().muted, 0.2), false);
    }
    std::ranges::stable_partition(picked, [&](int row) { return !m_highlighted.contains(table.rows[row].run); });
    for (const int row : std::as_const(picked)) {
        const Run *run = table.rows[row].run;
        const bool standsOut = m_highlighted.contains(run);
        const QColor color = theme::runColor(m_content.colors.value(run));
        paintRow(painter, row, standsOut ? color : theme::withAlpha(color, 0.8), standsOut);
    }
    painter.setRenderHint(QPainter::Antialiasing);
    paintAxes(painter);
    paintHoverLabel(painter);
}

void SweepPlot::paintHoverLabel(QPainter &painter) const
{
    const int row = m_pointer && !m_dragged ? rowAt(*m_pointer) : -1;
    if (row < 0)
        return;
    const Comparison &table = m_content.table;
    const QString text = painter.fontMetrics().elidedText(
        printable(table.textAt(row, 0) + ": " + table.textAt(row, m_content.columns.back())), Qt::ElideMiddle,
        width() - Large);
    QRectF box(0, 0, painter.fontMetrics().horizontalAdvance(text) + Medium, painter.fontMetrics().height() + Small);
    box.moveLeft(std::max(std::min(m_pointer->x() + Medium, width() - box.width() - 1), 1.0));
    box.moveTop(m_pointer->y() > 2 * box.height() ? m_pointer->y() - Small - box.height() : m_pointer->y() + Large);
    painter.setPen(theme::colors().border);
    painter.setBrush(theme::colors().window);
    painter.drawRoundedRect(box, 5, 5);
    painter.setPen(theme::colors().text);
    painter.drawText(box, Qt::AlignCenter, text);
}

int SweepPlot::rowAt(QPointF position) const
{
    int nearest = -1;
    double least = Reach;
    for (int row = 0; axisCount() >= 2 && row < m_content.table.rows.size(); ++row) {
        const double distance = distanceTo(row, position);
        if (distance < least && isPicked(m_content.table, row, m_content.brushes)) {
            least = distance;
            nearest = row;
        }
    }
    return nearest;
}

void SweepPlot::mousePressEvent(QMouseEvent *event)
{
    if (event->button() == Qt::LeftButton && axisCount() >= 2)
        m_press = event->position();
}

void SweepPlot::mouseMoveEvent(QMouseEvent *event)
{
    m_pointer = event->position();
    const bool hasMoved = m_press && (*m_pointer - *m_press).manhattanLength() >= QApplication::startDragDistance();
    if (m_press && (m_dragged || hasMoved) && axisCount() >= 2)
        m_dragged = brushesFor(*m_press, *m_pointer);
    else
        emit hovered(m_content.table.rows.value(rowAt(*m_pointer)).run);
    update();
}

void SweepPlot::mouseReleaseEvent(QMouseEvent *event)
{
    if (!m_press)
        return;
    const std::optional<Brushes> dragged = m_dragged;
    m_press.reset();
    m_dragged.reset();
    if (dragged)
        emit brushed(*dragged);
    else if (Run *run = m_content.table.rows.value(rowAt(event->position())).run)
        emit chosen(run);
    else
        emit brushed({});
    update();
}

void SweepPlot::leaveEvent(QEvent *)
{
    m_pointer.reset();
    emit hovered(nullptr);
    update();
}

} // namespace trainscope
