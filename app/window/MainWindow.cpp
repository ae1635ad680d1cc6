#include "app/window/MainWindow.h"

#include "app/window/HelpMenu.h"
#include "app/window/Notifier.h"
#include "app/window/SettingsMenu.h"
#include "core/away/Watchman.h"
#include "core/base/Units.h"
#include "core/demo/DemoHost.h"
#include "core/workspace/Workspace.h"
#include "widgets/away/AwayBanner.h"
#include "widgets/away/ChannelsDialog.h"
#include "widgets/charts/ChartSettings.h"
#include "widgets/common/Controls.h"
#include "widgets/common/FocusRing.h"
#include "widgets/common/NoticeBanner.h"
#include "widgets/common/Questions.h"
#include "widgets/common/Splitter.h"
#include "widgets/compare/CompareTab.h"
#include "widgets/export/ExportMenu.h"
#include "widgets/hosts/HostPage.h"
#include "widgets/hosts/WelcomePage.h"
#include "widgets/log/RulesDialog.h"
#include "widgets/runs/RunActions.h"
#include "widgets/runs/RunPage.h"
#include "widgets/runs/Sidebar.h"
#include "widgets/runs/StorageDialog.h"
#include "widgets/theme/Theme.h"
#include "widgets/transfers/TransferPanel.h"

#include <QApplication>
#include <QBoxLayout>
#include <QDir>
#include <QDropEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSet>
#include <QSplitter>
#include <QStackedWidget>
#include <QStatusBar>
#include <QToolButton>

