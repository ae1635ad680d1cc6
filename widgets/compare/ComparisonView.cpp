#include "widgets/compare/ComparisonView.h"

#include "core/runs/Run.h"
#include "widgets/common/SortMenu.h"
#include "widgets/compare/ComparisonDelegate.h"
#include "widgets/compare/ComparisonModel.h"
#include "widgets/theme/Theme.h"

#include <QAbstractItemModel>
#include <QHeaderView>
#include <QItemSelectionModel>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QTableView>

#include <array>
#include <set>

namespace trainscope {

namespace {

constexpr int WidestColumn = 240;
constexpr int WidestName = 330;
constexpr int RowsMeasured = 40;

} // namespace

ComparisonView::ComparisonView(ComparisonModel &model, QWidget *parent)
    : QSplitter(parent)
    , m_model(model)
    , m_selection(new QItemSelectionModel(&model, this))
{
    setHandleWidth(1);
    addSortMenu(*this, model, [this](int column) { sortBy(column); });
    setChildrenCollapsible(false);
    setObjectName("panes");
    m_panes = {addPane(tr("Runs compared")), addPane(tr("Results")), addPane(tr("Settings compared"))};
    for (QTableView *pane : std::as_const(m_panes)) {
        for (QTableView *other : std::as_const(m_panes))
            connect(pane->verticalScrollBar(), &QScrollBar::valueChanged, other->verticalScrollBar(),
                    &QScrollBar::setValue);
    }

    connect(this, &QSplitter::splitterMoved, this, [this] { m_isSizedByHand = true; });
    connect(&model, &QAbstractItemModel::modelAboutToBeReset, this, [this] { m_selectedBeforeReset = selectedRuns(); });
    connect(&model, &QAbstractItemModel::modelReset, this, &ComparisonView::showColumns);
    connect(&model, &QAbstractItemModel::headerDataChanged, this, &ComparisonView::widenColumns);
    connect(m_selection, &QItemSelectionModel::selectionChanged, this, [this] {
        const QList<Run *> runs = selectedRuns();
        Run *current = m_model.runAt(m_selection->currentIndex().row());
        if (!m_adjusting)
            emit chosen(runs.contains(current) ? current : runs.value(0), runs);
    });
}

QTableView *ComparisonView::addPane(const QString &name)
{
    auto *pane = new QTableView;
    pane->setAccessibleName(name);
    pane->setModel(&m_model);
    pane->setSelectionModel(m_selection);
    pane->setItemDelegate(new ComparisonDelegate(pane));
    pane->setSelectionBehavior(QAbstractItemView::SelectRows);
    pane->setShowGrid(false);
    pane->setTabKeyNavigation(false);
    pane->setMouseTracking(true);
    pane->setContextMenuPolicy(Qt::CustomContextMenu);
    pane->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    // All have one, so that their rows stay level at the bottom too.
    pane->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    pane->horizontalScrollBar()->setEnabled(false);
    connect(pane->horizontalScrollBar(), &QScrollBar::rangeChanged, pane,
            [pane](int, int most) { pane->horizontalScrollBar()->setEnabled(most > 0); });
    pane->verticalHeader()->hide();
    pane->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + theme::space::Medium);

    QHeaderView *header = pane->horizontalHeader();
    header->setHighlightSections(false);
    header->setSortIndicatorShown(true);
    header->setStretchLastSection(true);
    header->setFixedHeight(2 * fontMetrics().height() + theme::space::Medium);
    addWidget(pane);

    connect(header, &QHeaderView::sectionClicked, this, &ComparisonView::sortBy);
    connect(pane, &QTableView::entered, this,
            [this](const QModelIndex &index) { emit hovered(m_model.runAt(index.row())); });
    connect(pane, &QTableView::viewportEntered, this, [this] { emit hovered(nullptr); });
    connect(pane, &QTableView::customContextMenuRequested, this, [this, pane](QPoint position) {
        if (m_selection->hasSelection())
            emit menuRequested(pane->viewport()->mapToGlobal(position));
    });
    return pane;
}

ComparisonView::Pane ComparisonView::paneOf(int column) const
{
    using Kind = Comparison::Column::Kind;
    const Kind kind = m_model.comparison().columns[column].kind;
    return kind == Kind::Name ? Names : kind == Kind::Setting || kind == Kind::Remark ? Settings : Results;
}

