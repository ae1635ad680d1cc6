#include "core/host/Host.h"

#include "core/host/FileWatch.h"
#include "core/host/PipeProcess.h"

#include <QRegularExpression>

namespace trainscope {

void Host::setStatus(HostStatus status)
{
    if (status.state == m_status.state && status.error == m_status.error && status.retry == m_status.retry
        && status.notice == m_status.notice)
        return;
    m_status = std::move(status);
    emit statusChanged();
}

void Host::setTimeZone(const QTimeZone &zone)
{
    if (zone.id() == m_timeZone.id())
        return;
    m_timeZone = zone;
    emit timeZoneChanged();
}

std::unique_ptr<FileWatch> Host::watchFiles()
{
    return nullptr;
}

std::unique_ptr<Process> Host::start(const QString &)
{
    return PipeProcess::failing({tr("This host runs no commands."), tr("Choose another.")});
}

void Host::openLink(Reply<std::shared_ptr<Link>> reply)
{
    reply.post(fail(tr("Files are copied only from and to remote hosts."), tr("Choose one.")));
}

Error Host::noShell(const QString &said)
{
    static const QRegularExpression terminal(R"(\b(pty|tty|terminal|interactive)\b)",
                                             QRegularExpression::CaseInsensitiveOption);
    // Some gateways refuse without a word.
    return {said.isEmpty() ? tr("The host would not run a shell.")
                           : tr("The host would not run a shell. It said: \"%1\".").arg(said),
            tr("Check that \"ssh HOST sh\" works. If the provider offers a proxy and a direct address, use the "
               "direct one."),
            said.isEmpty() || said.contains(terminal) ? Error::Kind::NeedsTerminal : Error::Kind::Failed};
}

Error Host::notConnected()
{
    return {tr("The host is not connected."), tr("Connect to it first."), Error::Kind::Unreachable};
}

Error Host::missing(const QString &path)
{
    return {tr("%1 does not exist.").arg(path), tr("Check the path."), Error::Kind::NotFound};
}

Error Host::unreadable(const QString &path, const QString &reason)
{
    return {tr("Cannot read %1: %2.").arg(path, reason), tr("Check the path, and that this account may read it.")};
}

} // namespace trainscope