namespace trainscope {

using namespace std::chrono_literals;

namespace {

constexpr int SidebarWidth = 256;
constexpr int WidestSidebar = 380;
const QString SidebarSplitKey = QStringLiteral("sidebar_split");
constexpr int TransfersHeight = 130;
/// Less than a page with all its banners asks for, so that they never push the window off a small screen.
constexpr int LeastPageHeight = 380;
constexpr int MessageMilliseconds = 10'000;

} // namespace

MainWindow::MainWindow(Workspace &workspace, Watchman &watchman, const QString &sshConfigFile, QWidget *parent)
    : QMainWindow(parent)
    , m_workspace(workspace)
    , m_watchman(watchman)
    , m_sidebar(new Sidebar(workspace))
    , m_splitter(new QSplitter)
    , m_problem(new Banner)
    , m_pages(new QStackedWidget)
    , m_welcome(new WelcomePage(workspace, sshConfigFile))
    , m_hostPage(new HostPage(workspace, watchman))
    , m_runPage(new RunPage(workspace))
    , m_transfers(new TransferPanel(workspace))
    , m_actions(new RunActions(workspace, this))
{
    setWindowIcon(theme::icon("trainscope"));
    m_notifier = new Notifier(workspace, watchman, this);
    setAcceptDrops(true);
    new FocusRing(this);
    m_pages->setMinimumHeight(LeastPageHeight);
    m_pages->addWidget(m_welcome);
    m_pages->addWidget(m_hostPage);
    m_pages->addWidget(m_runPage);

    auto *body = new QSplitter(Qt::Vertical);
    body->setHandleWidth(1);
    body->setChildrenCollapsible(false);
    body->addWidget(m_pages);
    body->addWidget(m_transfers);
    body->setStretchFactor(0, 1);
    body->setSizes({4 * TransfersHeight, TransfersHeight});

    m_splitter->setHandleWidth(1);
    m_splitter->addWidget(m_sidebar);
    m_splitter->addWidget(body);
    m_splitter->setStretchFactor(1, 1);
    m_splitter->setCollapsible(1, false);
    m_splitter->setSizes({SidebarWidth, 4 * SidebarWidth});
    rememberSizes(*m_splitter, workspace, SidebarSplitKey);

    // Notices float over this part only, so they never cover the banners below it.
    auto *content = new QWidget;
    makeColumn(0, content)->addWidget(m_splitter);
    m_notices = new NoticeBanner(content);

    setCentralWidget(new QWidget);
    QBoxLayout *column = makeColumn(0, centralWidget());
    column->addWidget(content, 1);
    column->addWidget(new AwayBanner(workspace, watchman));
    column->addWidget(m_problem);

    connectPages();
    connectComparing();
    connectAlerts();
    addMenus();
    statusBar()->addPermanentWidget(m_transfers->makeStatusButton());
    addStorageButton();
    restoreView();
    showWorkspaceProblem();
}

void MainWindow::connectPages()
{
    connect(m_sidebar, &Sidebar::chosen, this, &MainWindow::selectAmong);
    connect(m_sidebar, &Sidebar::addRequested, this, [this] { select(nullptr); });
    connect(m_sidebar, &Sidebar::widthWanted, this, &MainWindow::widenSidebar);
    connect(m_sidebar, &Sidebar::menuRequested, this, [this](QPoint position) { m_actions->menu()->popup(position); });

    connect(m_welcome, &WelcomePage::opened, this, [this](QObject *object) {
        m_runPage->showCharts();
        select(object);
        m_pages->currentWidget()->setFocus();
    });
    connect(m_welcome, &WelcomePage::openFileRequested, this, [this] { chooseLocal(false); });
    connect(m_welcome, &WelcomePage::demoRequested, this, &MainWindow::openDemo);
    m_welcome->addAction({}, QKeySequence::Cancel, this, &MainWindow::selectLastRun)
        ->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    connect(m_hostPage, &HostPage::runOpened, m_runPage, &RunPage::showCharts);
    connect(m_hostPage, &HostPage::runOpened, this, &MainWindow::select);
    connect(m_hostPage, &HostPage::transferAdded, m_transfers, &TransferPanel::reveal);
    connect(m_runPage, &RunPage::runRequested, this, &MainWindow::select);
    connect(m_runPage, &RunPage::batchSizeRequested, m_actions, &RunActions::askBatchSize);
    connect(m_runPage, &RunPage::fillingChanged, this, &MainWindow::showSidebarIfUseful);
    connect(m_runPage, &RunPage::detailsRequested, m_actions, &RunActions::editDetails);
    connect(m_actions, &RunActions::renameRequested, m_sidebar, &Sidebar::renameCurrent);
    connect(m_actions, &RunActions::failed, this, &MainWindow::showNotice);
    connect(m_actions, &RunActions::progressed, this,
            [this](const QString &text) { statusBar()->showMessage(text, MessageMilliseconds); });
    connect(m_actions, &RunActions::selectionRequested, this, &MainWindow::select);
    connect(m_actions, &RunActions::browseRequested, this, [this](Machine *machine) {
        select(machine);
        m_hostPage->showFiles();
    });
    connect(m_actions, &RunActions::addressChangeRequested, this, [this](Machine *machine) {
        select(nullptr);
        m_welcome->prepare(machine);
    });

    connect(&m_workspace, &Workspace::structureChanged, this, &MainWindow::keepSelectionValid);
    connect(&m_workspace, &Workspace::runChanged, this, [this](const Run *run) {
        if (run == m_selected)
            showTitle();
    });
    connect(&m_workspace, &Workspace::problemChanged, this, &MainWindow::showWorkspaceProblem);
}

void MainWindow::connectAlerts()
{
    connect(m_notifier, &Notifier::runRequested, this, &MainWindow::select);
    connect(m_notifier, &Notifier::undelivered, this, [this](const QString &title, const QString &text) {
        m_notices->post(Banner::Level::Notice, {title, text});
    });
    connect(&m_watchman, &Watchman::saveFailed, this, &MainWindow::showNotice);
}

void MainWindow::connectComparing()
{
    ChartSettings *charts = &m_runPage->chartSettings();
    const CompareTab *table = &m_runPage->compareTab();
    const auto highlight = [charts](const QObject *run) {
        charts->setHighlighted(run ? QSet<const QObject *>{run} : QSet<const QObject *>());
    };
    connect(m_sidebar, &Sidebar::hovered, charts, highlight);
    connect(table, &CompareTab::hovered, charts, highlight);
    connect(charts, &ChartSettings::highlightChanged, m_sidebar,
            [this, charts] { m_sidebar->setHighlighted(charts->highlighted()); });

    connect(table, &CompareTab::chosen, this, [this](Run *current, const QList<Run *> &runs) {
        if (current)
            selectAmong(current, runs);
    });
    connect(table, &CompareTab::menuRequested, this, [this](QPoint position) { m_actions->menu()->popup(position); });

    connect(&m_runPage->exportMenu(), &ExportMenu::failed, this, &MainWindow::showNotice);
    connect(&m_runPage->exportMenu(), &ExportMenu::progressed, this,
            [this](const QString &text) { statusBar()->showMessage(text, MessageMilliseconds); });
    connect(&m_workspace, &Workspace::noticed, this, [this](const QString &text) { showNotice({text}); });
    connect(&m_workspace, &Workspace::runReplaced, this, [this](const Run *old, Run *successor) {
        if (m_selected == old)
            select(successor);
    });
}

void MainWindow::addMenus()
{
    QMenu *file = menuBar()->addMenu(tr("&File"));
    file->addAction(tr("&Add Host or Run…"), QKeySequence::New, this, [this] { select(nullptr); });
    file->addAction(tr("&Open Log File…"), QKeySequence::Open, this, [this] { chooseLocal(false); });
    file->addAction(tr("Open Run &Folder…"), Qt::CTRL | Qt::SHIFT | Qt::Key_O, this, [this] { chooseLocal(true); });
    file->addAction(tr("Find &Jobs from This Computer"), this, [this] { select(&m_workspace.localMachine()); });
    file->addAction(tr("Add &ModelArts or Object Storage…"), this, [this] { m_welcome->askForKeys({}); });
    file->addAction(tr("Import &WinSCP Sessions…"), this, [this] {
        questions::askFiles(this, this, tr("Choose a WinSCP.ini"), [this](const QStringList &paths) {
            select(nullptr);
            m_welcome->importSessions(paths.value(0));
        });
    });
    file->addAction(tr("Try the &Demo"), this, &MainWindow::openDemo);
    file->addSeparator();
    file->addMenu(&m_runPage->exportMenu());
    file->addAction(tr("Taught &Rules…"), this, [this] { (new RulesDialog(m_workspace, this))->open(); });
    file->addAction(tr("Disk &Space…"), this, &MainWindow::showStorage);
    file->addSeparator();
    file->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close);

