#include "core/ssh/SshTarget.h"

#include "core/base/Files.h"
#include "core/base/Tr.h"

#include <QDir>
#include <QRegularExpression>

namespace trainscope {

namespace {

const QStringList ClientIds = {"auto", "builtin", "openssh"};

QString example()
{
    return Tr::tr("Paste a command such as: ssh -p 2222 user@host");
}

Result<int> parsePort(const QString &text)
{
    const int port = text.toInt();
    if (port < 1 || port > 65535)
        return fail(Tr::tr("\"%1\" is not a port.").arg(text), Tr::tr("Use a number from 1 to 65535."));
    return port;
}

/// A pasted relative path must still work when the workspace is opened from another folder.
QString absolute(const QString &typed)
{
    static const QRegularExpression home(R"(\A(%USERPROFILE%|\$env:USERPROFILE|\$HOME|\$\{HOME\})(?=/))",
                                         QRegularExpression::CaseInsensitiveOption);
    const QString path = QDir::fromNativeSeparators(typed).replace(home, "~");
    return path.startsWith(u'~') || path.startsWith(u'%') || path == "none" ? path : QFileInfo(path).absoluteFilePath();
}

/// Of a remote command such as "docker exec -it trainer bash". Empty for any other.
QString containerEnteredBy(const QString &command)
{
    static const QRegularExpression exec(R"(\Adocker (?:container )?exec(?: -[it]+| --interactive| --tty)* (\S+) )");
    const QString name = exec.match(command).captured(1);
    return isContainerName(name) ? name : QString();
}

/// A target is saved with its options. Without sshpass, the jump host's password is asked for as any other is.
QString withoutPassword(QString option)
{
    static const QRegularExpression sshpass(R"((?:SSHPASS=(?&word)\s+sshpass\s+-e|sshpass\s+-p\s*(?&word))\s+)"
                                            R"((?(DEFINE)(?<word>'[^']*'|"[^"]*"|\S+)))");
    return option.remove(sshpass);
}

Result<> refusePassword(const QString &address)
{
    static const QRegularExpression form(R"(\A(?:ssh|scp|sftp)://[^/:@]*:[^/]*@)");
    if (address.contains(form))
        return fail(Tr::tr("The address holds a password."), Tr::tr("Leave it out. You will be asked for it."));
    return {};
}

/// Collects the options and operands of one command line.
class CommandReader
{
public:
    explicit CommandReader(const QString &program)
        : m_isSsh(program == "ssh")
        , m_takesValue(m_isSsh            ? u"BbcDEeFIiJLlmOoPpQRSWw"
                       : program == "scp" ? u"cDFiJloPSX"
                                          : u"BbcDFiJloPRSsX")
    {}

    Result<SshAddress> read(const QStringList &words)
    {
        QStringList operands;
        for (qsizetype i = 0; i < words.size(); ++i) {
            const QString &word = words[i];
            if (!word.startsWith(u'-')) {
                if (m_isSsh && !operands.isEmpty()) {
                    m_target.container = containerEnteredBy(words.mid(i).join(u' '));
                    break;
                }
                operands += word;
                continue;
            }
            const auto flag = std::ranges::find_if(word, [this](QChar c) { return m_takesValue.contains(c); });
            if (flag == word.end())
                continue;
            QString value = word.mid(flag - word.begin() + 1);
            if (value.isEmpty() && ++i == words.size())
                return fail(Tr::tr("The option -%1 has no value.").arg(*flag), example());
            if (const Result<> taken = takeOption(*flag, value.isEmpty() ? words[i] : value); !taken)
                return fail(taken.error());
        }
        if (operands.isEmpty())
            return fail(Tr::tr("The command names no host."), example());

        const auto remote = std::ranges::find_if(operands, looksRemote);
        return addressOf(remote == operands.end() ? operands.back() : *remote).map([this](SshAddress address) {
            m_target.host = address.target.host;
            m_target.user = m_target.user.isEmpty() ? address.target.user : m_target.user;
            m_target.port = m_target.port == 0 ? address.target.port : m_target.port;
            return SshAddress{m_target, address.path};
        });
    }

private:
    Result<SshAddress> addressOf(const QString &operand) const
    {
        // People also write "ssh host:2222".
        const Result<SshTarget> destination = parseDestination(operand);
        if (looksRemote(operand) && !(m_isSsh && destination))
            return parseRemotePath(operand);
        return destination.map([](const SshTarget &target) { return SshAddress{target}; });
    }

