#pragma once

#include "core/cloud/CloudPlace.h"
#include "core/projects/ProjectSpec.h"
#include "core/ssh/SshTarget.h"

namespace trainscope {

struct HostSpec
{
    QString id;
    QString name;
    SshTarget target;
    bool autoConnect = true; ///< False once the user has disconnected it.
    QString shutdownCommand;
    QString timeZone;                ///< As last seen, so that its logs read the same offline.
    QString price;                   ///< For an hour, as typed.
    std::optional<CloudPlace> cloud; ///< In place of the target.
    /// Whose keys it uses, where those were typed, or are those of a ModelArts account.
    std::optional<CloudPlace> account;

    QString label() const { return cloud ? cloud->text() : target.label(); }
    bool operator==(const HostSpec &) const = default;
};

/// A glob or a parent folder that is watched for new runs.
struct SweepSpec
{
    QString hostId;
    QString path;
    bool isParent = false; ///< It is settled that the path stands for many runs.
    QStringList seen;      ///< The matches so far, so that one which the user has removed stays away.

    bool operator==(const SweepSpec &) const = default;
};

/// The content of workspace.yaml. docs/storage.md describes the format.
struct WorkspaceFile
{
    static constexpr int FormatVersion = 4;

    static inline const QString LocalHostId = QStringLiteral("local");

    QString id; ///< Names its folder of mirrors.
    QList<HostSpec> hosts;
    QList<RunSpec> runs;
    QMap<QString, QString> view; ///< The window's own settings.
    QList<SweepSpec> sweeps;
    QList<ProjectSpec> projects;

    static Result<WorkspaceFile> load(const QString &path);
    Result<> save(const QString &path) const;
    WorkspaceFile withoutSecrets() const;

    bool operator==(const WorkspaceFile &) const = default;
};

/// A new identifier for a workspace, host or run, which is safe as a file name.
QString newId();

} // namespace trainscope