    menuBar()->addMenu(m_actions->menu());

    QMenu *view = menuBar()->addMenu(tr("&View"));
    m_runPageActions += view->addAction(tr("&Search the Log"), QKeySequence::Find, m_runPage, &RunPage::searchLog);
    m_runPageActions += view->addAction(tr("Reset &Zoom"), Qt::CTRL | Qt::Key_0, &m_runPage->chartSettings(),
                                        &ChartSettings::resetZoom);
    m_runPageActions += view->addAction(tr("New &Chart…"), Qt::CTRL | Qt::Key_T, m_runPage, &RunPage::askForNewChart);
    view->addAction(tr("Search R&uns"), Qt::CTRL | Qt::Key_K, m_sidebar, &Sidebar::focusFilter);
    view->addMenu(&m_runPage->arrangeMenu());
    view->addAction(tr("&Next Tab"), QKeySequence::NextChild, this, [this] {
        if (m_hostPage->isVisible())
            m_hostPage->showNextTab();
        else if (m_runPage->isVisible())
            m_runPage->showNextTab();
    });
    view->addAction(tr("N&ext Host or Run"), Qt::CTRL | Qt::Key_PageDown, this, [this] { m_sidebar->step(true); });
    view->addAction(tr("&Previous Host or Run"), Qt::CTRL | Qt::Key_PageUp, this, [this] { m_sidebar->step(false); });
    view->addSeparator();
    view->addAction(tr("Show or Hide the Side&bar"), Qt::Key_F9, this,
                    [this] { togglePane(*m_splitter, 0, SidebarWidth); });
    m_runPageActions +=
        view->addAction(tr("Show or Hide the &Log"), Qt::CTRL | Qt::Key_L, m_runPage, &RunPage::toggleLog);
    view->addAction(tr("Show or Hide the T&ransfers"), Qt::CTRL | Qt::Key_J, m_transfers, &TransferPanel::toggle);

    auto *settings = new SettingsMenu(m_workspace, this);
    settings->addAction(m_notifier->toggle());
    settings->addAction(tr("&Phone and Chat Alerts…"), this,
                        [this] { (new ChannelsDialog(m_watchman, this))->open(); });
    connect(settings, &SettingsMenu::languageChosen, this, &MainWindow::languageChosen);
    menuBar()->addMenu(settings);

    auto *help = new HelpMenu(m_workspace, this);
    connect(help, &HelpMenu::noticed, this,
            [this](const QString &text) { m_notices->post(Banner::Level::Notice, {text}); });
    menuBar()->addMenu(help);
}

void MainWindow::addStorageButton()
{
    QToolButton *button = makeFlatButton({});
    button->setToolTip(
        tr("Trainscope keeps a copy of each log, so that runs open offline. Click to see what each run takes."));
    button->setFocusPolicy(Qt::NoFocus);
    connect(button, &QToolButton::clicked, this, &MainWindow::showStorage);
    statusBar()->addPermanentWidget(button);
    statusBar()->setSizeGripEnabled(false);
    statusBar()->setContentsMargins(0, 0, theme::space::Medium, 0);

    auto *update = new Throttle(
        [this, button] { button->setText(tr("Local copies: %1").arg(formatBytes(m_workspace.diskBytes()))); }, 500ms);
    update->setParent(button);
    update->request();
    connect(&m_workspace, &Workspace::runChanged, update, &Throttle::request);
    connect(&m_workspace, &Workspace::structureChanged, update, &Throttle::request);
}

void MainWindow::showStorage()
{
    (new StorageDialog(m_workspace, this))->open();
}

