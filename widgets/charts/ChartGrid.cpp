#include "widgets/charts/ChartGrid.h"

#include "widgets/charts/ChartCard.h"
#include "widgets/charts/ChartSettings.h"
#include "widgets/common/Controls.h"
#include "widgets/theme/Theme.h"

#include <QApplication>
#include <QEvent>
#include <QScrollBar>
#include <QToolButton>

namespace trainscope {

namespace {

constexpr int Gap = theme::space::Medium;
constexpr int NarrowestCard = 300;
constexpr int NarrowestBeside = 230;
constexpr int MostBeside = 4;
constexpr int WidestPair = 1400;
constexpr int LowestCard = 185;
constexpr int MessageHeight = 40;
constexpr int HeadingHeight = 32;
/// Where only one row fits, a part of the next shows that there is more.
constexpr double RowsInALowGrid = 1.4;

} // namespace

ChartGrid::ChartGrid(ChartSettings &settings, QWidget *parent)
    : QScrollArea(parent)
    , m_settings(settings)
    , m_message(makeWrappingLabel({}, "muted"))
{
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setWidget(new QWidget);
    m_message->setParent(widget());
    m_message->setAlignment(Qt::AlignCenter);
    connect(qApp, &QApplication::focusChanged, this, [this](const QWidget *, QWidget *focused) {
        if (focused && widget()->isAncestorOf(focused))
            ensureWidgetVisible(focused->parentWidget() == widget() ? focused : focused->parentWidget(), 0, 0);
    });
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, [this](int position) {
        if (position > 0 && position == verticalScrollBar()->maximum() && m_hasMore
            && m_mostPanels < ChartPanel::MaxPanels) {
            m_mostPanels += ChartPanel::PanelsPerPage;
            rebuild();
        }
    });
    connect(&settings, &ChartSettings::zoomReset, this, [this] {
        for (const std::shared_ptr<ChartCurves> &curves : std::as_const(m_curves))
            curves->setOwnZoom({}, {});
    });
    connect(&settings, &ChartSettings::optionsChanged, this, [this] {
        if (std::exchange(m_sideBySide, m_settings.options().sideBySide) != m_settings.options().sideBySide)
            rebuild();
    });
}

void ChartGrid::setPlans(QList<ChartPlan> plans, const QStringList &foldedSections)
{
    m_plans = std::move(plans);
    m_folded = foldedSections;
    if (isMaximized() && std::ranges::count(std::as_const(m_plans), m_maximized, &ChartPlan::key) == 0)
        restore();
    else
        rebuild();
}

void ChartGrid::setFilter(const QString &text)
{
    m_filter = text.trimmed();
    m_mostPanels = ChartPanel::PanelsPerPage;
    rebuild();
}

void ChartGrid::setEmptyText(const QString &text)
{
    m_emptyText = text;
}

void ChartGrid::scrollTo(const QString &key)
{
    for (ChartCard *card : std::as_const(m_cards)) {
        if (card->plan().key == key)
            return ensureWidgetVisible(card, 0, 0);
    }
}

void ChartGrid::restore()
{
    const QString key = m_maximized;
    setMaximized({});
    scrollTo(key);
}

void ChartGrid::setMaximized(const QString &key)
{
    if (key == m_maximized)
        return;
    m_maximized = key;
    rebuild();
    emit maximizedChanged();
}

bool ChartGrid::isWanted(const ChartPlan &plan) const
{
    return isMaximized() ? plan.key == m_maximized : m_filter.isEmpty() || plan.matches(m_filter);
}

/// What the filter finds is always shown.
bool ChartGrid::isFolded(const QString &section) const
{
    return !isMaximized() && m_filter.isEmpty() && m_folded.contains(section);
}

Charts ChartGrid::charts() const
{
    Charts all;
    for (const ChartPlan &plan : m_plans) {
        if (!isWanted(plan) || isFolded(plan.section))
            continue;
        all += m_curves.contains(plan.key) ? m_curves[plan.key] : std::make_shared<ChartCurves>();
        all.back()->setPlan(plan);
    }
    return all;
}

/// Yields how many charts are past the page.
qsizetype ChartGrid::gatherSections()
{
    const QHash<QString, std::shared_ptr<ChartCurves>> earlier = std::exchange(m_curves, {});
    m_sections.clear();
    qsizetype leftOut = 0;
    for (const ChartPlan &plan : std::as_const(m_plans)) {
        if (!isWanted(plan))
            continue;
        const QString name = isMaximized() ? QString() : plan.section;
        const bool isPageFull = m_curves.size() >= m_mostPanels || m_sections.size() > m_mostPanels;
        if (!isPageFull && (m_sections.isEmpty() || m_sections.back().name != name))
            m_sections += {name};
        if (m_sections.back().name == name)
            ++m_sections.back().size;
        if (isFolded(name))
            continue;
        if (isPageFull) {
            ++leftOut;
            continue;
        }
        const auto curves = earlier.contains(plan.key) ? earlier[plan.key] : std::make_shared<ChartCurves>();
        connect(curves.get(), &ChartCurves::zoomed, this, &ChartGrid::noteOwnZooms, Qt::UniqueConnection);
        curves->setPlan(plan);
        m_curves.insert(plan.key, curves);
        m_sections.back().charts += curves;
    }
    return leftOut;
}

