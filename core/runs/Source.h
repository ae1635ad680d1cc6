#pragma once

#include "core/ssh/SshTarget.h"

#include <optional>

namespace trainscope {

/// Where a run's logs are, as named on the command line.
struct Source
{
    std::optional<SshTarget> host; ///< Empty for this computer.
    QString path;

    bool isStandardInput() const { return !host && path == "-"; }

    /// What parse() takes back.
    QString text() const;
    /// A local file that exists is never taken for a remote one, whatever its name.
    static Result<Source> parse(const QString &text, const QString &sshConfigFile);
};

/// "a.log.gz" is "a".
QString withoutLogEnding(const QString &name);
/// Whether a file or folder has a name that any run might give it, such as "train.log" or "logs".
bool isGenericLogName(const QString &name);
/// A name for the run at `path`: "runs/bs64/train.log" is "bs64".
QString defaultRunName(const QString &path);

} // namespace trainscope
