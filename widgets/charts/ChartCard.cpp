#include "widgets/charts/ChartCard.h"

#include "core/base/Text.h"
#include "core/merge/Correcting.h"
#include "widgets/charts/ChartStylePopup.h"
#include "widgets/charts/ChartView.h"
#include "widgets/charts/CorrectionMenu.h"
#include "widgets/charts/Legend.h"
#include "widgets/common/Controls.h"
#include "widgets/common/Questions.h"
#include "widgets/theme/Theme.h"

#include <QApplication>
#include <QBoxLayout>
#include <QContextMenuEvent>
#include <QMenu>
#include <QScreen>
#include <QToolButton>

namespace trainscope {

using namespace theme::space;

ChartCard::ChartCard(ChartSettings &settings, ChartPanel panel, QWidget *parent)
    : QFrame(parent)
    , m_settings(settings)
    , m_panel(std::move(panel))
    , m_title(new ElidedLabel({}, Qt::ElideMiddle))
    , m_note(new ElidedLabel("muted"))
    , m_pin(makeIconButton("pin", tr("Pin to the top")))
    , m_style(makeIconButton("sliders", tr("Smoothing, scales and range")))
    , m_maximize(makeIconButton("maximize", tr("Fill the window")))
    , m_lines(new Legend)
{
    setLook(this, "card");
    m_title->setFont(theme::font(1.05, QFont::DemiBold));
    m_note->setFont(theme::font(0.9));
    m_pin->setCheckable(true);
    m_maximize->setCheckable(true);

    QBoxLayout *heading = makeRow(0, nullptr, {Small, 0, 0, 0});
    heading->addWidget(m_title);
    heading->addSpacing(Small);
    heading->addStretch();
    heading->addWidget(m_note);
    heading->addSpacing(Small);
    heading->addWidget(m_pin);
    heading->addWidget(m_style);
    heading->addWidget(m_maximize);

    QBoxLayout *column = makeColumn(0, this, {Tight, Tight + 2, Tight, Tight});
    column->addLayout(heading);
    QBoxLayout *indented = makeRow(0, nullptr, {Small, 0, Small, 0});
    indented->addWidget(m_lines);
    column->addLayout(indented);
    column->addStretch();

    connect(m_pin, &QToolButton::clicked, this, &ChartCard::pinToggled);
    connect(m_style, &QToolButton::clicked, this, &ChartCard::showStylePopup);
    connect(m_maximize, &QToolButton::clicked, this, &ChartCard::maximizeToggled);
}

void ChartCard::refresh()
{
    m_title->setText(m_panel.title());
    const QString range = plan().style.lowest || plan().style.highest ? tr("fixed Y") : QString();
    m_note->setText(m_panel.group > 0 ? QString() : joinNonEmpty({range, plan().note()}, QStringLiteral(" · ")));
    m_note->setVisible(m_panel.group < 0 || plan().legend.size() <= 2);
    m_lines->setEntries(plan().lineLegend());
    m_lines->setVisible(plan().custom.lines.size() > 1);
    m_pin->setChecked(plan().isPinned);
    m_style->setIcon(
        theme::icon("sliders", plan().style == ChartStyle() ? &theme::Colors::muted : &theme::Colors::accent));
}

QWidgetList ChartCard::controls() const
{
    return m_view ? QWidgetList{m_pin, m_style, m_maximize, m_view} : QWidgetList{m_pin, m_style, m_maximize};
}

void ChartCard::setMaximized(bool maximized)
{
    m_maximize->setChecked(maximized);
}

ChartView &ChartCard::view()
{
    if (!m_view) {
        m_view = new ChartView(m_settings, m_panel);
        m_view->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);

        static_cast<QBoxLayout *>(layout())->addWidget(m_view, 1);
        setTabOrder(m_maximize, m_view);
        connect(m_view, &ChartView::pointActivated, this, &ChartCard::pointActivated);
    }
    return *m_view;
}

void ChartCard::paintEvent(QPaintEvent *event)
{
    if (!m_view)
        QTimer::singleShot(0, this, [this] { view(); });
    QFrame::paintEvent(event);
}

void ChartCard::showStylePopup()
{
    ChartOptions shared = m_settings.options();
    if (!plan().style.smoothing)
        shared.smoothing = m_panel.curves->mostSmoothing();
    auto *popup = new ChartStylePopup(plan().style, shared, this);
    connect(popup, &ChartStylePopup::styleChosen, this, &ChartCard::styleChosen);
    popup->adjustSize();
    QRect place({}, popup->size());
    place.moveTopRight(m_style->mapToGlobal(m_style->rect().bottomRight()));
    place.moveBottom(std::min(place.bottom(), screen()->availableGeometry().bottom()));
    popup->move(place.topLeft());
    popup->show();
}