void MainWindow::restoreView()
{
    if (!restoreGeometry(QByteArray::fromBase64(m_workspace.view().text("geometry").toLatin1())))
        resize(QSize(1440, 900).boundedTo(screen()->availableSize() - QSize(0, 30)));
    selectLastRun();
    keepSelectionValid();
}

void MainWindow::selectLastRun()
{
    const QList<Run *> runs = m_workspace.runs();
    const auto last =
        std::ranges::find(runs, m_workspace.view().text("selected_run"), [](const Run *run) { return run->spec().id; });
    select(last != runs.end() ? *last : runs.value(0));
}

void MainWindow::select(QObject *object)
{
    selectAmong(object, {});
}

void MainWindow::selectAmong(QObject *object, const QList<Run *> &runs)
{
    m_selected = object;
    m_sidebar->setCurrent(object, runs);
    m_actions->setCurrent(object, runs);
    const auto *project = qobject_cast<Project *>(object);
    Run *run = project ? project->runs().value(0) : qobject_cast<Run *>(object);
    m_runPage->setRun(run);
    if (project)
        m_runPage->showCompare();
    if (run) {
        m_pages->setCurrentWidget(m_runPage);
        m_workspace.view().setText("selected_run", run->spec().id);
    } else if (auto *machine = qobject_cast<Machine *>(object)) {
        m_hostPage->setMachine(*machine);
        m_pages->setCurrentWidget(m_hostPage);
    } else {
        m_pages->setCurrentWidget(m_welcome);
        m_welcome->prepare(nullptr);
    }
    for (QAction *action : std::as_const(m_runPageActions))
        action->setEnabled(run != nullptr);
    showTitle();
}

void MainWindow::showTitle()
{
    const auto *run = qobject_cast<Run *>(m_selected);
    const auto *project = qobject_cast<Project *>(m_selected);
    const QString name = run ? run->spec().name : project ? project->title() : QString();
    setWindowTitle(name.isEmpty() ? tr("Trainscope") : tr("%1 – Trainscope").arg(name));
}

void MainWindow::keepSelectionValid()
{
    const QList<Run *> runs = m_workspace.runs();
    const QList<Project *> &projects = m_workspace.projects().all();
    if (projects.contains(m_selected))
        m_runPage->setRun(qobject_cast<Project *>(m_selected)->runs().front()); // Its first run may have left.
    else if (m_selected && !runs.contains(m_selected) && !m_workspace.machines().contains(m_selected))
        select(projects.isEmpty() ? runs.value(0) : projects.front()->runs().front());
    showSidebarIfUseful();
}

void MainWindow::showSidebarIfUseful()
{
    const bool hasRows = !m_workspace.runs().isEmpty() || m_workspace.machines().size() > 1;
    m_sidebar->setVisible(hasRows && !m_runPage->isFilledByChart());
}

/// Until the user has moved its edge, it grows to fit its names, up to a quarter of the window.
void MainWindow::widenSidebar(int width)
{
    const int wanted = std::min({width, WidestSidebar, m_splitter->width() / 4});
    if (!rememberedSize(m_workspace, SidebarSplitKey, 0) && wanted > m_sidebar->width())
        m_splitter->setSizes({wanted, m_splitter->width() - m_splitter->handleWidth() - wanted});
}

void MainWindow::openDemo()
{
    select(&DemoHost::addTo(m_workspace));
}

void MainWindow::showNotice(const Error &error)
{
    m_notices->post(Banner::Level::Trouble, error);
}

void MainWindow::showWorkspaceProblem()
{
    if (const std::optional<Error> problem = m_workspace.problem())
        m_problem->setContent({{.message = *problem, .dismissible = true}});
    else
        m_problem->setContent({});
}

void MainWindow::chooseLocal(bool folder)
{
    if (folder)
        questions::askFolder(this, this, tr("Open a Run's Folder"), QDir::homePath(),
                             [this](const QString &path) { openLocal({path}); });
    else
        questions::askFiles(this, this, tr("Open a Log File"), std::bind_front(&MainWindow::openLocal, this));
}

void MainWindow::openLocal(const QStringList &paths)
{
    for (const QString &path : paths)
        select(&m_workspace.addRun(m_workspace.localMachine(), path));
}

void MainWindow::saveView()
{
    m_workspace.view().setText("geometry", QString::fromLatin1(saveGeometry().toBase64()));
}

void MainWindow::closeEvent(QCloseEvent *event)
{
    saveView();
    QMainWindow::closeEvent(event);
}

void MainWindow::dragEnterEvent(QDragEnterEvent *event)
{
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(!localPaths(*event->mimeData()).isEmpty());
}

void MainWindow::dropEvent(QDropEvent *event)
{
    openLocal(localPaths(*event->mimeData()));
}

} // namespace trainscope
