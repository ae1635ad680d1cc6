#pragma once

#include "core/host/Process.h"
#include "core/ssh/LinkTiming.h"
#include "core/ssh/SshTarget.h"

#include <chrono>
#include <memory>

namespace trainscope {

class Carrier;
class Link;
class LoginMemory;

/// One login to one host, for as long as the link lasts. The object lives on the main thread and starts a thread, which
/// alone touches libssh2 or watches OpenSSH. Destroying it ends the connection at once, whatever the host is doing.
class SshConnection : public QObject
{
    Q_OBJECT

public:
    SshConnection(SshTarget target, LoginMemory &memory, LinkTiming timing);
    ~SshConnection() override;

    /// Hands `command` to the account's login shell. It fails before the login is made.
    std::unique_ptr<Process> start(const QString &command);

    /// `window` is how many bytes may be under way to each command.
    std::shared_ptr<Link> link(unsigned window) const;

    /// How long ago the server last sent anything.
    std::chrono::milliseconds silence() const;

signals:
    void loggedIn();
    void ended(const trainscope::Error &error);

private:
    class Worker;

    QString m_container;
    LoginMemory &m_memory;
    std::shared_ptr<Carrier> m_carrier; ///< Once logged in.
    std::shared_ptr<Worker> m_worker;
};

} // namespace trainscope
