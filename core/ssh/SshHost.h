#pragma once

#include "core/host/Link.h"
#include "core/host/ShellHost.h"
#include "core/ssh/BulkConnection.h"
#include "core/ssh/LoginMemory.h"
#include "core/ssh/SshTarget.h"

#include <QTimer>

namespace trainscope {

class SshConnection;

/// A host behind SSH, with one connection and a few shells for all its logs. When the link fails it connects again,
/// with backoff; it stops when a login is refused, or would need a person.
class SshHost : public ShellHost
{
    Q_OBJECT

public:
    SshHost(SshTarget target, LoginPrompter &prompter, LinkTiming timing = {}, QObject *parent = nullptr);
    ~SshHost() override;

    /// Takes effect at the next connection.
    void setTarget(SshTarget target);
    LoginMemory &login() { return m_login; }

    void open() override;
    void close() override;

    std::unique_ptr<Process> start(const QString &command) override;
    bool transfersFiles() const override { return true; }
    /// It works on a host that was never opened too, and so on one without a shell.
    void openLink(Reply<std::shared_ptr<Link>> reply) override;
    /// Runs later commands in a terminal, or each with its own login, if `refusal` calls for that. Yields whether
    /// that is news.
    bool adaptTo(const Error &refusal);

private:
    /// OpenSSH allows ten channels. Four are shells, and one is left for a spare shell or a transfer. A login
    /// through the user's ssh takes one more.
    int maxStreams() const override { return m_login.usesOpenSsh() ? 4 : 5; }
    void shellReady() override;
    void shellLost(const Error &error) override;
    void checkLink();
    void dropConnection();

    SshTarget m_target;
    LoginMemory m_login;
    LinkTiming m_timing;
    std::chrono::milliseconds m_retryDelay;
    QTimer m_retry;
    QTimer m_watchdog;
    std::unique_ptr<SshConnection> m_connection;
    BulkConnection m_bulk;
};

} // namespace trainscope
