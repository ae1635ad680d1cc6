#include "core/jobs/kubernetes/Kubectl.h"

#include "core/base/Text.h"
#include "core/base/Tr.h"
#include "core/host/ShellWords.h"
#include "core/jobs/HostCommand.h"

#include <QRegularExpression>

#include <algorithm>

namespace trainscope {

QString Kubectl::line(const QStringList &arguments) const
{
    QStringList words = {"kubectl", context.isEmpty() ? QString() : "--context=" + context,
                         space.isEmpty() ? QString() : "--namespace=" + space};
    words.removeAll(QString());
    words += arguments;
    std::ranges::transform(words, words.begin(), shellQuoted);
    return words.join(u' ');
}

void Kubectl::run(Host &host, const QStringList &arguments, Reply<QByteArray> reply) const
{
    const auto take = [reply](const Result<CommandOutput> &result) {
        reply.send(result.and_then([](const CommandOutput &ended) {
            return ended.status == 0 ? Result<QByteArray>(ended.output) : fail(explain(ended.status, ended.errors));
        }));
    };
    HostCommand::runLine(host, line(arguments), {reply.context(), take});
}

Error Kubectl::explain(int status, const QString &errors)
{
    const QString said = printable(errors.trimmed().section(u'\n', -1)).simplified().right(400);
    const auto says = [&errors](const char *pattern) {
        return errors.contains(
            QRegularExpression(QLatin1StringView(pattern), QRegularExpression::CaseInsensitiveOption));
    };
    if (status == 127)
        return {Tr::tr("kubectl is not installed there."),
                Tr::tr("Install it, or use a host that has it; on the command line, name that with --on."),
                Error::Kind::NotFound};
    if (says("unauthorized|must be logged in|provide credentials|expired|getting credentials"))
        return {Tr::tr("The cluster did not accept your credentials: \"%1\".").arg(said),
                Tr::tr("They have probably expired. Log in again, or get a new kubeconfig.")};
    if (says("forbidden"))
        return {
            Tr::tr("The cluster denied access: \"%1\".").arg(said),
            Tr::tr("Check the namespace, or ask its administrator for the right to list pods and read their logs.")};
    if (says("context .*(does not exist|not found)|context was not found|no configuration|error loading "
             "config|current-context"))
        return {Tr::tr("kubectl is not set up for that cluster: \"%1\".").arg(said),
                Tr::tr("\"kubectl config get-contexts\" lists those that it knows.")};
    if (ranOutOfTime(status) || says("refused|unable to connect|no such host|timeout|EOF|reset by peer"))
        return {Tr::tr("The cluster did not answer: \"%1\".").arg(said),
                Tr::tr("Check the network, any VPN, and the server's address in the kubeconfig.")};
    return {Tr::tr("kubectl failed: \"%1\".").arg(said), Tr::tr("Check that \"kubectl get pods\" works there.")};
}

} // namespace trainscope
