#include "widgets/devices/DevicePanel.h"

#include "core/base/Units.h"
#include "core/devices/Vendor.h"
#include "core/runs/Advice.h"
#include "core/workspace/Workspace.h"
#include "widgets/common/Controls.h"
#include "widgets/devices/DeviceList.h"
#include "widgets/theme/Theme.h"

#include <QBoxLayout>
#include <QDateTime>
#include <QScrollArea>
#include <QToolButton>

namespace trainscope {

using namespace theme::space;

QString describeLoad(const Machine &machine, const Run *run)
{
    const HostLoad &load = machine.devices().reading().load;
    QStringList parts;
    if (load.cores)
        parts +=
            DevicePanel::tr("CPU %1 of %2 cores").arg(formatFigure(load.cpuPercent, "%"), formatValue(*load.cores));
    if (load.ramTotalMib)
        parts += DevicePanel::tr("RAM %1").arg(formatShare(load.ramUsedMib, load.ramTotalMib));
    if (const Figure disk = run ? machine.devices().freeDiskMib(run->spec().path) : std::nullopt)
        parts += DevicePanel::tr("%1 free on the run's disk").arg(formatMib(disk));
    return parts.join(QStringLiteral(" · "));
}

QString describeDeviceState(const Machine &machine)
{
    const DeviceMonitor &monitor = machine.devices();
    const Reading &reading = monitor.reading();
    QStringList parts;
    if (machine.kind() == Machine::Kind::Cloud)
        parts += DevicePanel::tr("No devices can be read from here.");
    else if (monitor.interval().count() == 0)
        parts += DevicePanel::tr("Readings are switched off.");
    else if (machine.kind() == Machine::Kind::Site && !machine.host().isLive()
             && machine.host().status().state != HostStatus::State::Connecting)
        parts += machine.host().status().error.value_or(Error{DevicePanel::tr("The job is not running.")}).text();
    else if (!machine.host().isLive())
        parts += DevicePanel::tr("The host is not connected.");
    else if (!monitor.hasAnswered())
        parts += DevicePanel::tr("Looking for devices…");
    else if (!reading.error.isEmpty())
        parts +=
            reading.vendor ? DevicePanel::tr("%1 failed: %2").arg(reading.vendor->tool, reading.error) : reading.error;
    else if (reading.devices.isEmpty())
        parts += DevicePanel::tr("No GPU or NPU was found on this host.");
    if (monitor.isStale() && !reading.devices.isEmpty())
        parts += DevicePanel::tr("Last reading %1 ago.")
                     .arg(formatDuration(std::chrono::seconds(QDateTime::currentSecsSinceEpoch() - reading.time)));
    return parts.join(u' ');
}

DevicePanel::DevicePanel(Workspace &workspace, QWidget *parent)
    : QFrame(parent)
    , m_workspace(workspace)
    , m_host(new ElidedLabel("muted", Qt::ElideMiddle))
    , m_state(makeWrappingLabel({}, "warning"))
    , m_list(new DeviceList)
    , m_load(makeWrappingLabel({}, "muted"))
    , m_advice(new QFrame)
    , m_adviceTitle(makeWrappingLabel())
    , m_adviceText(makeWrappingLabel())
    , m_evidence(makeWrappingLabel({}, "muted"))
    , m_showEvidence(makeFlatButton(tr("Show evidence")))
{
    setLook(this, "card");
    setMinimumWidth(230);
    for (QLabel *label : {m_host, m_state, m_load, m_adviceText, m_evidence})
        label->setFont(theme::font(0.9));

    QBoxLayout *heading = makeRow(Small);
    heading->addWidget(makeHeading(tr("Devices")));
    heading->addStretch();
    heading->addWidget(m_host);

    QFrame *content = makeCard();
    QBoxLayout *body = makeColumn(Small, content);
    body->addWidget(m_state);
    body->addWidget(m_list);
    body->addWidget(m_load);
    body->addStretch();

    auto *scroll = new QScrollArea;
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroll->setWidgetResizable(true);
    scroll->setBackgroundRole(QPalette::Base);
    scroll->setAutoFillBackground(true);
    scroll->viewport()->setBackgroundRole(QPalette::Base);
    scroll->setWidget(content);

    QBoxLayout *column = makeColumn(Small, this, {Medium, Small + 2, Medium, Medium});
    column->addLayout(heading);
    column->addWidget(scroll, 1);
    column->addWidget(makeAdviceCard());
    hide();
}

QWidget *DevicePanel::makeAdviceCard()
{
    setLook(m_advice, "notice");
    setLook(m_showEvidence, "link");
    m_adviceTitle->setFont(theme::font(1, QFont::DemiBold));
    m_showEvidence->setCheckable(true);
    m_evidence->hide();
    connect(m_showEvidence, &QToolButton::toggled, this, [this](bool shown) {
        m_evidence->setVisible(shown);
        m_showEvidence->setText(shown ? tr("Hide evidence") : tr("Show evidence"));
    });

    QBoxLayout *column = makeColumn(2, m_advice, {Medium, Small, Small, Small});
    column->addWidget(m_adviceTitle);
    column->addWidget(m_adviceText);
    column->addWidget(m_evidence);
    column->addWidget(m_showEvidence);
    return m_advice;
}

void DevicePanel::refresh(const Machine &machine, const Run *run)
{
    const Reading &reading = machine.devices().reading();
    setVisible(reading.vendor != nullptr);
    if (isHidden())
        return;
    m_host->setText(machine.kind() == Machine::Kind::Demo ? tr("simulated") : machine.spec().name);
    m_state->setText(describeDeviceState(machine));
    m_state->setVisible(!m_state->text().isEmpty());
    m_list->refresh(machine, m_workspace);
    m_load->setText(describeLoad(machine, run));
    showAdvice(machine, run);
}

void DevicePanel::showAdvice(const Machine &machine, const Run *run)
{
    const std::optional<Advice> advice =
        run ? adviseOn(*run, m_workspace.runsOn(machine), machine.devices()) : std::nullopt;
    m_advice->setVisible(advice.has_value());
    if (!advice)
        return;
    setLook(m_advice, advice->isWarning ? QStringLiteral("trouble") : QStringLiteral("notice"));
    m_adviceTitle->setText(advice->title);
    m_adviceText->setText(advice->text);
    m_evidence->setText(advice->evidence.join(u'\n'));
    m_showEvidence->setVisible(!advice->evidence.isEmpty());
}

} // namespace trainscope
