#pragma once

#include "core/host/Link.h"
#include "core/transfers/ShellPipe.h"

namespace trainscope {

/// A host's files through its shell. Whole files go by SCP. The rest of a file, or any file where the host has no scp,
/// goes by `dd`, `tail` or `cat`, and failing those by SFTP.
class ShellFiles : public RemoteFiles
{
public:
    /// Falls back to SFTP alone where the host has no usable shell. Both arguments must outlive the result.
    static Result<std::unique_ptr<RemoteFiles>> open(Link &link, const Stop &stop);

    ShellFiles(Link &link, const Stop &stop);

    RemotePath home() const override { return m_home; }
    Result<Stats> stat(const QList<RemotePath> &paths) override;
    Result<std::vector<RemoteFile>> walk(const RemotePath &folder) override;
    Result<Refusals> fetch(const QList<Part> &parts, const Sink &sink) override;

    bool canHash() const override { return !m_hashCommands.isEmpty(); }
    void startHashing(const QList<RemotePath> &paths, qint64 bytes) override;
    Result<QByteArrayList> digests() override;

    Result<std::optional<qint64>> freeBytes(const RemotePath &folder) override;
    Result<> makeFolders(const QList<RemotePath> &folders) override;
    Result<> send(const RemotePath &root, const QList<Part> &parts, const Feed &feed) override;
    Result<> move(const QList<Move> &moves) override;
    Result<> remove(const QList<RemotePath> &paths) override;

private:
    Result<> probe();
    bool has(const char *tool) const { return m_tools.contains(tool); }
    bool suitsScp(const Part &part) const { return has("scp") && part.offset == 0; }
    Result<Refusals> fetchRanges(const QList<Part> &parts, const Sink &sink);
    Result<> append(const Part &part, const std::function<Result<QByteArray>()> &feed);
    Result<> change(const QByteArray &script);

    Link &m_link;
    const Stop &m_stop;
    std::optional<ShellPipe> m_shell;
    std::optional<ShellPipe> m_hasher;
    bool m_hasOneSession = false; ///< The server allows no second channel.
    std::unique_ptr<RemoteFiles> m_sftp;
    RemotePath m_home;
    QByteArrayList m_tools;
    QByteArrayList m_hashCommands; ///< The first starts soonest, and the last reads fastest.
    QByteArray m_hashScript;
    qsizetype m_hashedCount = 0;
};

} // namespace trainscope
