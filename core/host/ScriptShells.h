#pragma once

#include "core/host/Shell.h"

#include <QTimer>

namespace trainscope {

/// Runs a host's scripts in turn. A script that hangs, as a vendor's tool does in the kernel when a device fails,
/// keeps its shell, and those behind it get another. It is not abandoned, since its caller would start it again and
/// the host would fill with such processes. Main thread.
class ScriptShells : public QObject
{
    Q_OBJECT

public:
    static constexpr std::size_t MaxShells = 3;
    static constexpr std::chrono::milliseconds DefaultPatience{12'000};

    explicit ScriptShells(Host &host, std::chrono::milliseconds patience = DefaultPatience);
    ~ScriptShells() override;

    void run(const QString &script, Reply<CommandOutput> reply);

private:
    struct Script
    {
        QString text;
        Reply<CommandOutput> reply;
    };

    void advance();
    void sendNext(Shell &shell);
    Shell &addShell();
    void addSpare();

    Host &m_host;
    std::vector<std::unique_ptr<Shell>> m_shells;
    std::deque<Script> m_waiting;
    QTimer m_patience;
};

} // namespace trainscope
