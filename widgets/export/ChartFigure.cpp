#include "widgets/export/ChartFigure.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/base/Tr.h"
#include "widgets/charts/ChartDrawing.h"
#include "widgets/export/TargetFolder.h"
#include "widgets/theme/Theme.h"

#include <QBuffer>
#include <QFileInfo>
#include <QFontMetrics>
#include <QPageSize>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace trainscope {

using namespace theme::space;

namespace {

constexpr int LegendRows = 40;
constexpr int RowsPerPage = 8;
constexpr double MostPixels = 100e6;
/// QPainter draws no further.
constexpr double LongestSide = 32'000;
constexpr double MetresPerInch = 0.0254;

void setResolution(QImage &image, double dotsPerInch)
{
    image.setDotsPerMeterX(qRound(dotsPerInch / MetresPerInch));
    image.setDotsPerMeterY(qRound(dotsPerInch / MetresPerInch));
}

PanelLayout layoutOf(const QList<FigureChart> &charts, bool sideBySide, int columns)
{
    Charts curves;
    std::ranges::transform(charts, std::back_inserter(curves), &FigureChart::curves);
    const int usual = sideBySide ? 4 : charts.size() > 6 ? 3 : 2;
    return PanelLayout::of(curves, sideBySide, columns > 0 ? columns : usual, std::numeric_limits<int>::max());
}

} // namespace

FigureChart FigureChart::of(const std::shared_ptr<ChartCurves> &curves, const ChartOptions &options)
{
    curves->setOptions(options);
    const double smoothing = curves->mostSmoothing();
    const QString remark = smoothing > 0 ? Tr::tr("smoothing %1").arg(smoothing) : QString();
    return {curves, curves->plan().title, joinNonEmpty({curves->xName(), remark}, QStringLiteral(" · "))};
}

ChartFigure::ChartFigure(QList<FigureChart> charts, const ChartOptions &options, std::optional<ChartZoom> zoom,
                         FigureStyle style)
    : m_charts(std::move(charts))
    , m_options(options)
    , m_zoom(zoom)
    , m_style(std::move(style))
    , m_layout(layoutOf(m_charts, options.sideBySide, m_style.columns))
{
    const auto isInRunColors = [](const FigureChart &chart) { return !chart.curves->plan().colorsLines(); };
    if (m_style.legend != FigureStyle::LegendPlace::None && std::ranges::any_of(m_charts, isInRunColors))
        m_legend = m_charts.front().curves->plan().legend;
}

Result<> ChartFigure::checkName(const QString &path)
{
    if (QStringList{"png", "svg", "pdf"}.contains(QFileInfo(path).suffix().toLower()))
        return {};
    return fail(Tr::tr("Charts cannot be saved as \"%1\".").arg(path), Tr::tr("End the name in .png, .svg or .pdf."));
}

/// It is measured for the page, whatever the screen's resolution.
QFont ChartFigure::font(double scale, QFont::Weight weight) const
{
    QFont chosen = theme::font(1, weight);
    if (!m_style.fontFamily.isEmpty())
        chosen.setFamilies({m_style.fontFamily});
    chosen.setPointSizeF(m_style.fontSize * scale);
    chosen.setHintingPreference(QFont::PreferNoHinting);
    QImage page(1, 1, QImage::Format_RGB32);
    setResolution(page, FigureStyle::PixelsPerInch);
    return {chosen, &page};
}

Legend::Style ChartFigure::legendStyle() const
{
    return {font(1), m_style.isDark, LegendRows};
}

QString ChartFigure::bandNote() const
{
    const auto mean = std::ranges::find_if(m_legend, [](const LegendEntry &entry) { return entry.runCount > 1; });
    if (mean == m_legend.end())
        return {};
    return m_options.band == Band::Range || mean->isOfRanks ? Tr::tr("Mean and range")
                                                            : Tr::tr("Mean ± standard deviation");
}

int ChartFigure::legendHeight() const
{
    const QRect area(0, 0, m_layout.columns * m_style.chartSize.width() - 2 * Small, 1);
    const int note = bandNote().isEmpty() ? 0 : QFontMetrics(font(1)).height();
    return m_legend.isEmpty() ? 0 : Legend::flow(nullptr, m_legend, area, legendStyle()) + note + Small;
}

QSize ChartFigure::pageSize(int rows) const
{
    return {m_layout.columns * m_style.chartSize.width(), rows * m_style.chartSize.height() + legendHeight()};
}

void ChartFigure::write(QPainter &painter, const QRectF &rect, Qt::Alignment alignment, const QString &text) const
{
    const QString fitting =
        QFontMetricsF(painter.font()).elidedText(printable(text), Qt::ElideMiddle, rect.width() + 1);
    painter.drawText(rect, int(alignment | Qt::AlignVCenter) | Qt::TextSingleLine | Qt::TextDontClip, fitting);
}