    Result<> takeOption(QChar flag, const QString &value)
    {
        if (flag == (m_isSsh ? u'p' : u'P'))
            return parsePort(value).map([this](int port) { m_target.port = port; });
        if (flag == u'l' && m_isSsh)
            m_target.user = value;
        else if (flag == u'i')
            m_target.options += "IdentityFile \"" + absolute(value) + u'"';
        else if (flag == u'J')
            m_target.options += "ProxyJump " + value;
        else if (flag == u'o')
            m_target.options += withoutPassword(value);
        else if (flag == u'F')
            m_target.configFile = absolute(value);
        return {};
    }

    bool m_isSsh;
    QStringView m_takesValue;
    SshTarget m_target;
};

} // namespace

QString SshTarget::label() const
{
    const QString name = port != 0 && host.contains(u':') ? u'[' + host + u']' : host;
    return (user.isEmpty() ? name : user + u'@' + name) + (port != 0 ? u':' + QString::number(port) : QString());
}

QString SshTarget::title() const
{
    return container.isEmpty() ? label() : QStringLiteral("%1 (%2)").arg(container, label());
}

QString clientId(SshTarget::Client client)
{
    return ClientIds.at(int(client));
}

std::optional<SshTarget::Client> clientWithId(const QString &id)
{
    const qsizetype index = ClientIds.indexOf(id.toLower());
    return index < 0 ? std::nullopt : std::optional(SshTarget::Client(index));
}

bool isContainerName(const QString &text)
{
    static const QRegularExpression form(R"(\A[a-zA-Z0-9][a-zA-Z0-9_.-]*\z)");
    return text.contains(form);
}

Result<SshTarget> parseDestination(const QString &text)
{
    TRY(refusePassword(text));
    // Names end up in a ProxyCommand's shell line, so they may hold nothing that a shell would act on.
    static const QRegularExpression form(
        R"(\A(?:ssh://)?(?:(?!-)([\w.@+=#:/,~-]+)@)?(?:\[([\w:.%]+)\]|((?!-)[\w.+-]+)|([0-9a-fA-F]*:[0-9a-fA-F]*:[\w:.%]*))(?::(\d+))?/?\z)",
        QRegularExpression::UseUnicodePropertiesOption);
    const QRegularExpressionMatch match = form.match(text);
    if (!match.hasMatch())
        return fail(Tr::tr("\"%1\" is not a host name.").arg(text), example());
    SshTarget target{match.captured(2) + match.captured(3) + match.captured(4), match.captured(1)};
    if (match.captured(5).isEmpty())
        return target;
    return parsePort(match.captured(5)).map([&target](int port) {
        target.port = port;
        return target;
    });
}

Result<SshAddress> parseRemotePath(const QString &text)
{
    TRY(refusePassword(text));
    static const QRegularExpression url(R"(\A(?:ssh|scp|sftp)://([^/]*)(.*)\z)",
                                        QRegularExpression::DotMatchesEverythingOption);
    // scp knows no "host:port:/path", but the window shows a source so.
    static const QRegularExpression scp(R"(\A((?:[^\[:]*\[[^\]]*\])?[^:]*(?::\d+(?=:[/~]))?):(.*)\z)",
                                        QRegularExpression::DotMatchesEverythingOption);
    const QRegularExpressionMatch asUrl = url.match(text);
    const QRegularExpressionMatch match = asUrl.hasMatch() ? asUrl : scp.match(text);
    QString path = match.captured(2);
    if (asUrl.hasMatch() && path.startsWith("/~"))
        path.remove(0, 1);
    return parseDestination(match.captured(1)).map([&path](const SshTarget &target) {
        return SshAddress{target, path};
    });
}

bool looksRemote(const QString &text)
{
    static const QRegularExpression form(R"(\A(?![A-Za-z]:\\)[^/:]+:)");
    return form.match(text).hasMatch() && !QFileInfo(text).isAbsolute();
}

Result<SshAddress> parseSshWords(QStringList words)
{
    QString program = baseName(QDir::fromNativeSeparators(words.value(0))).toLower().remove(".exe");
    if (program == "ssh" || program == "scp" || program == "sftp")
        words.removeFirst();
    else
        program = "ssh";
    return CommandReader(program).read(words);
}

} // namespace trainscope
