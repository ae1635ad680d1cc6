#include "widgets/hosts/SwitchOffTab.h"

#include "core/away/Cost.h"
#include "core/away/Shutdown.h"
#include "core/away/Watchman.h"
#include "core/base/Secrets.h"
#include "core/base/Text.h"
#include "core/workspace/Workspace.h"
#include "widgets/away/ArmingDialog.h"
#include "widgets/common/Controls.h"
#include "widgets/common/Questions.h"
#include "widgets/common/TextTable.h"
#include "widgets/theme/Theme.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>

#include <algorithm>

namespace trainscope {

using namespace theme::space;
using Level = SwitchOffCheck::Level;

SwitchOffTab::SwitchOffTab(Workspace &workspace, Watchman &watchman, QWidget *parent)
    : QFrame(parent)
    , m_workspace(workspace)
    , m_watchman(watchman)
    , m_verdict(new Banner)
    , m_table(new TextTable(tr("Checks"), {tr("Verdict"), tr("Run or host"), tr("Finding")}, 2))
    , m_download(new QPushButton)
    , m_outcome(new Banner)
    , m_command(new QLineEdit)
    , m_run(new QPushButton(tr("Shut down…")))
    , m_price(new QLineEdit)
    , m_priceHint(new ElidedLabel("muted"))
    , m_arm(new QPushButton(tr("When everything has ended, fetch and switch off…")))
    , m_armed(new Banner)
    , m_refresh([this] {
        if (m_machine && isVisible())
            refresh(*m_machine);
    })
{
    setLook(this, "card");
    m_table->header()->setMaximumSectionSize(QWIDGETSIZE_MAX / 100);
    m_table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_table->setTextElideMode(Qt::ElideMiddle);
    m_download->hide();
    m_command->setAccessibleName(tr("Shutdown command"));
    m_command->setPlaceholderText(tr("Your command that switches this host off, such as ~/shutdown.sh"));

    m_price->setAccessibleName(tr("Price per hour"));
    m_price->setPlaceholderText(tr("$1.20"));
    m_price->setMaxLength(40);
    m_price->setFixedWidth(100);

    QBoxLayout *later = makeRow(Small);
    later->addWidget(makeLabel(tr("Price per hour")));
    later->addWidget(m_price);
    later->addWidget(m_priceHint, 1);
    later->addWidget(m_arm);

    QBoxLayout *footer = makeRow(Small);
    footer->addWidget(m_command, 1);
    footer->addWidget(m_run);

    QBoxLayout *column = makeColumn(Small, this, {Medium, Medium, Medium, Medium});
    column->addWidget(m_verdict);
    column->addWidget(m_table, 1);
    column->addWidget(m_download, 0, Qt::AlignRight);
    column->addWidget(m_outcome);
    column->addWidget(m_armed);
    column->addLayout(footer);
    column->addLayout(later);

    connect(m_command, &QLineEdit::textChanged, this, [this](const QString &text) {
        if (m_machine && text.trimmed() != m_machine->spec().shutdownCommand)
            m_machine->setShutdownCommand(text.trimmed());
    });
    connect(m_table, &QTreeWidget::itemSelectionChanged, &m_refresh, &Throttle::request);
    connect(m_download, &QPushButton::clicked, this, [this] {
        const QList<std::function<void()>> selected = downloadsOf(m_table->selectedKeys());
        for (const std::function<void()> &download : selected.isEmpty() ? downloadsOf({}) : selected)
            download();
    });
    connect(m_run, &QPushButton::clicked, this, &SwitchOffTab::confirmShutdown);
    connect(m_price, &QLineEdit::textChanged, this, &SwitchOffTab::takePrice);
    connect(m_arm, &QPushButton::clicked, this, [this] { (new ArmingDialog(m_watchman, *m_machine, this))->open(); });
    connect(&watchman, &Watchman::switchOffChanged, &m_refresh, &Throttle::request);
    connect(&workspace, &Workspace::runChanged, &m_refresh, &Throttle::request);
    connect(&workspace.transfers(), &TransferQueue::changed, &m_refresh, &Throttle::request);
}

void SwitchOffTab::hideEvent(QHideEvent *)
{
    m_check.reset();
    m_findings.clear();
    m_download->hide();
    m_verdict->setContent(verdictOf(Level::Checking));
    m_table->setEntries({});
    m_run->setEnabled(false);
}

Banner::Content SwitchOffTab::verdictOf(Level level)
{
    switch (level) {
    case Level::Safe:
        return {
            Banner::Level::Success,
            {tr("It is safe to switch off."),
             tr("No training runs there, and all that the watched runs wrote in their folders is on this computer.")}};
    case Level::Left:
        return {Banner::Level::Trouble,
                {tr("Some files are only on the host."),
                 tr("The runs have ended. If the host's disk is deleted, you lose what is listed below.")}};
    case Level::Doubtful:
        return {Banner::Level::Trouble,
                {tr("It is not certain that it is safe to switch off."), tr("Read the findings below first.")}};
    case Level::Checking:
        return {Banner::Level::Notice, {tr("Checking…")}};
    case Level::Unsafe:
        break;
    }
    return {Banner::Level::Failure, {tr("Do not switch off yet."), tr("Something would be lost; see below.")}};
}

void SwitchOffTab::refresh(Machine &machine)
{
    if (std::exchange(m_machine, &machine) != &machine) {
        m_check.reset();
        m_command->setText(machine.spec().shutdownCommand);
        m_price->setText(machine.spec().price);
        takePrice(m_price->text());
        m_outcome->setContent({});
    }
    if (!m_check)
        m_check = std::make_unique<SwitchOffCheck>(m_workspace, machine);
    m_findings = m_check->findings();
    std::ranges::stable_sort(m_findings, std::greater(), &SwitchOffCheck::Finding::level);

    const theme::Colors &colors = theme::colors();
    const QList<TextTable::Cell> verdicts = {{tr("Safe"), colors.good},
                                             {tr("Only on the host"), colors.warning},
                                             {tr("Unsure"), colors.warning},
                                             {tr("Checking"), colors.muted},
                                             {tr("Not safe"), colors.danger}};
    QList<TextTable::Entry> entries;
    for (const SwitchOffCheck::Finding &finding : std::as_const(m_findings))
        entries += TextTable::Entry{finding.subject + finding.text,
                                    {verdicts[int(finding.level)],
                                     {fontMetrics().elidedText(finding.subject, Qt::ElideMiddle, width() / 4)},
                                     {printable(finding.text)}}};
    m_table->setEntries(entries);
    const QStringList selected = m_table->selectedKeys();
    m_download->setVisible(!downloadsOf({}).isEmpty());
    m_download->setText(selected.isEmpty() || downloadsOf(selected).isEmpty() ? tr("Download all that is left")
                                                                              : tr("Download the selected"));
    m_verdict->setContent(verdictOf(SwitchOffCheck::worstOf(m_findings)));
    m_run->setEnabled(machine.host().isLive() && !machine.spec().shutdownCommand.isEmpty());
    showArming();
}

void SwitchOffTab::takePrice(const QString &text)
{
    const bool isWrong = !text.trimmed().isEmpty() && !Price::parse(text);
    m_priceHint->setText(isWrong ? tr("Write a number, such as 2.5 or $1.20.")
                                 : tr("For costs, and an alert when idle"));
    setLook(m_priceHint, QLatin1StringView(isWrong ? "danger" : "muted"));
    if (m_machine && text.trimmed() != m_machine->spec().price)
        m_machine->setPrice(text.trimmed());
}

void SwitchOffTab::showArming()
{
    const AutoSwitchOff *switchOff = m_watchman.switchOffOf(*m_machine);
    m_arm->setEnabled(m_run->isEnabled() && !switchOff);
    m_arm->setToolTip(m_command->text().isEmpty() ? tr("Type the shutdown command first.") : QString());
    m_command->setReadOnly(switchOff != nullptr);
    if (switchOff) {
        m_armed->setContent({{Banner::Level::Notice,
                              {tr("It is armed to fetch and switch off."), switchOff->status()},
                              tr("Disarm"),
                              [this] { m_watchman.disarm(*m_machine); }}});
    } else if (const std::optional<Event> outcome = m_watchman.outcomeOf(*m_machine)) {
        m_armed->setContent({{Banner::Level::Notice, {outcome->title, outcome->text}}});
    } else {
        m_armed->setContent({});
    }
}

QList<std::function<void()>> SwitchOffTab::downloadsOf(const QStringList &keys) const
{
    QList<std::function<void()>> downloads;
    for (const SwitchOffCheck::Finding &finding : m_findings) {
        if (finding.download && (keys.isEmpty() || keys.contains(finding.subject + finding.text)))
            downloads += finding.download;
    }
    return downloads;
}

void SwitchOffTab::confirmShutdown()
{
    const QString command = m_machine->spec().shutdownCommand;
    if (command.contains(secrets::Mask)) {
        m_outcome->setContent({{Banner::Level::Trouble, {tr("Secrets are not saved. Type yours in place of ***.")}}});
        m_command->setFocus();
        return;
    }
    const QString verdict = verdictOf(SwitchOffCheck::worstOf(m_check->findings())).message.cause;
    questions::confirm(this, m_machine, tr("Run this command on %1?").arg(m_machine->spec().name),
                       command + "\n\n" + verdict, tr("Shut Down"),
                       [this, machine = m_machine, command] { shutDown(*machine, command); });
}

void SwitchOffTab::shutDown(Machine &machine, const QString &command)
{
    m_outcome->setContent({{Banner::Level::Notice, {tr("Running %1…").arg(secrets::masked(command))}}});
    const auto show = [this, asked = &machine](const Result<Error> &outcome) {
        if (m_machine == asked)
            m_outcome->setContent(
                {{outcome ? Banner::Level::Notice : Banner::Level::Failure, outcome ? *outcome : outcome.error()}});
    };
    shutdown::run(machine.host(), command, {}, {this, show});
}

} // namespace trainscope
