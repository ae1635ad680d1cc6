#include "core/workspace/WorkspaceStore.h"

#include "core/base/Files.h"
#include "core/base/Reply.h"

#include <QDir>
#include <QFileInfo>

namespace trainscope {

using namespace std::chrono_literals;

WorkspaceStore::WorkspaceStore(QString path, const QString &mirrorsRoot)
    : m_path(std::move(path))
    , m_loaded{newId()}
{
    if (m_path.isEmpty())
        return;
    if (const Result<> opened = open(mirrorsRoot); !opened) {
        m_problem = opened.error();
        m_problem->remedy += u' ' + tr("Nothing that you do in this window is saved.");
        m_locks.clear();
    }
}

WorkspaceStore::~WorkspaceStore()
{
    // The last save must land before the locks go.
    m_strand.drain(3s);
}

Result<> WorkspaceStore::open(const QString &mirrorsRoot)
{
    Result<> locked = lock(m_path + ".lock");
    if (QFileInfo::exists(m_path)) {
        Result<WorkspaceFile> file = WorkspaceFile::load(m_path);
        if (!file)
            return fail(file.error());
        m_loaded = std::move(*file);
    }
    // A copy of the file has the same id, and so the same mirrors.
    const QString mirrors = joinPath(mirrorsRoot, m_loaded.id);
    m_isNewHere = !QFileInfo::exists(mirrors);
    return locked.and_then([&] { return lock(mirrors + "/lock"); }).map([&] {
        QFile::setPermissions(mirrors, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        m_mirrors = mirrors;
    });
}

Result<> WorkspaceStore::lock(const QString &path)
{
    QDir().mkpath(QFileInfo(path).absolutePath());
    QLockFile &file = *m_locks.emplace_back(std::make_unique<QLockFile>(path));
    file.setStaleLockTime(0); // Only the end of its process frees it.
    if (file.tryLock())
        return {};
    if (file.error() == QLockFile::LockFailedError)
        return fail(tr("Another Trainscope window has this workspace open."),
                    tr("Use that window, or close it and start again."));
    return fail(tr("Cannot create %1.").arg(QDir::toNativeSeparators(path)),
                tr("Free some space on this computer's disk, or check the folder's permissions, and start again."));
}

QString WorkspaceStore::mirrorFolder(const QString &runId) const
{
    return m_mirrors.isEmpty() ? temporaryFolder(runId) : joinPath(m_mirrors, runId);
}

QString WorkspaceStore::temporaryFolder(const QString &runId) const
{
    if (!m_temporary)
        m_temporary.emplace();
    return m_temporary->filePath(runId);
}

QString WorkspaceStore::transfersFile() const
{
    return m_mirrors.isEmpty() ? QString() : joinPath(m_mirrors, "transfers.yaml");
}

void WorkspaceStore::save(const WorkspaceFile &file)
{
    if (m_mirrors.isEmpty())
        return;
    const Reply<void> reply(this, [this](const Result<> &saved) {
        const std::optional<Error> problem = saved ? std::nullopt : std::optional(saved.error());
        if (std::exchange(m_problem, problem) != problem)
            emit problemChanged();
    });
    m_strand.post([file, path = m_path, reply] { reply.post(file.save(path)); });
}

} // namespace trainscope
