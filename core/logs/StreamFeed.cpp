#include "core/logs/StreamFeed.h"

#include "core/logs/Mirror.h"

#include <QFile>
#include <QTimer>

namespace trainscope {

using namespace std::chrono_literals;

namespace {

constexpr qint64 TailBytes = 1 << 20;

/// From the start of a line.
QByteArray tailOf(const QString &mirrorFolder)
{
    QFile log(Mirror::dataPath(mirrorFolder));
    if (mirrorFolder.isEmpty() || !log.open(QIODevice::ReadOnly))
        return {};
    for (qint64 length = TailBytes;; length *= 4) {
        log.seek(std::max<qint64>(log.size() - length, 0));
        const QByteArray tail = log.read(length);
        const qsizetype start = length < log.size() ? tail.indexOf('\n') + 1 : 0;
        if (tail.size() - start >= std::min(log.size(), TailBytes / 2) || length > 16 * TailBytes)
            return tail.sliced(start);
    }
}

} // namespace

StreamFeed::StreamFeed(Start start)
    : m_sink(std::move(start.sink))
{
    runInBackground(std::bind_front(tailOf, start.mirrorFolder),
                    Reply<QByteArray>(this, [this](const Result<QByteArray> &stored) {
                        m_isResumed = true;
                        resume(*stored);
                    }));
}

void StreamFeed::push(const QByteArray &bytes, bool startsAnew)
{
    m_waiting += bytes;
    m_startsAnew = m_startsAnew || startsAnew;
    deliver();
}

void StreamFeed::noteEnd()
{
    m_endIsNoted = true;
    m_caughtUp = m_caughtUp || isDrained();
    emit changed();
}

void StreamFeed::deliver()
{
    if (isDrained() || std::exchange(m_isStoring, true))
        return;
    const Chunk chunk{m_waiting.left(ChunkBytes), m_startsAnew};
    m_sink(chunk, {this, [this, size = chunk.bytes.size()](const Result<> &stored) {
                       m_isStoring = false;
                       m_storeProblem = stored ? std::nullopt : std::optional(stored.error());
                       if (stored) {
                           m_waiting.remove(0, size);
                           m_startsAnew = false;
                           m_caughtUp = m_caughtUp || (m_endIsNoted && isDrained());
                           isDrained() ? drained() : deliver();
                       } else {
                           QTimer::singleShot(2s, this, &StreamFeed::deliver);
                       }
                       emit changed();
                   }});
}

} // namespace trainscope
