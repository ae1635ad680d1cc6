#include "widgets/compare/CompareTab.h"

#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/compare/GroupTable.h"
#include "core/compare/RunFilter.h"
#include "core/workspace/Workspace.h"
#include "widgets/common/Controls.h"
#include "widgets/common/Splitter.h"
#include "widgets/compare/ColumnsMenu.h"
#include "widgets/compare/ComparisonModel.h"
#include "widgets/compare/ComparisonView.h"
#include "widgets/compare/RankingBar.h"
#include "widgets/compare/SweepPlots.h"
#include "widgets/theme/Theme.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QToolButton>

#include <functional>

using namespace std::chrono_literals;

namespace trainscope {

using namespace theme::space;

namespace {

constexpr qsizetype PointsPerRefresh = 1'500'000;
constexpr int ManyRuns = 200;
constexpr int RestFactor = 30;
const QString PlotsKey = QStringLiteral("compare_plots");

} // namespace

CompareTab::CompareTab(Workspace &workspace, QWidget *parent)
    : QFrame(parent)
    , m_workspace(workspace)
    , m_model(new ComparisonModel(this))
    , m_view(new ComparisonView(*m_model))
    , m_plots(new SweepPlots)
    , m_ranking(new RankingBar)
    , m_columns(new ColumnsMenu(workspace.view(), this))
    , m_filter(makeFilterField(tr("Filter by name, tag or lr=0.01")))
    , m_listGroups(makeFlatButton(tr("By group")))
    , m_showPlots(makeFlatButton(tr("Plots")))
    , m_clearPick(makeLinkButton({}))
    , m_baseline(makeLinkButton({}))
    , m_best(new ElidedLabel({}, Qt::ElideMiddle))
    , m_summary(new ElidedLabel("muted"))
    , m_rebuild([this] { rebuild(); }, 300ms)
{
    setLook(this, "card");
    m_best->setFont(theme::font(1.1, QFont::DemiBold));

    QBoxLayout *verdict = makeRow(Medium, nullptr, {Tight, 0, 0, 0});
    verdict->addWidget(m_best);
    verdict->addWidget(m_summary, 1);
    verdict->addWidget(m_baseline);

    auto *splitter = new QSplitter(Qt::Vertical);
    splitter->setHandleWidth(Small);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(m_plots);
    splitter->addWidget(m_view);
    splitter->setSizes({400, 600});
    rememberSizes(*splitter, workspace, "plots_split");

    QBoxLayout *column = makeColumn(Small, this, {Medium, Medium, Medium, Tight});
    column->addLayout(verdict);
    column->addLayout(makeControls());
    column->addWidget(splitter, 1);
    connectControls();
}

QLayout *CompareTab::makeControls()
{
    setLook(m_filter, "compact");
    m_filter->setMaximumWidth(240);
    m_listGroups->setCheckable(true);
    m_listGroups->setToolTip(tr("A row for each group: mean ± standard deviation"));
    m_showPlots->setCheckable(true);

    QBoxLayout *controls = makeRow(Medium);
    controls->addWidget(m_filter, 1);
    controls->addWidget(m_ranking);
    controls->addWidget(m_clearPick);
    controls->addStretch();
    controls->addWidget(m_listGroups);
    controls->addWidget(m_showPlots);
    controls->addWidget(makeMenuButton(tr("Columns"), m_columns));
    return controls;
}

void CompareTab::connectControls()
{
    connect(m_view, &ComparisonView::chosen, this, &CompareTab::chosen);
    connect(m_view, &ComparisonView::hovered, this, &CompareTab::hovered);
    connect(m_view, &ComparisonView::menuRequested, this, &CompareTab::menuRequested);
    connect(m_plots, &SweepPlots::chosen, this, [this](Run *run) { emit chosen(run, {run}); });
    connect(m_plots, &SweepPlots::hovered, this, &CompareTab::hovered);
    connect(m_plots, &SweepPlots::brushed, this, &CompareTab::pick);
    connect(m_clearPick, &QToolButton::clicked, this, [this] { pick({}); });

    connect(m_filter, &QLineEdit::textChanged, this, &CompareTab::rebuild);
    connect(m_columns, &ColumnsMenu::viewChanged, this, &CompareTab::rebuild);
    connect(m_listGroups, &QToolButton::clicked, this,
            [this](bool isOn) { m_project->edit([isOn](ProjectSpec &spec) { spec.listsGroups = isOn; }); });
    connect(m_showPlots, &QToolButton::clicked, this, [this](bool isOn) {
        m_workspace.view().setFlag(PlotsKey, isOn);
        pick({});
    });
    connect(m_baseline, &QToolButton::clicked, this,
            [this] { m_project->setBaseline(m_project->baseline() == m_selected ? nullptr : m_selected.data()); });
}

void CompareTab::select(Run &run)
{
    m_selected = &run;
    Project &project = m_workspace.projectOf(run);
    if (m_project == &project)
        return;
    m_project = &project;
    m_model->forgetSort();
    const QSignalBlocker blocker(m_filter);
    m_filter->clear();

    disconnect(m_projectEdits);
    m_projectEdits =
        connect(&project, &Project::specChanged, this, [this, ranking = project.spec().series.ranking]() mutable {
            if (ranking != m_project->spec().series.ranking)
                m_model->forgetSort();
            ranking = m_project->spec().series.ranking;
            if (isVisible())
                rebuild();
        });
}

void CompareTab::refresh(Run &selected)
{
    const bool isOther = m_selected != &selected || m_project != &m_workspace.projectOf(selected);
    select(selected);
    if (isOther)
        rebuild();
    else if (m_nextRefresh.hasExpired())
        m_rebuild.request();
}

void CompareTab::showEvent(QShowEvent *)
{
    rebuild();
}

void CompareTab::setHighlighted(const QSet<const QObject *> &runs)
{
    m_model->setHighlighted(runs);
    m_plots->setHighlighted(runs);
}

Comparison CompareTab::compare(qsizetype budget)
{
    Run *baseline = m_project->baseline();
    QList<Run *> runs = m_project->runs();
    const RunFilter filter(m_filter->text());
    const bool onlyTicked = m_workspace.view().flag(ColumnsMenu::OnlyTickedKey);
    runs.removeIf([&](const Run *run) {
        return run != baseline && ((onlyTicked && !run->spec().shown) || !filter.matches(*run));
    });
    const auto peakOf = [this](const Run &run) {
        const auto peak = m_workspace.machineOf(run).devices().history().peakOf(run.spec().path);
        return peak ? std::optional(peak->mib) : std::nullopt;
    };
    Comparison table = m_comparer.compare(runs, {m_workspace.view().flag(ColumnsMenu::OnlyDifferencesKey, true), budget,
                                                 std::bind_front(&Workspace::sourceOf, &m_workspace), peakOf,
                                                 m_project->spec().series});
    table.baseline = baseline;
    return table;
}

Comparison CompareTab::narrowed(Comparison table, const Brushes &brushes) const
{
    if (!brushes.isEmpty()) {
        QList<Comparison::Entry> picked;
        for (int row = 0; row < table.rows.size(); ++row) {
            if (isPicked(table, row, brushes))
                picked += table.rows.at(row);
        }
        table.rows = picked;
    }
    table.removeColumns(m_project->spec().hiddenColumns);
    return table;
}

CompareTab::Tables CompareTab::wholeTables(Run &selected)
{
    select(selected);
    Tables tables{narrowed(compare(std::numeric_limits<qsizetype>::max()), m_project->brushes())};
    m_model->sortLikewise(tables.runs);
    if (m_project->hasGroups()) {
        tables.groups = tableOfGroups(tables.runs, m_project->groups());
        tables.listsGroups = m_project->spec().listsGroups;
        m_model->sortLikewise(*tables.groups);
    }
    return tables;
}

void CompareTab::pick(const Brushes &brushes)
{
    ++m_tableCount;
    showTable(compare(PointsPerRefresh), brushes);
}

void CompareTab::rebuild()
{
    if (!m_project)
        return;
    QElapsedTimer cost;
    cost.start();
    const Comparison table = compare(PointsPerRefresh);
    const quint64 number = ++m_tableCount;
    if (table.rows.size() <= ManyRuns)
        return showTable(table, m_project->brushes());

    // A table of thousands follows its runs less closely, and lets the window answer between its two halves.
    m_nextRefresh.setRemainingTime(RestFactor * cost.elapsed());
    QTimer::singleShot(2, this, [this, table, number] {
        if (number == m_tableCount)
            showTable(table, m_project->brushes());
    });
}

void CompareTab::showTable(const Comparison &all, const Brushes &brushes)
{
    Comparison table = narrowed(all, brushes);
    QSet<const Run *> picked;
    for (const Comparison::Entry &row : brushes.isEmpty() ? QList<Comparison::Entry>() : table.rows)
        picked += row.run;
    m_project->pick(brushes, picked);

    const QHash<const Run *, int> colors = m_project->colors();
    if (m_project->spec().listsGroups && m_project->hasGroups())
        table = tableOfGroups(table, m_project->groups());
    m_model->setComparison(std::move(table), colors);
    m_view->setCurrent(m_selected);

    // Thousands of lines would hold up the table, and say little.
    const bool canPlot = SweepPlots::canShow(all);
    m_showPlots->setVisible(canPlot);
    m_showPlots->setChecked(m_workspace.view().flag(PlotsKey, m_project->runs().size() <= MostDrawnRuns));
    m_plots->setVisible(canPlot && m_showPlots->isChecked());
    m_plots->setContent(m_plots->isHidden() ? SweepPlot::Content() : SweepPlot::Content{all, {}, colors, brushes});
    showControls(all);
    showSummary();
}

void CompareTab::showControls(const Comparison &all)
{
    m_ranking->showProject(*m_project);
    m_columns->setTable(*m_project, all);
    m_listGroups->setVisible(m_project->hasGroups());
    m_listGroups->setChecked(m_project->spec().listsGroups);
    m_clearPick->setVisible(!m_project->brushes().isEmpty());
    m_clearPick->setText(tr("%1 of %2 picked · Clear").arg(m_project->pickedCount()).arg(all.rows.size()));

    const Comparison &table = m_model->comparison();
    const int row = table.rowOf(m_selected);
    m_baseline->setVisible(row >= 0 && (table.rows.size() > 1 || m_project->baseline()));
    if (row >= 0) {
        m_baseline->setText(m_project->baseline() == m_selected ? tr("Clear the baseline") : tr("Use as baseline"));
        m_baseline->setToolTip(plainToolTip(tr("Show differences from %1").arg(table.textAt(row, 0))));
    }
}

void CompareTab::showSummary()
{
    const Comparison &table = m_model->comparison();
    const int best = table.bestRow(table.leadColumn);
    if (table.rows.size() < 2 || best < 0) {
        m_best->setText(table.rows.isEmpty()     ? tr("No run matches")
                        : table.rows.size() == 1 ? table.textAt(0, 0)
                                                 : tr("%1 runs").arg(table.rows.size()));
        m_summary->setText(m_project->runs().size() < 2
                               ? tr("Add another run, a parent folder or a glob such as runs/*/train.log.")
                           : table.rows.size() < 2 ? tr("Change the filter to see more.")
                                                   : tr("None has a loss or an accuracy yet."));
        return;
    }

    const Comparison::Column &lead = table.columns[table.leadColumn];
    const QString name = table.textAt(best, 0);
    QString result = tr("%1, %2: %3").arg(lead.title, lead.detail, table.textAt(best, table.leadColumn));
    if (table.isGrouped)
        result = tr("%1, n=%2").arg(result).arg(table.rows[best].cells[table.leadColumn].count);
    QStringList settings = table.variedSettingsAt(best);
    settings.removeIf([&name](const QString &setting) { return name.contains(setting); });
    m_best->setText(tr("Best of %1: %2").arg(formatCount(table.rows.size()), name));
    if (!settings.isEmpty())
        result = tr("%1, with %2").arg(result, settings.join(", "));
    m_summary->setText(joinNonEmpty({result, table.caveat()}, QStringLiteral(" · ")));
}

} // namespace trainscope