void ComparisonView::showColumns()
{
    const int columns = m_model.columnCount();
    for (int column = 0; column < columns; ++column) {
        for (int pane = 0; pane < PaneCount; ++pane)
            m_panes[pane]->setColumnHidden(column, pane != paneOf(column));
    }
    const bool hasSettings = columns > 0 && paneOf(columns - 1) == Settings;
    m_panes[Settings]->setVisible(hasSettings);
    m_panes[Names]->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_panes[Results]->setVerticalScrollBarPolicy(hasSettings ? Qt::ScrollBarAlwaysOff : Qt::ScrollBarAsNeeded);
    m_widths.clear();
    widenColumns();
    select(m_selectedBeforeReset);
}

/// Columns only widen while figures change, so that the table stays still.
void ComparisonView::widenColumns()
{
    const bool isNew = m_widths.isEmpty();
    m_widths.resize(m_model.columnCount());
    for (int column = 0; column < m_widths.size() && (isNew || paneOf(column) != Settings); ++column) {
        QTableView *pane = m_panes[paneOf(column)];
        int width = 0;
        for (const QString &line : m_model.headerData(column, Qt::Horizontal, Qt::DisplayRole).toString().split(u'\n'))
            width = std::max(width, fontMetrics().horizontalAdvance(line) + theme::space::Large + theme::space::Small);
        QStyleOptionViewItem option;
        for (int row = 0; row < std::min(m_model.rowCount(), RowsMeasured); ++row)
            width = std::max(width, pane->itemDelegate()->sizeHint(option, m_model.index(row, column)).width());
        width = std::min(width, paneOf(column) == Names ? WidestName : WidestColumn);
        if (width > m_widths[column]) {
            m_widths[column] = width;
            pane->setColumnWidth(column, width);
        }
    }
    for (QTableView *pane : std::as_const(m_panes))
        pane->horizontalHeader()->setSortIndicator(m_model.sortColumn(), m_model.sortOrder());
    shareWidth();
}

void ComparisonView::shareWidth()
{
    if (m_isSizedByHand)
        return;
    std::array<int, PaneCount> wanted{};
    for (int column = 0; column < m_widths.size(); ++column)
        wanted[paneOf(column)] += m_widths[column];
    const int room = width() - wanted[Names];
    const int settings =
        std::min(wanted[Settings] + theme::space::Medium, std::max(room - wanted[Results], room * 2 / 5));
    int results = room - settings;
    // A number cut at the divider would read as another.
    for (int column = int(m_widths.size()) - 1, edge = wanted[Results]; column >= 0 && edge > results; --column) {
        edge -= paneOf(column) == Results ? m_widths[column] : 0;
        results = edge > 0 ? std::min(results, edge) : results;
    }
    setSizes({wanted[Names], results, room - results});
}

void ComparisonView::sortBy(int column)
{
    const Qt::SortOrder reversed = m_model.sortOrder() == Qt::AscendingOrder ? Qt::DescendingOrder : Qt::AscendingOrder;
    m_model.sort(column, column == m_model.sortColumn() ? reversed : m_model.comparison().naturalOrder(column));
}

QList<Run *> ComparisonView::selectedRuns() const
{
    QList<Run *> runs;
    std::set<int> rows;
    for (const QItemSelectionRange &range : m_selection->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row)
            rows.insert(row);
    }
    for (const int row : rows)
        runs += m_model.comparison().rows[row].runs();
    return runs;
}

void ComparisonView::setCurrent(const Run *run)
{
    if (!selectedRuns().contains(run))
        select({m_model.runAt(m_model.comparison().rowOf(run))});
}

void ComparisonView::select(const QList<Run *> &runs)
{
    const QScopedValueRollback adjusting(m_adjusting, true);
    QItemSelection rows;
    for (const Run *run : runs) {
        if (const QModelIndex index = m_model.index(m_model.comparison().rowOf(run), 0); index.isValid())
            rows.select(index, index);
    }
    m_selection->select(rows, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    // The keys go on from the selected row, but the table stays where the user scrolled it.
    if (!rows.isEmpty() && !m_selection->rowIntersectsSelection(m_selection->currentIndex().row())) {
        const int scrolled = m_panes[Names]->verticalScrollBar()->value();
        m_selection->setCurrentIndex(rows.front().topLeft(), QItemSelectionModel::NoUpdate);
        m_panes[Names]->verticalScrollBar()->setValue(scrolled);
    }
}

void ComparisonView::leaveEvent(QEvent *)
{
    emit hovered(nullptr);
}

void ComparisonView::resizeEvent(QResizeEvent *event)
{
    QSplitter::resizeEvent(event);
    shareWidth();
}

} // namespace trainscope
