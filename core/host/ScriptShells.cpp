#include "core/host/ScriptShells.h"

#include <algorithm>

namespace trainscope {

ScriptShells::ScriptShells(Host &host, std::chrono::milliseconds patience)
    : m_host(host)
{
    m_patience.setInterval(patience);
    connect(&m_patience, &QTimer::timeout, this, &ScriptShells::addSpare);
}

ScriptShells::~ScriptShells()
{
    for (const Script &script : m_waiting)
        script.reply.post(fail(Shell::closed()));
}

void ScriptShells::run(const QString &script, Reply<CommandOutput> reply)
{
    m_waiting.push_back({script, std::move(reply)});
    advance();
}

void ScriptShells::advance()
{
    std::erase_if(m_shells, [](const auto &shell) { return shell->hasEnded(); });
    if (m_shells.empty() && !m_waiting.empty())
        sendNext(addShell());
    for (const std::unique_ptr<Shell> &shell : m_shells) {
        if (shell->isIdle() && !m_waiting.empty())
            sendNext(*shell);
    }
    if (m_shells.size() > 1 && std::ranges::all_of(m_shells, &Shell::isIdle))
        m_shells.resize(1);
    if (!m_waiting.empty() && !m_patience.isActive())
        m_patience.start();
}

void ScriptShells::sendNext(Shell &shell)
{
    shell.run(m_waiting.front().text, m_waiting.front().reply);
    m_waiting.pop_front();
    m_patience.stop();
}

Shell &ScriptShells::addShell()
{
    Shell &shell = *m_shells.emplace_back(std::make_unique<Shell>(m_host.start("sh")));
    connect(&shell, &Shell::becameIdle, this, &ScriptShells::advance, Qt::QueuedConnection);
    connect(&shell, &Shell::ended, this, &ScriptShells::advance, Qt::QueuedConnection);
    return shell;
}

/// It gets no script until it has answered, so nothing fails where the host allows no more sessions.
void ScriptShells::addSpare()
{
    if (m_shells.size() < MaxShells)
        addShell();
}

} // namespace trainscope
