#include "core/diagnosis/Cause.h"

#include "core/base/Tr.h"

#include <QMap>

namespace trainscope {

namespace {

const QStringList KindIds = {"device_oom",   "host_oom",  "segfault",   "abort",     "nan",         "collective",
                             "device_error", "disk_full", "dataloader", "preempted", "interrupted", "exception"};

} // namespace

QString Cause::id() const
{
    return KindIds[int(kind)];
}

std::optional<Cause::Kind> Cause::kindFromId(const QString &id)
{
    return KindIds.contains(id) ? std::optional(Kind(KindIds.indexOf(id))) : std::nullopt;
}

Cause Cause::ofExitStatus(int status)
{
    // These are Linux's numbers, whatever this computer is.
    static const QMap<int, std::pair<Kind, QString>> known = {
        {1, {Kind::Preempted, "SIGHUP"}}, {2, {Kind::Interrupted, "SIGINT"}}, {6, {Kind::Abort, "SIGABRT"}},
        {9, {Kind::HostOom, "SIGKILL"}},  {11, {Kind::Segfault, "SIGSEGV"}},  {15, {Kind::Preempted, "SIGTERM"}},
        {25, {Kind::DiskFull, "SIGXFSZ"}}};
    const auto signal = known.constFind(status - 128);
    if (signal == known.cend())
        return {Kind::Exception, Tr::tr("It ended with exit status %1.").arg(status)};
    return {signal->first, Tr::tr("It was ended by %1 (exit status %2).").arg(signal->second).arg(status),
            signal->first != Kind::HostOom};
}

} // namespace trainscope
