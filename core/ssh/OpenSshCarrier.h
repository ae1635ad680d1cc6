#pragma once

#include "core/host/LocalPipe.h"
#include "core/ssh/Carrier.h"
#include "core/ssh/SshTarget.h"

#include <QTemporaryDir>

namespace trainscope {

/// Runs each command with the user's own `ssh`, or with a provider's launcher. The first makes the login, and the
/// others share it through a control socket. Where there can be none, each logs in by itself.
class OpenSshCarrier : public Carrier
{
public:
    /// `usersMaster` is the socket of a ControlMaster that is logged in already, if there is one.
    OpenSshCarrier(SshTarget target, QString usersMaster, bool sharesLogin, const QProcessEnvironment &environment);

    /// Its standard error tells how the login goes. The login lasts as long as it does.
    std::shared_ptr<Pipe> startFirst(const RemoteCommand &command);
    std::shared_ptr<Pipe> start(const RemoteCommand &command) override;
    Result<std::unique_ptr<RemoteFiles>> openSftp(const Stop &) override { return fail(Link::noSftp()); }
    /// Commands that run, or come later, are lost with `error`.
    void close(const Error &error);

    /// The program that is started.
    QString name() const;
    static bool isMasterAlive(const QString &socket);

private:
    QStringList loginWords(const RemoteCommand &command, QStringList options) const;
    QStringList sharingWords(const RemoteCommand &command) const;
    std::shared_ptr<Pipe> launch(LocalProgram program, const RemoteCommand &command);

    const SshTarget m_target;
    const QProcessEnvironment m_environment;
    std::optional<QTemporaryDir> m_folder; ///< Of our own socket.
    QString m_socket;
    std::mutex m_mutex;
    std::vector<std::weak_ptr<Pipe>> m_pipes;
    std::optional<Error> m_end;
};

} // namespace trainscope
