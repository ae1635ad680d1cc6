#pragma once

#include "core/ssh/SshTarget.h"

#include <QHash>

namespace trainscope {

/// The path of the user's own `ssh`, or nothing.
QString openSshProgram();
/// The options and the host that make `ssh` reach `target`.
QStringList openSshArguments(const SshTarget &target);

/// What the SSH config says about one target, as `ssh -G` prints it. Keywords are in lower case.
class SshSettings
{
public:
    /// Blocks, and runs the config's "Match exec" commands. Where there is no `ssh`, the target's own options are all.
    static Result<SshSettings> of(const SshTarget &target);

    /// A keyword such as IdentityFile may have several.
    QStringList all(const char *keyword) const;
    /// "none" counts as not set.
    QString text(const char *keyword, const QString &fallback = {}) const;
    bool flag(const char *keyword, bool fallback) const;
    /// For a keyword that has several paths on its line.
    QStringList paths(const char *keyword, const QStringList &fallback) const;

private:
    explicit SshSettings(const QStringList &lines);

    QHash<QString, QStringList> m_values;
};

} // namespace trainscope
