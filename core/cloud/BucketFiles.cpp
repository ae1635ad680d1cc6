#include "core/cloud/BucketFiles.h"

#include <QEventLoop>
#include <QSet>
#include <QTimer>

#include <map>

namespace trainscope {

using namespace std::chrono_literals;

namespace {

constexpr int MaxTries = 4;
constexpr auto FirstRetry = 200ms;
/// Answers that wait for an earlier one are held in memory.
constexpr qsizetype MostAhead = 2 * qsizetype(HttpClient::MostAtOnce);

struct Piece
{
    qsizetype part = 0;
    ByteRange range;
};

/// A key may hold what no path can.
bool isPlainPath(const RemotePath &relative)
{
    return std::ranges::none_of(relative.split('/'),
                                [](const QByteArray &name) { return name.isEmpty() || name == "." || name == ".."; });
}

} // namespace

BucketFiles::BucketFiles(Bucket bucket, const Stop &stop)
    : m_bucket(std::move(bucket))
    , m_stop(stop)
{}

Error BucketFiles::readOnly()
{
    return {Tr::tr("Trainscope does not write to object storage."), Tr::tr("Upload with the storage's own tool.")};
}

Result<> BucketFiles::exchange(qsizetype count, const Maker &make, const Taker &take)
{
    QEventLoop loop;
    std::map<qsizetype, std::optional<Result<HttpAnswer>>> arrived;
    std::function<void(qsizetype, int)> ask = [&](qsizetype index, int tries) {
        const std::optional<HttpCall> call = make(index);
        if (!call) {
            arrived[index] = std::nullopt;
            return;
        }
        m_http.send(*call, &loop, [&, index, tries](Result<HttpAnswer> answer) {
            if (answer && (answer->status == 429 || answer->status / 100 == 5))
                answer = fail(m_bucket.errorIn(*answer, {}));
            if (!answer && tries < MaxTries)
                return QTimer::singleShot(FirstRetry * (1 << tries), &loop,
                                          [&, index, tries] { ask(index, tries + 1); });
            arrived[index] = std::move(answer);
        });
    };
    QTimer wakeUp;
    wakeUp.start(Stop::Interval);

    for (qsizetype taken = 0, asked = 0; taken < count;) {
        TRY(m_stop.check());
        for (; asked < std::min(count, taken + MostAhead); ++asked)
            ask(asked, 1);
        const auto next = arrived.extract(taken);
        if (next.empty()) {
            loop.processEvents(QEventLoop::WaitForMoreEvents);
            // No exec() runs on this thread, which would free the replies that have ended.
            QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
            continue;
        }
        if (const std::optional<Result<HttpAnswer>> &answer = next.mapped())
            TRY(answer->and_then(std::bind_front(take, taken)));
        ++taken;
    }
    return {};
}

Result<Bucket::Page> BucketFiles::page(const Bucket::Scope &scope, const QString &marker)
{
    Result<Bucket::Page> listed;
    const auto take = [&](qsizetype, const HttpAnswer &answer) -> Result<> {
        listed =
            answer.isSuccess() ? m_bucket.pageIn(answer, marker) : fail(m_bucket.errorIn(answer, u'/' + scope.prefix));
        return {};
    };
    TRY(exchange(1, [&](qsizetype) { return m_bucket.listing(scope, marker); }, take));
    return listed;
}

Result<RemoteFiles::Stats> BucketFiles::stat(const QList<RemotePath> &paths)
{
    Stats files(paths.size());
    const auto make = [&](qsizetype i) -> std::optional<HttpCall> {
        return paths[i] == "/" ? std::nullopt : std::optional(m_bucket.head(QString::fromUtf8(paths[i])));
    };
    TRY(exchange(paths.size(), make, [&](qsizetype i, const HttpAnswer &answer) -> Result<> {
        if (answer.isSuccess()) {
            files[i] = Bucket::fileIn(answer, QString::fromUtf8(paths[i]));
            m_stamps.insert(paths[i], files[i]->stamp);
        }
        return {};
    }));

    // The answer to HEAD has no words for a failure. A listing has, and also finds a folder.
    for (qsizetype i = 0; i < paths.size(); ++i) {
        if (files[i])
            continue;
        const Result<Bucket::Page> below = page({Bucket::prefixOf(QString::fromUtf8(paths[i])), true, 1}, {});
        TRY(below);
        if (!below->entries.empty())
            files[i] = {.path = paths[i], .type = FileInfo::Type::Folder, .permissions = 0755};
    }
    return files;
}

Result<std::vector<RemoteFile>> BucketFiles::walk(const RemotePath &folder)
{
    std::vector<RemoteFile> files;
    QSet<RemotePath> folders = {folder};
    QString marker;
    do {
        const Result<Bucket::Page> listed = page({Bucket::prefixOf(QString::fromUtf8(folder)), true}, marker);
        TRY(listed);
        for (const RemoteFile &entry : listed->entries) {
            const RemotePath relative = entry.path.mid(folder.size() + 1);
            if (entry.path != folder && !isPlainPath(relative)) {
                files.push_back({folder + '/' + relative.toPercentEncoding({}, "."), FileInfo::Type::Other});
                continue;
            }
            if (!entry.isFolder()) {
                files.push_back(entry);
                m_stamps.insert(entry.path, entry.stamp);
            }
            for (RemotePath above = entry.isFolder() ? entry.path : folderOf(entry.path); !folders.contains(above);
                 above = folderOf(above)) {
                folders += above;
                files.push_back({.path = above, .type = FileInfo::Type::Folder, .permissions = 0755});
            }
        }
        if (std::ssize(files) > MaxEntries)
            return fail(tooMany(folder));
        marker = listed->nextMarker;
    } while (!marker.isEmpty());
    return files;
}

Result<RemoteFiles::Refusals> BucketFiles::fetch(const QList<Part> &parts, const Sink &sink)
{
    // A small download has small pieces, so that it too fills every connection.
    qint64 bytes = 0;
    for (const Part &part : parts)
        bytes += part.size - part.offset;
    const qint64 pieceBytes = std::clamp(bytes / MostAhead + 1, PieceBytes / 8, PieceBytes);
    QList<Piece> pieces;
    for (qsizetype i = 0; i < parts.size(); ++i) {
        for (qint64 offset = parts[i].offset; offset < parts[i].size; offset += pieceBytes)
            pieces += Piece{i, {offset, std::min(pieceBytes, parts[i].size - offset)}};
    }

    Refusals refusals;
    const auto make = [&](qsizetype i) -> std::optional<HttpCall> {
        const RemotePath &path = parts[pieces[i].part].path;
        if (refusals.contains(pieces[i].part))
            return std::nullopt;
        return m_bucket.reading(QString::fromUtf8(path), pieces[i].range, m_stamps.value(path));
    };
    const auto take = [&](qsizetype i, const HttpAnswer &answer) -> Result<> {
        const auto &[part, range] = pieces[i];
        const RemotePath &path = parts[part].path;
        // Not every store heeds If-Match.
        const bool isReplaced =
            answer.status == 412 || answer.status == 404
            || (answer.isSuccess() && answer.headers.value("etag", m_stamps[path]) != m_stamps[path]);
        if (isReplaced || refusals.contains(part)) {
            refusals.insert(part, Tr::tr("it was replaced meanwhile"));
            return {};
        }
        const Result<QByteArray> piece = m_bucket.bytesIn(answer, QString::fromUtf8(path), range);
        TRY(piece);
        if (piece->size() < range.length)
            return fail(Tr::tr("The store did not send the part of %1 that was asked for.").arg(pathText(path)),
                        Tr::tr("Check that no proxy on the way drops ranges."));
        return sink(part, *piece);
    };
    return exchange(pieces.size(), make, take).map([&refusals] { return refusals; });
}

} // namespace trainscope
