#pragma once

#include "core/host/RemoteFiles.h"
#include "core/ssh/SftpChannel.h"

namespace trainscope {

/// A host's files by SFTP, for hosts whose shell is missing or lacks a tool. SFTP cannot hash.
class SftpFiles : public RemoteFiles
{
public:
    static Result<std::unique_ptr<RemoteFiles>> open(const std::shared_ptr<Mailbox> &mailbox, const Stop &stop);

    SftpFiles(std::shared_ptr<SftpChannel::Caller> caller, const Stop &stop);
    ~SftpFiles() override;

    RemotePath home() const override { return m_home; }
    Result<Stats> stat(const QList<RemotePath> &paths) override;
    Result<std::vector<RemoteFile>> walk(const RemotePath &folder) override;
    Result<Refusals> fetch(const QList<Part> &parts, const Sink &sink) override;
    Result<> makeFolders(const QList<RemotePath> &folders) override;
    Result<> send(const RemotePath &root, const QList<Part> &parts, const Feed &feed) override;
    Result<> move(const QList<Move> &moves) override;
    Result<> remove(const QList<RemotePath> &paths) override;

private:
    using Answer = SftpChannel::Answer;

    Result<Answer> call(SftpChannel::Call call) { return m_caller->call(std::move(call), m_stop); }
    /// Fails if the server refuses.
    Result<qint64> change(const RemotePath &path, SftpChannel::Call step);
    Result<Answer> openFile(const RemotePath &path, unsigned long flags, int type, qint64 offset = 0);
    Result<Answer> closeFile();
    Result<std::optional<RemoteFile>> statOne(const RemotePath &path);
    Result<> list(const RemotePath &folder, std::vector<RemoteFile> &found);
    Result<Answer> fetchOne(const Part &part, const std::function<Result<>(QByteArrayView)> &sink);

    std::shared_ptr<SftpChannel::Caller> m_caller;
    const Stop &m_stop;
    RemotePath m_home;
};

} // namespace trainscope
