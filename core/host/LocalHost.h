#pragma once

#include "core/host/Host.h"
#include "core/host/Link.h"
#include "core/host/Process.h"

#include <system_error>

namespace trainscope {

/// This computer. Disk access runs on pool threads, since a home folder can be a slow network share.
class LocalHost : public Host
{
    Q_OBJECT

public:
    explicit LocalHost(QObject *parent = nullptr);

    /// Such a host runs no scripts, and start() takes only a program with its arguments.
    static bool lacksShell(const Host &host);

    void stat(const QStringList &paths, Reply<FileInfos> reply) override;
    void list(const QString &folder, Reply<Listing> reply) override;
    void read(const QString &path, ByteRange range, Reply<QByteArray> reply) override;
    std::unique_ptr<FileWatch> watchFiles() override;
    void run(const QString &script, Reply<CommandOutput> reply) override;
    std::unique_ptr<Process> start(const QString &command) override;
    void openLink(Reply<std::shared_ptr<Link>> reply) override;

private:
    static Error failureWith(const QString &path, std::error_code error);
};

} // namespace trainscope
