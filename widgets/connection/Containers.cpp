#include "widgets/connection/Containers.h"

#include "core/base/Text.h"
#include "core/base/Tr.h"
#include "core/workspace/Workspace.h"
#include "widgets/common/Questions.h"

namespace trainscope {

namespace {

Result<QStringList> namesIn(const CommandOutput &listing)
{
    if (listing.status != 0)
        return fail(
            Tr::tr("Docker's containers cannot be listed: %1").arg(printable(listing.errors).simplified().left(300)),
            Tr::tr("Check that \"docker ps\" works on the host without sudo."));
    QStringList names = QString::fromUtf8(listing.output).split(u'\n');
    names.removeIf(std::not_fn(isContainerName));
    if (names.isEmpty())
        return fail(Tr::tr("No Docker container runs on this host."), Tr::tr("Start it, and try again."));
    return names;
}

} // namespace

void chooseContainer(Workspace &workspace, Machine &host, QWidget *window, const Reply<Machine *> &reply)
{
    const auto enter = [&workspace, outside = host.spec().target, reply](const QString &name) {
        SshTarget target = outside;
        target.container = name;
        reply.send(&workspace.addMachine(target));
    };
    const auto offer = [=](const Result<CommandOutput> &listing) {
        if (const Result<QStringList> names = listing.and_then(namesIn))
            questions::askChoice(window, reply.context(), Tr::tr("Open a Container"), Tr::tr("Container:"), *names,
                                 enter);
        else
            reply.send(fail(names.error()));
    };
    host.host().run("docker ps --format '{{.Names}}'", {reply.context(), offer});
}

} // namespace trainscope
