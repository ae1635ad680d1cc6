#pragma once

#include "core/base/Reply.h"

#include <QDeadlineTimer>
#include <QObject>
#include <QTimeZone>

#include <memory>
#include <optional>
#include <vector>

namespace trainscope {

class FileWatch;
class Link;
class Process;

struct FileInfo
{
    enum class Type { File, Folder, Other };

    QString name;
    Type type = Type::File;
    qint64 size = 0;
    qint64 modified = 0;  ///< Unix seconds by the host's clock.
    quint64 identity = 0; ///< The inode, or 0 where unknown.

    bool operator==(const FileInfo &) const = default;
};

/// One entry for each path asked about; empty where it cannot be reached.
using FileInfos = std::vector<std::optional<FileInfo>>;

struct Listing
{
    QString path; ///< Absolute.
    std::vector<FileInfo> entries;
    bool truncated = false;
};

struct ByteRange
{
    qint64 offset = 0;
    qint64 length = 0;
};

struct CommandOutput
{
    int status = 0;
    QByteArray output;
    QString errors;

    bool operator==(const CommandOutput &) const = default;
};

struct HostStatus
{
    enum class State {
        Offline,
        Connecting,
        Live,
        Stale,   ///< Connected, but not answering.
        Waiting, ///< Will connect again at `retry`.
        Failed,  ///< Will not connect again until told to.
    };

    State state = State::Offline;
    std::optional<Error> error;
    QDeadlineTimer retry;
    QString notice; ///< What the other side says while it is connecting, such as an address to visit.

    /// For logs; it is never translated.
    QString id() const
    {
        return QStringList{"offline", "connecting", "live", "stale", "waiting", "failed"}[int(state)];
    }
};

/// A machine whose files can be read. It lives on the main thread. No call blocks, and no reply arrives before its
/// call returns. Paths use "/"; "~" and relative paths start at the user's home, or locally at the working folder.
class Host : public QObject
{
    Q_OBJECT

public:
    static constexpr int MaxListedEntries = 50'000;

    using QObject::QObject;

    const HostStatus &status() const { return m_status; }
    bool isLive() const { return m_status.state == HostStatus::State::Live; }

    /// That of the times in its logs. It is invalid for this computer, and until it is known.
    const QTimeZone &timeZone() const { return m_timeZone; }
    void setTimeZone(const QTimeZone &zone);

    /// Connects now, unless connected already.
    virtual void open() { setStatus({HostStatus::State::Live}); }
    virtual void close() { setStatus({HostStatus::State::Offline}); }

    /// Follows symbolic links.
    virtual void stat(const QStringList &paths, Reply<FileInfos> reply) = 0;
    virtual void list(const QString &folder, Reply<Listing> reply) = 0;
    /// Yields fewer bytes than asked for at the end of the file.
    virtual void read(const QString &path, ByteRange range, Reply<QByteArray> reply) = 0;

    /// For as long as it stays live. Null where it has no way to tell of changes.
    virtual std::unique_ptr<FileWatch> watchFiles();
    /// Runs a script for `sh`, apart from the calls above, so that a slow one never holds them up. There is no time
    /// limit but the script's own.
    virtual void run(const QString &script, Reply<CommandOutput> reply) = 0;

    /// Hands a command line to the account's login shell, which may be fish or tcsh.
    virtual std::unique_ptr<Process> start(const QString &command);
    /// How many more long commands should be started. A token counts as one for as long as it is held.
    int freeStreams() const { return maxStreams() + 1 - int(m_streamToken.use_count()); }
    std::shared_ptr<void> takeStream() const { return m_streamToken; }

    /// False for a service, which has no shell, processes or devices, and takes no uploads.
    virtual bool runsCommands() const { return true; }
    /// Has the next look at the folder ask anew, where answers are kept for a while.
    virtual void forgetListing(const QString & /*folder*/) {}

    /// Whether files can be copied from it and to it.
    virtual bool transfersFiles() const { return false; }
    virtual void openLink(Reply<std::shared_ptr<Link>> reply);

    static Error missing(const QString &path);
    static Error unreadable(const QString &path, const QString &reason);
    static Error notConnected();
    /// `said` is what came in place of a shell.
    static Error noShell(const QString &said);

signals:
    void statusChanged();
    void timeZoneChanged();

protected:
    void setStatus(HostStatus status);
    virtual int maxStreams() const { return 10; }

private:
    HostStatus m_status;
    QTimeZone m_timeZone;
    std::shared_ptr<void> m_streamToken = std::make_shared<int>();
};

} // namespace trainscope
