#pragma once

#include "core/base/Stop.h"
#include "core/cloud/Bucket.h"

#include <QHash>

namespace trainscope {

/// A bucket's objects for a download, over several connections at once. Each piece is asked for by the version that was
/// listed, so two versions are never mixed. It blocks, on a transfer's thread.
class BucketFiles : public RemoteFiles
{
public:
    static constexpr qint64 PieceBytes = 8 << 20;

    BucketFiles(Bucket bucket, const Stop &stop);

    RemotePath home() const override { return "/"; }
    bool isObjectStorage() const override { return true; }
    Result<Stats> stat(const QList<RemotePath> &paths) override;
    Result<std::vector<RemoteFile>> walk(const RemotePath &folder) override;
    Result<Refusals> fetch(const QList<Part> &parts, const Sink &sink) override;

    Result<> makeFolders(const QList<RemotePath> &) override { return fail(readOnly()); }
    Result<> send(const RemotePath &, const QList<Part> &, const Feed &) override { return fail(readOnly()); }
    Result<> move(const QList<Move> &) override { return fail(readOnly()); }
    Result<> remove(const QList<RemotePath> &) override { return fail(readOnly()); }

    static Error readOnly();

private:
    /// Makes the call with that index, or none where it is no longer wanted.
    using Maker = std::function<std::optional<HttpCall>(qsizetype)>;
    using Taker = std::function<Result<>(qsizetype, const HttpAnswer &)>;

    /// Makes `count` calls side by side, and hands over their answers in order. What may pass is tried again.
    Result<> exchange(qsizetype count, const Maker &make, const Taker &take);
    Result<Bucket::Page> page(const Bucket::Scope &scope, const QString &marker);

    Bucket m_bucket;
    const Stop &m_stop;
    HttpClient m_http;
    QHash<RemotePath, QByteArray> m_stamps; ///< As last seen.
};

} // namespace trainscope
