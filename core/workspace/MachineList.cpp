#include "core/workspace/MachineList.h"

#include "core/base/SecretStore.h"
#include "core/cloud/CloudHost.h"
#include "core/workspace/ForeignHost.h"
#include "core/workspace/WorkspaceStore.h"

#include <algorithm>

namespace trainscope {

MachineList::MachineList(Options options, LoginPrompter &prompter, const WorkspaceStore &store)
    : m_options(std::move(options))
    , m_prompter(prompter)
    , m_store(store)
{}

QList<Machine *> MachineList::all() const
{
    QList<Machine *> machines;
    for (const std::unique_ptr<Machine> &machine : m_machines)
        machines += machine.get();
    return machines;
}

Machine &MachineList::of(const Host &host) const
{
    return **std::ranges::find(m_machines, &host, [](const auto &machine) { return &machine->host(); });
}

Machine &MachineList::withId(const QString &id) const
{
    return **std::ranges::find(m_machines, id, [](const auto &machine) { return machine->spec().id; });
}

Machine *MachineList::at(const SshTarget &target) const
{
    const auto found = std::ranges::find_if(m_machines, [&target](const auto &machine) {
        const SshTarget &known = machine->spec().target;
        return machine->kind() == Machine::Kind::Ssh && known.title() == target.title()
               && known.launcher == target.launcher;
    });
    return found == m_machines.end() ? nullptr : found->get();
}

Machine *MachineList::at(const CloudPlace &place) const
{
    const auto found =
        std::ranges::find(m_machines, std::optional(place), [](const auto &machine) { return machine->spec().cloud; });
    return found == m_machines.end() ? nullptr : found->get();
}

Machine &MachineList::add(Machine::Kind kind, const HostSpec &spec, std::unique_ptr<Host> host)
{
    const QString history = kind == Machine::Kind::Demo ? QString() : m_store.mirrorFolder(spec.id) + ".devices";
    Machine *machine =
        m_machines.emplace_back(std::make_unique<Machine>(kind, spec, std::move(host), history, m_options.tools)).get();
    emit added(machine);
    connect(&machine->host(), &Host::statusChanged, this, [this, machine] { dropCaution(*machine); });
    return *machine;
}

Machine &MachineList::addRemote(const HostSpec &spec)
{
    if (!spec.cloud)
        return add(Machine::Kind::Ssh, spec, std::make_unique<SshHost>(spec.target, m_prompter, m_options.timing));
    return add(Machine::Kind::Cloud, spec,
               CloudHost::make(*spec.cloud, {m_options.secrets, spec.account, m_options.cloudInterval}));
}

void MachineList::restore(const QList<HostSpec> &hosts)
{
    for (HostSpec host : hosts) {
        if (const auto caution = m_store.isNewHere() && host.autoConnect ? cautionAbout(host) : std::nullopt) {
            host.autoConnect = false;
            m_cautions.insert(host.id, *caution);
        }
        addRemote(host);
    }
}

std::unique_ptr<Machine> MachineList::take(Machine &machine)
{
    dropCaution(machine);
    machine.devices().discard();
    if (machine.cloud() && machine.spec().account == machine.spec().cloud && m_options.secrets)
        m_options.secrets->remove(CloudHost::keychainKeyOf(*machine.spec().cloud));

    const auto found = std::ranges::find(m_machines, &machine, &std::unique_ptr<Machine>::get);
    std::unique_ptr<Machine> taken = std::move(*found);
    m_machines.erase(found);
    return taken;
}

std::optional<Error> MachineList::caution() const
{
    return m_cautions.isEmpty() ? std::nullopt : std::optional(m_cautions.first());
}

void MachineList::dropCaution(const Machine &machine)
{
    if (m_cautions.remove(machine.spec().id) > 0)
        emit cautionChanged();
}

} // namespace trainscope