void ChartCard::mousePressEvent(QMouseEvent *event)
{
    const bool isOnHeading = event->position().y() <= m_pin->geometry().bottom() + Tight;
    m_drag = event->button() == Qt::LeftButton && isOnHeading ? Drag::Pressed : Drag::None;
    m_press = event->pos();
}

void ChartCard::mouseMoveEvent(QMouseEvent *event)
{
    if (m_drag == Drag::Pressed && (event->pos() - m_press).manhattanLength() >= QApplication::startDragDistance()) {
        m_drag = Drag::Moving;
        setCursor(Qt::ClosedHandCursor);
    }
    if (m_drag == Drag::Moving)
        emit dragged(mapToGlobal(event->pos()));
}

void ChartCard::mouseReleaseEvent(QMouseEvent *event)
{
    const bool wasMoving = m_drag == Drag::Moving;
    m_drag = Drag::None;
    unsetCursor();
    if (wasMoving)
        emit dropped(mapToGlobal(event->pos()));
}

void ChartCard::keyPressEvent(QKeyEvent *event)
{
    if (event == QKeySequence::Cancel && m_maximize->isChecked())
        m_maximize->click();
    else
        QFrame::keyPressEvent(event);
}

void ChartCard::contextMenuEvent(QContextMenuEvent *event)
{
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("Reset Zoom"), this, [this] { m_settings.resetZoom(); })->setEnabled(m_settings.isZoomed());
    menu->addAction(tr("Smoothing, Scales and Range…"), this, &ChartCard::showStylePopup);
    menu->addAction(m_pin->isChecked() ? tr("Unpin") : tr("Pin to the Top"), m_pin, &QToolButton::click);
    menu->addAction(m_maximize->isChecked() ? tr("Restore") : tr("Fill the Window"), m_maximize, &QToolButton::click);
    menu->addAction(tr("Move Earlier"), this, [this] { emit moveRequested(true); });
    menu->addAction(tr("Move Later"), this, [this] { emit moveRequested(false); });
    menu->addSeparator();
    menu->addAction(tr("Copy Chart"), this, &ChartCard::copyRequested);
    menu->addAction(tr("Save as a Figure…"), this, &ChartCard::saveRequested);
    menu->addSeparator();
    if (plan().isCustom()) {
        menu->addAction(tr("Edit Chart…"), this, &ChartCard::editRequested);
        menu->addAction(tr("Delete Chart"), this, &ChartCard::deleteRequested);
    } else {
        menu->addAction(tr("New Chart from This…"), this, &ChartCard::editRequested);
        addSeriesActions(*menu);
        addCorrections(*menu);
    }
    menu->popup(event->globalPos());
}

void ChartCard::addSeriesActions(QMenu &menu)
{
    menu.addAction(tr("Rename Series…"), this, [this] {
        const auto rename = [this](const QString &name) {
            editSeries([&name](RunSpec &spec, const QString &key) {
                if (name.trimmed().isEmpty())
                    spec.seriesNames.remove(key);
                else
                    spec.seriesNames.insert(key, name.trimmed());
            });
        };
        questions::askText(window(), this, tr("Rename Series"), tr("Name, or nothing for the one in the log:"),
                           plan().title, rename);
    });
    menu.addAction(tr("Hide Series"), this,
                   [this] { editSeries([](RunSpec &spec, const QString &key) { spec.hiddenSeries += key; }); });
}

/// A correction holds for each of the chart's runs that has the series.
void ChartCard::addCorrections(QMenu &menu)
{
    constexpr qsizetype MostOffered = 8;
    QHash<QString, CorrectionMenu *> menus;
    for (const Trace &trace : plan().traces) {
        const Series *series = trace.series();
        if (!series || series->info().isDerived() || !m_panel.shows(trace))
            continue;
        const QString key = correctionKeyOf(*series);
        if (!menus.contains(key) && menus.size() < MostOffered) {
            menus[key] = new CorrectionMenu(*series, trace.run->spec().corrections.value(key), &menu);
            menu.addMenu(menus[key]);
        }
        if (!menus.contains(key))
            continue;
        Run *run = trace.run;
        connect(menus[key], &CorrectionMenu::chosen, run, [run, key](const Correction &correction) {
            run->edit([&](RunSpec &spec) { spec.corrections.insert(key, correction); });
        });
    }
}

void ChartCard::editSeries(const std::function<void(RunSpec &, const QString &)> &change)
{
    for (const Trace &trace : QList(plan().traces)) {
        if (const Series *series = trace.series(); series && m_panel.shows(trace))
            trace.run->edit([&](RunSpec &spec) { change(spec, series->info().key()); });
    }
}

} // namespace trainscope
