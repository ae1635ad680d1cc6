#include "widgets/runs/RunPage.h"

#include "core/away/Cost.h"
#include "core/runs/Ranks.h"
#include "core/workspace/Workspace.h"
#include "widgets/checkpoints/CheckpointsTab.h"
#include "widgets/common/Controls.h"
#include "widgets/common/Splitter.h"
#include "widgets/compare/ArrangeMenu.h"
#include "widgets/compare/CompareTab.h"
#include "widgets/devices/DevicesTab.h"
#include "widgets/export/ExportMenu.h"
#include "widgets/jobs/RanksTab.h"
#include "widgets/jobs/SiteBar.h"
#include "widgets/log/LineDialog.h"
#include "widgets/log/LogPanel.h"
#include "widgets/log/LogView.h"
#include "widgets/log/TeachDialog.h"
#include "widgets/media/MediaTab.h"
#include "widgets/runs/ChartsTab.h"
#include "widgets/runs/ConfigTab.h"
#include "widgets/runs/RunHeader.h"
#include "widgets/runs/RunTrouble.h"
#include "widgets/theme/Theme.h"

#include <QBoxLayout>
#include <QScrollBar>
#include <QSplitter>
#include <QStackedWidget>
#include <QTabBar>
#include <QToolButton>
#include <QToolTip>