void ChartGrid::rebuild()
{
    qsizetype leftOut = gatherSections();
    for (const PanelLayout &layout : panelLayouts())
        leftOut += layout.leftOut;
    m_hasMore = leftOut > 0;
    m_message->setText(m_plans.isEmpty()      ? m_emptyText
                       : m_sections.isEmpty() ? tr("No chart matches \"%1\".").arg(m_filter)
                       : leftOut > 0          ? tr("%1 more charts. Use the filter to find one.").arg(leftOut)
                                              : QString());

    const QList<ChartCard *> cardsBefore = m_cards;
    const qsizetype headingsBefore = m_headings.size();
    placeCards();
    placeHeadings();
    if (m_cards != cardsBefore || m_headings.size() != headingsBefore)
        orderTabs();
    arrange();
    noteOwnZooms();
}

void ChartGrid::noteOwnZooms()
{
    m_settings.setHasOwnZooms(
        std::ranges::any_of(std::as_const(m_curves), [](const std::shared_ptr<ChartCurves> &curves) {
            return curves->ownXZoom() || curves->yZoom();
        }));
}

void ChartGrid::placeCards()
{
    QList<ChartCard *> spare = std::exchange(m_cards, {});
    for (const PanelLayout &layout : panelLayouts()) {
        for (const PanelLayout::Place &place : layout.places) {
            const auto found = std::ranges::find(spare, place.panel, &ChartCard::panel);
            ChartCard *card = found == spare.end() ? makeCard(place.panel) : spare.takeAt(found - spare.begin());
            card->refresh();
            card->setMaximized(isMaximized());
            m_cards += card;
        }
    }
    for (ChartCard *card : std::as_const(spare)) {
        card->hide();
        card->deleteLater();
    }
}

void ChartGrid::placeHeadings()
{
    QHash<QString, QToolButton *> spare = std::exchange(m_headings, {});
    for (const Section &section : std::as_const(m_sections)) {
        if (section.name.isEmpty())
            continue;
        QToolButton *heading =
            spare.contains(section.name) ? spare.take(section.name) : makeSectionHeading(section.name);
        heading->setText(plainActionText(tr("%1 (%2)").arg(section.name, QString::number(section.size))));
        heading->setIcon(theme::icon(isFolded(section.name) ? QStringLiteral("right") : QStringLiteral("down")));
        m_headings.insert(section.name, heading);
    }
    for (QToolButton *heading : std::as_const(spare)) {
        heading->hide();
        heading->deleteLater();
    }
}

/// Tab goes through the cards as they stand. Qt would put each new one last in the window.
void ChartGrid::orderTabs()
{
    QWidget *previous = previousInFocusChain();
    while (previous != this && (previous->focusPolicy() == Qt::NoFocus || isAncestorOf(previous)))
        previous = previous->previousInFocusChain();

    QWidgetList controls;
    qsizetype next = 0;
    const QList<PanelLayout> layouts = panelLayouts();
    for (qsizetype i = 0; i < layouts.size(); ++i) {
        if (QToolButton *heading = m_headings.value(m_sections[i].name))
            controls += heading;
        for (qsizetype place = 0; place < layouts[i].places.size(); ++place)
            controls += m_cards[next++]->controls();
    }
    for (QWidget *control : std::as_const(controls)) {
        setTabOrder(previous, control);
        previous = control;
    }
}

/// One for each section.
QList<PanelLayout> ChartGrid::panelLayouts() const
{
    const bool isBeside = m_sideBySide && !m_plans.isEmpty() && m_plans.front().legend.size() > 1;
    const int overlaid = width() >= WidestPair ? 3 : width() >= 2 * NarrowestCard ? 2 : 1;
    const int columns = isBeside ? std::clamp(width() / NarrowestBeside, 1, MostBeside) : overlaid;
    QList<PanelLayout> layouts;
    int room = m_mostPanels;
    for (const Section &section : m_sections) {
        layouts += PanelLayout::of(section.charts, isBeside, columns, room);
        room -= int(layouts.back().places.size());
    }
    return layouts;
}

QToolButton *ChartGrid::makeSectionHeading(const QString &section)
{
    QToolButton *heading = makeFlatButton({});
    heading->setParent(widget());
    heading->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    heading->setFont(theme::font(1, QFont::DemiBold));
    heading->show();
    connect(heading, &QToolButton::clicked, this, [this, section] {
        emit layoutChangeRequested([&section](ChartLayout &layout) {
            if (!layout.folded.removeOne(section))
                layout.folded += section;
        });
    });
    return heading;
}

