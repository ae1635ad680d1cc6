#include "core/jobs/JobAddress.h"

#include "core/base/Secrets.h"
#include "core/base/Text.h"
#include "core/base/Tr.h"
#include "core/host/ShellWords.h"

#include <QHash>
#include <QRegularExpression>
#include <QUrl>
#include <QUrlQuery>

namespace trainscope {

using Kind = JobAddress::Kind;

namespace {

constexpr qsizetype MaxLength = 16'384;

Result<JobAddress> fromKubectl(const QStringList &words)
{
    static const QStringList takesValue = {
        "-n",         "--namespace", "-c",      "--container",  "--context",     "--kubeconfig",      "-l",
        "--selector", "--tail",      "--since", "--since-time", "--limit-bytes", "--max-log-requests"};
    QHash<QString, QString> options;
    QStringList operands;
    for (qsizetype i = 1; i < words.size(); ++i) {
        const QString &word = words[i];
        const QString flag = word.startsWith("--") ? word.section(u'=', 0, 0) : word.left(2);
        if (word == "|" || word.startsWith(u'>'))
            break;
        if (!word.startsWith(u'-'))
            operands += word;
        else if (takesValue.contains(flag))
            options[flag] =
                word == flag ? words.value(++i) : word.mid(flag.size() + (word[flag.size()] == u'=' ? 1 : 0));
    }
    const QString selector = options.value("-l", options["--selector"]);
    const QString name =
        selector.isEmpty() ? operands.value(1).section(u'/', -1) : selector.section(u',', 0, 0).section(u'=', -1);
    if (operands.value(0) != "logs" || name.isEmpty())
        return fail(Tr::tr("That kubectl command names no log."),
                    Tr::tr("Paste one such as \"kubectl logs -n NAMESPACE NAME\"."));
    if (options.contains("--kubeconfig"))
        return fail(Tr::tr("--kubeconfig is not supported."),
                    Tr::tr("Set KUBECONFIG, or merge the file into ~/.kube/config."));
    return JobAddress::parse(JobAddress{Kind::Kubernetes, name, options.value("-n", options["--namespace"]),
                                        options["--context"],
                                        options.value("-c", options.value("--container", operands.value(2)))}
                                 .text());
}

} // namespace

bool JobAddress::isOne(const QString &text)
{
    return text.startsWith("k8s://") || text.startsWith("slurm://") || text.startsWith("tmux://")
           || text.startsWith("process://") || text.startsWith("cmd:") || text.startsWith("modelarts://");
}

QString JobAddress::withoutSecrets(const QString &text)
{
    return text.startsWith("cmd:") ? "cmd:" + secrets::masked(text.sliced(4)) : text;
}

Result<JobAddress> JobAddress::parse(const QString &text)
{
    static const QRegularExpression pod(R"(\Ak8s://(?:([a-z0-9][a-z0-9-]*)?/)?([a-z0-9][a-z0-9.-]*)/?(?:\?(.*))?\z)");
    static const QRegularExpression job(R"(\Aslurm://(\d{1,10}(?:_\d{1,10})?)/?\z)");
    static const QRegularExpression pane(R"(\Atmux://([^?]+)(?:\?(.*))?\z)");
    static const QRegularExpression process(R"(\Aprocess://([1-9]\d{0,9})/?\z)");
    static const QRegularExpression modelArts(R"(\Amodelarts://([a-z0-9-]+)/([A-Za-z0-9][\w-]{0,63})/?\z)");
    const auto parameter = [](const QString &query, const QString &name) {
        return QUrlQuery(query).queryItemValue(name, QUrl::FullyDecoded);
    };

    if (text.size() > MaxLength)
        return fail(Tr::tr("The text is longer than %1 characters.").arg(MaxLength),
                    Tr::tr("Put a long command in a script."));
    if (const QRegularExpressionMatch match = pod.match(text); match.hasMatch())
        return JobAddress{Kind::Kubernetes, match.captured(2), match.captured(1),
                          parameter(match.captured(3), "context"), parameter(match.captured(3), "container")};
    if (const QRegularExpressionMatch match = job.match(text); match.hasMatch())
        return JobAddress{Kind::Slurm, match.captured(1)};
    if (const QRegularExpressionMatch match = pane.match(text); match.hasMatch())
        return JobAddress{
            .kind = Kind::Tmux, .name = match.captured(1), .socket = parameter(match.captured(2), "socket")};
    if (const QRegularExpressionMatch match = process.match(text); match.hasMatch())
        return JobAddress{Kind::Process, match.captured(1)};
    if (const QRegularExpressionMatch match = modelArts.match(text); match.hasMatch())
        return JobAddress{Kind::ModelArts, match.captured(2), match.captured(1)};
    if (text.startsWith("cmd:") && !text.mid(4).trimmed().isEmpty())
        return JobAddress{Kind::Command, text.mid(4)};
    return fail(Tr::tr("\"%1\" is not a job's address.").arg(text.left(200)),
                Tr::tr("Write k8s://NAMESPACE/NAME, slurm://JOBID, tmux://PANE, process://PID, modelarts://REGION/JOB "
                       "or cmd:COMMAND."));
}

std::optional<Result<JobAddress>> JobAddress::fromPasted(const QString &text)
{
    static const QRegularExpression prompt(R"(\A\s*([$#>%]\s+)?)");
    static const QRegularExpression command(
        R"(\A((docker|podman|nerdctl)( compose| container)? logs|adb (shell|logcat|exec-out|-s \S+)) )");
    const QString line = QString(text).remove(prompt).trimmed();
    if (line.startsWith("kubectl "))
        return splitShellWords(line).and_then(fromKubectl);
    if (isOne(line) || line.contains(command))
        return parse(isOne(line) ? line : "cmd:" + line);
    return std::nullopt;
}

QString JobAddress::text() const
{
    QStringList parameters;
    for (const auto &[key, value] :
         QList<std::pair<QString, QString>>{{"context", context}, {"container", container}, {"socket", socket}}) {
        if (!value.isEmpty())
            parameters += key + u'=' + QString::fromLatin1(QUrl::toPercentEncoding(value, "/:@"));
    }
    const QString start = QStringList{
        "k8s://" + space + u'/', "slurm://", "tmux://", "process://", "cmd:", "modelarts://" + space + u'/'}[int(kind)];
    return start + name + (parameters.isEmpty() ? QString() : u'?' + parameters.join(u'&'));
}

QString JobAddress::title() const
{
    return kind == Kind::Slurm     ? "slurm-" + name
           : kind == Kind::Tmux    ? "tmux " + name
           : kind == Kind::Process ? "process " + name
                                   : printable(secrets::masked(name)).simplified().left(60);
}

} // namespace trainscope