namespace trainscope {

using namespace std::chrono_literals;
using namespace theme::space;

namespace {

/// In a page that is lower than this, the tiles and the log give way to the charts.
constexpr int RoomyHeight = 780;
constexpr int LogHeight = 170;
constexpr int LowLogHeight = 92;
constexpr int LeastLogHeight = 58;
const QString LogSplitKey = QStringLiteral("log_split");

} // namespace

RunPage::RunPage(Workspace &workspace, QWidget *parent)
    : QWidget(parent)
    , m_workspace(workspace)
    , m_header(new RunHeader)
    , m_tabBar(new QTabBar)
    , m_banner(new Banner)
    , m_site(new SiteBar)
    , m_tabs(new QStackedWidget)
    , m_charts(new ChartsTab(workspace))
    , m_compare(new CompareTab(workspace))
    , m_media(new MediaTab(workspace))
    , m_devices(new DevicesTab(workspace))
    , m_checkpoints(new CheckpointsTab(workspace))
    , m_config(new ConfigTab)
    , m_ranks(new RanksTab)
    , m_log(new LogPanel)
    , m_splitter(new QSplitter(Qt::Vertical))
    , m_arrange(new ArrangeMenu(m_charts->settings(), this))
    , m_export(makeExportMenu())
    , m_arrangeButton(makeMenuButton(tr("Arrange"), m_arrange))
    , m_newChart(makeFlatButton(tr("+ Chart")))
    , m_refresh([this] { refresh(); }, 25ms)
{
    const QList<std::pair<QWidget *, QString>> tabs = {
        {m_charts, tr("Charts")},   {m_compare, tr("Compare")},         {m_media, tr("Media")},
        {m_devices, tr("Devices")}, {m_checkpoints, tr("Checkpoints")}, {m_config, tr("Config")},
        {m_ranks, tr("Ranks")}};
    for (const auto &[tab, title] : tabs) {
        m_tabs->addWidget(tab);
        m_tabBar->addTab(title);
    }

    m_log->setMinimumHeight(LeastLogHeight);
    m_splitter->setHandleWidth(Small + 2);
    m_splitter->addWidget(m_tabs);
    m_splitter->addWidget(m_log);
    m_splitter->setStretchFactor(0, 1);
    m_splitter->installEventFilter(this);
    rememberSizes(*m_splitter, workspace, LogSplitKey);

    // A banner comes and goes at the bottom, where it moves nothing that the user is reading.
    QBoxLayout *body = makeColumn(Small + 2, nullptr, {Large, Small + 2, Medium, Small + 2});
    body->addWidget(m_site);
    body->addWidget(m_splitter, 1);
    body->addWidget(m_banner);

    m_header->addButton(m_newChart);
    m_header->addButton(m_arrangeButton);
    m_header->addButton(makeMenuButton(tr("Export"), m_export));

    QBoxLayout *column = makeColumn(0, this);
    // Focus goes to the tabs first, and to the header's buttons after them.
    column->addWidget(makeTabRow());
    column->insertWidget(0, m_header);
    column->addLayout(body, 1);

    connectTabs();
    connectRefreshing();
}

void RunPage::connectTabs()
{
    connect(m_tabBar, &QTabBar::currentChanged, this, [this](int index) {
        QToolTip::hideText();
        m_charts->grid().restore();
        m_tabs->setCurrentIndex(index);
        refresh();
    });
    connect(m_newChart, &QToolButton::clicked, this, &RunPage::askForNewChart);
    connect(&m_charts->grid(), &ChartGrid::maximizedChanged, this, &RunPage::fillingChanged);
    connect(m_charts, &ChartsTab::pointActivated, this, &RunPage::openLine);
    connect(m_ranks, &RanksTab::lineRequested, this, &RunPage::openLine);
    connect(&m_log->view(), &LogView::numberClicked, this, [this](const QString &line, const NumberSpan &number) {
        const LogView &view = m_log->view();
        (new TeachDialog(m_workspace, {line, number.start, view.text(), view.currentLine()}, this))->open();
    });
    connect(&m_log->view(), &LogView::explanationRequested, this, &RunPage::explainLine);
    connect(m_charts, &ChartsTab::batchSizeRequested, this, &RunPage::batchSizeRequested);
    connect(m_config, &ConfigTab::editRequested, this, &RunPage::detailsRequested);
    connect(&m_charts->grid(), &ChartGrid::copyRequested, m_export, &ExportMenu::copyCharts);
    connect(&m_charts->grid(), &ChartGrid::saveRequested, m_export, &ExportMenu::saveFigure);
    connect(&chartSettings(), &ChartSettings::highlightChanged, this,
            [this] { m_compare->setHighlighted(chartSettings().highlighted()); });
}

void RunPage::connectRefreshing()
{
    connect(m_charts, &ChartsTab::refreshRequested, &m_refresh, &Throttle::request);
    connect(&m_workspace, &Workspace::runChanged, &m_refresh, &Throttle::request);
    connect(&m_workspace, &Workspace::projectChanged, &m_refresh, &Throttle::request);
    connect(&m_workspace, &Workspace::machineChanged, &m_refresh, &Throttle::request);
    connect(&m_workspace, &Workspace::structureChanged, &m_refresh, &Throttle::request);
    connect(&m_workspace.transfers(), &TransferQueue::changed, &m_refresh, &Throttle::request);
    connect(&m_workspace.transfers(), &TransferQueue::progressed, this, [this] {
        if (m_checkpoints->isVisible())
            m_refresh.request();
    });

    auto *clock = new QTimer(this);
    connect(clock, &QTimer::timeout, &m_refresh, &Throttle::request);
    clock->start(1s);
}

ExportMenu *RunPage::makeExportMenu()
{
    // The menu is disabled while there is no run, but one can go while a question is open.
    const auto charts = [this] { return m_run ? m_charts->chartsToExport(*m_run) : Charts(); };
    const auto runs = [this] {
        QList<Run *> shown;
        for (const RunGroup &group : m_run ? m_workspace.projectOf(*m_run).shownWith(m_run) : QList<RunGroup>())
            shown += group.runs;
        return shown;
    };
    const auto table = [this] { return m_run ? m_compare->wholeTables(*m_run).listed() : Comparison(); };
    const auto report = [this, charts] {
        if (!m_run)
            return Report();
        m_charts->grid().restore();
        const CompareTab::Tables tables = m_compare->wholeTables(*m_run);
        return Report{m_workspace.projectOf(*m_run).title(), tables.runs, tables.groups, charts(),
                      chartSettings().options()};
    };
    return new ExportMenu(chartSettings(), m_workspace.view(), {charts, runs, table, report}, this);
}

QWidget *RunPage::makeTabRow()
{
    m_tabBar->setDrawBase(false);
    m_tabBar->setExpanding(false);
    m_tabBar->setUsesScrollButtons(false);
    m_tabBar->setFont(theme::font(1.05));

    auto *frame = new QFrame;
    setLook(frame, "tab-row");
    QBoxLayout *row = makeRow(0, frame, {Large, 0, Medium, 0});
    row->addWidget(m_tabBar, 0, Qt::AlignBottom);
    row->addStretch();
    row->addWidget(m_charts->toolBar(), 1);
    return frame;
}

void RunPage::setRun(Run *run)
{
    Run *earlier = std::exchange(m_run, run);
    for (Run *each : {earlier, run}) {
        // A run that is being removed has no services any more.
        if (each && m_workspace.has(*each)) {
            each->ingest().setUrgent(each == run);
            m_workspace.servicesOf(*each).setInView(each == run);
        }
    }
    m_log->setRun(run);
    m_export->setEnabled(run != nullptr);
    if (!run)
        m_charts->grid().restore();
    refresh();
    if (run != earlier)
        scrollTabsToTop();
}

/// The Compare tab is the project's, and stays as it is.
void RunPage::scrollTabsToTop()
{
    QToolTip::hideText();
    for (const QAbstractScrollArea *area : m_tabs->findChildren<QAbstractScrollArea *>()) {
        if (!m_compare->isAncestorOf(area))
            area->verticalScrollBar()->setValue(0);
    }
}

ChartSettings &RunPage::chartSettings() const
{
    return m_charts->settings();
}

QMenu &RunPage::arrangeMenu() const
{
    return *m_arrange;
}

bool RunPage::isFilledByChart() const
{
    return m_charts->grid().isMaximized();
}

void RunPage::askForNewChart()
{
    showCharts();
    m_charts->grid().restore();
    m_charts->askForNewChart();
}

void RunPage::searchLog()
{
    revealLog();
    m_log->focusSearch();
}

void RunPage::toggleLog()
{
    togglePane(*m_splitter, 1, LogHeight);
}

void RunPage::showCharts()
{
    m_tabBar->setCurrentIndex(m_tabs->indexOf(m_charts));
}

void RunPage::showCompare()
{
    m_tabBar->setCurrentIndex(m_tabs->indexOf(m_compare));
}

void RunPage::showNextTab()
{
    stepToNextTab(*m_tabBar);
}

void RunPage::revealLog()
{
    if (m_tabs->currentWidget() == m_compare)
        showCharts();
    m_charts->grid().restore();
    refresh();
    if (m_splitter->sizes().back() == 0)
        toggleLog();
}

/// The charts keep their height while a banner is shown, for as long as the log can give up its own.
void RunPage::shareHeight()
{
    const bool isLow = height() < RoomyHeight;
    m_charts->setCompact(isLow);
    const int wanted = rememberedSize(m_workspace, LogSplitKey, 1).value_or(isLow ? LowLogHeight : LogHeight);
    const int banner = m_banner->isHidden() ? 0 : m_banner->height() + Small + 2;
    const int log = wanted == 0 ? 0 : std::max(wanted - banner, LeastLogHeight);
    m_splitter->setSizes({m_splitter->height() - m_splitter->handleWidth() - log, log});
}

bool RunPage::eventFilter(QObject *watched, QEvent *event)
{
    if (event->type() == QEvent::Resize)
        QTimer::singleShot(0, this, &RunPage::shareHeight);
    return QWidget::eventFilter(watched, event);
}

void RunPage::showEvent(QShowEvent *)
{
    refresh();
}

void RunPage::refresh()
{
    if (!m_run || !isVisible())
        return;
    const QWidget *tab = m_tabs->currentWidget();
    Project &project = m_workspace.projectOf(*m_run);
    if (m_arrange->project() != &project)
        chartSettings().resetZoom();
    m_arrange->setProject(&project);
    const bool isOfProject = tab == m_compare;
    if (isOfProject) {
        m_header->showProject(project);
        m_banner->hide();
    } else {
        const QString &price = m_workspace.machineOf(*m_run).spec().price;
        m_header->showRun(*m_run, m_workspace.sourceOf(*m_run),
                          describeCost(*m_run, price, QDateTime::currentSecsSinceEpoch()));
        const auto showLine = [this](int file, qint64 line) { openLine(m_run, file, line); };
        m_banner->setFirstOf(troublesOf(*m_run, m_workspace, this, showLine), m_run->spec().id);
    }

    RunMedia &media = m_workspace.servicesOf(*m_run).media();
    media.keepFresh(RunMedia::Pace::Slow);
    m_workspace.checkpointsOf(*m_run).keepFresh(tab == m_checkpoints ? RunCheckpoints::Pace::Quick
                                                                     : RunCheckpoints::Pace::Slow);
    setTabShown(*m_tabBar, m_tabs->indexOf(m_ranks), hasRanks(*m_run));
    setTabShown(*m_tabBar, m_tabs->indexOf(m_media), !media.isEmpty() || tab == m_media);
    m_tabBar->setMinimumWidth(m_tabBar->sizeHint().width()); // Its own least width counts the hidden tabs.
    if (tab == m_devices || (tab == m_checkpoints && m_workspace.siteOf(*m_run).host().transfersFiles()))
        m_site->refresh(*m_run, m_workspace.siteOf(*m_run));
    else
        m_site->hide();
    m_charts->toolBar()->setVisible(tab == m_charts);
    m_newChart->setVisible(tab == m_charts);
    m_arrangeButton->setVisible(tab == m_charts || tab == m_compare);
    refreshTab();

    // Pictures need the room more than an empty log does.
    const auto hasLines = [](const RunOutput *file) { return file->text().lineCount() > 0; };
    const bool isLogNeedless = tab == m_media && std::ranges::none_of(m_run->files(), hasLines);
    const bool showsLog = !isOfProject && !isFilledByChart() && !isLogNeedless;
    if (showsLog == m_log->isHidden()) {
        m_log->setVisible(showsLog);
        shareHeight();
    }
    m_log->refresh();
}

void RunPage::refreshTab()
{
    if (m_tabs->currentWidget() == m_charts)
        m_charts->refresh(*m_run);
    else if (m_tabs->currentWidget() == m_compare)
        m_compare->refresh(*m_run);
    else if (m_tabs->currentWidget() == m_media)
        m_media->refresh(*m_run);
    else if (m_tabs->currentWidget() == m_devices)
        m_devices->refresh(m_workspace.siteOf(*m_run), m_run);
    else if (m_tabs->currentWidget() == m_ranks)
        m_ranks->refresh(*m_run);
    else if (m_tabs->currentWidget() == m_checkpoints)
        m_checkpoints->refresh(*m_run);
    else
        m_config->refresh(*m_run);
}

void RunPage::explainLine(int file, qint64 line)
{
    LogView &view = m_log->view();
    const QString text = view.lineText(line);
    const LinePlace place{file, quint32(line + 1)};
    auto *dialog = new LineDialog(text, place.line,
                                  reportOnLine(text, place, m_run->metrics(), makeRuleSet(m_workspace.rules())), this);
    connect(dialog, &LineDialog::correctionRequested, this,
            [this, text, log = view.text(), line](const NumberSpan &number) {
                (new TeachDialog(m_workspace, {text, number.start, log, line}, this))->open();
            });
    dialog->open();
}

void RunPage::openLine(Run *run, int file, qint64 line)
{
    if (run != m_run) {
        // The chart that was clicked stays in view.
        QScrollBar *charts = m_charts->grid().verticalScrollBar();
        const int position = charts->value();
        emit runRequested(run);
        charts->setValue(position);
    }
    revealLog();
    m_log->showLine(file, line);
}

} // namespace trainscope
