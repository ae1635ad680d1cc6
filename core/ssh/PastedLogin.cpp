#include "core/ssh/PastedLogin.h"

#include "core/base/Tr.h"
#include "core/host/ShellWords.h"
#include "core/ssh/Launcher.h"

#include <QRegularExpression>
#include <QUrl>

namespace trainscope {

namespace {

constexpr qsizetype MaxLength = 16 << 10;
constexpr auto AnyCase = QRegularExpression::CaseInsensitiveOption;

/// Takes a password that has a label, or that stands alone on the line after the command.
QString takeWrittenPassword(QString &text)
{
    static const QRegularExpression labelled(
        QStringLiteral(R"((?:\A|\s)(?:(?:ssh|root|login) )?(?:password|passwd|pwd|(?:登录|登陆|SSH)?密码))")
            + QStringLiteral(R"((?:\s*[:：]\s*|[ \t]*\r?\n\s*|(?<=密码)\s+)(\S+)[ \t]*(?=\r?\n|\z))"),
        AnyCase);
    static const QRegularExpression alone(R"((?<![\\\s])[ \t]*\r?\n\s*(\S+)\z)");
    static const QRegularExpression onlyLabel(QStringLiteral(R"(\A[^\n]*[:：]\s*\n[^\n]*\z)"));

    QRegularExpressionMatch match = labelled.match(text);
    if (!match.hasMatch() && !text.contains(onlyLabel))
        match = alone.match(text);
    const QString password = match.captured(1);
    if (match.hasMatch())
        text.remove(match.capturedStart(), match.capturedLength());
    return password;
}

/// Takes "sshpass" and its options from the start of the line, and yields the password if they hold it.
QString takeSshpass(QString &line)
{
    static const QRegularExpression sshpass(
        R"(\A(?:SSHPASS=(?<variable>(?&word))\s+)?sshpass(?:\s+(?:-p\s*(?<option>(?&word))|-[fdP]\s*(?&word)|-[ev]))*\s+)"
        R"((?(DEFINE)(?<word>(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^\s'"\\])+)))");
    const QRegularExpressionMatch match = sshpass.match(line);
    static const QRegularExpression escaped(R"(\\([$`&#;()*!\\]))");
    QString word = match.captured("variable") + match.captured("option");
    if (!word.startsWith(u'\''))
        word.replace(escaped, "\\1");
    line.remove(0, match.capturedLength());
    return splitShellWords(word).value_or(QStringList()).value(0);
}

/// Takes it out of "ssh://user:password@host".
QString takePasswordOfAddress(QString &line)
{
    static const QRegularExpression form(R"((?:ssh|scp|sftp)://[^/:@\s]*\K:(\S*)(?=@))");
    const QRegularExpressionMatch match = form.match(line);
    if (match.hasMatch())
        line.remove(match.capturedStart(), match.capturedLength());
    return QUrl::fromPercentEncoding(match.captured(1).toUtf8());
}

/// Web pages and chat programs put a prompt or a label before a command, and make its quotes and dashes typographic.
QString plainCommand(QString text)
{
    static const QRegularExpression dash(QStringLiteral("(?<=\\s)[–—−]"));
    static const QRegularExpression quote(QStringLiteral("[“”]"));
    static const QRegularExpression prompt(R"(\A[$#>%]\s+)");
    static const QRegularExpression label(
        QStringLiteral(R"(\A(?:(?:ssh|login) command|(?:SSH ?)?(?:登录|登陆|连接)?(?:指令|命令))\s*[:：]?\s*)"),
        AnyCase);
    return text.trimmed().remove(label).remove(prompt).replace(dash, "-").replace(quote, "\"");
}

} // namespace

Result<PastedLogin> PastedLogin::parse(const QString &text)
{
    if (text.size() > MaxLength)
        return fail(Tr::tr("The text is longer than %1 characters.").arg(MaxLength),
                    Tr::tr("Paste a command such as: ssh -p 2222 user@host"));

    QString rest = text.trimmed();
    QString password = takeWrittenPassword(rest);
    QString command = plainCommand(rest);
    if (const QString given = takeSshpass(command); !given.isEmpty())
        password = given;
    if (const QString given = takePasswordOfAddress(command); !given.isEmpty())
        password = given;
    if (command.startsWith("sshpass") || command.startsWith("SSHPASS="))
        return fail(Tr::tr("The sshpass command cannot be read."), Tr::tr("Paste only its ssh part."));

    const Result<QStringList> words = splitShellWords(command);
    TRY(words);
    const auto asAddress = [](const SshTarget &target) { return SshAddress{target}; };
    const Result<SshAddress> address =
        launcher::isOne(*words) ? launcher::parse(*words).map(asAddress) : parseSshWords(*words);
    TRY(address);
    return PastedLogin{*address, password, command};
}

} // namespace trainscope
