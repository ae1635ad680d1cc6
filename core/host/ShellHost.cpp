#include "core/host/ShellHost.h"

#include "core/base/HostText.h"
#include "core/base/Logging.h"
#include "core/base/Text.h"
#include "core/host/ShellWatch.h"
#include "core/host/StatOutput.h"

#include <QHash>

namespace trainscope {

namespace {

/// After a host has refused a further session, it is asked again this much later.
constexpr std::chrono::minutes RefusalLifetime{1};

/// A named zone knows its changes for summer, but a container often has the wrong name, or none.
QTimeZone timeZoneFrom(const QStringList &lines)
{
    const QString text = lines.value(0);
    const int offset = (text.mid(1, 2).toInt() * 3600 + text.mid(3, 2).toInt() * 60) * (text.startsWith(u'-') ? -1 : 1);
    if (text.size() != 5)
        return {};
    for (const QString &name : lines.mid(1)) {
        const QByteArray id = name.section("zoneinfo/", -1).toUtf8();
        const QTimeZone zone = QTimeZone::isTimeZoneIdAvailable(id) ? QTimeZone(id) : QTimeZone();
        if (zone.isValid() && zone.offsetFromUtc(QDateTime::currentDateTimeUtc()) == offset)
            return zone;
    }
    return QTimeZone(offset);
}

} // namespace

std::unique_ptr<FileWatch> ShellHost::watchFiles()
{
    return std::make_unique<ShellWatch>(start("sh"), m_files.tools());
}

void ShellHost::run(const QString &script, Reply<CommandOutput> reply)
{
    if (!m_shell) {
        reply.post(fail(notConnected()));
        return;
    }
    if (!m_refusal.hasExpired()) {
        m_shell->run(script, std::move(reply));
        return;
    }
    const auto take = [host = QPointer(this), script, reply](const Result<CommandOutput> &result) {
        if (result || result.error().kind != Error::Kind::Refused || !host)
            return reply.send(result);
        qCInfo(lcHost) << "A further session was refused, so scripts share the shell for files";
        host->m_refusal.setRemainingTime(RefusalLifetime);
        host->run(script, reply);
    };
    m_scripts->run(script, {reply.context(), take});
}

void ShellHost::attachShell()
{
    m_files.detach();
    m_shell = std::make_unique<Shell>(start("sh"));
    m_scripts = std::make_unique<ScriptShells>(*this);
    connect(
        m_shell.get(), &Shell::ended, this,
        [this, shell = QPointer(m_shell.get())](const Error &error) {
            if (shell)
                shellLost(error);
        },
        Qt::QueuedConnection);
    m_refusal.setRemainingTime(0);
    m_shell->run("printf '%s\\0' \"$HOME\" \"$(command -v gzip)\"; { date +%z; echo \"$TZ\"; readlink /etc/localtime; "
                 "cat /etc/timezone; } "
                 "2>/dev/null; "
                     + QLatin1StringView(statOutput::Command)
                     + " / >/dev/null || exit 1; "
                       "dd if=/dev/null iflag=skip_bytes,count_bytes 2>/dev/null || exit 2",
                 {m_shell.get(), [this](const Result<CommandOutput> &probe) {
                      if (probe)
                          finishProbe(*probe);
                  }});
}

void ShellHost::finishProbe(const CommandOutput &probe)
{
    if (probe.status == 1) {
        shellLost({tr("The host has no usable \"stat\" command: %1.").arg(printable(probe.errors).simplified()),
                   tr("Trainscope needs that of GNU coreutils, BusyBox, macOS or a BSD.")});
        return;
    }
    const QString answer = fromHostBytes(probe.output);

    setTimeZone(timeZoneFrom(answer.section(QChar::Null, 2).split(u'\n', Qt::SkipEmptyParts)));
    m_files.attach(*m_shell, {.home = answer.section(QChar::Null, 0, 0),
                              .ddTakesBytes = probe.status == 0,
                              .hasGzip = !answer.section(QChar::Null, 1, 1).isEmpty()});
    shellReady();
}

void ShellHost::detachShell()
{
    m_files.detach();
    m_shell.reset();
    m_scripts.reset();
}

std::chrono::milliseconds ShellHost::shellSilence() const
{
    return m_shell ? m_shell->silence() : std::chrono::milliseconds(0);
}

} // namespace trainscope
