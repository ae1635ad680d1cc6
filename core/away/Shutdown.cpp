#include "core/away/Shutdown.h"

#include "core/base/Encoding.h"
#include "core/base/Secrets.h"
#include "core/base/Text.h"
#include "core/base/Tr.h"
#include "core/host/ShellWords.h"

namespace trainscope::shutdown {

namespace {

/// A container has its host's boot id, but a first process of its own.
const QString PrintStart = QStringLiteral("{ cat /proc/sys/kernel/random/boot_id; sed 's/.*) //' /proc/1/stat | cut -d "
                                          "' ' -f 20; } 2>/dev/null | tr -cd 0-9a-f");
const QByteArray Restarted = "trainscope: restarted";

} // namespace

void readStart(Host &host, const Reply<QString> &reply)
{
    host.run(PrintStart,
             {reply.context(), [reply](const Result<CommandOutput> &result) {
                  if (result && result->output.isEmpty())
                      return reply.send(fail(Tr::tr("This host does not show which processes run on it."),
                                             Tr::tr("It can only be switched off by hand.")));
                  reply.send(result.map([](const CommandOutput &ended) { return QString::fromLatin1(ended.output); }));
              }});
}

void run(Host &host, const QString &command, const QString &start, const Reply<Error> &reply)
{
    QString script = "sh -c " + shellQuoted(command);
    if (!start.isEmpty()) {
        script = QStringLiteral("if [ \"$(%1)\" = %2 ]; then %3; else printf '%4'; fi")
                     .arg(PrintStart, shellQuoted(start), script, QLatin1StringView(Restarted));
    }
    host.run(script,
             {reply.context(), [reply](const Result<CommandOutput> &result) {
                  const QString billing = Tr::tr("Check in your provider's console that billing has stopped.");
                  if (!result) // A host that goes down at once cannot answer.
                      return reply.send(Error{result.error().cause, billing});
                  if (result->output == Restarted)
                      return reply.send(fail(Tr::tr("It was started again after you armed the switch-off."), {}));
                  if (result->status == 0)
                      return reply.send(Error{Tr::tr("The command succeeded."), billing});
                  const QString said = printable(decodeText(viewOf(result->output)) + result->errors).simplified();
                  reply.send(fail(Tr::tr("The command failed with status %1: \"%2\".")
                                      .arg(result->status)
                                      .arg(secrets::masked(said).right(400)),
                                  Tr::tr("The host is probably still on.")));
              }});
}

} // namespace trainscope::shutdown
