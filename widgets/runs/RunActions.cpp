#include "widgets/runs/RunActions.h"

#include "core/away/JobStop.h"
#include "core/base/Text.h"
#include "core/workspace/Workspace.h"
#include "widgets/common/Controls.h"
#include "widgets/common/Questions.h"
#include "widgets/connection/ConnectionDialog.h"
#include "widgets/connection/Containers.h"
#include "widgets/runs/GoalDialog.h"
#include "widgets/runs/OutputsDialog.h"
#include "widgets/runs/Removal.h"
#include "widgets/runs/ResumeDialog.h"
#include "widgets/runs/RunDetailsDialog.h"
#include "widgets/runs/ThresholdDialog.h"
#include "widgets/theme/Theme.h"

#include <QApplication>
#include <QClipboard>
#include <QMenu>

#include <algorithm>

namespace trainscope {

namespace {

constexpr int OfferedColors = 8;
constexpr qsizetype OfferedAttempts = 20;

bool isConnected(const Machine &machine)
{
    const HostStatus::State state = machine.host().status().state;
    return state != HostStatus::State::Offline && state != HostStatus::State::Failed;
}

} // namespace

RunActions::RunActions(Workspace &workspace, QWidget *window)
    : QObject(window)
    , m_workspace(workspace)
    , m_window(window)
    , m_menu(new QMenu(tr("&Run"), window))
{
    m_rename = m_menu->addAction(tr("Re&name"), Qt::Key_F2, this, &RunActions::renameRequested);
    m_runsActions +=
        m_menu->addAction(tr("Tags, &Group and Notes…"), Qt::CTRL | Qt::Key_I, this, &RunActions::editDetails);
    addColorMenu();
    m_projects = m_menu->addMenu(tr("Mo&ve to Project"));
    connect(m_projects, &QMenu::aboutToShow, this, &RunActions::listProjects);
    m_archive = m_menu->addAction(tr("Archive"), Qt::CTRL | Qt::SHIFT | Qt::Key_A, this, &RunActions::toggleArchived);
    m_runsActions += {m_projects->menuAction(), m_archive};
    m_menu->addSeparator();

    m_runsActions += m_showOnly = m_menu->addAction({}, this, [this] {
        const QList<Run *> runs = selected();
        tickInProjects(
            [chosen = QSet<const Run *>(runs.begin(), runs.end())](const Run &run) { return chosen.contains(&run); });
    });
    m_runsActions +=
        m_menu->addAction(tr("Untick"), this, [this] { editSelected([](RunSpec &spec) { spec.shown = false; }); });
    m_runsActions +=
        m_menu->addAction(tr("Show A&ll Runs"), this, [this] { tickInProjects([](const Run &) { return true; }); });
    m_runActions += m_baseline = m_menu->addAction(tr("Use as Bas&eline"), this, [this] {
        Project &project = m_workspace.projectOf(*m_run);
        project.setBaseline(project.baseline() == m_run ? nullptr : m_run.data());
    });
    m_baseline->setCheckable(true);
    m_ungroup =
        m_menu->addAction(tr("&Ungroup"), this, [this] { editSelected([](RunSpec &spec) { spec.group.clear(); }); });
    m_join = m_menu->addAction(tr("&Join as One Resumed Run"), this, [this] { m_workspace.join(selected()); });
    m_split = m_menu->addAction(tr("&Split into Its Logs"), this, [this] { m_workspace.split(*m_run); });
    m_attempts = m_menu->addMenu(tr("Attempts"));
    connect(m_attempts, &QMenu::aboutToShow, this, &RunActions::listAttempts);
    m_stopSweep = m_menu->addAction(tr("Stop Adding New &Matches"), this, [this] {
        if (const Sweep *sweep = m_workspace.sweeps().covering(m_run->spec()))
            m_workspace.sweeps().stop(*sweep);
    });
    m_menu->addSeparator();
    m_runActions += m_menu->addAction(tr("Outputs…"), this, [this] { (new OutputsDialog(*m_run, m_window))->open(); });
    m_runsActions += m_menu->addAction(tr("Judge By…"), this, [this] {
        const Run &run = m_run ? *m_run : *selected().front();
        (new GoalDialog(run, m_workspace.projectOf(run), m_window))->open();
    });
    m_runActions +=
        m_menu->addAction(tr("Tell Me &When…"), this, [this] { (new ThresholdDialog(*m_run, m_window))->open(); });
    m_runActions += m_menu->addAction(tr("How to Resume…"), this,
                                      [this] { showResume(m_workspace.checkpointsOf(*m_run), m_window); });
    m_runsActions += m_menu->addAction(tr("Keep Downloading the Best Checkpoint"), this, [this] {
        for (const Run *run : selected())
            m_workspace.fetcherOf(*run).setPolicy(RunSpec::Fetch::Best);
    });
    m_runActions += m_menu->addAction(tr("Set &Batch Size…"), this, &RunActions::askBatchSize);
    m_unhide = m_menu->addAction(tr("Show &Hidden Series"), this,
                                 [this] { m_run->edit([](RunSpec &spec) { spec.hiddenSeries.clear(); }); });
    m_uncorrect = m_menu->addAction(tr("Undo Corrections"), this,
                                    [this] { editSelected([](RunSpec &spec) { spec.corrections.clear(); }); });
    m_runActions +=
        m_menu->addAction(tr("Copy &Path"), this, [this] { QApplication::clipboard()->setText(m_run->spec().path); });
    m_menu->addSeparator();
    m_browse =
        m_menu->addAction(tr("Browse &Files"), Qt::CTRL | Qt::Key_B, this, [this] { emit browseRequested(m_machine); });
    m_connect = m_menu->addAction({}, this, [this] { m_machine->setConnected(!isConnected(*m_machine)); });
    m_changeAddress =
        m_menu->addAction(tr("Change &Address…"), this, [this] { emit addressChangeRequested(m_machine); });
    m_details =
        m_menu->addAction(tr("Connection Details…"), this, [this] { ConnectionDialog::openFor(*m_machine, m_window); });
    m_container = m_menu->addAction(tr("Open a Container…"), this, &RunActions::openContainer);
    m_menu->addSeparator();
    m_runActions += m_stopJob = m_menu->addAction(tr("Stop Job…"), this, &RunActions::confirmStop);
    m_remove = m_menu->addAction({}, QKeySequence::Delete, this, &RunActions::confirmRemoval);

    connect(m_menu, &QMenu::aboutToShow, this, &RunActions::updateActions);
    connect(&workspace, &Workspace::structureChanged, this, &RunActions::updateActions);
    updateActions();
}

void RunActions::addColorMenu()
{
    QMenu *colors = m_menu->addMenu(tr("&Colour"));
    m_runsActions += colors->menuAction();
    connect(colors, &QMenu::aboutToShow, this, [this, colors] {
        const QStringList names = {tr("Blue"),   tr("Orange"), tr("Pink"),   tr("Green"),
                                   tr("Yellow"), tr("Red"),    tr("Violet"), tr("Grey")};
        colors->clear();
        for (int color = 0; color < OfferedColors; ++color) {
            QPixmap swatch(12, 12);
            swatch.fill(theme::runColor(color));
            colors->addAction(swatch, names[color], this,
                              [this, color] { editSelected([color](RunSpec &spec) { spec.color = color; }); });
        }
    });
}

/// What is archived leaves the screen.
void RunActions::toggleArchived()
{
    const QList<Run *> runs = selected();
    const bool archives = !areAllArchived();
    m_workspace.projects().setArchived(runs, archives);
    if (archives && !runs.isEmpty())
        emit selectionRequested(m_workspace.projectOf(*runs.front()).runs().value(0, runs.front()));
}

void RunActions::moveTo(const QString &project)
{
    const QList<Run *> runs = selected();
    m_workspace.projects().move(runs, project);
    if (!runs.isEmpty())
        emit selectionRequested(runs.front());
}

void RunActions::listProjects()
{
    m_projects->clear();
    for (const Project *project : m_workspace.projects().all())
        m_projects->addAction(plainActionText(project->title()), this,
                              [this, name = project->spec().name] { moveTo(name); });
    m_projects->addSeparator();
    m_projects->addAction(tr("New Project…"), this, [this] {
        questions::askText(m_window, this, tr("New Project"), tr("Name:"), {}, [this](const QString &name) {
            if (!name.trimmed().isEmpty())
                moveTo(printable(name).trimmed());
        });
    });
}

void RunActions::listAttempts()
{
    m_attempts->clear();
    if (!m_run)
        return;
    const QList<Attempt> &attempts = m_run->metrics().attempts();
    for (qsizetype i = std::max<qsizetype>(attempts.size() - OfferedAttempts, 1); i < attempts.size(); ++i) {
        const int number = attempts[i].number;
        QAction *continues = m_attempts->addAction(tr("Attempt %1 Continues Attempt %2").arg(i + 1).arg(i));
        continues->setCheckable(true);
        continues->setChecked(m_run->spec().continuedAttempts.contains(number));
        continues->setEnabled(continues->isChecked() || attempts[i].firstStep <= attempts[i - 1].lastStep);
        connect(continues, &QAction::triggered, m_run, [run = m_run.data(), number](bool isChecked) {
            run->edit([=](RunSpec &spec) {
                if (isChecked)
                    spec.continuedAttempts += number;
                else
                    spec.continuedAttempts -= number;
            });
        });
    }
    m_attempts->addSeparator();
    QAction *split =
        m_attempts->addAction(tr("Split into Separate Runs"), m_run, [this] { m_workspace.splitAttempts(*m_run); });
    split->setEnabled(m_run->parts().isEmpty());
}

QList<Run *> RunActions::selected() const
{
    if (m_project)
        return m_project->runs();
    QList<Run *> runs = m_workspace.runs();
    const QSet<const Run *> chosen(m_selected.begin(), m_selected.end());
    runs.removeIf([&](const Run *run) { return run != m_run && !chosen.contains(run); });
    return runs;
}

void RunActions::editSelected(const std::function<void(RunSpec &)> &change)
{
    for (Run *run : selected())
        run->edit(change);
}

void RunActions::editDetails()
{
    (new RunDetailsDialog(selected(), m_window))->open();
}

void RunActions::setCurrent(QObject *object, const QList<Run *> &runs)
{
    m_run = qobject_cast<Run *>(object);
    m_project = qobject_cast<Project *>(object);
    m_selected.clear();
    if (m_run)
        m_selected = {runs.begin(), runs.end()};
    m_machine = m_run ? &m_workspace.machineOf(*m_run) : qobject_cast<Machine *>(object);
    updateActions();
}

void RunActions::updateActions()
{
    const bool isSsh = m_machine && m_machine->kind() == Machine::Kind::Ssh;
    const bool isRemote = m_machine && m_machine->isRemote();
    for (QAction *action : std::as_const(m_runActions))
        action->setEnabled(m_run);
    const QList<Run *> runs = selected();
    for (QAction *action : std::as_const(m_runsActions))
        action->setEnabled(!runs.isEmpty());
    m_archive->setText(areAllArchived() ? tr("Restore from the Archive") : tr("Archive"));
    m_showOnly->setText(runs.size() > 1 ? tr("Show &Only These Runs") : tr("Show &Only This Run"));
    m_baseline->setChecked(m_run && m_workspace.projectOf(*m_run).baseline() == m_run);
    m_ungroup->setEnabled(std::ranges::any_of(runs, [](const Run *run) { return !run->spec().group.isEmpty(); }));
    m_join->setEnabled(m_run && runs.size() > 1);
    m_split->setEnabled(m_run && !m_run->parts().isEmpty());
    m_attempts->setEnabled(m_run && m_run->metrics().attempts().size() > 1);
    m_stopSweep->setEnabled(m_run && m_workspace.sweeps().covering(m_run->spec()));
    m_rename->setEnabled(m_run || m_project || isRemote);
    m_unhide->setEnabled(m_run && !m_run->spec().hiddenSeries.isEmpty());
    m_uncorrect->setEnabled(
        std::ranges::any_of(runs, [](const Run *run) { return !run->spec().corrections.isEmpty(); }));
    m_stopJob->setEnabled(m_run && JobStop::of(*m_run));
    m_browse->setEnabled(m_machine);
    m_connect->setEnabled(isRemote);
    m_connect->setText(isRemote && isConnected(*m_machine) ? tr("&Disconnect") : tr("Connec&t"));
    m_changeAddress->setEnabled(isSsh);
    // The whole menu would not fit a small screen.
    const bool isOfHost = m_machine && runs.isEmpty();
    for (QAction *action : m_runActions + m_runsActions)
        action->setVisible(!isOfHost);
    m_details->setVisible(isOfHost && isSsh);
    m_container->setVisible(isOfHost && isSsh && m_machine->spec().target.container.isEmpty());
    m_remove->setEnabled(m_machine || !runs.isEmpty());
    m_remove->setText(runs.size() > 1       ? tr("&Remove %1 Runs…").arg(runs.size())
                      : m_run || !m_machine ? tr("&Remove Run…")
                                            : tr("&Remove Host…"));
}

void RunActions::openContainer()
{
    chooseContainer(m_workspace, *m_machine, m_window, {this, [this](const Result<Machine *> &container) {
                                                            if (container)
                                                                emit selectionRequested(*container);
                                                            else
                                                                emit failed(container.error());
                                                        }});
}

void RunActions::confirmStop()
{
    const std::optional<JobStop> stop = m_run ? JobStop::of(*m_run) : std::nullopt;
    if (!stop)
        return;
    const QString name = m_run->spec().name;
    const Reply<void> reply(this, [this, name](const Result<> &stopped) {
        emit progressed(stopped ? tr("%1 was stopped").arg(name) : QString());
        if (!stopped)
            emit failed(stopped.error());
    });
    questions::confirm(m_window, m_machine, tr("Stop %1 on %2?").arg(name, m_machine->spec().name), stop->description(),
                       tr("Stop Job"), [this, stop, name, reply, machine = m_machine] {
                           emit progressed(tr("Stopping %1…").arg(name));
                           stop->run(*machine, reply);
                       });
}

void RunActions::askBatchSize()
{
    Run *run = m_run;
    questions::askNumber(
        m_window, run, tr("Batch Size"), tr("Examples in one step, over all devices (0 for what the log says):"),
        run->metrics().batchSize(), [run](int size) { run->edit([size](RunSpec &spec) { spec.batchSize = size; }); });
}

/// Other projects keep their ticks.
void RunActions::tickInProjects(const std::function<bool(const Run &)> &isShown)
{
    QSet<const Project *> projects;
    for (const Run *run : selected())
        projects += &m_workspace.projectOf(*run);
    for (const Project *project : std::as_const(projects)) {
        for (Run *run : project->runs())
            run->edit([&](RunSpec &spec) { spec.shown = isShown(*run); });
    }
}

bool RunActions::areAllArchived() const
{
    const QList<Run *> runs = selected();
    return !runs.isEmpty() && std::ranges::all_of(runs, [](const Run *run) { return run->spec().isArchived; });
}

void RunActions::confirmRemoval()
{
    if (m_run || m_project)
        askToRemoveRuns(m_workspace, selected(), m_window);
    else
        askToRemoveMachine(m_workspace, *m_machine, m_window);
}

} // namespace trainscope
