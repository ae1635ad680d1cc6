#pragma once

#include "core/logs/LogFeed.h"

namespace trainscope {

/// A log that is no file, such as a command's output. A subclass pushes its bytes, which wait here until they are
/// stored.
class StreamFeed : public LogFeed
{
    Q_OBJECT

public:
    explicit StreamFeed(Start start);

    bool hasCaughtUp() const override { return m_caughtUp; }
    qint64 bytesBehind() const override { return m_waiting.size(); }
    qint64 lastModified() const override { return 0; }
    std::optional<Error> problem() const override { return m_storeProblem; }

    /// A line of Trainscope's own, which says in the log what happened to it.
    static QByteArray remark(const QString &text) { return RemarkStart + text.toUtf8() + '\n'; }
    static constexpr auto RemarkStart = "[trainscope] ";

protected:
    /// Called once, from the event loop, with the end of what is stored already.
    virtual void resume(const QByteArray &stored) = 0;
    /// Called whenever nothing waits any more.
    virtual void drained() {}

    bool isResumed() const { return m_isResumed; }
    bool isDrained() const { return m_waiting.isEmpty(); }
    /// With `startsAnew`, the bytes are no continuation of the last line.
    void push(const QByteArray &bytes, bool startsAnew = false);
    /// What was pushed so far is all that there is for now.
    void noteEnd();

private:
    void deliver();

    Sink m_sink;
    QByteArray m_waiting;
    std::optional<Error> m_storeProblem;
    bool m_isResumed = false;
    bool m_isStoring = false;
    bool m_startsAnew = false;
    bool m_endIsNoted = false;
    bool m_caughtUp = false;
};

} // namespace trainscope
