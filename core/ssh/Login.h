#pragma once

#include "core/ssh/KeyRing.h"

#include <QElapsedTimer>

namespace trainscope {

/// Takes a new session to the logged-in state: the host key first, so that no secret reaches an unknown server, then
/// each method that both sides allow. A refused password ends the login.
class Login
{
public:
    struct Options
    {
        bool isOfJump = false;
        bool mayLeaveToOpenSsh = false;
    };

    Login(Session &session, LoginQuestions &questions, Options options);

    Result<> run();
    /// After a failure: why OpenSSH should go on from here. Empty if it would do no better.
    const QString &openSshReason() const { return m_openSshReason; }

private:
    using Taken = KeyRing::Taken;

    Result<> checkHostKey();
    Result<> authenticate();
    Result<QStringList> offeredMethods();
    bool isLoggedIn() const;
    /// Completes a call that the server may hold up for a person.
    Result<int> awaitVerdict(const std::function<int()> &call);
    QString reasonForOpenSsh(const QStringList &offered, bool isLastChance) const;

    Taken tryMethod(const QString &method);
    Taken tryPassword();
    Taken tryChallenges();
    Taken judge(const QString &method, const Result<int> &code, const QList<SecretQuestion> &asked);

    Result<QString> ask(SecretQuestion question);
    Error refusal(const QStringList &offered) const;

    Session &m_session;
    LoginQuestions &m_questions;
    const SshEndpoint &m_endpoint;
    Options m_options;
    QByteArray m_user;
    KeyRing m_keys;
    QElapsedTimer m_serversTurn;
    bool m_hasBanner = false;
    QString m_openSshReason;
};

} // namespace trainscope
