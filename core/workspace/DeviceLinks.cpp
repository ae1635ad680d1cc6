#include "core/workspace/DeviceLinks.h"

#include "core/sources/Source.h"
#include "core/workspace/Workspace.h"

#include <QSet>

namespace trainscope {

using namespace std::chrono_literals;

void planDeviceReadings(const Workspace &workspace)
{
    const std::chrono::milliseconds interval = workspace.deviceInterval();
    for (Machine *machine : workspace.machines()) {
        const QList<Run *> runs = workspace.runsOn(*machine);
        bool hasOwnRuns = false;
        for (const Run *run : runs) {
            workspace.servicesOf(*run).setDeviceInterval(interval);
            hasOwnRuns = hasOwnRuns || &workspace.siteOf(*run) == machine;
        }
        noteRunProcesses(*machine, workspace);
        // A laptop's own GPU is left asleep unless something trains on it, and a login node is left alone.
        const bool reads = hasOwnRuns || (runs.isEmpty() && machine->kind() != Machine::Kind::Local);
        machine->devices().setInterval(reads && machine->host().runsCommands() ? interval : 0ms);
    }
}

void noteRunProcesses(Machine &machine, const Workspace &workspace)
{
    // Besides those that have processes, only the runs that were written to last are looked at.
    constexpr qsizetype MostLookedAt = 16;
    const QList<Run *> runs = workspace.runsOn(machine);
    std::vector<std::pair<qint64, const Run *>> byAge;
    for (const Run *run : runs)
        byAge.emplace_back(-run->lastWritten(), run);
    const auto recentEnd = byAge.begin() + std::min(MostLookedAt, runs.size());
    std::ranges::nth_element(byAge, recentEnd);

    QList<WatchedRun> watched;
    for (const Run *run : runs) {
        const bool isRecent =
            std::any_of(byAge.begin(), recentEnd, [run](const auto &entry) { return entry.second == run; });
        const Source &source = run->source();
        const QString path = source.mainPath().isEmpty() ? source.workingFolder() : source.mainPath();
        if (source.sharesOutputs() && !path.isEmpty())
            watched += WatchedRun{run->spec().path, path, source.pids(), isRecent || !source.pids().isEmpty()};
    }
    machine.devices().setRuns(watched);
}

QList<Run *> runsOf(const DeviceProcess &process, const Machine &machine, const Workspace &workspace)
{
    if (!process.details || process.details->runPaths.isEmpty())
        return {};
    QList<Run *> runs = workspace.runsOn(machine);
    runs.removeIf([&process](const Run *run) {
        return run->spec().isEarlier() || !process.details->runPaths.contains(run->spec().path);
    });
    return runs;
}

void noteCommandLines(const Machine &machine, const Workspace &workspace)
{
    QSet<const Run *> noted;
    for (const DeviceProcess &process : machine.devices().reading().processes) {
        for (Run *run : runsOf(process, machine, workspace)) {
            if (noted.contains(run))
                continue;
            noted += run;
            // A job knows its launcher's command, which says more than a worker's.
            if (run->source().command().isEmpty())
                run->setCommandLine(process.details->command);
            workspace.checkpointsOf(*run).setWorkingFolder(process.details->folder);
        }
    }
}

} // namespace trainscope
