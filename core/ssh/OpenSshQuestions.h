#pragma once

#include "core/ssh/LoginQuestions.h"
#include "core/ssh/SshConfig.h"

namespace trainscope {

/// Turns OpenSSH's prompts into a login's questions. It never says whether an answer was right: one that it asks for
/// again was wrong.
class OpenSshQuestions
{
public:
    /// The route is empty for a launcher.
    OpenSshQuestions(SshTarget target, std::vector<SshEndpoint> route, LoginQuestions &user);

    /// An error ends the login.
    Result<QString> answer(const QString &prompt);
    /// Ends the login. Later prompts are those of further commands, which log in by themselves.
    void conclude(bool accepted);

private:
    SecretQuestion questionIn(const QString &prompt) const;

    SshTarget m_target;
    std::vector<SshEndpoint> m_route;
    LoginQuestions &m_user;
    QList<SecretQuestion> m_asked;
    bool m_isConcluded = false;
};

} // namespace trainscope
