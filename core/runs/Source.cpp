#include "core/runs/Source.h"

#include "core/base/Tr.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace trainscope {

Result<Source> Source::parse(const QString &text, const QString &sshConfigFile)
{
    const QString forms = Tr::tr("Name a file, a folder, host:path or ssh://user@host:port/path.");
    if (text.isEmpty())
        return fail(Tr::tr("The source is empty."), forms);
    if (QFileInfo::exists(text) || !looksRemote(text))
        return Source{{}, text};
    static const QRegularExpression otherScheme(R"(\A(?!ssh:|scp:|sftp:)(\w+://|cmd:))");
    if (const QRegularExpressionMatch scheme = otherScheme.match(text); scheme.hasMatch())
        return fail(Tr::tr("Sources that start with \"%1\" are not supported.").arg(scheme.captured()), forms);
    return parseRemotePath(text).map([&](SshAddress address) {
        address.target.configFile = sshConfigFile;
        return Source{address.target, address.path.isEmpty() ? QStringLiteral("~") : address.path};
    });
}

QString Source::text() const
{
    if (!host)
        return path;
    if (host->port == 0)
        return host->label() + u':' + path;
    return "ssh://" + host->label()
           + (path.startsWith(u'/')   ? path
              : path.startsWith(u'~') ? u'/' + path
                                      : "/~/" + path);
}

QString withoutLogEnding(const QString &name)
{
    static const QRegularExpression ending(R"((\.(log|txt|out|csv|jsonl?|gz))+\z)",
                                           QRegularExpression::CaseInsensitiveOption);
    return QString(name).remove(ending);
}

bool isGenericLogName(const QString &name)
{
    static const QRegularExpression generic(
        R"(\A(train(ing|er)?|logs?|train(ing|er)?[_-](log|state)|logging|nohup|out(put)?|stdout|results|metrics|events\..*|.*_rank_\d+|[.~]*)\z)",
        QRegularExpression::CaseInsensitiveOption);
    return withoutLogEnding(name).contains(generic);
}

QString defaultRunName(const QString &path)
{
    const QStringList parts = path.split(u'/', Qt::SkipEmptyParts);
    for (qsizetype i = parts.size() - 1; i >= 0 && i >= parts.size() - 3; --i) {
        if (!isGenericLogName(parts[i]))
            return withoutLogEnding(parts[i]);
    }
    return parts.isEmpty() ? path : parts.back();
}

} // namespace trainscope
