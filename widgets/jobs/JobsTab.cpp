#include "widgets/jobs/JobsTab.h"

#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/jobs/JobAddress.h"
#include "core/workspace/Workspace.h"
#include "widgets/common/Banner.h"
#include "widgets/common/Controls.h"
#include "widgets/common/Questions.h"
#include "widgets/common/TextTable.h"
#include "widgets/theme/Theme.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDateTime>
#include <QHeaderView>
#include <QKeySequence>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QToolButton>

#include <algorithm>

namespace trainscope {

using namespace std::chrono_literals;
using namespace theme::space;

namespace {

QString keyOf(const FoundJob &job)
{
    return job.source + u' ' + QString::number(job.pids.value(0));
}

TextTable::Cell stateCell(const FoundJob &job)
{
    const theme::Colors &colors = theme::colors();
    const std::chrono::seconds age(std::max<qint64>(QDateTime::currentSecsSinceEpoch() - job.modified, 0));
    switch (job.state.stage) {
    case JobState::Stage::Running:
        return {JobsTab::tr("Running"), colors.good};
    case JobState::Stage::Queued:
        return {JobsTab::tr("Queued"), colors.warning};
    case JobState::Stage::Finished:
        return {JobsTab::tr("Finished"), colors.muted};
    case JobState::Stage::Failed:
        return job.state.cause->isStop() ? TextTable::Cell{JobsTab::tr("Stopped"), colors.warning}
                                         : TextTable::Cell{JobsTab::tr("Failed"), colors.danger};
    default:
        return {JobsTab::tr("Written %1 ago").arg(formatDuration(age)), colors.muted};
    }
}

QString kindText(const FoundJob &job)
{
    const bool isOne = job.members == 1;
    const QString count = QString::number(job.members);
    if (job.kind == FoundJob::Kind::Slurm)
        return isOne ? JobsTab::tr("Slurm job") : JobsTab::tr("Slurm array of %1").arg(count);
    if (job.kind == FoundJob::Kind::Kubernetes)
        return isOne ? JobsTab::tr("Pod") : JobsTab::tr("%1 pods").arg(count);
    if (job.kind == FoundJob::Kind::ModelArts)
        return isOne ? JobsTab::tr("One worker") : JobsTab::tr("%1 workers").arg(count);
    if (job.pids.isEmpty())
        return isOne ? JobsTab::tr("Log") : JobsTab::tr("%1 logs").arg(count);
    return isOne ? JobsTab::tr("Process") : JobsTab::tr("%1 processes").arg(count);
}

/// The vendor's tool knows better than the process's environment.
QString devicesOf(const FoundJob &job, const Reading &reading)
{
    QStringList used;
    for (const Device &device : reading.devices) {
        const auto isOfJob = [&](const DeviceProcess &process) {
            return process.device == device.index && process.details && job.pids.contains(process.pid);
        };
        if (std::ranges::any_of(reading.processes, isOfJob))
            used += used.isEmpty() ? reading.label(device) : QString::number(device.index);
    }
    return used.isEmpty() ? job.devices : used.join(u',');
}

} // namespace

JobsTab::JobsTab(Workspace &workspace, QWidget *parent)
    : QFrame(parent)
    , m_workspace(workspace)
    , m_context(new QComboBox)
    , m_namespace(new QLineEdit)
    , m_clusterRow(makeClusterRow())
    , m_banner(new Banner)
    , m_table(new TextTable(tr("Jobs"),
                            {tr("Job"), tr("State"), tr("Kind"), tr("Runs on"), tr("Output"), tr("Command")}, 5))
    , m_empty(makeWrappingLabel({}, "muted"))
    , m_details(makeWrappingLabel({}, "muted"))
    , m_browse(makeLinkButton(tr("Choose a file…")))
    , m_command(makeLinkButton(tr("Watch a command…")))
    , m_others(new QPushButton(tr("Other output…")))
    , m_watch(makePrimaryButton(tr("Watch")))
{
    setLook(this, "card");
    m_table->setTextElideMode(Qt::ElideMiddle);
    m_table->header()->setMaximumSectionSize(QWIDGETSIZE_MAX / 100);
    m_empty->setAlignment(Qt::AlignCenter);
    m_details->setAlignment(Qt::AlignTop);
    m_details->setFixedHeight(3 * fontMetrics().lineSpacing());
    m_details->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QToolButton *again = makeIconButton("refresh", tr("Look again"));
    again->setShortcut(QKeySequence::Refresh);

    QBoxLayout *footer = makeRow(Medium);
    footer->addWidget(again);
    footer->addWidget(m_browse);
    footer->addWidget(m_command);
    footer->addStretch();
    footer->addWidget(m_others);
    footer->addWidget(m_watch);

    QBoxLayout *column = makeColumn(Small, this, {Medium, Medium, Medium, Medium});
    column->addWidget(m_clusterRow);
    column->addWidget(m_banner);
    column->addWidget(m_table, 1);
    column->addWidget(m_empty, 1);
    column->addWidget(m_details);
    column->addLayout(footer);

    connect(m_table, &QTreeWidget::itemSelectionChanged, this, &JobsTab::updateSelection);
    connect(m_table, &QTreeWidget::itemActivated, m_watch, &QPushButton::click);
    connect(m_watch, &QPushButton::clicked, this, &JobsTab::watchSelected);
    connect(m_others, &QPushButton::clicked, this,
            [this] { offerOtherSources(m_others->mapToGlobal(m_others->rect().bottomLeft())); });
    connect(m_browse, &QToolButton::clicked, this, &JobsTab::browseRequested);
    connect(m_command, &QToolButton::clicked, this, &JobsTab::askForCommand);
    connect(again, &QToolButton::clicked, this, [this] { search(true); });

    auto *clock = new QTimer(this);
    connect(clock, &QTimer::timeout, this, [this] { search(false); });
    clock->start(10s);
}

QWidget *JobsTab::makeClusterRow()
{
    m_context->setAccessibleName(tr("Context"));
    m_context->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_context->setMaximumWidth(280);
    m_namespace->setAccessibleName(tr("Namespace"));
    m_namespace->setPlaceholderText(tr("the context's own"));
    m_namespace->setMaximumWidth(180);
    setLook(m_namespace, "compact");

    auto *widget = new QWidget;
    QBoxLayout *row = makeRow(Small, widget);
    row->addWidget(makeLabel(tr("Kubernetes context"), "muted"));
    row->addWidget(m_context);
    row->addWidget(makeLabel(tr("namespace"), "muted"));
    row->addWidget(m_namespace);
    row->addStretch();

    const auto choose = [this] {
        const Kubectl cluster{m_context->currentText(), m_namespace->text().trimmed()};
        m_workspace.view().setText("cluster " + m_machine->spec().id, cluster.context + u'\n' + cluster.space);
        m_search->setCluster(cluster);
    };
    connect(m_context, &QComboBox::activated, this, choose);
    connect(m_namespace, &QLineEdit::returnPressed, this, choose);
    return widget;
}

void JobsTab::setMachine(Machine &machine)
{
    if (std::exchange(m_machine, &machine) == &machine)
        return;
    const QStringList cluster = m_workspace.view().text("cluster " + machine.spec().id).split(u'\n');
    m_namespace->setText(cluster.value(1));
    m_browse->setVisible(machine.host().runsCommands());
    m_command->setVisible(machine.host().runsCommands());
    m_search = std::make_unique<JobSearch>(machine.host(), machine.lookout().slurm);
    m_search->setCluster({cluster.value(0), cluster.value(1)});
    connect(m_search.get(), &JobSearch::changed, this, &JobsTab::refresh);
    connect(&machine.host(), &Host::statusChanged, m_search.get(), [this] { search(true); });
    connect(&machine, &QObject::destroyed, m_search.get(), [this] { m_search.reset(); });
    search(true);
}

void JobsTab::showEvent(QShowEvent *)
{
    search(true);
}

void JobsTab::search(bool withLogs)
{
    if (!m_search || !isVisible())
        return;
    m_search->start(withLogs);
    refresh();
}

void JobsTab::refresh()
{
    const QList<FoundJob> jobs = m_search->jobs();
    QList<TextTable::Entry> entries;
    for (const FoundJob &job : jobs) {
        entries += TextTable::Entry{
            keyOf(job),
            {{fontMetrics().elidedText(job.name, Qt::ElideMiddle, width() / 4), {}, {}, job.name},
             stateCell(job),
             {kindText(job)},
             {fontMetrics().elidedText(devicesOf(job, m_machine->devices().reading()), Qt::ElideRight, width() / 7)},
             {fontMetrics().elidedText(printable(job.output), Qt::ElideMiddle, width() / 3),
              job.source.isEmpty() ? theme::colors().muted : QColor(),
              {},
              job.output},
             {job.command, theme::colors().muted}}};
    }
    const bool hadRows = m_table->topLevelItemCount() > 0;
    m_table->setEntries(entries);
    m_table->setVisible(!jobs.isEmpty());
    if (m_table->selectedKeys().isEmpty())
        m_table->setCurrentItem(m_table->topLevelItem(0));
    // Someone who is stepping through the sidebar keeps the keys.
    if (!hadRows && !jobs.isEmpty() && !m_namespace->hasFocus()
        && !qobject_cast<QAbstractItemView *>(window()->focusWidget()))
        m_table->setFocus();
    m_empty->setVisible(jobs.isEmpty());
    m_empty->setText(
        !m_machine->host().isLive() ? tr("Waiting for the connection…")
        : m_search->isBusy() && !m_search->hasAnswered()
            ? tr("Looking for jobs…")
            : tr("No training job or recent log of yours was found. One appears here soon after it starts."));
    const QList<Error> problems = m_search->problems();
    m_banner->setContent(problems.isEmpty()
                             ? std::nullopt
                             : std::optional(Banner::Content{.message = problems.front(), .dismissible = true}));
    showCluster();
    updateSelection();
}

void JobsTab::showCluster()
{
    const QStringList &contexts = m_search->contexts();
    m_clusterRow->setVisible(!contexts.isEmpty());
    if (m_context->view()->isVisible())
        return;
    m_context->clear();
    m_context->addItems(contexts);
    m_context->setCurrentText(m_search->cluster().context);
}

std::optional<FoundJob> JobsTab::selected() const
{
    const QList<FoundJob> jobs = m_search ? m_search->jobs() : QList<FoundJob>();
    const auto found = std::ranges::find(jobs, m_table->selectedKeys().value(0), keyOf);
    return found == jobs.end() ? std::nullopt : std::optional(*found);
}

void JobsTab::updateSelection()
{
    const FoundJob job = selected().value_or(FoundJob());
    const bool isUnreadable = !job.pids.isEmpty() && job.source.isEmpty();
    const QStringList lines = {
        isUnreadable ? tr("What it prints cannot be read, so Watch shows the metrics files that it writes.")
                     : job.state.detail,
        job.folder.isEmpty() ? QString() : tr("In %1").arg(printable(job.folder)), job.command.left(400)};
    m_details->setText(joinNonEmpty(lines, "\n"));
    m_others->setVisible(!job.otherSources.isEmpty());
    m_watch->setEnabled(!job.run().isEmpty());
}

void JobsTab::watchSelected()
{
    if (const std::optional<FoundJob> job = selected(); job && m_machine)
        emit runOpened(&m_workspace.addRun(*m_machine, *job));
}

void JobsTab::offerOtherSources(QPoint position)
{
    const FoundJob job = selected().value_or(FoundJob());
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const QString &source : job.otherSources.mid(0, 40)) {
        const QString container = JobAddress::parse(source).value_or(JobAddress()).container;
        menu->addAction(plainActionText(container.isEmpty() ? printable(source) : tr("Container %1").arg(container)),
                        this, [this, source] {
                            if (m_machine)
                                emit runOpened(&m_workspace.addRun(*m_machine, source, Workspace::PathKind::OneRun));
                        });
    }
    menu->popup(position);
}

void JobsTab::askForCommand()
{
    questions::askText(
        this, m_machine, tr("Watch a Command"),
        tr("A command to run once on %1, such as \"docker logs -f NAME\". It ends when the window closes.")
            .arg(m_machine->spec().name),
        {}, [this](const QString &text) {
            const Result<JobAddress> address =
                JobAddress::fromPasted(text).value_or(JobAddress::parse("cmd:" + text.trimmed()));
            if (address)
                emit runOpened(&m_workspace.addRun(*m_machine, address->text()));
            else
                m_banner->setContent({{Banner::Level::Failure, address.error()}});
        });
}

} // namespace trainscope
