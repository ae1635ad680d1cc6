#pragma once

#include "core/ssh/Askpass.h"
#include "core/ssh/OpenSshCarrier.h"
#include "core/ssh/OpenSshQuestions.h"

#include <QElapsedTimer>

namespace trainscope {

class Waiter;

/// One login through OpenSSH, on the connection's thread. Its first command is a shell that does nothing but echo. The
/// first echo shows that the login has worked, and the later ones that the link does.
class OpenSshLogin
{
public:
    struct Plan
    {
        SshTarget target;
        std::vector<SshEndpoint> route;
        QString usersMaster; ///< The socket of a ControlMaster that is logged in.
        bool inTerminal = false;
        bool sharesLogin = true;
    };

    OpenSshLogin(const Plan &plan, LoginQuestions &user, Waiter &waiter);
    ~OpenSshLogin();
    Q_DISABLE_COPY_MOVE(OpenSshLogin)

    Result<> logIn();
    /// Returns when the connection ends. `heard` is called at each sign of life.
    Error serve(std::chrono::milliseconds keepaliveInterval, const std::function<void()> &heard);

    std::shared_ptr<Carrier> carrier() const { return m_carrier; }

private:
    enum class Stage { Connecting, Authenticating, Authenticated, Serving };

    /// Waits for an echo, a question or the end. Yields whether it was an echo.
    Result<bool> step(QDeadlineTimer deadline);
    void takeOutput();
    void takeErrorLine(const QString &line);
    Result<> takeQuestion(const Askpass::Question &question);
    void endPause();
    Error endOf(const Result<int> &status);

    LoginQuestions &m_user;
    Waiter &m_waiter;
    QString m_label;
    std::chrono::seconds m_connectTimeout;
    bool m_inTerminal;
    Askpass m_askpass;
    OpenSshQuestions m_questions;
    std::shared_ptr<OpenSshCarrier> m_carrier;
    std::shared_ptr<Pipe> m_shell;
    const QByteArray m_echo;
    Stage m_stage = Stage::Connecting;
    QByteArray m_output;
    QByteArray m_errors; ///< A line that has not ended.
    QStringList m_said;  ///< The last lines of standard error that are meant for people.
    std::optional<Result<int>> m_end;
    QElapsedTimer m_pause; ///< Runs while the other side may be waiting for a person.
};

} // namespace trainscope
