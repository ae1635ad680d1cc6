#pragma once

#include "core/base/Strand.h"
#include "core/workspace/WorkspaceFile.h"
#include "core/workspace/WorkspaceLock.h"

#include <QObject>
#include <QTemporaryDir>
#include <atomic>

namespace trainscope {

/// A workspace's place on disk, and the right to write there. Where the file is damaged, newer or in use by another
/// window, nothing of it is touched: the session goes on with temporary mirrors and saves nothing.
class WorkspaceStore : public QObject
{
    Q_OBJECT

public:
    /// Sees the file before anything is said about it, so that it can choose the language.
    using Preview = std::function<void(const WorkspaceFile &)>;

    /// An empty `path` makes a store that is temporary from the start.
    WorkspaceStore(QString path, const QString &mirrorsRoot, const Preview &preview = {});
    ~WorkspaceStore() override;

    const WorkspaceFile &loaded() const { return m_loaded; }
    /// Once the workspace has made its runs.
    void forgetLoadedRuns() { m_loaded.runs = {}; }
    /// No window on this computer has opened this workspace before.
    bool isNewHere() const { return m_isNewHere; }
    QString mirrorFolder(const QString &runId) const;
    /// A file of this workspace that stays on this computer. Empty where nothing may be saved.
    QString localFile(const QString &name) const;
    /// Another program had the workspace open, or has taken it over.
    bool isInUseElsewhere() const { return m_isInUseElsewhere; }
    /// For runs that are not to outlive the window.
    QString temporaryFolder(const QString &runId) const;

    /// Why nothing is being saved.
    const std::optional<Error> &problem() const { return m_problem; }

    /// Writes in the background, in order, and without secrets.
    void save(const WorkspaceFile &file);

signals:
    void problemChanged();

private:
    Result<> open(const QString &mirrorsRoot, const Preview &preview);
    Result<> load();
    Result<> lock(const QString &path);
    void stopSaving(const Error &error);

    QString m_path;
    WorkspaceFile m_loaded;
    QString m_mirrors; ///< Empty where this window may not write.
    bool m_isNewHere = true;
    bool m_isInUseElsewhere = false;
    mutable std::optional<QTemporaryDir> m_temporary; ///< Made at its first use, since a killed window leaves it.
    std::vector<std::unique_ptr<WorkspaceLock>> m_locks;
    std::optional<Error> m_problem;
    std::shared_ptr<std::atomic<quint64>> m_saveCount = std::make_shared<std::atomic<quint64>>();
    Strand m_strand;
};

} // namespace trainscope