ChartCard *ChartGrid::makeCard(const ChartPanel &panel)
{
    const QString key = panel.plan().key;
    auto *card = new ChartCard(m_settings, panel, widget());
    card->show();
    connect(card, &ChartCard::copyRequested, this, [this, card] { emit copyRequested({card->panel().curves}); });
    connect(card, &ChartCard::saveRequested, this, [this, card] { emit saveRequested({card->panel().curves}); });
    connect(card, &ChartCard::editRequested, this, [this, card] { emit editRequested(card->plan()); });
    connect(card, &ChartCard::pointActivated, this, &ChartGrid::pointActivated);
    connect(card, &ChartCard::deleteRequested, this, [this, card] {
        emit layoutChangeRequested([chart = card->plan().custom](ChartLayout &layout) { layout.remove(chart); });
    });
    connect(card, &ChartCard::pinToggled, this, [this, key](bool isPinned) {
        emit layoutChangeRequested([&](ChartLayout &layout) {
            layout.pinned.removeAll(key);
            if (isPinned)
                layout.pinned += key;
        });
    });
    connect(card, &ChartCard::styleChosen, this, [this, key](const ChartStyle &style) {
        emit layoutChangeRequested([&](ChartLayout &layout) {
            if (style == ChartStyle())
                layout.styles.remove(key);
            else
                layout.styles.insert(key, style);
        });
    });
    connect(card, &ChartCard::maximizeToggled, this,
            [this, key](bool fills) { fills ? setMaximized(key) : restore(); });

    connect(card, &ChartCard::dragged, this, [this, card](QPoint position) {
        const QPoint inside = widget()->mapFromGlobal(position);
        ensureVisible(inside.x(), inside.y(), 0, Gap);
        markDropTarget(cardAt(position) == card ? nullptr : cardAt(position));
    });
    connect(card, &ChartCard::dropped, this, [this, card](QPoint position) {
        markDropTarget(nullptr);
        moveChart(*card, cardAt(position));
    });
    connect(card, &ChartCard::moveRequested, this, [this, card, key](bool isEarlier) {
        // Side by side, a chart has several cards.
        qsizetype index = m_cards.indexOf(card);
        while (m_cards.value(index) && m_cards[index]->plan().key == key)
            index += isEarlier ? -1 : 1;
        moveChart(*card, m_cards.value(index));
    });
    return card;
}

ChartCard *ChartGrid::cardAt(QPoint globalPosition) const
{
    const QPoint position = widget()->mapFromGlobal(globalPosition);
    const auto found = std::ranges::find_if(
        m_cards, [position](const ChartCard *card) { return card->geometry().contains(position); });
    return found == m_cards.end() ? nullptr : *found;
}

void ChartGrid::markDropTarget(const ChartCard *target)
{
    for (ChartCard *card : std::as_const(m_cards))
        setLook(card, card == target ? QStringLiteral("drop-target") : QStringLiteral("card"));
}

void ChartGrid::moveChart(const ChartCard &card, const ChartCard *target)
{
    if (!target)
        return;
    emit layoutChangeRequested([key = card.plan().key, displaced = target->plan().key,
                                plans = m_plans](ChartLayout &layout) { layout.move(key, displaced, plans); });
}

void ChartGrid::arrange()
{
    const QSize room = viewport()->size();
    const QList<PanelLayout> layouts = panelLayouts();
    int rows = 0;
    int columns = 1;
    for (const PanelLayout &layout : layouts) {
        rows += layout.rows;
        columns = std::max(columns, layout.columns);
    }
    const int fitting = std::clamp((room.height() + Gap) / (LowestCard + Gap), 1, room.height() > 800 ? 3 : 2);
    const double rowsInView = rows <= fitting ? std::max(rows, 1) : fitting == 1 ? RowsInALowGrid : fitting;
    const int headings = rows <= fitting ? int(m_headings.size()) * HeadingHeight : 0;
    const int rowPitch = std::max(int((room.height() - headings + Gap) / rowsInView), LowestCard + Gap);
    const int columnPitch = (room.width() + Gap) / columns;

    int top = 0;
    qsizetype next = 0;
    for (qsizetype i = 0; i < layouts.size(); ++i) {
        if (QToolButton *heading = m_headings.value(m_sections[i].name)) {
            heading->setGeometry(0, top - (top > 0 ? Gap / 3 : 0), std::min(heading->sizeHint().width(), room.width()),
                                 HeadingHeight - Gap / 3);
            top += HeadingHeight;
        }
        for (const PanelLayout::Place &place : layouts[i].places)
            m_cards[next++]->setGeometry(place.column * columnPitch, top + place.row * rowPitch, columnPitch - Gap,
                                         rowPitch - Gap);
        top += layouts[i].rows * rowPitch;
    }
    const bool endsWithCard = !layouts.isEmpty() && layouts.back().rows > 0;
    const int bottom = endsWithCard ? top - Gap : top;
    const int messageHeight = layouts.isEmpty() ? room.height() : m_message->text().isEmpty() ? 0 : MessageHeight;
    m_message->setGeometry(0, bottom, room.width(), messageHeight);
    widget()->resize(room.width(), bottom + messageHeight);
}

bool ChartGrid::viewportEvent(QEvent *event)
{
    if (event->type() == QEvent::Resize)
        arrange();
    return QScrollArea::viewportEvent(event);
}

} // namespace trainscope
