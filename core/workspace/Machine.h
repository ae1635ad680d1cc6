#pragma once

#include "core/devices/DeviceMonitor.h"
#include "core/jobs/ModelArts.h"
#include "core/sources/Lookout.h"
#include "core/workspace/WorkspaceFile.h"

#include <memory>

namespace trainscope {

class CloudHost;
class LoginMemory;
struct CloudKeys;

/// A host as the workspace has it: what is remembered about it, its connection, and the lookout that its runs share.
class Machine : public QObject
{
    Q_OBJECT

public:
    enum class Kind {
        Local,
        Ssh,
        Cloud, ///< A bucket, or an account of ModelArts.
        Demo,
        Site ///< A job's pod or node, which is not listed.
    };

    Machine(Kind kind, HostSpec spec, std::unique_ptr<Host> host, const QString &historyFile,
            const probe::ToolOptions &tools);

    Kind kind() const { return m_kind; }
    const HostSpec &spec() const { return m_spec; }
    Host &host() const { return *m_host; }
    /// Null unless it is behind SSH.
    LoginMemory *login() const;
    /// Null unless it is of the kind Cloud.
    CloudHost *cloud() const;
    /// Whether the user has added it, and it is saved.
    bool isRemote() const { return m_kind == Kind::Ssh || m_kind == Kind::Cloud; }
    Lookout &lookout() { return m_lookout; }

    ModelArts &modelArts() { return m_modelArts; }
    DeviceMonitor &devices() { return m_devices; }
    const DeviceMonitor &devices() const { return m_devices; }

    void rename(const QString &name);
    void setShutdownCommand(const QString &command);
    void setPrice(const QString &price);
    /// Keeps the runs while the address changes, as it does when a rented machine is restarted.
    void setTarget(const SshTarget &target);
    /// Connects with keys that the user has typed.
    void setKeys(const CloudKeys &keys);
    /// Connects or disconnects, now and at later starts.
    void setConnected(bool connected);

signals:
    void specChanged();

private:
    Kind m_kind;
    HostSpec m_spec;
    std::unique_ptr<Host> m_host;
    Lookout m_lookout;
    DeviceMonitor m_devices;
    ModelArts m_modelArts;
};

} // namespace trainscope
