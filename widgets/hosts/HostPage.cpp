#include "widgets/hosts/HostPage.h"

#include "core/base/Files.h"
#include "core/workspace/Workspace.h"
#include "widgets/common/Controls.h"
#include "widgets/devices/DevicePanel.h"
#include "widgets/devices/DevicesTab.h"
#include "widgets/hosts/FileBrowser.h"
#include "widgets/runs/StatusText.h"

#include <QBoxLayout>
#include <QTabWidget>

namespace trainscope {

using namespace std::chrono_literals;
using namespace theme::space;

HostPage::HostPage(Workspace &workspace, QWidget *parent)
    : QWidget(parent)
    , m_workspace(workspace)
    , m_name(new ElidedLabel({}, Qt::ElideMiddle))
    , m_state(makePill())
    , m_banner(new Banner)
    , m_browser(new FileBrowser)
    , m_panel(new DevicePanel(workspace))
    , m_devices(new DevicesTab(workspace))
{
    m_name->setFont(theme::font(1.55, QFont::DemiBold));
    setFocusProxy(m_browser);

    QBoxLayout *header = makeRow(Medium);
    header->addWidget(m_name);
    header->addWidget(m_state, 0, Qt::AlignVCenter);
    header->addStretch();

    auto *files = new QWidget;
    QBoxLayout *row = makeRow(Medium, files, {0, Medium, 0, 0});
    row->addWidget(m_browser, 1);
    row->addWidget(m_panel);
    m_panel->setFixedWidth(DevicePanel::UsualWidth);
    m_devices->setContentsMargins(0, Medium, 0, 0);

    auto *tabs = new QTabWidget;
    tabs->addTab(files, tr("Files"));
    tabs->addTab(m_devices, tr("Devices"));
    connect(tabs, &QTabWidget::currentChanged, this, &HostPage::refresh);

    QBoxLayout *column = makeColumn(Medium, this, {Large, Medium, Medium, Medium});
    column->addLayout(header);
    column->addWidget(m_banner);
    column->addWidget(tabs, 1);

    connect(m_browser, &FileBrowser::watchRequested, this, &HostPage::watch);
    connect(&workspace, &Workspace::machineChanged, this, &HostPage::refresh);
    auto *clock = new QTimer(this);
    connect(clock, &QTimer::timeout, this, &HostPage::refresh);
    clock->start(1s);
}

void HostPage::setMachine(Machine &machine)
{
    m_machine = &machine;
    const QList<Run *> runs = m_workspace.runsOn(machine);
    m_browser->setHost(&machine.host(), runs.isEmpty() ? QStringLiteral("~") : parentPath(runs.back()->spec().path));
    refresh();
}

void HostPage::refresh()
{
    if (!m_machine)
        return;
    const StatusText status = StatusText::of(m_machine->host());
    m_name->setText(m_machine->spec().name);
    m_state->setText(status.text);
    setLook(m_state, status.look());
    m_banner->setContent(connectionBanner(*m_machine));
    m_panel->refresh(*m_machine, nullptr);
    if (m_devices->isVisible())
        m_devices->refresh(*m_machine, nullptr);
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

} // namespace trainscope
