#pragma once

#include "core/base/Stop.h"
#include "core/host/RemoteFiles.h"

#include <QMap>

namespace trainscope {

/// What to copy, and how.
struct CopyRequest
{
    bool isUpload = false;
    QStringList sources;
    QString destination; ///< A folder, which is made if need be.
    /// Unless the destination is a folder already, it names the copy of a single file.
    bool mayRename = false;
    bool asTar = false; ///< Each folder is saved as one tar file.
    bool verifies = true;
    bool replaces = false;
    /// The files belong together, as a checkpoint's do, so all must be of one moment.
    bool isOneSet = false;

    bool operator==(const CopyRequest &) const = default;
};

/// Tells cheaply whether some files are as they were.
struct Fingerprint
{
    qint64 bytes = 0;
    qint64 modified = 0; ///< Of the newest, in Unix seconds.

    void add(qint64 size, qint64 time)
    {
        bytes += size;
        modified = std::max(modified, time);
    }
    bool operator==(const Fingerprint &) const = default;

    /// Of files and folders on this computer. It blocks.
    static Fingerprint ofLocal(const QStringList &paths);
};

/// What a copy that ran to its end has to show.
struct Receipt
{
    bool isHashed = true; ///< False where only sizes were checked.
    int files = 0;
    int identical = 0; ///< Those of them that were there already.
    Fingerprint source;
    QStringList targets;   ///< Where each source went.
    Fingerprint copy;      ///< Of the targets of a download.
    QStringList leftOut;   ///< Links to folders, and special files.
    QStringList conflicts; ///< Targets that exist with other content, and were left as they are.
    /// The local path of each file or folder that could not keep its name, by its path on the host.
    QMap<QString, QString> renamed;
    bool isOfObjects = false; ///< It came from object storage, whose hash is MD5.

    bool operator==(const Receipt &) const = default;
};

/// A copy's progress, for any thread to read.
struct Meter
{
    std::atomic<qint64> total = 0;
    std::atomic<qint64> done = 0;
    std::atomic<qint64> moved = 0; ///< Over the network, in all attempts.
    std::atomic<bool> isChecking = false;
};

/// Copies files under temporary names, checks them, and only then renames them. One thread uses it at a time.
class Copy
{
public:
    /// A file that keeps changing is tried this often.
    static constexpr int MaxRounds = 5;
    /// Files are checked and renamed in batches that end at either limit.
    static constexpr qsizetype BatchFiles = 400;
    static constexpr qint64 BatchBytes = 1 << 30;

    virtual ~Copy() = default;

    /// After a failure, call it again to resume.
    virtual Result<Receipt> run(RemoteFiles &remote, const Stop &stop) = 0;

    Meter &meter() { return m_meter; }

protected:
    /// Longer before each further round, so that a writer has time to finish.
    static Result<> restBefore(int round, const Stop &stop);
    static Error keepsChanging(const QString &path);
    static Error vanished(const QString &path);

private:
    Meter m_meter;
};

Error noRoom(const QString &folder, qint64 needed, qint64 available);
/// Says that the receipt's conflicts exist, without a remedy.
QString describeConflicts(const Receipt &receipt);

} // namespace trainscope
