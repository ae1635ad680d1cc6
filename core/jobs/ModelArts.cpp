#include "core/jobs/ModelArts.h"

#include "core/base/Files.h"

#include <QDir>

#include <algorithm>

namespace trainscope {

ModelArts::ModelArts(Host &host)
    : m_host(host)
{}

std::optional<Error> ModelArts::warningAbout(const QStringList &paths)
{
    if (m_host.isLive() && m_host.transfersFiles() && m_host.runsCommands() && !std::exchange(m_hasAsked, true)) {
        m_host.run(
            R"([ "${HOME##*/}" = ma-user ] || [ -n "$MA_JOB_DIR$MA_LOG_DIR" ] && printf '%s\n' "$HOME" "$MA_LOG_DIR")",
            {this, [this](const Result<CommandOutput> &result) {
                 const QStringList lines =
                     QString::fromUtf8(result.value_or(CommandOutput()).output).split(u'\n', Qt::SkipEmptyParts);
                 m_hasAsked = result.has_value();
                 m_home = lines.value(0);
                 m_lasting = lines.mid(1)
                             + QStringList{m_home + "/work", m_home + "/modelarts/outputs", m_home + "/modelarts/log"};
             }});
    }
    for (const QString &path : m_home.isEmpty() ? QStringList() : paths) {
        const QString full = QDir::cleanPath(QDir(m_home).filePath(expandHome(path, m_home)));
        const auto holds = [&full](const QString &folder) { return (full + u'/').startsWith(joinPath(folder, {})); };
        const QString remedy = tr("Download what you need, or save under %1/work.").arg(m_home);
        if (holds("/cache"))
            return Error{tr("%1 is in /cache, which ModelArts empties when the instance stops.").arg(path), remedy};
        if (std::ranges::none_of(m_lasting, holds))
            return Error{tr("%1 is outside ModelArts' persistent storage. Unless you mounted a disk there, it is lost "
                            "when the instance stops.")
                             .arg(path),
                         remedy};
    }
    return std::nullopt;
}

} // namespace trainscope
