#include "core/away/Watchman.h"

#include "core/away/Shutdown.h"
#include "core/base/Logging.h"
#include "core/base/Secrets.h"
#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/workspace/Workspace.h"

namespace trainscope {

using namespace std::chrono_literals;

namespace {

const QString FileName = QStringLiteral("away.yaml");
/// Enough for a checkpoint that was saved at the very end to be known as complete.
constexpr auto LongestSearch = 25s;
constexpr qsizetype MostSearches = 6;

/// A threshold's count of points rises all the time. One that is out of date does no harm.
AwayFile withoutCounts(AwayFile file)
{
    for (ToldOfRun &told : file.runs)
        std::ranges::fill(told.points, 0);
    return file;
}

QString lastCheckpointAmong(const QList<RatedCheckpoint> &checkpoints)
{
    const auto latest = std::ranges::find(checkpoints, true, &RatedCheckpoint::isLatest);
    if (latest == checkpoints.end())
        return {};
    return printable(latest->checkpoint.path()) + " (" + formatBytes(latest->checkpoint.fingerprint().bytes) + u')';
}

} // namespace

Watchman::Watchman(Workspace &workspace, SecretStore &secrets, const Options &options)
    : m_workspace(workspace)
    , m_options(options)
    , m_saved(AwayFile::load(workspace.store().localFile(FileName)))
    , m_runAlerts(workspace, m_saved.value_or(AwayFile()).runs, options.history)
    , m_hostAlerts(workspace, m_saved.value_or(AwayFile()).hostConditions, options.hosts)
    , m_outbox(secrets, m_saved.value_or(AwayFile()).channels, options.delivery)
{
    for (const SwitchOffOrder &order : m_saved.value_or(AwayFile()).orders) {
        for (Machine *machine : workspace.machines()) {
            if (machine->spec().id == order.hostId)
                adopt(*machine, order);
        }
    }
    connect(&m_outbox, &Outbox::changed, this, &Watchman::save);
    connect(&workspace, &Workspace::structureChanged, this, [this] {
        std::erase_if(m_switchOffs, [machines = m_workspace.machines()](const auto &entry) {
            return std::ranges::none_of(machines,
                                        [&entry](const Machine *each) { return each->spec().id == entry.first; });
        });
    });
    connect(&workspace, &Workspace::problemChanged, this, [this] {
        if (!problem())
            return;
        m_outbox.useOnly({});
        m_switchOffs.clear();
        emit switchOffChanged();
    });
    connect(&m_clock, &QTimer::timeout, this, &Watchman::check);
    m_clock.start(500ms);
}

// NOLINTNEXTLINE(bugprone-exception-escape): yaml-cpp throws for invalid nodes, and saving makes none.
Watchman::~Watchman()
{
    if (!problem() && snapshot() != *m_saved)
        snapshot().save(m_workspace.store().localFile(FileName));
}

std::optional<Error> Watchman::problem() const
{
    const QString remedy = tr("Nothing is sent to a phone, and no host is switched off.");
    if (!m_saved)
        return Error{m_saved.error().text(), remedy};
    if (m_workspace.store().localFile(FileName).isEmpty())
        return Error{m_workspace.store().problem().value_or(Error{tr("This workspace is not saved.")}).cause, remedy};
    return std::nullopt;
}

bool Watchman::hasSeenAllEnd() const
{
    return std::ranges::all_of(m_workspace.runs(), [this](const Run *run) {
        return run->spec().isEarlier() || m_runAlerts.hasToldEndOf(*run);
    });
}

void Watchman::check()
{
    const qint64 now = QDateTime::currentSecsSinceEpoch();
    if (const QList<Event> events = m_runAlerts.check(now) + m_hostAlerts.check(now); !events.isEmpty())
        raise(events);
    finishSearches();
    for (const auto &[hostId, switchOff] : m_switchOffs)
        switchOff->advance();
    if (!m_switchOffs.empty())
        emit switchOffChanged();
    save();
}

void Watchman::raise(const QList<Event> &events)
{
    QStringList awaited;
    const QList<Run *> runs = m_outbox.activeChannels().isEmpty() ? QList<Run *>() : m_workspace.runs();
    for (const Event &event : Message(events).events) {
        const auto run = std::ranges::find(runs, event.runId, [](const Run *each) { return each->spec().id; });
        if (run == runs.end() || m_searches.size() >= MostSearches)
            continue;
        m_workspace.checkpointsOf(**run).searchNow();
        m_searches += {event.id, *run, QDeadlineTimer(LongestSearch)};
        awaited += event.id;
    }
    m_outbox.post(events, awaited);
    emit raised(events);
}

void Watchman::finishSearches()
{
    m_searches.removeIf([this](const Search &search) {
        if (!search.run) {
            m_outbox.complete(search.eventId, {});
            return true;
        }
        RunCheckpoints &checkpoints = m_workspace.checkpointsOf(*search.run);
        checkpoints.keepFresh();
        const auto isBeingWritten = [](const RatedCheckpoint &each) { return each.checkpoint.isBeingWritten; };
        const bool isKnown = checkpoints.isCurrent() && std::ranges::none_of(checkpoints.all(), isBeingWritten);
        if (!isKnown && checkpoints.host().isLive() && !search.deadline.hasExpired())
            return false;
        m_outbox.complete(search.eventId, lastCheckpointAmong(checkpoints.all()));
        return true;
    });
}

void Watchman::arm(Machine &machine, SwitchOffOrder order, const Reply<void> &reply)
{
    const QString &command = machine.spec().shutdownCommand;
    if (problem())
        return reply.post(fail(*problem()));
    if (command.isEmpty() || command.contains(secrets::Mask))
        return reply.post(
            fail(tr("The host has no whole shutdown command."), tr("Type it, with any secret in place of ***.")));

    order.hostId = machine.spec().id;
    order.seal = SwitchOffOrder::sealOf(machine);
    const auto take = [this, armed = QPointer(&machine), order, reply](const Result<QString> &start) mutable {
        if (!reply.context()) // The user has closed the question meanwhile.
            return;
        if (!start || !armed)
            return reply.send(fail(start ? Host::notConnected() : start.error()));
        order.start = *start;
        adopt(*armed, order);
        const Result<> saved = save();
        if (!saved)
            dropOrder(order.hostId);
        emit switchOffChanged();
        reply.send(saved);
    };
    shutdown::readStart(machine.host(), {this, take});
}

void Watchman::adopt(Machine &machine, const SwitchOffOrder &order)
{
    m_outcomes.remove(order.hostId);
    auto &made = m_switchOffs[order.hostId];
    made = std::make_unique<AutoSwitchOff>(m_workspace, machine, m_outbox, order, m_options.doubt);
    connect(made.get(), &AutoSwitchOff::announced, this, [this](const Event &event) { raise({event}); });
    // These end the sender's life, so they are queued. They are dropped if the user has disarmed it meanwhile.
    connect(
        made.get(), &AutoSwitchOff::cleared, made.get(), [this, &machine] { switchOff(machine); },
        Qt::QueuedConnection);
    const auto leaveOn = [this, &machine](const QString &reason) {
        dropOrder(machine.spec().id);
        tellOutcome(machine, tr("%1 was left on"), reason);
    };
    connect(made.get(), &AutoSwitchOff::gaveUp, made.get(), leaveOn, Qt::QueuedConnection);
}

void Watchman::dropOrder(const QString &hostId)
{
    auto entry = m_switchOffs.extract(hostId);
    if (entry.empty())
        return;
    m_outbox.withdraw(entry.mapped()->noticeId());
    entry.mapped().release()->deleteLater();
    emit switchOffChanged();
}

void Watchman::disarm(const Machine &machine)
{
    const AutoSwitchOff *armed = switchOffOf(machine);
    const bool wasAnnounced = armed && armed->stage() > AutoSwitchOff::Stage::Announcing;
    dropOrder(machine.spec().id);
    if (wasAnnounced)
        tellOutcome(machine, tr("%1 was left on"), tr("The switch-off was cancelled."));
}

void Watchman::switchOff(Machine &machine)
{
    const AutoSwitchOff *armed = switchOffOf(machine);
    if (!armed || armed->stage() != AutoSwitchOff::Stage::Ended)
        return;
    const SwitchOffOrder order = armed->order();
    // The order is spent first, so that no restart can carry it out again.
    dropOrder(order.hostId);
    if (const Result<> saved = save(); !saved)
        return tellOutcome(machine, tr("%1 was left on"), saved.error().cause);

    qCInfo(lcWorkspace) << "Running the shutdown command of" << machine.spec().name;
    const auto conclude = [this, asked = QPointer(&machine)](const Result<Error> &outcome) {
        if (asked)
            tellOutcome(*asked, outcome ? tr("%1 was told to switch off") : tr("%1 was left on"),
                        (outcome ? *outcome : outcome.error()).text());
    };
    shutdown::run(machine.host(), machine.spec().shutdownCommand, order.start, {this, conclude});
}

void Watchman::tellOutcome(const Machine &machine, const QString &title, const QString &text)
{
    Event event = Event::now(Event::Kind::SwitchOff, title.arg(machine.spec().name), text);
    event.source = machine.spec().name;
    m_outcomes.insert(machine.spec().id, event);
    raise({event});
    emit switchOffChanged();
}

const AutoSwitchOff *Watchman::switchOffOf(const Machine &machine) const
{
    const auto found = m_switchOffs.find(machine.spec().id);
    return found == m_switchOffs.end() ? nullptr : found->second.get();
}

std::optional<Event> Watchman::outcomeOf(const Machine &machine) const
{
    const auto found = m_outcomes.constFind(machine.spec().id);
    return found == m_outcomes.cend() ? std::nullopt : std::optional(*found);
}

AwayFile Watchman::snapshot() const
{
    AwayFile file{m_runAlerts.memory(), m_hostAlerts.told(), m_outbox.channels()};
    for (const auto &[hostId, switchOff] : m_switchOffs)
        file.orders += switchOff->order();
    return file;
}

Result<> Watchman::save()
{
    if (problem())
        return fail(*problem());
    const AwayFile file = snapshot();
    if (withoutCounts(file) == withoutCounts(*m_saved))
        return {};
    Result<> saved = file.save(m_workspace.store().localFile(FileName));
    if (saved)
        m_saved = file;
    else if (saved.error() != m_saveProblem)
        emit saveFailed(saved.error());
    m_saveProblem = saved ? std::nullopt : std::optional(saved.error());
    return saved;
}

} // namespace trainscope