void ChartFigure::paintRows(QPainter &painter, int first, int count) const
{
    const QSize chart = m_style.chartSize;
    painter.fillRect(QRect({}, pageSize(count)), theme::colors(m_style.isDark).surface);
    const bool isLegendAbove = m_style.legend == FigureStyle::LegendPlace::Above;
    paintLegend(painter, isLegendAbove ? 0 : count * chart.height());
    const int top = isLegendAbove ? legendHeight() : 0;
    for (const PanelLayout::Place &place : m_layout.places) {
        if (place.row < first || place.row >= first + count)
            continue;
        painter.save();
        painter.translate(place.column * chart.width(), top + (place.row - first) * chart.height());
        paintPanel(painter, place.panel);
        painter.restore();
    }
}

void ChartFigure::paintLegend(QPainter &painter, int top) const
{
    QRect area(Small, top + Tight, m_layout.columns * m_style.chartSize.width() - 2 * Small, 1);
    area.moveTop(area.top() + Legend::flow(&painter, m_legend, area, legendStyle()));
    painter.setFont(font(1));
    painter.setPen(theme::colors(m_style.isDark).muted);
    area.setHeight(painter.fontMetrics().height());
    write(painter, area, Qt::AlignLeft, bandNote());
}

void ChartFigure::paintPanel(QPainter &painter, const ChartPanel &panel) const
{
    const FigureChart &chart = *std::ranges::find(m_charts, panel.curves, &FigureChart::curves);
    QRectF room = QRectF({}, m_style.chartSize).adjusted(Small, Tight, -Small, -Tight);
    paintHeading(painter, panel, chart, room);
    paintLabels(painter, chart, room);
    paintPlot(painter, panel, room);
}

void ChartFigure::paintHeading(QPainter &painter, const ChartPanel &panel, const FigureChart &chart, QRectF &room) const
{
    const theme::Colors &colors = theme::colors(m_style.isDark);
    const ChartPlan &plan = panel.plan();
    const QString group = panel.group < 0 ? QString() : plan.legend.value(panel.group).name;
    const QString title = joinNonEmpty({chart.title, group}, QStringLiteral(" · "));
    const bool hasLegend = m_style.legend != FigureStyle::LegendPlace::None;
    const QString note = hasLegend && !plan.isCustom() ? plan.note() : QString();

    if (!title.isEmpty() || !note.isEmpty()) {
        const QFont bold = font(1.1, QFont::DemiBold);
        const QRectF line(room.topLeft(), QSizeF(room.width(), QFontMetricsF(bold).height()));
        const double noteWidth = std::min(QFontMetricsF(font(1)).horizontalAdvance(note), line.width() * 0.6);
        painter.setFont(font(1));
        painter.setPen(colors.muted);
        write(painter, line.adjusted(line.width() - noteWidth, 0, 0, 0), Qt::AlignRight, note);
        painter.setFont(bold);
        painter.setPen(colors.text);
        write(painter, line.adjusted(0, 0, -noteWidth - Small, 0), Qt::AlignLeft, title);
        room.setTop(line.bottom());
    }
    if (hasLegend)
        room.setTop(room.top()
                    + Legend::flow(&painter, plan.lineLegend(), room.toRect(), {font(1), m_style.isDark, 3}));
}

void ChartFigure::paintLabels(QPainter &painter, const FigureChart &chart, QRectF &room) const
{
    painter.setFont(font(1));
    painter.setPen(theme::colors(m_style.isDark).text);
    const double line = QFontMetricsF(font(1)).height();
    if (!chart.xLabel.isEmpty()) {
        room.setBottom(room.bottom() - line);
        write(painter, {room.left() + 2 * line, room.bottom(), room.width() - 2 * line, line}, Qt::AlignHCenter,
              chart.xLabel);
    }
    if (!chart.yLabel.isEmpty()) {
        painter.save();
        painter.translate(room.left(), room.bottom() - line);
        painter.rotate(-90);
        write(painter, {0, 0, room.height() - line, line}, Qt::AlignHCenter, chart.yLabel);
        painter.restore();
        room.setLeft(room.left() + line + Tight);
    }
}

