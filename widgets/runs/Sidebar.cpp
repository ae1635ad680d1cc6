#include "widgets/runs/Sidebar.h"

#include "core/workspace/Workspace.h"
#include "widgets/common/Controls.h"
#include "widgets/runs/RunDelegate.h"
#include "widgets/runs/RunListModel.h"
#include "widgets/theme/Theme.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QMouseEvent>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QTreeView>

namespace trainscope {

using namespace std::chrono_literals;
using namespace theme::space;

namespace {

QObject *objectAt(const QModelIndex &index)
{
    return index.data(RunListModel::ObjectRole).value<QObject *>();
}

QStringList statusesInView(const QTreeView &tree)
{
    QStringList statuses;
    for (QModelIndex row = tree.indexAt({1, 1}); row.isValid(); row = tree.indexBelow(row)) {
        if (tree.visualRect(row).top() > tree.viewport()->height())
            break;
        statuses += row.data(RunListModel::StatusRole).toString();
    }
    return statuses;
}

} // namespace

Sidebar::Sidebar(Workspace &workspace, QWidget *parent)
    : QFrame(parent)
    , m_workspace(workspace)
    , m_model(new RunListModel(workspace, this))
    , m_filter(makeFilterField(tr("Search runs")))
    , m_tree(new QTreeView)
    , m_refresh([this] { refresh(); }, 200ms)
    , m_measure([this] { measureNames(); }, 200ms)
{
    setLook(this, "sidebar");
    m_tree->setModel(m_model);
    m_tree->setItemDelegate(new RunDelegate(m_tree));
    m_tree->setAccessibleName(tr("Hosts and runs"));
    m_tree->setHeaderHidden(true);
    m_tree->setIndentation(0);
    m_tree->setExpandsOnDoubleClick(false);
    m_tree->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_tree->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_tree->setMouseTracking(true);
    m_tree->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_tree->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_tree->setContextMenuPolicy(Qt::CustomContextMenu);
    m_tree->viewport()->installEventFilter(this);
    showFolds();

    QPushButton *add = makePrimaryButton(tr("Add host or run"));
    add->setIcon(theme::icon("add", &theme::Colors::onAccent));
    add->setFocusPolicy(Qt::TabFocus);
    m_filter->setToolTip(plainToolTip(tr("A name, tag, note, project, host or status, or a setting such as lr>=0.01")));

    QBoxLayout *top = makeColumn(Small, nullptr, {Tight, 0, Tight, 0});
    top->addWidget(add);
    top->addWidget(m_filter);

    QBoxLayout *column = makeColumn(Tight, this, {Small, Medium, Small, Small});
    column->addLayout(top);
    column->addWidget(m_tree, 1);

    connect(add, &QPushButton::clicked, this, &Sidebar::addRequested);
    connect(m_filter, &QLineEdit::textChanged, this, [this](const QString &text) {
        const QScopedValueRollback adjusting(m_adjusting, true);
        m_model->setFilter(text);
    });
    connect(m_model, &QAbstractItemModel::modelReset, this, [this] {
        showFolds();
        showCurrent();
        m_measure.request();
    });
    const auto rename = [this](Project *project, const QString &name) {
        emit chosen(&m_workspace.projects().rename(*project, name), {});
    };
    connect(m_model, &RunListModel::renameRequested, this, rename, Qt::QueuedConnection);
    connect(m_model, &QAbstractItemModel::dataChanged, &m_measure, &Throttle::request);
    connect(m_tree, &QTreeView::expanded, this, [this](const QModelIndex &index) { rememberFold(index, false); });
    connect(m_tree, &QTreeView::collapsed, this, [this](const QModelIndex &index) { rememberFold(index, true); });
    connect(m_tree->selectionModel(), &QItemSelectionModel::selectionChanged, this, &Sidebar::announceSelection);
    connect(m_tree, &QTreeView::entered, this, [this](const QModelIndex &index) { emit hovered(objectAt(index)); });
    connect(m_tree, &QTreeView::viewportEntered, this, [this] { emit hovered(nullptr); });
    connect(m_tree, &QTreeView::customContextMenuRequested, this, [this](QPoint position) {
        if (m_tree->indexAt(position).isValid())
            emit menuRequested(m_tree->viewport()->mapToGlobal(position));
    });
    connect(&workspace, &Workspace::runChanged, &m_refresh, &Throttle::request);
    connect(&workspace, &Workspace::projectChanged, &m_refresh, &Throttle::request);
    connect(&workspace, &Workspace::projectChanged, &m_measure, &Throttle::request);
    connect(&workspace, &Workspace::machineChanged, &m_refresh, &Throttle::request);

    // Ages and countdowns move without any event.
    auto *clock = new QTimer(this);
    connect(clock, &QTimer::timeout, this, [this, shown = QStringList()]() mutable {
        const QStringList statuses = statusesInView(*m_tree);
        if (statuses != shown)
            m_refresh.request();
        shown = statuses;
    });
    clock->start(1s);
}

void Sidebar::setCurrent(QObject *object, const QList<Run *> &runs)
{
    m_current = object;
    m_selected = runs;
    if (!m_adjusting)
        showCurrent();
}

void Sidebar::setHighlighted(const QSet<const QObject *> &runs)
{
    m_model->setHighlighted(runs);
    m_tree->viewport()->update();
}

void Sidebar::refresh()
{
    m_tree->viewport()->update();
}

void Sidebar::measureNames()
{
    constexpr int Surround = 2 * Small + Medium;
    int widest = 0;
    size_t hash = qHash(m_tree->viewport()->width());
    for (const Run *run : m_workspace.runs())
        hash = qHash(run->spec().name, hash);
    if (hash == m_namesHash)
        return;
    m_namesHash = hash;
    const QFontMetrics metrics = m_tree->fontMetrics();
    for (const Run *run : m_workspace.runs())
        widest = std::max(widest, RunDelegate::widthFor(run->spec().name, metrics));
    emit widthWanted(widest + Surround);
    m_tree->doItemsLayout();
}

/// A search shows all that it finds.
void Sidebar::showFolds()
{
    const QScopedValueRollback adjusting(m_adjusting, true);
    for (int row = 0; row < m_model->rowCount(); ++row) {
        const QModelIndex index = m_model->index(row, 0);
        const auto *project = qobject_cast<Project *>(objectAt(index));
        m_tree->setExpanded(index, m_model->isFiltered() || (project ? !project->spec().isFolded : m_isArchiveOpen));
    }
}

void Sidebar::rememberFold(const QModelIndex &index, bool isFolded)
{
    if (m_adjusting || m_model->isFiltered())
        return;
    if (auto *project = qobject_cast<Project *>(objectAt(index)))
        project->edit([isFolded](ProjectSpec &spec) { spec.isFolded = isFolded; });
    else
        m_isArchiveOpen = !isFolded;
}

void Sidebar::focusFilter()
{
    m_filter->setFocus();
    m_filter->selectAll();
}

void Sidebar::announceSelection()
{
    const QModelIndexList selected = m_tree->selectionModel()->selectedIndexes();
    if (m_adjusting || selected.isEmpty())
        return;
    QList<Run *> runs;
    for (const QModelIndex &index : selected)
        runs += qobject_cast<Run *>(objectAt(index));
    runs.removeAll(nullptr);
    QObject *current = objectAt(selected.contains(m_tree->currentIndex()) ? m_tree->currentIndex() : selected.back());
    if (!current && runs.isEmpty())
        return;
    const QScopedValueRollback adjusting(m_adjusting, true);
    emit chosen(runs.isEmpty() || runs.contains(current) ? current : runs.back(), runs);
}

void Sidebar::renameCurrent()
{
    m_tree->edit(m_tree->currentIndex());
}

void Sidebar::step(bool down)
{
    const auto after = [&](const QModelIndex &row) { return down ? m_tree->indexBelow(row) : m_tree->indexAbove(row); };
    const auto isHeading = [](const QModelIndex &row) {
        const RunListModel::Kind kind = RunListModel::kindOf(row);
        return kind == RunListModel::Kind::Project || kind == RunListModel::Kind::Archive;
    };
    QModelIndex next = m_tree->currentIndex().isValid() ? after(m_tree->currentIndex()) : m_model->index(0, 0);
    while (next.isValid() && isHeading(next))
        next = after(next);
    if (next.isValid())
        m_tree->selectionModel()->setCurrentIndex(next, QItemSelectionModel::ClearAndSelect);
}

void Sidebar::showCurrent()
{
    const QScopedValueRollback adjusting(m_adjusting, true);
    // Scrolling to a run would open its project.
    const QModelIndex current = m_model->indexOf(m_current);
    m_tree->setAutoScroll(!current.parent().isValid() || m_tree->isExpanded(current.parent()));
    m_tree->selectionModel()->setCurrentIndex(current, QItemSelectionModel::ClearAndSelect);
    m_tree->setAutoScroll(true);
    QItemSelection selection;
    for (const Run *run : std::as_const(m_selected)) {
        if (const QModelIndex index = m_model->indexOf(run); index.isValid())
            selection.select(index, index);
    }
    m_tree->selectionModel()->select(selection, QItemSelectionModel::Select);
}

bool Sidebar::eventFilter(QObject *watched, QEvent *event)
{
    switch (event->type()) {
    case QEvent::Leave:
        emit hovered(nullptr);
        break;
    case QEvent::Resize:
        m_measure.request();
        break;
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
    case QEvent::MouseButtonRelease:
        return takeClick(*static_cast<QMouseEvent *>(event));
    default:
        break;
    }
    return QFrame::eventFilter(watched, event);
}

/// A click on a tick overlays the run, and one on an arrow folds the project. Neither selects.
bool Sidebar::takeClick(const QMouseEvent &event)
{
    const QModelIndex index = m_tree->indexAt(event.pos());
    const RunListModel::Kind kind = RunListModel::kindOf(index);
    const QVariant tick = index.data(Qt::CheckStateRole);
    const bool isOnTick = RunDelegate::isOnTick(m_tree->visualRect(index), event.pos());
    const bool folds = kind == RunListModel::Kind::Archive || (kind == RunListModel::Kind::Project && isOnTick);
    if (event.button() != Qt::LeftButton || !(folds || (tick.isValid() && isOnTick)))
        return false;
    if (event.type() == QEvent::MouseButtonRelease)
        return true;
    if (folds)
        m_tree->setExpanded(index, !m_tree->isExpanded(index));
    else
        m_model->setData(index, tick.toInt() == Qt::Checked ? Qt::Unchecked : Qt::Checked, Qt::CheckStateRole);
    return true;
}

} // namespace trainscope
