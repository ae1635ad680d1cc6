#pragma once

#include "core/checkpoints/RunCheckpoints.h"
#include "core/host/LocalHost.h"
#include "core/runs/Run.h"

#include <QTemporaryDir>

#include <chrono>
#include <memory>
#include <vector>

namespace trainscope::test {

inline CheckpointHost noStorage(const CloudPlace &)
{
    return {};
}

/// Runs read from files in a temporary folder, without a window or a workspace.
class LocalRuns
{
public:
    QString path(const QString &name) const { return m_folder.filePath(name); }
    /// Writes the log and waits until it has been read. The run goes on following it.
    Run &add(const QString &name, const QByteArray &log);
    /// For a file or folder that is there already.
    Run &open(const QString &name);
    QList<Run *> all() const;
    Host &host() { return m_host; }
    Lookout &lookout() { return m_lookout; }

private:
    QTemporaryDir m_folder;
    QTemporaryDir m_mirrors;
    LocalHost m_host;
    Lookout m_lookout{m_host, std::chrono::milliseconds(20)};
    std::vector<std::unique_ptr<Run>> m_runs;
};

} // namespace trainscope::test
