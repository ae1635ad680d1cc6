#pragma once

#include "core/host/Host.h"
#include "core/host/Process.h"

#include <QElapsedTimer>

#include <chrono>
#include <deque>
#include <memory>

namespace trainscope {

/// Runs commands, in order, in one long-lived `sh` that is fed on its standard input. The login shell only ever sees
/// the word "sh", so fish and tcsh work. Replies are framed by a random marker, so whatever login scripts print is
/// dropped and output may be binary. The `sh` ends when its input closes.
class Shell : public QObject
{
    Q_OBJECT

public:
    static constexpr qsizetype MaxOutputBytes = 32 << 20;

    explicit Shell(std::unique_ptr<Process> process, QObject *parent = nullptr);
    ~Shell() override;

    /// `script` runs in a subshell, with no input.
    void run(const QString &script, Reply<CommandOutput> reply);

    /// How long the oldest command has gone without a sign of life; zero when idle.
    std::chrono::milliseconds silence() const;

    bool isIdle() const { return m_replies.empty(); }
    bool hasEnded() const { return m_end.has_value(); }

    /// What a command gets whose shell is destroyed.
    static Error closed();

signals:
    void becameIdle();
    void ended(const trainscope::Error &error);

private:
    void receive(const QByteArray &bytes);
    bool takeFrame();
    void finish(const Result<int> &status);
    void end(const Error &error);

    std::unique_ptr<Process> m_process;
    QByteArray m_marker;
    std::deque<Reply<CommandOutput>> m_replies;
    QByteArray m_received;
    qsizetype m_searched = 0; ///< No marker starts before this offset of m_received.
    QByteArray m_chatter;     ///< The end of standard error, which explains a shell that will not start.
    bool m_started = false;
    std::optional<Error> m_end;
    QElapsedTimer m_lastSign;
};

} // namespace trainscope
