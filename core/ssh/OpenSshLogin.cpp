#include "core/ssh/OpenSshLogin.h"

#include "core/base/Encoding.h"
#include "core/base/Text.h"
#include "core/base/Tr.h"
#include "core/base/Waiter.h"
#include "core/host/Framing.h"

#include <QRegularExpression>

namespace trainscope {

namespace {

constexpr qsizetype MostLinesQuoted = 3;
constexpr qsizetype MostOutputBytes = 4096;

/// The lines of `ssh -v` that say what was tried and what came back.
bool isStep(const QString &line)
{
    static const QRegularExpression step(
        R"(\A(Connecting to|Executing proxy|Remote protocol version|Server host|Host .* is known|Authentications that|)"
        R"(Next authentication|Offering|Server accepts|Trying private|No more auth|No credentials|No Kerberos))");
    return line.contains(step);
}

/// What -v adds without its "debug" prefix.
bool isOfVerbosity(const QString &line)
{
    static const QRegularExpression form(
        R"(\A(OpenSSH_|Authenticated (to|using)|Transferred: |Bytes per second|Warning: Permanently))");
    return line.contains(form);
}

bool isWorthRetrying(const QString &said)
{
    static const QRegularExpression network("timed out|Connection (refused|reset|closed)|closed by remote|No "
                                            "route|unreachable|Could not resolve|Broken pipe");
    return said.contains(network) && !said.contains("Permission denied") && !said.contains("verification failed");
}

} // namespace

OpenSshLogin::OpenSshLogin(const Plan &plan, LoginQuestions &user, Waiter &waiter)
    : m_user(user)
    , m_waiter(waiter)
    , m_label(plan.target.label())
    , m_connectTimeout(plan.route.empty() ? LoginQuestions::Patience : plan.route.front().connectTimeout)
    , m_inTerminal(plan.inTerminal)
    , m_questions(plan.target, plan.route, user)
    , m_carrier(
          std::make_shared<OpenSshCarrier>(plan.target, plan.usersMaster, plan.sharesLogin, m_askpass.environment()))
    , m_echo(framing::newMarker())
{}

OpenSshLogin::~OpenSshLogin()
{
    m_carrier->close({Tr::tr("The connection was closed."), {}, Error::Kind::Unreachable});
}

Result<> OpenSshLogin::logIn()
{
    // The pipe's thread may outlive this one.
    const auto wake = [waiter = m_waiter.weak_from_this()] {
        if (const std::shared_ptr<Waiter> alive = waiter.lock())
            alive->wake();
    };
    m_shell = m_carrier->startFirst({.line = "sh", .inTerminal = m_inTerminal, .wakeUser = wake});
    m_shell->write("echo " + m_echo + '\n');

    const QDeadlineTimer connecting(m_connectTimeout);
    const QDeadlineTimer patience(std::max<std::chrono::milliseconds>(m_user.patience(), m_connectTimeout));
    for (;;) {
        // ConnectTimeout is for reaching the server. After that, or once a proxy has spoken, a person may be needed.
        const bool isPatient = m_stage != Stage::Connecting || !m_said.isEmpty();
        if ((isPatient ? patience : connecting).hasExpired()) {
            endPause();
            return fail(Tr::tr("%1 did not answer.").arg(m_label), Tr::tr("Check the network."),
                        Error::Kind::Unreachable);
        }
        const Result<bool> echoed = step(isPatient ? patience : connecting);
        TRY(echoed);
        if (*echoed)
            break;
    }
    endPause();
    m_stage = Stage::Serving;
    m_said.clear();
    m_questions.conclude(true);
    m_user.note(Tr::tr("Logged in to %1.").arg(m_label));
    return {};
}

Error OpenSshLogin::serve(std::chrono::milliseconds keepaliveInterval, const std::function<void()> &heard)
{
    for (QDeadlineTimer beat(keepaliveInterval);;) {
        const Result<bool> echoed = step(beat);
        if (!echoed) {
            m_carrier->close({echoed.error().cause, echoed.error().remedy, Error::Kind::Unreachable});
            return echoed.error();
        }
        if (*echoed)
            heard();
        if (beat.hasExpired()) {
            m_shell->write("echo " + m_echo + '\n');
            beat.setRemainingTime(keepaliveInterval);
        }
    }
}

Result<bool> OpenSshLogin::step(QDeadlineTimer deadline)
{
    std::optional<Askpass::Question> question;
    const auto hasNews = [&] {
        takeOutput();
        question = m_askpass.next();
        return question || m_end || m_output.contains(m_echo);
    };
    if (const Result<> waited = m_waiter.until(hasNews, deadline); !waited && m_waiter.isCancelled())
        return fail(waited.error());
    if (question)
        TRY(takeQuestion(*question));
    if (m_output.contains(m_echo)) {
        m_output.clear();
        return true;
    }
    return m_end ? fail(endOf(*m_end)) : Result<bool>(false);
}

void OpenSshLogin::takeOutput()
{
    const Pipe::Output output = m_shell->take();
    m_end = output.end;
    m_output = m_output.right(MostOutputBytes) + output.chunks.join();
    QByteArrayList lines = (m_errors + output.errors).split('\n');
    m_errors = m_end ? QByteArray() : lines.takeLast().right(MostOutputBytes);
    for (const QByteArray &line : std::as_const(lines))
        takeErrorLine(printable(decodeText(viewOf(line))).trimmed());
}

void OpenSshLogin::takeErrorLine(const QString &line)
{
    const bool isDebug = line.startsWith("debug");
    const QString text = isDebug ? line.section(": ", 1) : line;
    if (line.isEmpty() || (m_stage == Stage::Serving && (isDebug || isOfVerbosity(line))))
        return;
    if (isDebug || isOfVerbosity(line)) {
        if (!isDebug || isStep(text))
            m_user.note(text);
        if (text.startsWith("Remote protocol version"))
            m_stage = Stage::Authenticating;
        if (text.startsWith("Authenticated to") || text.startsWith("Authentications that"))
            endPause();
        if (text.startsWith("Authenticated to"))
            m_stage = Stage::Authenticated;
        if (text == "Next authentication method: keyboard-interactive")
            m_pause.start();
        return;
    }

    m_said += line;
    if (m_said.size() > MostLinesQuoted)
        m_said.removeFirst();
    if (m_stage == Stage::Serving)
        return;
    m_user.tell(line);
    // A launcher chats as it works, so only an address says that it waits for somebody.
    if (!m_pause.isValid() && (m_stage == Stage::Authenticating || line.contains("https://")))
        m_pause.start();
}

Result<> OpenSshLogin::takeQuestion(const Askpass::Question &question)
{
    m_stage = std::max(m_stage, Stage::Authenticating);
    if (!question.wantsAnswer) {
        m_user.tell(question.prompt);
        m_user.notePerson();
        return {};
    }
    endPause();
    const Result<QString> answer = m_questions.answer(question.prompt);
    Askpass::reply(question, answer ? std::optional(*answer) : std::nullopt);
    if (m_stage != Stage::Serving)
        m_pause.start();
    return answer.map([](const QString &) {});
}

void OpenSshLogin::endPause()
{
    if (m_pause.isValid() && m_pause.hasExpired(std::chrono::milliseconds(LoginQuestions::PersonsPause).count()))
        m_user.notePause();
    m_pause.invalidate();
}

Error OpenSshLogin::endOf(const Result<int> &status)
{
    if (m_stage == Stage::Serving) {
        return {Tr::tr("The connection to %1 was lost.").arg(m_label),
                Tr::tr("Check the network, and that the machine is still running."), Error::Kind::Unreachable};
    }
    endPause();
    if (!status)
        return status.error();
    const QString printed = printable(decodeText(viewOf(m_output.right(300))));
    const QString said = joinNonEmpty(m_said + QStringList{printed}, " ").simplified();
    if (m_stage == Stage::Authenticated && !isWorthRetrying(said))
        return Host::noShell(said);

    if (said.contains("Permission denied"))
        m_questions.conclude(false);
    const QString remedy =
        said.contains("verification failed")
            ? Tr::tr("If the machine has a new key, remove the old one with \"ssh-keygen -R\", and connect again.")
            : Tr::tr("Check that the same command works in a terminal.");
    return {Tr::tr("%1 did not get in to %2. It said: \"%3\".").arg(m_carrier->name(), m_label, said), remedy,
            isWorthRetrying(said) ? Error::Kind::Unreachable : Error::Kind::Failed};
}

} // namespace trainscope
