#pragma once

#include "core/host/Host.h"
#include "core/host/Process.h"

namespace trainscope {

/// A long command on a host, whose output is read as it comes. The command and its children end when this object or
/// the connection does. Main thread.
class HostCommand : public QObject
{
    Q_OBJECT

public:
    static constexpr std::chrono::seconds Patience{30};

    enum class Errors { Apart, InOutput };

    HostCommand(Host &host, const QString &script);
    /// For one command line, which may need no `sh`. Where the host has none, it is a program and its arguments.
    HostCommand(Host &host, const QString &line, Errors errors);

    /// Runs such a line to its end, for Patience at most.
    static void runLine(Host &host, const QString &line, const Reply<CommandOutput> &reply);

    void setPaused(bool paused) { m_process->setPaused(paused); }

    /// The start of a script that runs a scheduler's client. It widens the PATH, which a shell that is not interactive
    /// often has cut short, and defines `limited`, which runs a command for Patience at most.
    static QString preamble();

signals:
    void outputReceived(const QByteArray &bytes);
    /// With the end of its standard error.
    void finished(const trainscope::Result<trainscope::CommandOutput> &result);

private:
    void start(Host &host, const QString &command);
    void startScript(Host &host, const QString &script);
    void receive(const QByteArray &bytes);

    std::shared_ptr<void> m_stream;
    std::unique_ptr<Process> m_process;
    QByteArray m_marker; ///< Empty once it has come. What login scripts print precedes it.
    QByteArray m_chatter;
    QByteArray m_errors;
};

} // namespace trainscope
