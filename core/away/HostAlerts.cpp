#include "core/away/HostAlerts.h"

#include "core/away/Cost.h"
#include "core/away/Sleep.h"
#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/runs/Outcome.h"
#include "core/workspace/Workspace.h"

namespace trainscope {

namespace {

/// A run that was silent for this long when its host was lost was not going on.
constexpr qint64 AbandonedSeconds = 24 * 3600;
constexpr double MostIdlePercent = 1;
constexpr qsizetype MostNamedRuns = 5;

/// A job that hangs still holds its memory.
bool areIdle(const Reading &reading)
{
    return std::ranges::all_of(reading.devices, [&reading](const Device &device) {
        return device.utilizationPercent ? *device.utilizationPercent <= MostIdlePercent : reading.isFree(device);
    });
}

} // namespace

HostAlerts::HostAlerts(Workspace &workspace, QStringList told, Timing timing)
    : m_workspace(workspace)
    , m_told(std::move(told))
    , m_timing(timing)
{}

bool HostAlerts::isDue(const QString &condition, Evidence evidence, qint64 now, std::chrono::seconds patience)
{
    if (evidence == Evidence::Over)
        m_told.removeAll(condition);
    if (evidence != Evidence::Holds) {
        m_since.remove(condition);
        return false;
    }
    m_since.insert(condition, m_since.value(condition, now));
    if (now - m_since[condition] < patience.count() || m_told.contains(condition))
        return false;
    m_told += condition;
    return true;
}

QStringList HostAlerts::unfinishedRunsOn(const Machine &machine, qint64 now) const
{
    QStringList names;
    for (const Run *run : m_workspace.runsOn(machine)) {
        const bool isAbandoned = run->lastWritten() > 0 && now - run->lastWritten() > AbandonedSeconds;
        const bool isWatched = !run->spec().isArchived && !run->spec().isEarlier() && !isAbandoned;
        if (isWatched && Outcome::of(*run, now).kind == Outcome::Kind::Unfinished)
            names += run->spec().name;
    }
    return names;
}

QList<Event> HostAlerts::check(qint64 now)
{
    if (now - m_lastCheck > SleepSeconds)
        m_since.clear();
    m_lastCheck = now;

    QList<Event> events;
    for (const Machine *machine : m_workspace.machines()) {
        const HostSpec &spec = machine->spec();
        const auto tell = [&](Event::Kind kind, const QString &title, const QString &text) {
            events.emplace_back(Event::now(kind, title.arg(spec.name), text)).source = spec.name;
        };

        const bool isLost = !machine->host().isLive() && spec.autoConnect;
        if (isDue("offline " + spec.id, isLost ? Evidence::Holds : Evidence::Over, now, m_timing.offline)) {
            const QStringList runs = unfinishedRunsOn(*machine, now);
            const QString text = tr("It has not answered for %1. These runs had not ended: %2.")
                                     .arg(formatDuration(m_timing.offline), runs.mid(0, MostNamedRuns).join(", "));
            if (!runs.isEmpty())
                tell(Event::Kind::Offline, tr("%1 is offline"),
                     joinNonEmpty({text, machine->host().status().error.value_or(Error()).cause}, "\n"));
        }

        const std::optional<Price> price = Price::parse(spec.price);
        const Reading &reading = machine->devices().reading();
        const bool isKnown = price && machine->host().isLive() && !machine->devices().isStale()
                             && !reading.devices.isEmpty() && reading.error.isEmpty();
        const Evidence idleness = !isKnown ? Evidence::Unclear : areIdle(reading) ? Evidence::Holds : Evidence::Over;
        if (isDue("idle " + spec.id, idleness, now, m_timing.idle)) {
            tell(Event::Kind::Idle, tr("%1 is idle"),
                 tr("Its devices have done nothing for %1, at %2 an hour.")
                     .arg(formatDuration(m_timing.idle), price->of(std::chrono::hours(1))));
        }
    }
    return events;
}

} // namespace trainscope
