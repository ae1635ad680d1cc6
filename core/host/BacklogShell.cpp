#include "core/host/BacklogShell.h"

#include "core/base/Text.h"
#include "core/base/Unpacker.h"
#include "core/host/Framing.h"

namespace trainscope {

using namespace std::chrono_literals;

namespace {

/// Below this rate it is surely the link that limits, and not gzip.
constexpr double SlowBytesPerSecond = 30e6;
constexpr qint64 LeastBytesForRate = 1 << 20;
/// Live lines share the connection, and wait behind all that is under way on a slow one.
constexpr qint64 SlowAnswerMilliseconds = 300;
constexpr int MostReadsUnderWay = 3;

Result<QByteArray> unpacked(const QByteArray &packed)
{
    std::string_view input = viewOf(packed);
    if (!Unpacker::isPacked(input))
        return fail(Error());
    Unpacker unpacker(input);
    QByteArray plain;
    while (plain.size() <= Shell::MaxOutputBytes) {
        const Result<std::string_view> piece = unpacker.next(input);
        TRY(piece);
        if (piece->empty())
            return plain;
        plain += QByteArrayView(*piece);
    }
    return fail(Error());
}

} // namespace

BacklogShell::BacklogShell(Host &host)
    : m_host(host)
{
    m_idle.setSingleShot(true);
    m_idle.setInterval(3s);
    connect(&m_idle, &QTimer::timeout, this, [this] { m_own.reset(); });
    m_sinceAnswer.start();
}

void BacklogShell::attach(Shell &shared, bool hasGzip)
{
    detach();
    m_shared = &shared;
    m_hasGzip = hasGzip;
}

void BacklogShell::detach()
{
    m_shared = nullptr;
    m_own.reset();
    m_refusal.setRemainingTime(0);
    m_packedRate.reset();
    m_plainRate.reset();
    advance();
}

void BacklogShell::run(const QString &script, Reply<QByteArray> reply)
{
    m_waiting.push_back({script, std::move(reply)});
    advance();
}

void BacklogShell::advance()
{
    const int room = m_lastMilliseconds > SlowAnswerMilliseconds ? 1 : MostReadsUnderWay;
    for (; !m_waiting.empty() && (!m_shared || m_underWay < room); m_waiting.pop_front()) {
        if (m_shared)
            send(m_waiting.front());
        else
            m_waiting.front().reply.post(fail(Shell::closed()));
    }
    if (m_underWay > 0)
        m_idle.stop();
    else if (m_own)
        m_idle.start();
}

void BacklogShell::send(const Request &request)
{
    if (m_own && m_own->hasEnded())
        m_own.reset();
    if (!m_own && m_refusal.hasExpired())
        m_own = std::make_unique<Shell>(m_host.start("sh"));

    // A pipe hides the script's status, so the output itself must show that it is whole.
    const QByteArray proof = framing::newMarker();
    const bool packs = shouldPack();
    const QString script = "{ " + request.script + " && printf " + QLatin1StringView(proof) + "; }"
                           + (packs ? QStringLiteral(" | gzip -1") : QString());
    QElapsedTimer sinceSent;
    sinceSent.start();

    const auto take = [=, this, isOwn = m_own != nullptr](const Result<CommandOutput> &result) {
        --m_underWay;
        m_lastMilliseconds = std::min(sinceSent.elapsed(), m_sinceAnswer.restart());
        const qsizetype sentBytes = result ? result->output.size() : 0;
        const Reply<QByteArray> check(this, [=, this, took = m_lastMilliseconds](const Result<QByteArray> &plain) {
            if (!plain || !plain->endsWith(proof))
                return request.reply.send(fail(Error()));
            noteRate(plain->size(), took, packs);
            // Images do not shrink, and gzip is slow on them. It is tried again only if the link proves slow.
            if (packs && plain->size() >= LeastBytesForRate && sentBytes > plain->size() * 9 / 10) {
                m_packedRate = SlowBytesPerSecond;
                m_plainRate.reset();
            }
            request.reply.send(plain->chopped(proof.size()));
        });

        if (!result && isOwn && result.error().kind != Error::Kind::Unreachable) {
            m_refusal.setRemainingTime(1min);
            m_waiting.push_front(request);
        } else if (!result) {
            request.reply.post(fail(result.error()));
        } else if (packs) {
            runInBackground(std::bind_front(unpacked, result->output), check);
        } else {
            check.post(result->output);
        }
        advance();
    };
    ++m_underWay;
    (m_own ? *m_own : *m_shared).run(script, {this, take});
}

bool BacklogShell::shouldPack() const
{
    if (!m_packedRate || *m_packedRate < SlowBytesPerSecond)
        return m_hasGzip;
    return m_plainRate && *m_plainRate < *m_packedRate;
}

void BacklogShell::noteRate(qint64 bytes, qint64 milliseconds, bool wasPacked)
{
    if (bytes >= LeastBytesForRate)
        (wasPacked ? m_packedRate : m_plainRate) = 1000 * double(bytes) / double(std::max<qint64>(milliseconds, 1));
}

} // namespace trainscope
