#include "core/ssh/Login.h"

#include "core/base/Text.h"
#include "core/base/Tr.h"
#include "core/ssh/Session.h"

#include <QProcess>

#include <cstring>

namespace trainscope {

namespace {

constexpr int MaxChallenges = 16;
constexpr int LongestText = 2000;

void answerChallenges(const char *name, int nameLength, const char *instruction, int instructionLength, int count,
                      const LIBSSH2_USERAUTH_KBDINT_PROMPT *prompts, LIBSSH2_USERAUTH_KBDINT_RESPONSE *responses,
                      void **abstract)
{
    const Session &session = Session::of(abstract);
    const QString heading =
        QString::fromUtf8(name, nameLength) + u'\n' + QString::fromUtf8(instruction, instructionLength);
    if (count == 0)
        session.messageHandler(heading.trimmed());
    for (int i = 0; i < count; ++i) {
        const QByteArrayView text(prompts[i].text, static_cast<qsizetype>(prompts[i].length));
        const QString prompt = printableLines((heading + u'\n' + QString::fromUtf8(text)).right(LongestText));
        const QByteArray answer = session.challengeHandler(prompt, prompts[i].echo != 0).toUtf8();
        responses[i].text = strdup(answer.constData()); // libssh2 frees it.
        responses[i].length = static_cast<unsigned>(std::strlen(responses[i].text));
    }
}

bool hasKerberosTicket()
{
    QProcess klist;
    klist.start("klist", {"-s"});
    return klist.waitForFinished() && klist.exitStatus() == QProcess::NormalExit && klist.exitCode() == 0;
}

} // namespace

Login::Login(Session &session, LoginQuestions &questions, Options options)
    : m_session(session)
    , m_questions(questions)
    , m_endpoint(session.endpoint())
    , m_options(options)
    , m_user(m_endpoint.user.toUtf8())
    , m_keys(session, questions)
{}

Result<> Login::run()
{
    const Result<> trusted = checkHostKey();
    if (m_session.waitedForPerson())
        m_questions.notePerson();
    TRY(trusted);

    m_session.setPatience(m_questions.patience());
    Result<> result = authenticate();
    m_session.setPatience({});
    if (result)
        m_questions.note(Tr::tr("Logged in to %1.").arg(m_endpoint.label()));
    return result;
}

Result<> Login::authenticate()
{
    Result<QStringList> offered = offeredMethods();
    QStringList untried = m_endpoint.authenticationMethods;
    while (offered && !isLoggedIn()) {
        const auto next = std::ranges::find_if(untried, [&](const QString &name) { return offered->contains(name); });
        const QString method = next == untried.end() ? QString() : *next;
        // OpenSSH may get in without the question that would come now.
        if (method != "publickey" && m_options.mayLeaveToOpenSsh)
            m_openSshReason = reasonForOpenSsh(*offered, method.isEmpty());
        if (method.isEmpty() || !m_openSshReason.isEmpty())
            return fail(refusal(*offered));

        const Taken taken = tryMethod(method);
        TRY(taken);
        // A server may want two keys.
        if (!*taken || method != "publickey")
            untried.removeAll(method);
        if (*taken && !isLoggedIn())
            offered = offeredMethods();
    }
    return offered.map([](const QStringList &) {});
}

QString Login::reasonForOpenSsh(const QStringList &offered, bool isLastChance) const
{
    if (!m_keys.keyForOpenSsh().isEmpty())
        return Tr::tr("Only OpenSSH can sign with the key %1.").arg(m_keys.keyForOpenSsh());
    if (m_endpoint.usesKerberos && offered.contains("gssapi-with-mic") && (isLastChance || hasKerberosTicket()))
        return Tr::tr("The server takes Kerberos.");
    return {};
}

Login::Taken Login::tryMethod(const QString &method)
{
    if (method == "publickey")
        return m_keys.offerMore();
    if (method == "keyboard-interactive" && !m_endpoint.batchMode)
        return tryChallenges();
    if (method == "password" && !m_endpoint.batchMode)
        return tryPassword();
    return false;
}

Result<int> Login::awaitVerdict(const std::function<int()> &call)
{
    m_serversTurn.start();
    Result<int> code = m_session.complete(call);
    if (m_serversTurn.hasExpired(std::chrono::milliseconds(LoginQuestions::PersonsPause).count()))
        m_questions.notePause();
    return code;
}

Result<> Login::checkHostKey()
{
    const KnownHosts knownHosts(m_endpoint);
    const Result<PublicKey> key = m_session.handshake(knownHosts.types());
    if (!key && m_options.mayLeaveToOpenSsh && m_session.sharesNoAlgorithm())
        m_openSshReason = key.error().cause;
    TRY(key);

    using Verdict = KnownHosts::Verdict;
    const Verdict verdict = knownHosts.check(*key);
    const QString &server = m_endpoint.knownHostsName;
    const QString finding = verdict == Verdict::Known ? Tr::tr("%1 showed a host key that is on record: %2")
                                                      : Tr::tr("%1 showed a host key that is not on record: %2");
    m_questions.note(finding.arg(server, key->fingerprint()));
    if (verdict == Verdict::Known)
        return {};
    if (verdict == Verdict::Revoked) {
        return fail(Tr::tr("The host key of %1 is marked as revoked in known_hosts.").arg(server),
                    Tr::tr("Ask the machine's owner for its new key."));
    }
    if (verdict == Verdict::New && m_endpoint.newKeys == SshEndpoint::NewKeys::Refuse) {
        return fail(Tr::tr("The host key of %1 is unknown (%2).").arg(server, key->fingerprint()),
                    Tr::tr("StrictHostKeyChecking is \"yes\", so add the key to known_hosts yourself."));
    }
    if (verdict == Verdict::Changed || m_endpoint.newKeys == SshEndpoint::NewKeys::Ask) {
        const HostKeyQuestion question{server, printable(QString::fromLatin1(key->type())), key->fingerprint(),
                                       verdict == Verdict::Changed};
        if (Result<> confirmed = m_questions.confirmHostKey(question); !confirmed)
            return confirmed;
    }
    if (const Result<> recorded = knownHosts.trust(*key); !recorded) {
        m_questions.warn(
            {Tr::tr("The host key of %1 was not recorded, so a change of it would go unnoticed.").arg(server),
             recorded.error().text()});
    }
    return {};
}

Result<QStringList> Login::offeredMethods()
{
    const char *list = nullptr;
    const auto call = [&] {
        list = libssh2_userauth_list(m_session.handle(), m_user.constData(), static_cast<unsigned>(m_user.size()));
        const int code = list || isLoggedIn() ? 0 : m_session.lastCode();
        // Tailscale names an address here, and answers only once the user has been there.
        if (char *banner = nullptr; !m_hasBanner && libssh2_userauth_banner(m_session.handle(), &banner) == 0) {
            m_hasBanner = true;
            m_questions.tell(QString::fromUtf8(banner));
        }
        return code;
    };
    const QDeadlineTimer pause(LoginQuestions::PersonsPause);
    const Result<int> code = m_session.complete(call);
    if (m_hasBanner && pause.hasExpired())
        m_questions.notePause();
    TRY(code);
    const QStringList methods = printable(QString::fromLatin1(list)).split(u',');
    if (!isLoggedIn())
        m_questions.note(Tr::tr("The server accepts: %1.").arg(methods.join(", ")));
    return methods;
}

bool Login::isLoggedIn() const
{
    return libssh2_userauth_authenticated(m_session.handle()) != 0;
}

Login::Taken Login::tryPassword()
{
    const SecretQuestion question{SecretQuestion::Kind::Password, m_endpoint.label()};
    return ask(question).and_then([&](const QString &text) {
        const QByteArray password = text.toUtf8();
        const auto call = [&] {
            return libssh2_userauth_password_ex(m_session.handle(), m_user.constData(),
                                                static_cast<unsigned>(m_user.size()), password.constData(),
                                                static_cast<unsigned>(password.size()), nullptr);
        };
        return judge("password", awaitVerdict(call), {question});
    });
}

Login::Taken Login::tryChallenges()
{
    QList<SecretQuestion> asked;
    std::optional<Error> declined;
    m_session.messageHandler = [this](const QString &message) { m_questions.tell(message); };
    m_session.challengeHandler = [&](const QString &prompt, bool echo) {
        m_questions.note(Tr::tr("The server asked: %1").arg(prompt));
        using Kind = SecretQuestion::Kind;
        const bool sentPassword = std::ranges::any_of(asked, &SecretQuestion::isReusable);
        const Kind kind =
            !echo && !sentPassword && SecretQuestion::isPasswordPrompt(prompt) ? Kind::Password : Kind::Challenge;
        asked += SecretQuestion{kind, m_endpoint.label(), prompt, echo};
        if (asked.size() > MaxChallenges)
            declined = {Tr::tr("The server asked more than %1 questions.").arg(MaxChallenges), {}};
        const Result<QString> answer = declined ? fail(*declined) : ask(asked.back());
        if (!answer) {
            declined = answer.error();
            m_session.abandon(); // An empty answer would count against the account.
        }
        m_serversTurn.start();
        return answer.value_or(QString());
    };
    const Result<int> code = awaitVerdict([this] {
        return libssh2_userauth_keyboard_interactive_ex(m_session.handle(), m_user.constData(),
                                                        static_cast<unsigned>(m_user.size()), answerChallenges);
    });
    m_session.messageHandler = nullptr;
    m_session.challengeHandler = nullptr;
    if (declined)
        return fail(*declined);
    if (asked.isEmpty())
        return code.map([](int value) { return value == 0; });
    return judge("keyboard-interactive", code, asked);
}

Login::Taken Login::judge(const QString &method, const Result<int> &code, const QList<SecretQuestion> &asked)
{
    if (!code && !m_session.wasDismissed())
        return fail(code.error());
    // A server that took this factor and wants another stops offering this one.
    bool accepted = code == 0;
    if (code && !accepted) {
        const Result<QStringList> offered = offeredMethods();
        accepted = offered && !offered->contains(method);
    }
    for (const SecretQuestion &question : asked)
        m_questions.secretJudged(question, accepted);
    m_questions.note(accepted ? Tr::tr("The answer was accepted (%1).").arg(method)
                              : Tr::tr("The answer was refused (%1).").arg(method));
    if (accepted)
        return true;
    const bool onlyPassword = std::ranges::all_of(asked, &SecretQuestion::isReusable);
    return fail((onlyPassword ? Tr::tr("%1 refused the password.") : Tr::tr("%1 refused the password or the code."))
                    .arg(m_endpoint.label()),
                Tr::tr("Check it and the user name, then connect again."));
}

Result<QString> Login::ask(SecretQuestion question)
{
    question.isOfJump = m_options.isOfJump;
    // A key that could not be read is the likelier reason to be here than a wish to type a password.
    return m_questions.askSecret(question).map_error([this](const Error &error) {
        return error.kind == Error::Kind::Cancelled ? error : m_keys.problem().value_or(error);
    });
}

Error Login::refusal(const QStringList &offered) const
{
    if (!m_keys.keyForOpenSsh().isEmpty()) {
        return {Tr::tr("Only OpenSSH can sign with the key %1.").arg(m_keys.keyForOpenSsh()),
                Tr::tr("Install the OpenSSH client, and let Trainscope connect with it.")};
    }
    if (m_keys.hasOneTaken() && offered.contains("publickey")) {
        return {Tr::tr("%1 took one key, and wants a further key.").arg(m_endpoint.label()),
                Tr::tr("Name a key file with -i, or add the key to your SSH agent.")};
    }
    if (m_keys.problem())
        return *m_keys.problem();
    if (!m_keys.refused().isEmpty()) {
        return {Tr::tr("%1 refused the key %2.").arg(m_endpoint.label(), m_keys.refused().join(", ")),
                Tr::tr("Check the user name, and that this is the key that the machine was created with.")};
    }
    return {Tr::tr("There is no way to log in to %1, which accepts: %2.").arg(m_endpoint.label(), offered.join(", ")),
            Tr::tr("Name a key file with -i, or add the key to your SSH agent.")};
}

} // namespace trainscope
