#include "widgets/hosts/HostPage.h"

#include "core/base/Files.h"
#include "core/jobs/JobAddress.h"
#include "core/workspace/Workspace.h"
#include "widgets/common/Controls.h"
#include "widgets/common/Questions.h"
#include "widgets/connection/ConnectionDialog.h"
#include "widgets/connection/KeysDialog.h"
#include "widgets/devices/DevicePanel.h"
#include "widgets/devices/DevicesTab.h"
#include "widgets/hosts/FileBrowser.h"
#include "widgets/hosts/SwitchOffTab.h"
#include "widgets/jobs/JobsTab.h"
#include "widgets/runs/StatusText.h"

#include <QBoxLayout>
#include <QTabBar>
#include <QTabWidget>
#include <QToolButton>

namespace trainscope {

using namespace std::chrono_literals;
using namespace theme::space;

namespace {

enum Tab { Jobs, Files, Devices, SwitchOff };

QWidget *withTopMargin(QWidget *page)
{
    auto *holder = new QWidget;
    makeRow(0, holder, {0, Medium, 0, 0})->addWidget(page);
    return holder;
}

QString titleOf(const QStringList &paths)
{
    const QString first = baseName(paths.front());
    return paths.size() == 1 ? first : HostPage::tr("%1 and %2 more").arg(first).arg(paths.size() - 1);
}

} // namespace

HostPage::HostPage(Workspace &workspace, Watchman &watchman, QWidget *parent)
    : QWidget(parent)
    , m_workspace(workspace)
    , m_name(new ElidedLabel({}, Qt::ElideMiddle))
    , m_state(makePill())
    , m_client(makeLinkButton({}))
    , m_banner(new Banner)
    , m_jobs(new JobsTab(workspace))
    , m_browser(new FileBrowser)
    , m_panel(new DevicePanel(workspace))
    , m_devices(new DevicesTab(workspace))
    , m_switchOff(new SwitchOffTab(workspace, watchman))
    , m_tabs(new QTabWidget)
{
    m_name->setFont(theme::font(1.55, QFont::DemiBold));

    QBoxLayout *header = makeRow(Medium);
    header->addWidget(m_name);
    header->addWidget(m_state, 0, Qt::AlignVCenter);
    header->addWidget(m_client);
    header->addStretch();

    auto *jobs = new QWidget;
    QBoxLayout *row = makeRow(Medium, jobs);
    row->addWidget(m_jobs, 1);
    row->addWidget(m_panel);
    m_panel->setFixedWidth(DevicePanel::UsualWidth);
    m_tabs->addTab(withTopMargin(jobs), tr("Jobs"));
    m_tabs->addTab(withTopMargin(m_browser), tr("Files"));
    m_tabs->addTab(withTopMargin(m_devices), tr("Devices"));
    m_tabs->addTab(withTopMargin(m_switchOff), tr("Switch off"));
    connect(m_tabs, &QTabWidget::currentChanged, this, &HostPage::refresh);

    QBoxLayout *column = makeColumn(Medium, this, {Large, Medium, Medium, Medium});
    column->addLayout(header);
    column->addWidget(m_tabs, 1);
    column->addWidget(m_banner);

    connect(m_client, &QToolButton::clicked, this, [this] {
        if (m_machine->cloud())
            (new KeysDialog(m_workspace, m_machine->spec().cloud, this))->open();
        else
            ConnectionDialog::openFor(*m_machine, this);
    });
    connect(m_jobs, &JobsTab::runOpened, this, &HostPage::runOpened);
    connect(m_jobs, &JobsTab::browseRequested, this, &HostPage::showFiles);
    connect(m_browser, &FileBrowser::watchRequested, this, &HostPage::watch);
    connect(m_browser, &FileBrowser::downloadRequested, this, &HostPage::download);
    connect(m_browser, &FileBrowser::uploadRequested, this, &HostPage::upload);
    connect(&workspace, &Workspace::machineChanged, this, &HostPage::refresh);
    auto *clock = new QTimer(this);
    connect(clock, &QTimer::timeout, this, &HostPage::refresh);
    clock->start(1s);
}

void HostPage::setMachine(Machine &machine)
{
    if (std::exchange(m_machine, &machine) != &machine && m_workspace.runsOn(machine).isEmpty())
        m_tabs->setCurrentIndex(Jobs);
    const std::optional<CloudPlace> &cloud = machine.spec().cloud;
    const bool isBucket = cloud && cloud->isBucket();
    QTabBar &bar = *m_tabs->tabBar();
    setTabShown(bar, Jobs, machine.kind() != Machine::Kind::Demo && !isBucket);
    setTabShown(bar, Files, !cloud || isBucket);
    setTabShown(bar, Devices, !cloud);
    setTabShown(bar, SwitchOff, machine.host().transfersFiles() && !cloud);
    if (!bar.isTabVisible(bar.currentIndex()))
        bar.setCurrentIndex(bar.isTabVisible(Jobs) ? Jobs : Files);
    m_jobs->setMachine(machine);
    QString start = QStringLiteral("~");
    for (const Run *run : m_workspace.runsOn(machine))
        start = JobAddress::isOne(run->spec().path) ? start : parentPath(run->spec().path);
    m_browser->setHost(&machine.host(), start);
    refresh();
}

void HostPage::showFiles()
{
    m_tabs->setCurrentIndex(Files);
    m_browser->focusList();
}

void HostPage::showNextTab()
{
    stepToNextTab(*m_tabs->tabBar());
}

void HostPage::refresh()
{
    if (!m_machine)
        return;
    const StatusText status = StatusText::of(m_machine->host());
    m_name->setText(m_machine->spec().name);
    m_state->setText(status.text);
    setLook(m_state, status.look());
    const LoginMemory *login = m_machine->login();
    m_client->setVisible(m_machine->cloud() || (login && m_machine->host().isLive()));
    m_client->setText(m_machine->cloud() ? tr("Enter keys…")
                      : login && login->usesOpenSsh()
                          ? tr("through your %1").arg(m_machine->spec().target.launcher.value(0, "ssh"))
                          : tr("built-in SSH"));
    m_banner->setContent(connectionBanner(*m_machine, m_workspace));
    m_panel->refresh(*m_machine, nullptr);
    if (m_devices->isVisible())
        m_devices->refresh(*m_machine, nullptr);
    if (m_switchOff->isVisible())
        m_switchOff->refresh(*m_machine);
}

void HostPage::watch(const QStringList &paths, bool areParents)
{
    Run *last = nullptr;
    for (const QString &path : m_machine ? paths : QStringList())
        last =
            &m_workspace.addRun(*m_machine, path, areParents ? Workspace::PathKind::Parent : Workspace::PathKind::Any);
    if (last)
        emit runOpened(last);
}

void HostPage::download(const QStringList &paths, bool asTar)
{
    const QString start = m_workspace.view().text("download_folder", m_workspace.downloadsFolder());
    questions::askFolder(this, m_machine, tr("Download to a Folder"), start,
                         [=, this, id = m_machine->spec().id](const QString &folder) {
                             m_workspace.view().setText("download_folder", folder);
                             emit transferAdded(m_workspace.transfers().add(
                                 id, titleOf(paths), {.sources = paths, .destination = folder, .asTar = asTar}));
                         });
}

void HostPage::upload(const QStringList &paths, const QString &folder)
{
    Transfer &transfer = m_workspace.transfers().add(m_machine->spec().id, titleOf(paths),
                                                     {.isUpload = true, .sources = paths, .destination = folder});
    connect(&transfer, &Transfer::stateChanged, m_browser, &FileBrowser::reload, Qt::UniqueConnection);
    emit transferAdded(transfer);
}

} // namespace trainscope
