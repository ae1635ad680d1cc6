#include "app/cli/TerminalPrompter.h"

#include "app/cli/Command.h"
#include "core/base/Platform.h"
#include "core/base/Tr.h"

#include <QProcess>

namespace trainscope::cli {

namespace {

bool hasTerminal()
{
    return platform::isTerminal(stdin) && qEnvironmentVariable("SSH_ASKPASS_REQUIRE") != "force";
}

std::optional<QString> runAskpass(const QString &prompt)
{
    const QString program = qEnvironmentVariable("SSH_ASKPASS");
    if (program.isEmpty())
        return std::nullopt;
    QProcess askpass;
    askpass.setStandardInputFile(QProcess::nullDevice());
    askpass.start(program, {prompt});
    if (!askpass.waitForFinished(-1) || askpass.exitStatus() != QProcess::NormalExit || askpass.exitCode() != 0)
        return std::nullopt;
    return QString::fromLocal8Bit(askpass.readAllStandardOutput()).section(u'\n', 0, 0).remove(u'\r');
}

QString promptFor(const SecretQuestion &question)
{
    if (question.kind == SecretQuestion::Kind::Passphrase)
        return Tr::tr("Passphrase for the key %1: ").arg(question.subject);
    if (question.kind == SecretQuestion::Kind::Password)
        return Tr::tr("Password for %1: ").arg(question.subject);
    return u'(' + question.subject + ") " + question.prompt + u' ';
}

} // namespace

void TerminalPrompter::confirmHostKey(const HostKeyQuestion &question, Reply<void> reply)
{
    const QString finding = (question.changed ? Tr::tr("The host key of %1 has changed; it is now %2 %3.")
                                              : Tr::tr("The host key of %1 is unknown: %2 %3."))
                                .arg(question.server, question.keyType, question.fingerprint);
    const QString risk =
        Tr::tr("That is normal after a rented machine restarts, but it is also what an attack looks like.");
    const QString prompt =
        finding + u'\n' + (question.changed ? risk + u'\n' : QString()) + Tr::tr("Type \"yes\" to trust it: ");
    if (hasTerminal() && platform::askOnTerminal(prompt, true) == "yes") {
        reply.post({});
    } else if (question.changed) {
        reply.post(fail(finding, risk + u' ' + Tr::tr("To trust the new key, connect from a terminal or the window.")));
    } else {
        reply.post(fail(
            finding,
            Tr::tr("Connect once from a terminal, or set \"StrictHostKeyChecking accept-new\" in the SSH config.")));
    }
}

void TerminalPrompter::warn(const Error &problem)
{
    cli::warn(problem.text());
}

void TerminalPrompter::tell(const QString &line)
{
    cli::warn(line);
}

bool TerminalPrompter::isUnattended() const
{
    return !hasTerminal();
}

void TerminalPrompter::askSecret(const SecretQuestion &question, Reply<QString> reply)
{
    const QString prompt = promptFor(question);
    const std::optional<QString> answer =
        hasTerminal() ? platform::askOnTerminal(prompt, question.echo) : runAskpass(prompt);
    if (answer)
        reply.post(*answer);
    else
        reply.post(fail(Tr::tr("%1 needs a password, passphrase or code, and none was given.").arg(question.subject),
                        Tr::tr("Run this in a terminal, set SSH_ASKPASS, or use a key that the server accepts.")));
}

} // namespace trainscope::cli
