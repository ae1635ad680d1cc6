#include "widgets/runs/ChartsTab.h"

#include "core/base/Units.h"
#include "core/compare/CustomPlans.h"
#include "core/formulas/SeriesNames.h"
#include "core/workspace/Workspace.h"
#include "widgets/charts/ChartToolBar.h"
#include "widgets/charts/CustomChartDialog.h"
#include "widgets/charts/Legend.h"
#include "widgets/common/Controls.h"
#include "widgets/common/Splitter.h"
#include "widgets/devices/DevicePanel.h"
#include "widgets/runs/Tiles.h"
#include "widgets/theme/Theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QSplitter>
#include <QToolButton>

namespace trainscope {

namespace {
constexpr int MostRanksInLegend = 8;
}

ChartsTab::ChartsTab(Workspace &workspace, QWidget *parent)
    : QWidget(parent)
    , m_workspace(workspace)
    , m_settings(new ChartSettings(this))
    , m_tiles(new Tiles)
    , m_legend(new Legend)
    , m_grid(new ChartGrid(*m_settings))
    , m_devices(new DevicePanel(workspace))
    , m_leftOut(makeWrappingLabel({}, "muted"))
    , m_clearPick(makeLinkButton({}))
{
    loadSettings();
    auto *toolBar = new ChartToolBar(*m_settings, this);
    m_toolBar = toolBar;

    auto *charts = new QWidget;
    QBoxLayout *column = makeColumn(theme::space::Small + 2, charts);
    column->addWidget(m_tiles);
    column->addWidget(m_legend);
    column->addWidget(m_leftOut);
    m_leftOut->hide();
    column->addWidget(m_clearPick);
    column->addWidget(m_grid, 1);

    auto *splitter = new QSplitter;
    splitter->setHandleWidth(theme::space::Medium);
    splitter->addWidget(charts);
    splitter->addWidget(m_devices);
    splitter->setStretchFactor(0, 1);
    splitter->setCollapsible(0, false);
    splitter->setSizes({3 * DevicePanel::UsualWidth, DevicePanel::UsualWidth});
    rememberSizes(*splitter, workspace, "devices_split");
    makeRow(0, this)->addWidget(splitter);

    connect(toolBar, &ChartToolBar::filterChanged, m_grid, &ChartGrid::setFilter);
    connect(m_tiles, &Tiles::batchSizeRequested, this, &ChartsTab::batchSizeRequested);
    connect(m_grid, &ChartGrid::pointActivated, this, &ChartsTab::pointActivated);
    connect(m_grid, &ChartGrid::layoutChangeRequested, this, &ChartsTab::changeLayout);
    connect(m_grid, &ChartGrid::editRequested, this, &ChartsTab::editChart);
    connect(m_grid, &ChartGrid::maximizedChanged, this, &ChartsTab::refreshRequested);
    connect(&m_computed, &ComputedLines::changed, this, &ChartsTab::refreshRequested);
    connect(m_clearPick, &QToolButton::clicked, this, [this] { m_workspace.projectOf(*m_selected).clearPick(); });
    connect(m_settings, &ChartSettings::optionsChanged, this, &ChartsTab::saveSettings);
}

void ChartsTab::setCompact(bool isCompact)
{
    m_tiles->setCompact(isCompact);
}

void ChartsTab::refresh(Run &selected)
{
    m_selected = &selected;
    m_tiles->show(selected);
    m_tiles->setVisible(!m_grid->isMaximized());
    if (m_grid->isMaximized())
        m_devices->hide();
    else
        m_devices->refresh(m_workspace.siteOf(selected), &selected);

    const Project &project = m_workspace.projectOf(selected);
    m_clearPick->setVisible(!project.brushes().isEmpty());
    m_clearPick->setText(
        tr("Only the %1 runs that were picked in Compare are drawn. Show all").arg(project.pickedCount()));

    Basis basis{project.shownWith(&selected), {m_computed.revision()}};
    basis.runsLeftOut = limitForCharts(basis.groups, &selected);
    for (const RunGroup &group : std::as_const(basis.groups)) {
        for (const Run *run : group.runs)
            basis.revisions.insert(basis.revisions.end(), {run->metrics().revision(), run->specRevision()});
    }
    basis.marks = marksOf(selected, m_workspace.checkpointsOf(selected).all());
    basis.layout = project.spec().charts;
    basis.isSettled = selected.metrics().recordCount() > 0 || selected.isSettled();
    basis.isMaximized = m_grid->isMaximized();
    if (basis != m_basis) {
        m_basis = std::move(basis);
        plan(m_computed);
    }
}

Charts ChartsTab::chartsToExport(Run &selected)
{
    refresh(selected);
    ComputedLines atOnce(ComputedLines::Mode::AtOnce);
    plan(atOnce);
    return m_grid->charts();
}

void ChartsTab::plan(ComputedLines &computed)
{
    const QList<RunGroup> &groups = m_basis->groups;
    QList<ChartPlan> plans = planAllCharts(groups, m_basis->layout, computed);
    const auto usual = std::ranges::find_if_not(std::as_const(plans), &ChartPlan::isCustom);
    showLegend(usual == plans.cend() ? legendOf(groups) : usual->legend);
    m_leftOut->setText(tr("Charts draw the first %1 runs with their groups, so %2 ticked runs are left out. Untick "
                          "some, or use the Compare tab.")
                           .arg(formatCount(MostDrawnRuns), formatCount(m_basis->runsLeftOut)));
    m_leftOut->setVisible(m_basis->runsLeftOut > 0);

    m_grid->setEmptyText(groups.isEmpty()     ? tr("None of the picked runs is ticked.")
                         : m_basis->isSettled ? tr("Charts appear here as soon as the log has a metric.")
                                              : tr("Reading the log…"));
    addMarks(plans, m_basis->marks);
    m_grid->setPlans(std::move(plans), m_basis->layout.folded);
}

/// The sidebar is the legend of single runs while it is in view, and the crosshair that of many ranks.
void ChartsTab::showLegend(QList<LegendEntry> legend)
{
    const bool namesRanks = std::ranges::count(legend, true, &LegendEntry::isOfRanks) <= MostRanksInLegend;
    const bool namesRuns = m_basis->isMaximized && legend.size() > 1;
    legend.removeIf(
        [=](const LegendEntry &entry) { return entry.runCount == 1 && !(entry.isOfRanks ? namesRanks : namesRuns); });
    m_legend->setEntries(legend);
    m_legend->setVisible(!legend.isEmpty());
}

void ChartsTab::changeLayout(const ChartGrid::LayoutChange &change)
{
    if (!m_selected)
        return;
    m_workspace.projectOf(*m_selected).edit([&change](ProjectSpec &spec) { change(spec.charts); });
    refresh(*m_selected);
}

void ChartsTab::editChart(const ChartPlan &plan)
{
    if (!m_selected)
        return;
    CustomChart chart = plan.custom;
    for (const Trace &trace : plan.isCustom() ? QList<Trace>() : plan.traces) {
        if (trace.series() && trace.run == plan.traces.front().run)
            chart.lines += SeriesNames(*trace.run).nameOf(*trace.series());
    }
    chart.lines.removeDuplicates();

    Project *project = &m_workspace.projectOf(*m_selected);
    auto *dialog = new CustomChartDialog(chart, QList{m_selected.data()} + project->runs(), window());
    connect(dialog, &CustomChartDialog::chosen, this, [this, project](const CustomChart &chosen) {
        project->edit([&chosen](ProjectSpec &spec) { spec.charts.put(chosen); });
        if (m_selected) {
            refresh(*m_selected);
            m_grid->scrollTo(chosen.key());
        }
    });
    dialog->open();
}

void ChartsTab::loadSettings()
{
    const double smoothing = m_workspace.view().text("smoothing", "0.6").toDouble();
    m_settings->setOptions({XAxis(std::max<qsizetype>(xAxisIds().indexOf(m_workspace.view().text("x_axis")), 0)),
                            smoothing > 0 ? std::min(smoothing, ChartOptions::MostSmoothing) : 0,
                            m_workspace.view().flag("log_scale"), m_workspace.view().flag("ignore_outliers"),
                            m_workspace.view().flag("side_by_side"),
                            m_workspace.view().flag("band_of_range") ? Band::Range : Band::Deviation});
}

void ChartsTab::saveSettings()
{
    const ChartOptions &options = m_settings->options();
    m_workspace.view().setText("x_axis", xAxisIds().at(static_cast<int>(options.axis)));
    m_workspace.view().setText("smoothing", QString::number(options.smoothing));
    m_workspace.view().setFlag("log_scale", options.logScale);
    m_workspace.view().setFlag("ignore_outliers", options.ignoreOutliers);
    m_workspace.view().setFlag("side_by_side", options.sideBySide);
    m_workspace.view().setFlag("band_of_range", options.band == Band::Range);
}

} // namespace trainscope
