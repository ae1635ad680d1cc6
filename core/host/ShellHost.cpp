#include "core/host/ShellHost.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/host/RemoteFiles.h"
#include "core/host/ShellWords.h"

#include <QHash>

namespace trainscope {

namespace {

// A file name can hold a line end but not "//", and neither does a path that operand() has cleaned.
const QString StatCommand = QStringLiteral("stat -L -c '//%s %Y %i %f %n'");

std::vector<FileInfo> parseStat(const QString &output)
{
    std::vector<FileInfo> infos;
    for (const QString &entry : output.split("//", Qt::SkipEmptyParts)) {
        const QStringList fields = entry.chopped(1).split(u' ');
        if (fields.size() < 5)
            continue;
        const FileInfo::Type type = RemoteFile::typeOfMode(fields[3].toUInt(nullptr, 16));
        infos.push_back(
            {fields.mid(4).join(u' '), type, fields[0].toLongLong(), fields[1].toLongLong(), fields[2].toULongLong()});
    }
    return infos;
}

} // namespace

template<typename T, typename Parse>
void ShellHost::query(const QString &script, Reply<T> reply, Parse parse)
{
    if (!m_shell) {
        reply.post(fail(notConnected()));
        return;
    }
    m_shell->run(script, {this, [reply, parse](const Result<CommandOutput> &result) {
                              reply.send(result ? Result<T>(parse(*result)) : fail(result.error()));
                          }});
}

void ShellHost::stat(const QStringList &paths, Reply<FileInfos> reply)
{
    QStringList operands;
    QString script = StatCommand;
    for (const QString &path : paths) {
        operands += operand(path);
        script += u' ' + shellQuoted(operands.back());
    }
    query(script, std::move(reply), [operands](const CommandOutput &result) {
        QHash<QString, FileInfo> found;
        for (const FileInfo &info : parseStat(QString::fromUtf8(result.output)))
            found.insert(info.name, info);
        FileInfos infos;
        for (const QString &path : operands) {
            infos.push_back(found.contains(path) ? std::optional(found[path]) : std::nullopt);
            if (infos.back())
                infos.back()->name = baseName(path);
        }
        return infos;
    });
}

void ShellHost::list(const QString &folder, Reply<Listing> reply)
{
    // `ls` says why a folder cannot be entered; dash's `cd` does not.
    const QString script = QStringLiteral("ls -d %1/. >/dev/null && cd %1 || exit 1; "
                                          "[ -r . ] || { echo 'Permission denied' >&2; exit 1; }; "
                                          "set -- .[!.]* *; echo $#; pwd; printf '\\0'; "
                                          "[ $# -le %2 ] || shift $(($# - %2)); %3 -- \"$@\"; true")
                               .arg(shellQuoted(operand(folder)), QString::number(MaxListedEntries), StatCommand);
    query(script, std::move(reply), [folder](const CommandOutput &result) -> Result<Listing> {
        if (result.status != 0)
            return fail(commandError(folder, result.errors));
        const qsizetype end = result.output.indexOf('\0');
        const QString heading = QString::fromUtf8(result.output.left(end - 1));
        return Listing{heading.section(u'\n', 1), parseStat(QString::fromUtf8(result.output.mid(end + 1))),
                       heading.section(u'\n', 0, 0).toInt() > MaxListedEntries};
    });
}

void ShellHost::read(const QString &path, ByteRange range, Reply<QByteArray> reply)
{
    const QString script = m_ddTakesBytes
                               ? QStringLiteral("dd if=%1 bs=65536 iflag=skip_bytes,count_bytes skip=%2 count=%3")
                               : QStringLiteral("head -c 1 %1 >/dev/null && tail -c +$((%2 + 1)) %1 | head -c %3");
    query(script.arg(shellQuoted(operand(path)), QString::number(range.offset), QString::number(range.length)),
          std::move(reply), [path](const CommandOutput &result) -> Result<QByteArray> {
              if (result.status != 0)
                  return fail(commandError(path, result.errors));
              return result.output;
          });
}

void ShellHost::run(const QString &script, Reply<CommandOutput> reply)
{
    if (!m_shell) {
        reply.post(fail(notConnected()));
        return;
    }
    m_scripts->run(script, std::move(reply));
}

void ShellHost::attachShell()
{
    m_shell = std::make_unique<Shell>(start("sh"));
    m_scripts = std::make_unique<ScriptShells>(*this);
    connect(
        m_shell.get(), &Shell::ended, this,
        [this, shell = QPointer(m_shell.get())](const Error &error) {
            if (shell)
                shellLost(error);
        },
        Qt::QueuedConnection);
    m_shell->run("printf %s \"$HOME\"; stat -L -c %s / >/dev/null || exit 1; "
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
                   tr("Trainscope needs GNU coreutils or BusyBox on the host.")});
        return;
    }
    m_home = QString::fromUtf8(probe.output);
    m_ddTakesBytes = probe.status == 0;
    shellReady();
}

void ShellHost::detachShell()
{
    m_shell.reset();
    m_scripts.reset();
}

std::chrono::milliseconds ShellHost::shellSilence() const
{
    return m_shell ? m_shell->silence() : std::chrono::milliseconds(0);
}

QString ShellHost::operand(const QString &path) const
{
    // Never starts with "-", so no command takes it for an option.
    const QString expanded = expandHome(path, m_home);
    const QString parts = expanded.split(u'/', Qt::SkipEmptyParts).join(u'/');
    return (expanded.startsWith(u'/') ? QStringLiteral("/") : QStringLiteral("./")) + parts;
}

Error ShellHost::notConnected()
{
    return {tr("The host is not connected."), tr("Connect to it first."), Error::Kind::Unreachable};
}

Error ShellHost::commandError(const QString &path, const QString &errors)
{
    const QString reason = printable(errors.section(u'\n', 0, 0).section(": ", -1)).trimmed();
    return errors.contains("No such file or directory") ? missing(path) : unreadable(path, reason);
}

} // namespace trainscope
