#include "core/workspace/Snapshot.h"

#include "core/workspace/Workspace.h"

namespace trainscope {

bool isRemembered(const Machine &machine, const RunSpec &run)
{
    return machine.kind() != Machine::Kind::Demo && run.path != "-";
}

WorkspaceFile snapshotOf(const Workspace &workspace)
{
    const auto isKept = [&workspace](const Run *run) { return isRemembered(workspace.machineOf(*run), run->spec()); };

    WorkspaceFile file;
    for (const Machine *machine : workspace.machines()) {
        if (machine->isRemote())
            file.hosts += machine->spec();
    }
    for (const Run *run : workspace.runsWithParts()) {
        if (!isKept(run))
            continue;
        file.runs += run->spec();
        for (const Run *part : run->parts()) {
            if (!isKept(part))
                file.runs.back().parts.removeOne(part->spec().id);
        }
    }
    for (const SweepSpec &sweep : workspace.sweeps().specs()) {
        if (workspace.machineWithId(sweep.hostId).kind() != Machine::Kind::Demo)
            file.sweeps += sweep;
    }
    file.projects = workspace.projects().specs();
    file.view = workspace.view().values();
    return file;
}

} // namespace trainscope
