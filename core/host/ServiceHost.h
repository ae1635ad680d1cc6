#pragma once

#include "core/base/Tr.h"
#include "core/host/Host.h"

namespace trainscope {

/// A host that is only an API. It has no commands, and no files unless a subclass gives it some.
class ServiceHost : public Host
{
public:
    void stat(const QStringList &paths, Reply<FileInfos> reply) override { reply.post(FileInfos(paths.size())); }
    void list(const QString &folder, Reply<Listing> reply) override { reply.post(fail(missing(folder))); }
    void read(const QString &path, ByteRange, Reply<QByteArray> reply) override { reply.post(fail(missing(path))); }
    void run(const QString &, Reply<CommandOutput> reply) override
    {
        reply.post(fail(Tr::tr("This service runs no commands."), {}, Error::Kind::NotFound));
    }
    bool runsCommands() const override { return false; }
};

} // namespace trainscope
