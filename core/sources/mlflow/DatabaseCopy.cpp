#include "core/sources/mlflow/DatabaseCopy.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/host/LocalHost.h"
#include "core/host/ShellWords.h"
#include "core/jobs/HostCommand.h"
#include "core/sources/mlflow/ImageReceiver.h"
#include "core/sources/mlflow/LocalImage.h"
#include "core/sources/mlflow/MlflowNews.h"

#include <QDir>

namespace trainscope {

namespace {

using namespace std::chrono_literals;

/// The rest after a copy, against the time that it took.
constexpr int RestFactor = 3;
constexpr qint64 MostBytesUnderWay = 8 << 20;

/// Prints what ImageReceiver takes.
///
/// Every commit changes the counter in the database's header, and a reset of the log changes the log's header. The
/// journal is read first, so a commit that was already under way is rolled back in the copy. dd holds all the bytes
/// until it has read the last, so the check after its first byte does not wait for the link.
QString scriptFor(const QString &path)
{
    return QStringLiteral(R"sh(db=%1; pack=cat; command -v gzip >/dev/null && pack='gzip -1'
if stat -c %s / >/dev/null 2>&1; then flag=-Lc time=%y bytes=%s; else flag=-Lf time=%Fm bytes=%z; fi
mark() { od -An -tx1 -N100 "$db"; [ ! -e "$db-wal" ] || od -An -tx1 -N32 "$db-wal"; stat $flag "$time $bytes" "$db"; }
size() { if [ -s "$1" ]; then stat $flag $bytes "$1"; else echo 0; fi; }
part() { [ "$2" = 0 ] || head -c "$2" "$1"; }
head -c 1 "$db" >/dev/null || exit 1
exec 2>/dev/null; end=$(($(date +%s) + 5))
while now=$(date +%s); [ "$now" -lt "$end" ]; do
  before=$(mark); main=${before##* }; journal=$(size "$db-journal"); wal=$(size "$db-wal")
  [ -n "$journal" ] && [ -n "$wal" ] && [ $((journal + main + wal)) -le %2 ] || continue
  { echo; part "$db-journal" $journal; part "$db" $main; part "$db-wal" $wal; } |
  dd ibs=65536 obs=$((journal + main + wal + 2)) | {
    read -r _ && [ "$(mark)" = "$before" ] && { [ $journal = 0 ] || [ "$(size "$db-journal")" = $journal ]; } || exit 1
    echo "$now $journal $main $wal $pack"; $pack; exit 0; } && exit 0
done; exit %3)sh")
        .arg(shellPath(path), QString::number(2 * MlflowNews::MaxBytes), QString::number(NeverStill));
}

} // namespace

DatabaseCopy::DatabaseCopy(Host &host, QString path)
    : m_host(host)
    , m_path(std::move(path))
{
    m_expiry.setSingleShot(true);
    m_expiry.setInterval(10min);
    connect(&m_expiry, &QTimer::timeout, this, [this] { m_image.reset(); });
}

DatabaseCopy::~DatabaseCopy() = default;

void DatabaseCopy::get(Reply<DatabaseImage> reply)
{
    m_expiry.start();
    m_waiting += std::move(reply);
    if (m_waiting.size() == 1)
        m_host.stat({m_path, m_path + "-wal"}, {this, std::bind_front(&DatabaseCopy::takeInfos, this)});
}

void DatabaseCopy::listRuns(const QString &selector, const Reply<QList<mlflowDatabase::Entry>> &reply)
{
    const auto query = [selector, reply](const Result<DatabaseImage> &image) {
        if (image)
            runInBackground(std::bind_front(mlflowDatabase::runsIn, *image, selector), reply);
        else
            reply.send(fail(image.error()));
    };
    get({reply.context(), query});
}

void DatabaseCopy::takeInfos(const Result<FileInfos> &infos)
{
    if (!infos)
        return answer(fail(infos.error()));
    if (!infos->front())
        return answer(fail(Host::missing(m_path)));
    if (infos->front()->size > MlflowNews::MaxBytes || infos->back().value_or(FileInfo()).size > MlflowNews::MaxBytes)
        return answer(fail(MlflowNews::tooLarge(m_path)));
    if (m_image && m_isSure && *infos == m_infos)
        return answer(*m_image);

    m_infos = *infos;
    m_isSure = false;
    QTimer::singleShot(int(m_rest.remainingTime()), this, &DatabaseCopy::copy);
}

void DatabaseCopy::copy()
{
    if (!m_host.isLive())
        return answer(fail(Host::notConnected()));

    m_cost.start();
    m_receiver = std::make_shared<ImageReceiver>(m_path);
    if (qobject_cast<LocalHost *>(&m_host)) {
        runInBackground([path = expandHome(m_path, QDir::homePath()),
                         receiver = m_receiver] { return copyLocalDatabase(path, *receiver); },
                        Reply<CommandOutput>(this, std::bind_front(&DatabaseCopy::finishCopy, this)));
        return;
    }
    m_command = std::make_unique<HostCommand>(m_host, scriptFor(m_path));
    connect(m_command.get(), &HostCommand::outputReceived, this, &DatabaseCopy::receive);
    connect(m_command.get(), &HostCommand::finished, this, &DatabaseCopy::finishCopy, Qt::QueuedConnection);
}

void DatabaseCopy::receive(const QByteArray &bytes)
{
    const auto count = [this](qint64 change) {
        m_bytesUnderWay += change;
        if (m_command)
            m_command->setPaused(m_bytesUnderWay > MostBytesUnderWay);
    };
    count(bytes.size());
    const Reply<void> written(this, [count, size = bytes.size()](const Result<> &) { count(-size); });
    m_strand.post([receiver = m_receiver, bytes, written] {
        receiver->take(viewOf(bytes));
        written.post({});
    });
}

void DatabaseCopy::finishCopy(const Result<CommandOutput> &result)
{
    m_command.reset();
    const std::shared_ptr<ImageReceiver> receiver = std::move(m_receiver);
    m_rest.setRemainingTime(RestFactor * m_cost.elapsed());
    if (!result)
        return answer(fail(result.error()));
    if (result->status == NeverStill) {
        return answer(fail(tr("%1 is written to without a pause, so no whole copy could be made.").arg(m_path),
                           tr("It is read at the next pause. Logging less often, or in batches, leaves one.")));
    }
    if (result->status != 0)
        return answer(fail(Host::unreadable(m_path, printable(result->errors).simplified())));

    const Reply<DatabaseImage> finished(this, [this, receiver](const Result<DatabaseImage> &image) {
        m_image = image ? std::optional(*image) : std::nullopt;
        m_isSure = std::ranges::all_of(m_infos, [&](const std::optional<FileInfo> &file) {
            return !file || file->modified < receiver->hostTime();
        });
        answer(image);
    });
    m_strand.post([receiver, finished] { finished.post(receiver->finish()); });
}

void DatabaseCopy::answer(const Result<DatabaseImage> &image)
{
    const QList<Reply<DatabaseImage>> waiting = std::exchange(m_waiting, {});
    for (const Reply<DatabaseImage> &reply : waiting)
        reply.send(image);
}

DatabaseCopy &DatabaseCopies::of(const QString &path)
{
    return m_copies.try_emplace(path, m_host, path).first->second;
}

} // namespace trainscope
