#pragma once

#include "core/ssh/SshHost.h"
#include "core/workspace/Machine.h"

#include <QMap>

namespace trainscope {

class SecretStore;
class WorkspaceStore;

/// Makes and owns a workspace's machines, of which this computer is the first. Main thread.
class MachineList : public QObject
{
    Q_OBJECT

public:
    struct Options
    {
        LinkTiming timing;
        probe::ToolOptions tools;
        SecretStore *secrets = nullptr;
        std::chrono::milliseconds cloudInterval{};
    };

    MachineList(Options options, LoginPrompter &prompter, const WorkspaceStore &store);

    QList<Machine *> all() const;
    Machine &local() const { return *m_machines.front(); }
    Machine &of(const Host &host) const;
    Machine &withId(const QString &id) const;
    /// These yield null unless it has been added.
    Machine *at(const SshTarget &target) const;
    Machine *at(const CloudPlace &place) const;

    Machine &add(Machine::Kind kind, const HostSpec &spec, std::unique_ptr<Host> host);
    Machine &addRemote(const HostSpec &spec);
    /// In a workspace from elsewhere, a host that calls for caution is not connected.
    void restore(const QList<HostSpec> &hosts);
    /// Deletes its device history and its keys.
    std::unique_ptr<Machine> take(Machine &machine);

    /// Why a restored host was left unconnected. It holds until that host is connected or removed.
    std::optional<Error> caution() const;

signals:
    void added(trainscope::Machine *machine);
    void cautionChanged();

private:
    void dropCaution(const Machine &machine);

    Options m_options;
    LoginPrompter &m_prompter;
    const WorkspaceStore &m_store;
    QMap<QString, Error> m_cautions; ///< By host id.
    std::vector<std::unique_ptr<Machine>> m_machines;
};

} // namespace trainscope
