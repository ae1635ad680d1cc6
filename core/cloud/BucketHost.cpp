#include "core/cloud/BucketHost.h"

#include "core/base/Files.h"
#include "core/cloud/BucketFiles.h"
#include "core/host/Link.h"
#include "core/host/Pipe.h"

#include <QDir>

namespace trainscope {

using namespace std::chrono_literals;

namespace {

/// A listing is kept for this part of the time that it has stood still, and for so many intervals at most.
constexpr int StillnessPerRest = 10;
constexpr int LongestRest = 120;
constexpr int IntervalsPerRefusal = 12;

class BucketLink : public Link
{
public:
    explicit BucketLink(Bucket bucket)
        : m_bucket(std::move(bucket))
    {}

    std::shared_ptr<Pipe> start(const QString &) override
    {
        Q_ASSERT_X(false, "BucketLink", "its files are opened directly");
        return nullptr;
    }
    std::unique_ptr<RemoteFiles> openDirectly(const Stop &stop) override
    {
        return std::make_unique<BucketFiles>(m_bucket, stop);
    }

private:
    Bucket m_bucket;
};

QString resolved(const QString &path)
{
    const QString clean = QDir::cleanPath(u'/' + expandHome(path, {}).split(u'/', Qt::SkipEmptyParts).join(u'/'));
    return clean == "/.." || clean.startsWith("/../") ? QStringLiteral("/") : clean;
}

FileInfo infoOf(const RemoteFile &entry)
{
    return {baseName(QString::fromUtf8(entry.path)), entry.type, entry.size, entry.modified};
}

std::optional<FileInfo> entryNamed(const Listing &listing, const QString &name)
{
    const auto found = std::ranges::find(listing.entries, name, &FileInfo::name);
    return found == listing.entries.end() ? std::nullopt : std::optional(*found);
}

} // namespace

BucketHost::BucketHost(const CloudPlace &place, const Options &options)
    : CloudHost(place, options)
{}

void BucketHost::signIn(CloudKeys &keys, const Reply<void> &reply)
{
    const Result<Bucket> bucket = Bucket::of(place(), keys);
    if (!bucket)
        return reply.send(fail(bucket.error()));
    m_bucket = *bucket;
    m_refusals.clear();
    for (Look &each : m_looks) {
        each.fresh.setRemainingTime(0);
        each.isLast = false;
    }

    // Only a listing proves the keys and the addressing. Keys that may list just a part of the bucket are fine.
    const auto take = [this, &keys, reply](const Result<HttpAnswer> &answer) {
        if (!answer)
            return reply.send(fail(answer.error()));
        if (answer->isSuccess())
            return reply.send(m_bucket->pageIn(*answer, {}).map([](const Bucket::Page &) {}));
        if (answer->status == 403 && Bucket::reachOf(*answer) == Bucket::Reach::Object)
            return reply.send({});
        const QString region = QString::fromLatin1(answer->headers["x-amz-bucket-region"]);
        if (region.isEmpty() || !keys.region.isEmpty() || !keys.endpoint.isEmpty())
            return reply.send(fail(m_bucket->errorIn(*answer, "/")));
        keys.region = region;
        signIn(keys, reply);
    };
    http().send(m_bucket->listing({.mostKeys = 1}), reply.context(), take);
}

void BucketHost::send(const HttpCall &call, const QString &path, const Reply<HttpAnswer> &reply)
{
    http().send(call, this, [this, path, reply](const Result<HttpAnswer> &answer) {
        if (!answer)
            reply.send(fail(goDown(answer.error())));
        else if (!answer->isSuccess() && Bucket::reachOf(*answer) == Bucket::Reach::Bucket)
            reply.send(fail(goDown(m_bucket->errorIn(*answer, path))));
        else
            reply.send(answer);
    });
}

void BucketHost::look(const QString &prefix, const Reply<Listing> &reply)
{
    if (!isLive())
        return reply.post(fail(notConnected()));
    Look &known = m_looks[prefix];
    if (known.waiting.isEmpty() && (known.isLast || !known.fresh.hasExpired()))
        return reply.post(known.listing);
    known.waiting += reply;
    if (known.waiting.size() > 1)
        return;
    known.isLast = m_isOver && m_isOver(resolved(prefix));
    fetchPage(prefix, {}, {resolved(prefix)});
}

void BucketHost::fetchPage(const QString &prefix, const QString &marker, Listing listing)
{
    const auto take = [this, prefix, marker, listing](const Result<HttpAnswer> &answer) mutable {
        if (!answer || !answer->isSuccess())
            return finishLook(prefix, fail(answer ? m_bucket->errorIn(*answer, listing.path) : answer.error()));
        const Result<Bucket::Page> page = m_bucket->pageIn(*answer, marker);
        if (!page)
            return finishLook(prefix, fail(page.error()));
        for (const RemoteFile &entry : page->entries) {
            const QString name = QString::fromUtf8(entry.path).section(u'/', -1);
            const bool isFolderItself = entry.isFolder() && entry.path.mid(1) + '/' == prefix.toUtf8();
            if (!isFolderItself && !name.isEmpty() && name != "." && name != "..")
                listing.entries.push_back(infoOf(entry));
        }
        // A file's own name sorts before all that start with it, so its first page is enough.
        const bool isOfFolder = prefix.isEmpty() || prefix.endsWith(u'/');
        listing.truncated = !page->nextMarker.isEmpty();
        if (listing.truncated && listing.entries.size() < MaxListedEntries
            && (isOfFolder || !entryNamed(listing, baseName(prefix))))
            fetchPage(prefix, page->nextMarker, std::move(listing));
        else
            finishLook(prefix, listing);
    };
    send(m_bucket->listing({prefix}, marker), listing.path, {this, take});
}

void BucketHost::finishLook(const QString &prefix, const Result<Listing> &listing)
{
    Look &known = m_looks[prefix];
    const QList<Reply<Listing>> waiting = std::exchange(known.waiting, {});
    if (listing || listing.error().kind != Error::Kind::Unreachable) {
        const qint64 now = QDateTime::currentSecsSinceEpoch();
        const std::vector<FileInfo> entries = listing.value_or(Listing()).entries;
        if (known.changedAt == 0) {
            const qint64 newest = entries.empty() ? 0 : std::ranges::max(entries, {}, &FileInfo::modified).modified;
            known.changedAt = newest > 0 ? std::min(newest, now) : now;
        } else if (entries != known.listing.value_or(Listing()).entries) {
            known.changedAt = now;
            m_refusals.clear();
        }
        known.listing = listing;
        const std::chrono::milliseconds stillness = std::chrono::seconds(now - known.changedAt);
        known.fresh.setRemainingTime(std::clamp(stillness / StillnessPerRest, interval(), LongestRest * interval()));
    } else {
        known.isLast = false;
    }
    for (const Reply<Listing> &reply : waiting)
        reply.send(listing);
}

void BucketHost::list(const QString &folder, Reply<Listing> reply)
{
    const QString path = resolved(folder);
    look(Bucket::prefixOf(path), {reply.context(), [this, path, reply](const Result<Listing> &listing) {
                                      const bool isAbsent = listing && listing->entries.empty() && path != "/";
                                      reply.send(isAbsent ? fail(missing(place().text() + path)) : listing);
                                  }});
}

void BucketHost::forgetListing(const QString &folder)
{
    const QString prefix = Bucket::prefixOf(resolved(folder));
    if (m_looks.contains(prefix)) {
        m_looks[prefix].fresh.setRemainingTime(0);
        m_looks[prefix].isLast = false;
    }
}

void BucketHost::statOne(const QString &path, bool sharesFolder, const Reply<std::optional<FileInfo>> &reply)
{
    if (path == "/")
        return reply.post(FileInfo{{}, FileInfo::Type::Folder});
    const auto take = [this, path, sharesFolder, reply](const Result<Listing> &listing) {
        const std::optional<FileInfo> found = listing ? entryNamed(*listing, baseName(path)) : std::nullopt;
        if (!listing && listing.error().kind == Error::Kind::Unreachable)
            return reply.send(fail(listing.error()));
        if (!found && sharesFolder && (!listing || listing->truncated))
            return statOne(path, false, reply);
        // Whoever reads it then learns why it is not there, without a further request.
        if (!found)
            m_refusals.insert(path,
                              {listing ? missing(place().text() + path) : listing.error(), QDeadlineTimer(interval())});
        else if (m_refusals.value(path).error.kind == Error::Kind::NotFound)
            m_refusals.remove(path);
        reply.send(found);
    };
    look(sharesFolder ? Bucket::prefixOf(parentPath(path)) : path.sliced(1), {reply.context(), take});
}

void BucketHost::stat(const QStringList &paths, Reply<FileInfos> reply)
{
    struct Progress
    {
        Result<FileInfos> infos;
        qsizetype left = 0;
    };

    QHash<QString, int> perFolder;
    for (const QString &path : paths)
        ++perFolder[parentPath(resolved(path))];
    if (paths.isEmpty())
        return reply.post(FileInfos());
    const auto progress = std::make_shared<Progress>(Progress{FileInfos(paths.size()), paths.size()});
    for (qsizetype i = 0; i < paths.size(); ++i) {
        const QString path = resolved(paths[i]);
        const QString folder = parentPath(path);
        const auto take = [progress, i, reply](const Result<std::optional<FileInfo>> &info) {
            if (!info)
                progress->infos = fail(info.error());
            else if (progress->infos)
                (*progress->infos)[i] = *info;
            if (--progress->left == 0)
                reply.send(progress->infos);
        };
        // The folder's listing serves all its files, unless it would go on being asked for after their runs have ended.
        const bool isOver = m_isOver && m_isOver(path) && !m_isOver(folder);
        statOne(path, perFolder[folder] > 1 && !isOver, {reply.context(), take});
    }
}

void BucketHost::read(const QString &path, ByteRange range, Reply<QByteArray> reply)
{
    const QString whole = resolved(path);
    if (!isLive())
        return reply.post(fail(notConnected()));
    if (const auto known = m_refusals.constFind(whole); known != m_refusals.cend() && !known->fresh.hasExpired())
        return reply.post(fail(known->error));
    if (range.length <= 0)
        return reply.post(QByteArray());
    const auto take = [this, whole, range, reply](const Result<HttpAnswer> &answer) {
        const Result<QByteArray> bytes = answer ? m_bucket->bytesIn(*answer, whole, range) : fail(answer.error());
        if (answer && !bytes)
            m_refusals.insert(whole, {bytes.error(), QDeadlineTimer(IntervalsPerRefusal * interval())});
        reply.send(bytes);
    };
    send(m_bucket->reading(whole, range), whole, {this, take});
}

void BucketHost::openLink(Reply<std::shared_ptr<Link>> reply)
{
    if (isLive())
        reply.post(std::make_shared<BucketLink>(*m_bucket));
    else
        reply.post(fail(notConnected()));
}

} // namespace trainscope
