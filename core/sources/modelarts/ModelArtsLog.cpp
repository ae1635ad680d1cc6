#include "core/sources/modelarts/ModelArtsLog.h"

#include "core/cloud/ModelArtsHost.h"

#include <QDateTime>

namespace trainscope {

using namespace std::chrono_literals;

namespace {

/// A link is good for five minutes.
constexpr auto LinkLifetime = 4min;
/// The preview may start in the middle of a character, which JSON then replaces.
constexpr qsizetype DamagedBytes = 12;

} // namespace

ModelArtsLog::ModelArtsLog(ModelArtsHost &host, QString task, Start start)
    : m_host(host)
    , m_task(std::move(task))
    , m_position(std::move(start.position))
    , m_sink(std::move(start.sink))
{}

void ModelArtsLog::poll(bool isFinal)
{
    if (m_isReading || m_hasEnded)
        return;
    m_isReading = true;
    m_isFinal = isFinal;
    m_host.ask(m_task + "/logs/preview", {}, {this, std::bind_front(&ModelArtsLog::takePreview, this)});
}

void ModelArtsLog::takePreview(const Result<QJsonObject> &preview)
{
    if (!preview)
        return rest(preview.error());
    m_size = preview->value("full_size").toInteger();
    m_end = preview->value("content").toString().toUtf8();
    if (!m_isFinal && m_size > m_position.offset)
        m_grewAt = QDateTime::currentSecsSinceEpoch();
    // A log that has expired is empty. One that is shorter is that of a new start.
    if (m_size > 0 && m_size < m_position.offset)
        return startOver();
    advance();
}

void ModelArtsLog::advance()
{
    const qint64 lacking = m_size - m_position.offset;
    if (lacking <= 0) {
        m_hasCaughtUp = true;
        m_hasEnded = m_isFinal;
        return rest();
    }

    // Counted from the end, the preview is in step with the log, if what comes before the new bytes is what is stored.
    const qsizetype overlap = m_end.size() - lacking;
    const bool isWhole = m_end.size() == m_size;
    const qsizetype trusted = std::min(isWhole ? overlap : overlap - DamagedBytes, m_position.tail.size());
    const bool reachesBack = isWhole || trusted > 0;
    if (reachesBack && m_end.first(overlap).endsWith(m_position.tail.last(trusted)))
        store(m_end.sliced(overlap).left(ChunkBytes));
    else if (isWhole)
        startOver();
    else
        readLink();
}

void ModelArtsLog::readLink()
{
    if (!m_linkExpiry.hasExpired()) {
        const qint64 overlap = m_position.tail.size();
        const ByteRange range{m_position.offset - overlap, overlap + std::min(m_size - m_position.offset, ChunkBytes)};
        return m_host.readLink(m_link, range, {this, std::bind_front(&ModelArtsLog::takeLinked, this)});
    }
    m_host.ask(m_task + "/logs/url", {}, {this, [this](const Result<QJsonObject> &answer) {
                                              if (!answer)
                                                  return rest(answer.error());
                                              m_link = QUrl(answer->value("obs_url").toString());
                                              m_linkExpiry.setRemainingTime(LinkLifetime);
                                              readLink();
                                          }});
}

void ModelArtsLog::takeLinked(const Result<QByteArray> &bytes)
{
    const qsizetype overlap = m_position.tail.size();
    if (bytes && bytes->size() > overlap)
        return bytes->startsWith(m_position.tail) ? store(bytes->sliced(overlap)) : startOver();
    m_linkExpiry.setRemainingTime(0);
    if (!bytes)
        return rest(Error{bytes.error().cause, bytes.error().remedy});
    rest(Error{tr("A part of the log is not in ModelArts' preview, and has not reached its saved copy yet."),
               tr("Reading goes on from there once it has.")});
}

void ModelArtsLog::startOver()
{
    m_position = {};
    m_startsAnew = true;
    advance();
}

void ModelArtsLog::store(const QByteArray &bytes)
{
    m_sink({bytes, m_startsAnew}, {this, [this, bytes](const Result<> &stored) {
                                       if (!stored)
                                           return rest(stored.error());
                                       m_startsAnew = false;
                                       m_problem.reset();
                                       m_position.advance(bytes);
                                       emit changed();
                                       advance();
                                   }});
}

void ModelArtsLog::rest(std::optional<Error> problem)
{
    m_isReading = false;
    m_end.clear();
    // The host reports a lost link itself.
    m_problem = problem && problem->kind == Error::Kind::Unreachable ? std::nullopt : std::move(problem);
    emit changed();
}

} // namespace trainscope
