#pragma once

#include "core/logs/LogFeed.h"

#include <QDeadlineTimer>
#include <QJsonObject>
#include <QUrl>

namespace trainscope {

class ModelArtsHost;

/// The log of one worker. Its preview has only the end, so what lies before that is read from the log's link. No byte
/// is stored until all before it are.
class ModelArtsLog : public LogFeed
{
    Q_OBJECT

public:
    /// `task` is the worker's path in the API.
    ModelArtsLog(ModelArtsHost &host, QString task, Start start);

    /// Reads what is new, unless it is reading. With `isFinal`, the job had ended before this call.
    void poll(bool isFinal);

    bool hasCaughtUp() const override { return m_hasCaughtUp; }
    bool hasEnded() const override { return m_hasEnded; }
    qint64 bytesBehind() const override { return m_problem ? 0 : std::max<qint64>(m_size - m_position.offset, 0); }
    qint64 lastModified() const override { return m_grewAt; }
    std::optional<Error> problem() const override { return m_problem; }

private:
    void takePreview(const Result<QJsonObject> &preview);
    void advance();
    void readLink();
    void takeLinked(const Result<QByteArray> &bytes);
    void startOver();
    void store(const QByteArray &bytes);
    void rest(std::optional<Error> problem = {});

    ModelArtsHost &m_host;
    QString m_task;
    FilePosition m_position;
    Sink m_sink;

    qint64 m_size = 0;   ///< Of the whole log, by the last preview.
    QByteArray m_end;    ///< That preview's bytes.
    qint64 m_grewAt = 0; ///< ModelArts does not say when, so this is when a running job's log was seen to be longer.
    QUrl m_link;
    QDeadlineTimer m_linkExpiry{0};
    std::optional<Error> m_problem;
    bool m_isReading = false;
    bool m_isFinal = false;
    bool m_startsAnew = false;
    bool m_hasCaughtUp = false;
    bool m_hasEnded = false;
};

} // namespace trainscope
