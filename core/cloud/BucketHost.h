#pragma once

#include "core/cloud/Bucket.h"
#include "core/cloud/CloudHost.h"

namespace trainscope {

/// A bucket as a host. Its callers look several times a second, so it keeps each listing for a while: the longer that
/// nothing in it has changed, the longer. Main thread.
class BucketHost : public CloudHost
{
    Q_OBJECT

public:
    BucketHost(const CloudPlace &place, const Options &options);

    /// `isOver` says whether a path belongs to a run that has ended. Such a path is looked at one last time.
    void setEndCheck(std::function<bool(const QString &)> isOver) { m_isOver = std::move(isOver); }

    void stat(const QStringList &paths, Reply<FileInfos> reply) override;
    void list(const QString &folder, Reply<Listing> reply) override;
    void read(const QString &path, ByteRange range, Reply<QByteArray> reply) override;
    void forgetListing(const QString &folder) override;
    bool transfersFiles() const override { return true; }
    void openLink(Reply<std::shared_ptr<Link>> reply) override;

protected:
    void signIn(CloudKeys &keys, const Reply<void> &reply) override;

private:
    /// Of one prefix.
    struct Look
    {
        Result<Listing> listing;
        QDeadlineTimer fresh{0};
        qint64 changedAt = 0; ///< In Unix seconds.
        bool isLast = false;
        QList<Reply<Listing>> waiting;
    };

    struct Refusal
    {
        Error error;
        QDeadlineTimer fresh;
    };

    void look(const QString &prefix, const Reply<Listing> &reply);
    void fetchPage(const QString &prefix, const QString &marker, Listing listing);
    void finishLook(const QString &prefix, const Result<Listing> &listing);
    void statOne(const QString &path, bool sharesFolder, const Reply<std::optional<FileInfo>> &reply);
    /// A failure that concerns every request takes the host down.
    void send(const HttpCall &call, const QString &path, const Reply<HttpAnswer> &reply);

    std::optional<Bucket> m_bucket;
    std::function<bool(const QString &)> m_isOver;
    QHash<QString, Look> m_looks;       ///< By prefix.
    QHash<QString, Refusal> m_refusals; ///< By path, so that what cannot be read is not asked for all the time.
};

} // namespace trainscope