void ChartFigure::paintPlot(QPainter &painter, const ChartPanel &panel, const QRectF &room) const
{
    ChartCurves &curves = *panel.curves;
    const theme::Colors &colors = theme::colors(m_style.isDark);
    const QFontMetricsF metrics(font(1));
    const double line = metrics.height();
    const std::shared_ptr<const ChartFrame> frame =
        curves.wholeFrame(m_options, curves.xZoomUnder(m_zoom, m_options.axis), std::max(int(room.width()), 10));

    QRectF area = room.adjusted(0, line / 2, -line / 2, -line - Tight);
    const QString suffix = panel.plan().unit == "%" ? panel.plan().unit : QString();
    const QList<Tick> left = yTicks(frame->y, std::max(2, int(area.height() / (2 * line))), frame->isLogY, suffix);
    double widest = 0;
    for (const Tick &tick : left)
        widest = std::max(widest, metrics.horizontalAdvance(tick.label));
    area.setLeft(area.left() + widest + Small);
    if (area.width() < line || area.height() < line)
        return;
    const Plot plot{area, frame->x, frame->y, frame->isLogY};

    painter.setFont(font(1));
    for (const Tick &tick : left) {
        const double top = area.bottom() - (tick.position - plot.y.min) / plot.y.span() * area.height();
        painter.setPen(QPen(colors.border, 0.6));
        painter.drawLine(QPointF(area.left(), top), QPointF(area.right(), top));
        painter.setPen(colors.text);
        write(painter, {room.left(), top - line / 2, widest + Tight, line}, Qt::AlignRight, tick.label);
    }
    painter.setPen(QPen(colors.text, 0.7));
    painter.drawPolyline(QPolygonF{area.topLeft(), area.bottomLeft(), area.bottomRight()});
    const double pitch = (curves.axis() == XAxis::WallTime ? 7 : 4) * line;
    for (const Tick &tick : xTicks(plot.x, std::max(2, int(area.width() / pitch)), curves.scale())) {
        const double x = plot.left(tick.position);
        painter.drawLine(QPointF(x, area.bottom()), QPointF(x, area.bottom() + 3));
        // A number that is cut at the edge would read as another.
        if (x + metrics.horizontalAdvance(tick.label) / 2 <= m_style.chartSize.width())
            write(painter, {x - pitch, area.bottom() + Tight, 2 * pitch, line}, Qt::AlignHCenter, tick.label);
    }

    ChartDrawing drawing = ChartDrawing::of(frame, panel.plan(), plot, curves.scale(), panel.group, m_style.isDark);
    drawing.marks.clear();
    drawing.paint(painter);
    painter.setPen(colors.muted);
    write(painter, {area.topLeft(), QSizeF(area.width(), line)}, Qt::AlignHCenter, panel.remarkOn(*frame));
}

Result<QImage> ChartFigure::toImage() const
{
    const QSize page = size();
    const double most = std::min(std::sqrt(MostPixels / page.width() / page.height()),
                                 LongestSide / std::max(page.width(), page.height()));
    if (most < 1)
        return fail(Tr::tr("So many charts do not fit in one picture."),
                    Tr::tr("Save them as a PDF, or choose fewer."));

    const double ratio = std::min(double(m_style.dotsPerInch) / FigureStyle::PixelsPerInch, most);
    QImage image(page * ratio, QImage::Format_RGB32);
    image.setDevicePixelRatio(std::max(ratio, 1.0));
    setResolution(image, FigureStyle::PixelsPerInch);
    QPainter painter(&image);
    if (ratio < 1)
        painter.scale(ratio, ratio); // QPainter takes no device pixel ratio below one.
    paintRows(painter, 0, m_layout.rows);
    painter.end();
    setResolution(image, ratio * FigureStyle::PixelsPerInch);
    return image;
}

QByteArray ChartFigure::toSvg() const
{
    QBuffer buffer;
    QSvgGenerator svg;
    svg.setOutputDevice(&buffer);
    svg.setResolution(FigureStyle::PixelsPerInch);
    svg.setSize(size());
    svg.setViewBox(QRect({}, size()));
    svg.setTitle(Tr::tr("Training charts"));
    svg.setDescription(Tr::tr("Drawn by Trainscope"));
    QPainter painter(&svg);
    paintRows(painter, 0, m_layout.rows);
    painter.end();
    return buffer.data();
}

QByteArray ChartFigure::toPdf() const
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    const int rows = std::min(m_layout.rows, RowsPerPage);
    const QSizeF inches = QSizeF(pageSize(rows)) / FigureStyle::PixelsPerInch;
    QPdfWriter pdf(&buffer);
    pdf.setCreator("Trainscope");
    pdf.setResolution(FigureStyle::PixelsPerInch);
    pdf.setPageSize(QPageSize(inches, QPageSize::Inch, {}, QPageSize::ExactMatch));
    pdf.setPageMargins({});
    QPainter painter(&pdf);
    for (int first = 0; first < m_layout.rows; first += rows) {
        if (first > 0)
            pdf.newPage();
        paintRows(painter, first, rows);
    }
    painter.end();
    return buffer.data();
}

Result<> ChartFigure::save(const QString &path) const
{
    TRY(checkName(path));
    if (m_layout.places.isEmpty())
        return fail(Tr::tr("There is no chart to save."), Tr::tr("Choose a run that has metrics, or another filter."));
    TRY(checkFolderOf(path));
    if (path.endsWith(".svg", Qt::CaseInsensitive))
        return writeAtomically(path, toSvg());
    if (path.endsWith(".pdf", Qt::CaseInsensitive))
        return writeAtomically(path, toPdf());

    const Result<QImage> image = toImage();
    TRY(image);
    QBuffer buffer;
    image->save(&buffer, "PNG");
    return writeAtomically(path, buffer.data());
}

} // namespace trainscope
