#include "widgets/charts/ChartView.h"

#include "core/base/Reply.h"
#include "widgets/theme/Theme.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QSet>
#include <QThread>
#include <QThreadPool>

#include <algorithm>
#include <memory>

namespace trainscope {

namespace {

/// More lines than this would hold up the window.
constexpr qsizetype MostLinesOnMainThread = 24;
constexpr double WashAlpha = 0.72;

/// After a picture that was made in the background, in milliseconds. Where pictures are slow, reading the logs comes
/// first.
int restAfter(qint64 painting)
{
    constexpr qint64 Quick = 25;
    constexpr qint64 RestFactor = 6;
    return static_cast<int>(RestFactor * std::max<qint64>(painting - Quick, 0));
}

QThreadPool *paintingPool()
{
    static QThreadPool *const pool = [] {
        auto *made = new QThreadPool(QCoreApplication::instance());
        made->setMaxThreadCount(std::max(QThread::idealThreadCount() / 2, 1));
        return made;
    }();
    return pool;
}

} // namespace

ChartView::ChartView(ChartSettings &settings, ChartPanel panel, QWidget *parent)
    : ZoomView(parent)
    , m_settings(settings)
    , m_panel(std::move(panel))
{
    setAccessibleName(m_panel.title());
    m_rest.setSingleShot(true);
    connect(&m_rest, &QTimer::timeout, this, [this] {
        if (m_hasNewData)
            invalidate();
    });
    connect(m_panel.curves.get(), &ChartCurves::changed, this, &ChartView::noteNewData);
    connect(&settings, &ChartSettings::changed, this, &ChartView::invalidate);
    connect(m_panel.curves.get(), &ChartCurves::zoomed, this, &ChartView::invalidate);
    connect(&settings, &ChartSettings::highlightChanged, viewport(), qOverload<>(&QWidget::update));
}

void ChartView::invalidate()
{
    m_outdated = true;
    viewport()->update();
}

void ChartView::noteNewData()
{
    setAccessibleName(m_panel.title());
    m_hasNewData = true;
    if (!m_rest.isActive() && !m_painting)
        invalidate();
}

ChartDrawing ChartView::prepare()
{
    const ChartOptions &options = m_settings.options();
    std::shared_ptr<const ChartFrame> frame;
    // The values decide how wide the labels are, and so how many pixels are left.
    for (int pass = 0, pixels = -1; pass < 2 && pixels != static_cast<int>(plot().area.width()); ++pass) {
        pixels = static_cast<int>(plot().area.width());
        frame = m_panel.curves->frame(options, zoom(), std::max(pixels, 10));
        setAxes(frame->x, m_panel.curves->scale(), frame->y, frame->isLogY,
                plan().unit == "%" ? plan().unit : QString());
    }
    m_hasNewData = !frame->isComplete;
    const ChartDrawing drawing =
        ChartDrawing::of(frame, plan(), plot(), m_panel.curves->scale(), m_panel.group, theme::isDark());
    m_remark = frame->isComplete ? m_panel.remarkOn(*frame) : QString();
    return drawing;
}

ChartDrawing ChartView::complete()
{
    ChartDrawing drawing = prepare();
    while (!drawing.frame->isComplete)
        drawing = prepare();
    invalidate();
    return drawing;
}

void ChartView::makePicture()
{
    m_outdated = false;
    const ChartDrawing drawing = prepare();
    QImage picture(viewport()->size() * devicePixelRatio(), QImage::Format_RGB32);
    picture.setDevicePixelRatio(devicePixelRatio());
    {
        QPainter painter(&picture);
        render(&painter, viewport()->rect(), viewport()->rect());
    }

    using Painted = std::pair<QImage, qint64>;
    auto paintCurves = [drawing, image = std::move(picture)]() mutable {
        QElapsedTimer clock;
        clock.start();
        QPainter painter(&image);
        drawing.paint(painter);
        painter.end();
        return Painted(std::move(image), clock.elapsed());
    };
    if (drawing.lines.size() <= MostLinesOnMainThread) {
        m_picture = paintCurves().first;
        m_shown = drawing;
        if (m_hasNewData)
            m_rest.start(0);
        return;
    }
    m_painting = true;
    runInBackground(std::move(paintCurves),
                    Reply<Painted>(this,
                                   [this, drawing](const Result<Painted> &painted) {
                                       m_painting = false;
                                       m_picture = painted->first;
                                       m_shown = drawing;
                                       m_rest.start(drawing.frame->isComplete ? restAfter(painted->second) : 0);
                                       viewport()->update();
                                   }),
                    paintingPool());
}

void ChartView::paintEvent(QPaintEvent *)
{
    if (m_outdated && !m_painting)
        makePicture();

    QPainter painter(viewport());
    if (m_picture.deviceIndependentSize() != viewport()->size())
        painter.fillRect(viewport()->rect(), theme::colors().surface);
    painter.drawImage(0, 0, highlightedPicture());
    paintRemark(painter);
    paintGesture(painter);
    if (const Crosshair crosshair = pointer() ? crosshairAt(*pointer()) : Crosshair(); !crosshair.entries.isEmpty())
        crosshair.paint(painter, m_shown.plot, viewport()->rect());
}

QImage ChartView::highlightedPicture() const
{
    const ChartDrawing highlighted = m_shown.only(m_settings.highlighted());
    const bool isBeside = m_panel.group >= 0 && std::ranges::any_of(plan().traces, [this](const Trace &trace) {
                              return m_settings.highlighted().contains(trace.run);
                          });
    if ((highlighted.lines.isEmpty() && !isBeside) || highlighted.lines.size() == m_shown.lines.size())
        return m_picture;
    QImage picture = m_picture.copy();
    QPainter painter(&picture);
    painter.fillRect(m_shown.plot.area.adjusted(-1, -3, 3, 3), theme::withAlpha(theme::colors().surface, WashAlpha));
    highlighted.paint(painter);
    painter.end();
    return picture;
}

void ChartView::paintRemark(QPainter &painter) const
{
    painter.setPen(theme::colors().muted);
    painter.setFont(theme::font(0.92));
    painter.drawText(plot().area, Qt::AlignHCenter | Qt::AlignTop,
                     painter.fontMetrics().elidedText(m_remark, Qt::ElideRight, int(plot().area.width())));
}

Crosshair ChartView::crosshairAt(QPointF position) const
{
    return m_shown.frame ? ChartPicker(m_panel, m_shown, position).crosshair() : Crosshair();
}

std::optional<Range> ChartView::zoom() const
{
    return m_panel.curves->xZoomUnder(m_settings.zoom(), m_settings.options().axis);
}

void ChartView::zoomTo(std::optional<Range> range)
{
    ChartCurves &curves = *m_panel.curves;
    if (const Range all = curves.xExtent(); range && range->min <= all.min && range->max >= all.max)
        range.reset();
    if (plan().hasOwnX())
        curves.setOwnZoom(range, curves.yZoom());
    else if (range)
        m_settings.setZoom(curves.sharedZoomFor(*range, m_settings.options().axis));
    else
        m_settings.setZoom({});
}

void ChartView::zoomYTo(std::optional<Range> range)
{
    m_panel.curves->setOwnZoom(m_panel.curves->ownXZoom(), range);
}

void ChartView::activate(QPointF position)
{
    if (const QList<ChartPicker::Hit> hits = ChartPicker(m_panel, m_shown, position).hits(); !hits.isEmpty()) {
        const auto &[trace, index, x, place] = hits.front();
        emit pointActivated(trace->run, trace->series()->file(index), trace->series()->row(index).line);
    }
}

void ChartView::pointerMoved()
{
    const ChartDrawing::Line *line = pointer() && plan().legend.size() > 1 ? m_shown.lineAt(*pointer()) : nullptr;
    m_settings.setHighlighted(line ? line->runs : QSet<const QObject *>());
}

void ChartView::resizeEvent(QResizeEvent *event)
{
    ZoomView::resizeEvent(event);
    m_outdated = true;
}

void ChartView::changeEvent(QEvent *event)
{
    ZoomView::changeEvent(event);
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::StyleChange)
        invalidate();
}

} // namespace trainscope
