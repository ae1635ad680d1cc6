#include "core/ssh/OpenSshQuestions.h"

#include "core/base/Text.h"
#include "core/base/Tr.h"

#include <QRegularExpression>

namespace trainscope {

namespace {

using Kind = SecretQuestion::Kind;

constexpr qsizetype MaxQuestions = 16;
constexpr qsizetype LongestPrompt = 2000;

std::optional<HostKeyQuestion> hostKeyQuestionIn(const QString &prompt)
{
    static const QRegularExpression form(
        R"(\AThe authenticity of host '([^ ']+).*?(\S+) key fingerprint is:? (SHA256:[^.\s]+))",
        QRegularExpression::DotMatchesEverythingOption);
    const QRegularExpressionMatch match = form.match(prompt);
    if (!match.hasMatch())
        return std::nullopt;
    return HostKeyQuestion{printable(match.captured(1)), match.captured(2), match.captured(3)};
}

} // namespace

OpenSshQuestions::OpenSshQuestions(SshTarget target, std::vector<SshEndpoint> route, LoginQuestions &user)
    : m_target(std::move(target))
    , m_route(std::move(route))
    , m_user(user)
{}

/// OpenSSH puts "(user@host) " before whatever a server asks, so a server cannot imitate its other prompts.
SecretQuestion OpenSshQuestions::questionIn(const QString &prompt) const
{
    static const QRegularExpression passphrase(R"(\AEnter passphrase for (?:key ')?(.+?)'?: *\z)");
    static const QRegularExpression password(R"(\A(\S+@\S+)'s password: *\z)");
    static const QRegularExpression fromServer(R"(\A\((\S+@[^\s)]+)\) )");
    if (const QRegularExpressionMatch match = passphrase.match(prompt); match.hasMatch())
        return {Kind::Passphrase, match.captured(1)};

    const QRegularExpressionMatch asked = fromServer.match(prompt);
    const QString account = asked.hasMatch() ? asked.captured(1) : password.match(prompt).captured(1);
    const QString text = printableLines(prompt.mid(asked.capturedLength()).right(LongestPrompt));
    SecretQuestion question{Kind::Challenge, account.isEmpty() ? m_target.label() : account, text};

    // The prompt has no port. A password is kept only where it is certain whose it is.
    QList<const SshEndpoint *> servers;
    for (const SshEndpoint &endpoint : m_route) {
        if (account == endpoint.user + u'@' + endpoint.promptName)
            servers += &endpoint;
    }
    if (servers.size() == 1)
        question.subject = servers.front()->label();
    question.isOfJump = !m_route.empty() && (servers.size() != 1 || servers.front() != &m_route.back());
    if (!account.isEmpty() && servers.size() <= 1 && SecretQuestion::isPasswordPrompt(text))
        question.kind = Kind::Password;
    return question;
}

Result<QString> OpenSshQuestions::answer(const QString &prompt)
{
    if (const std::optional<HostKeyQuestion> question = hostKeyQuestionIn(prompt))
        return m_user.confirmHostKey(*question).map([] { return QStringLiteral("yes"); });

    SecretQuestion question = questionIn(prompt);
    if (m_isConcluded)
        return m_user.askSecret(question);
    if (m_asked.size() >= MaxQuestions)
        return fail(Tr::tr("The server asked more than %1 questions.").arg(MaxQuestions), {});

    const auto isSame = [&question](const SecretQuestion &earlier) {
        return earlier.isReusable() && earlier.kind == question.kind && earlier.subject == question.subject;
    };
    question.again = m_asked.removeIf(isSame) > 0;
    if (question.again)
        m_user.secretJudged(question, false);
    if (question.again && question.kind == Kind::Password) {
        const bool onlyPassword = std::ranges::all_of(m_asked, &SecretQuestion::isReusable);
        return fail((onlyPassword ? Tr::tr("%1 refused the password.") : Tr::tr("%1 refused the password or the code."))
                        .arg(question.subject),
                    Tr::tr("Check it and the user name, then connect again."));
    }
    m_asked += question;
    m_user.note(Tr::tr("The server asked: %1").arg(printable(prompt)));
    return m_user.askSecret(question);
}

void OpenSshQuestions::conclude(bool accepted)
{
    m_isConcluded = true;
    for (const SecretQuestion &question : std::as_const(m_asked)) {
        if (accepted || question.kind == Kind::Password)
            m_user.secretJudged(question, accepted);
    }
}

} // namespace trainscope
