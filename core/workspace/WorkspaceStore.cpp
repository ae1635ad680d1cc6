#include "core/workspace/WorkspaceStore.h"

#include "core/base/Files.h"
#include "core/base/Logging.h"
#include "core/base/Reply.h"

#include <QDir>
#include <QFileInfo>

namespace trainscope {

using namespace std::chrono_literals;

WorkspaceStore::WorkspaceStore(QString path, const QString &mirrorsRoot, const Preview &preview)
    : m_path(std::move(path))
    , m_loaded{newId()}
{
    if (m_path.isEmpty())
        return;
    const Result<> opened = open(mirrorsRoot, preview);
    const WorkspaceFile asFound = m_loaded;
    m_loaded = asFound.withoutSecrets();
    if (!opened) {
        stopSaving(opened.error());
        m_locks.clear();
        return;
    }
    if (m_loaded != asFound)
        save(m_loaded);
}

WorkspaceStore::~WorkspaceStore()
{
    // The last save must land before the locks go.
    m_strand.drain(15s);
}

Result<> WorkspaceStore::load()
{
    if (!QFileInfo::exists(m_path))
        return {};
    return WorkspaceFile::load(m_path).map([this](WorkspaceFile file) { m_loaded = std::move(file); });
}

Result<> WorkspaceStore::open(const QString &mirrorsRoot, const Preview &preview)
{
    const QDateTime savedAt = QFileInfo(m_path).lastModified();
    TRY(load());
    if (preview)
        preview(m_loaded);
    Result<> locked = lock(m_path + ".lock");
    // Another window may have saved and closed meanwhile.
    if (QFileInfo(m_path).lastModified() != savedAt)
        TRY(load());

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
    WorkspaceLock &taken = *m_locks.emplace_back(std::make_unique<WorkspaceLock>(path));
    connect(&taken, &WorkspaceLock::lost, this, &WorkspaceStore::stopSaving);
    return taken.take();
}

void WorkspaceStore::stopSaving(const Error &error)
{
    qCInfo(lcWorkspace) << "Not saving:" << error.cause;
    m_mirrors.clear();
    m_isInUseElsewhere = error.kind == Error::Kind::Refused;
    m_problem = error;
    m_problem->remedy += u' ' + tr("Nothing that you do in this window is saved.");
    emit problemChanged();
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

QString WorkspaceStore::localFile(const QString &name) const
{
    return m_mirrors.isEmpty() ? QString() : joinPath(m_mirrors, name);
}

void WorkspaceStore::save(const WorkspaceFile &file)
{
    if (m_mirrors.isEmpty())
        return;
    const Reply<void> reply(this, [this](const Result<> &saved) {
        const std::optional<Error> problem = saved ? std::nullopt : std::optional(saved.error());
        if (m_mirrors.isEmpty() || problem == m_problem)
            return;
        qCInfo(lcWorkspace) << "Saving:" << problem.value_or(Error{"works again"}).cause;
        m_problem = problem;
        emit problemChanged();
    });
    m_strand.post([file, path = m_path, reply, count = m_saveCount, number = ++*m_saveCount] {
        // Saving many runs takes longer than the next change.
        if (*count == number)
            reply.post(file.withoutSecrets().save(path));
    });
}

} // namespace trainscope
