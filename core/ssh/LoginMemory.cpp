#include "core/ssh/LoginMemory.h"

#include "core/base/Logging.h"
#include "core/base/Secrets.h"
#include "core/base/Text.h"

namespace trainscope {

namespace {
constexpr qsizetype MostSteps = 300;
constexpr qsizetype MostLinesShown = 8;
constexpr qsizetype MostLinesTold = 100;
constexpr qsizetype LongestLine = 1000;
} // namespace

LoginMemory::LoginMemory(LoginPrompter &prompter)
    : m_prompter(prompter)
{}

void LoginMemory::confirmHostKey(const HostKeyQuestion &question, Reply<void> reply)
{
    m_prompter.confirmHostKey(question, std::move(reply));
}

void LoginMemory::askSecret(const SecretQuestion &question, Reply<QString> reply)
{
    m_needsCode = m_needsCode || !question.isReusable();
    if (!question.isReusable() && !m_prompter.isUnattended())
        notePerson();
    if (question.kind == SecretQuestion::Kind::Password && !question.isOfJump && !m_offered.isEmpty())
        m_secrets.insert(question.subject, std::exchange(m_offered, {}));
    if (question.isReusable() && m_secrets.contains(question.subject)) {
        reply.post(m_secrets[question.subject]);
        return;
    }
    m_prompter.askSecret(question, {reply.context(), [this, question, reply](const Result<QString> &secret) {
                                        if (secret && question.isReusable())
                                            m_secrets.insert(question.subject, *secret);
                                        reply.send(secret);
                                    }});
}

void LoginMemory::secretJudged(const SecretQuestion &question, bool accepted)
{
    m_refusedSecret = !accepted;
    if (!accepted)
        m_secrets.remove(question.subject);
    m_prompter.secretJudged(question, accepted);
}

void LoginMemory::tell(const QString &text)
{
    for (const QString &raw : text.split(u'\n').mid(0, MostLinesTold)) {
        const QString line = printable(raw.left(LongestLine)).trimmed();
        // A second connection hears the same again.
        if (line.isEmpty() || m_said.contains(line) || m_record.steps.contains("> " + secrets::masked(line)))
            continue;
        m_said += line;
        if (m_said.size() > MostLinesShown)
            m_said.removeFirst();
        note("> " + line);
        m_prompter.tell(line);
    }
    emit noticeChanged();
}

void LoginMemory::note(const QString &step)
{
    if (m_record.steps.size() >= MostSteps)
        return;
    m_record.steps += secrets::masked(printable(step.left(LongestLine)));
    qCDebug(lcHost).noquote() << m_record.steps.back();
}

void LoginMemory::notePerson()
{
    m_needsPerson = true;
    m_hasMetPerson = true;
}

void LoginMemory::noteClient(const QString &description, bool isOpenSsh)
{
    m_record.client = description;
    m_usesOpenSsh = isOpenSsh;
    note(description);
}

void LoginMemory::startOver()
{
    m_record = {};
    m_said.clear();
    m_hasMetPerson = false;
}

} // namespace trainscope
