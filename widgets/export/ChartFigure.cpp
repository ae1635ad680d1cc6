#include "widgets/charts/ChartSheet.h"

#include "core/base/Files.h"
#include "core/base/Tr.h"
#include "widgets/charts/ChartView.h"
#include "widgets/charts/Legend.h"
#include "widgets/theme/Theme.h"

#include <QBuffer>
#include <QColor>
#include <QDir>
#include <QFileInfo>
#include <QFontMetrics>
#include <QGuiApplication>
#include <QPageSize>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

#include <algorithm>

namespace trainscope {

using namespace theme::space;

namespace {

constexpr int TitleHeight = 28;
constexpr int FooterHeight = 18;
constexpr int LegendRows = 12;
/// A PNG has twice the pixels, unless that would make it larger than this.
constexpr double MostPixels = 40e6;

} // namespace

ChartSheet::ChartSheet(const QList<std::shared_ptr<ChartCurves>> &charts, const ChartOptions &options,
                       std::optional<ChartZoom> zoom, QSize chartSize)
    : m_layout(PanelLayout::of(charts.mid(0, MaxCharts), options.sideBySide,
                               options.sideBySide  ? 4
                               : charts.size() > 6 ? 3
                                                   : 2))
    , m_legend(charts.isEmpty() ? QList<LegendEntry>() : charts.front()->plan().legend)
    , m_options(options)
    , m_zoom(zoom)
    , m_chartSize(chartSize)
{}

Result<> ChartSheet::checkName(const QString &path)
{
    if (QStringList{"png", "svg", "pdf"}.contains(QFileInfo(path).suffix().toLower()))
        return {};
    return fail(Tr::tr("Charts cannot be saved as \"%1\".").arg(path), Tr::tr("End the name in .png, .svg or .pdf."));
}

int ChartSheet::legendHeight() const
{
    return Legend::flow(nullptr, m_legend, {0, 0, m_layout.columns * m_chartSize.width() - 2 * Medium, 1}, LegendRows);
}

QSize ChartSheet::size() const
{
    return {m_layout.columns * m_chartSize.width() + 2 * Small,
            m_layout.rows * m_chartSize.height() + legendHeight() + Large + Small};
}

void ChartSheet::paint(QPainter &painter) const
{
    const QRect page({}, size());
    painter.fillRect(page, theme::colors().surface);
    const int top =
        Large + Legend::flow(&painter, m_legend, page.adjusted(Small + Medium, Medium, -Small - Medium, 0), LegendRows);
    for (const PanelLayout::Place &place : m_layout.places) {
        painter.save();
        painter.translate(Small + place.column * m_chartSize.width(), top + place.row * m_chartSize.height());
        paintPanel(painter, place.panel);
        painter.restore();
    }
}

void ChartSheet::paintPanel(QPainter &painter, const ChartPanel &panel) const
{
    const auto write = [&painter](const QRect &rect, Qt::Alignment side, const QFont &font, const QColor &color,
                                  const QString &text) {
        painter.setFont(font);
        painter.setPen(color);
        painter.drawText(rect, static_cast<int>(side | Qt::AlignVCenter) | Qt::TextSingleLine,
                         QFontMetrics(font).elidedText(text, Qt::ElideMiddle, rect.width()));
    };
    const theme::Colors &colors = theme::colors();
    const QRect heading(Medium, 0, m_chartSize.width() - 2 * Medium, TitleHeight);
    const QString note = panel.plan().note();
    write(heading.adjusted(0, 0, -QFontMetrics(theme::font(0.9)).horizontalAdvance(note) - Small, 0), Qt::AlignLeft,
          theme::font(1.05, QFont::DemiBold), colors.text, panel.title());
    write(heading, Qt::AlignRight, theme::font(0.9), colors.muted, note);

    ChartSettings settings;
    settings.setOptions(m_options);
    settings.setZoom(m_zoom);
    ChartView view(settings, panel);
    view.setAttribute(Qt::WA_DontShowOnScreen);
    view.setFixedSize(m_chartSize - QSize(0, TitleHeight + FooterHeight));
    view.show();
    painter.translate(0, TitleHeight);
    view.paintWhole(painter);

    // Away from the window, nothing else says what X is, or that the line is smoothed.
    QString footer = panel.curves->numbersRecords() ? Tr::tr("record") : xAxisName(panel.curves->axis());
    if (std::ranges::any_of(panel.plan().traces, [&](const Trace &trace) {
            return trace.series() && panel.curves->smoothingOf(*trace.series()) > 0;
        }))
        footer += QStringLiteral(" · ") + Tr::tr("smoothing %1").arg(m_options.smoothing);
    write({0, view.height() - Tight, view.width(), FooterHeight}, Qt::AlignHCenter, theme::font(0.88), colors.muted,
          footer);
}

QImage ChartSheet::toImage() const
{
    const double ratio = std::min(2.0, std::sqrt(MostPixels / size().width() / size().height()));
    QImage image(size() * ratio, QImage::Format_RGB32);
    image.setDevicePixelRatio(ratio);
    QPainter painter(&image);
    paint(painter);
    return image;
}

Result<> ChartSheet::save(const QString &path) const
{
    if (const Result<> valid = checkName(path); !valid)
        return valid;
    if (m_layout.places.isEmpty())
        return fail(Tr::tr("There is no chart to save."), Tr::tr("Choose a run that has metrics, or another filter."));
    if (!QFileInfo(path).absoluteDir().exists())
        return fail(Tr::tr("The folder of %1 does not exist.").arg(path), Tr::tr("Create it, or choose another."));

    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    // Fonts are sized in points, so the page has the resolution that they were measured at.
    const int resolution = qRound(QGuiApplication::primaryScreen()->logicalDotsPerInch());
    if (path.endsWith(".svg", Qt::CaseInsensitive)) {
        QSvgGenerator svg;
        svg.setOutputDevice(&buffer);
        svg.setResolution(resolution);
        svg.setSize(size());
        svg.setViewBox(QRect({}, size()));
        svg.setTitle(Tr::tr("Training charts"));
        svg.setDescription(Tr::tr("Drawn by Trainscope"));
        QPainter painter(&svg);
        paint(painter);
    } else if (path.endsWith(".pdf", Qt::CaseInsensitive)) {
        QPdfWriter pdf(&buffer);
        pdf.setCreator("Trainscope");
        pdf.setResolution(resolution);
        pdf.setPageSize(QPageSize(QSizeF(size()) / resolution, QPageSize::Inch, {}, QPageSize::ExactMatch));
        pdf.setPageMargins({});
        QPainter painter(&pdf);
        paint(painter);
    } else {
        toImage().save(&buffer, "PNG");
    }
    return writeAtomically(path, buffer.data());
}

} // namespace trainscope
