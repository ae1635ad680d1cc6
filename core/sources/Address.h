#pragma once

#include "core/cloud/CloudPlace.h"
#include "core/ssh/SshTarget.h"

#include <optional>

namespace trainscope {

/// Where a run's logs are, as named on the command line.
struct Address
{
    std::optional<SshTarget> host;   ///< Empty for this computer, and for a cloud.
    QString path;                    ///< Or a JobAddress, which that host's clients serve.
    std::optional<CloudPlace> cloud; ///< In place of a host.

    bool isLocal() const { return !host && !cloud; }
    /// The same for all addresses on one host. Empty for this computer.
    QString placeName() const { return host ? host->label() : cloud ? cloud->text() : QString(); }
    bool isStandardInput() const { return isLocal() && path == "-"; }

    /// A name for its run.
    QString title() const;
    /// What parse() takes back.
    QString text() const;
    /// A local file that exists is never taken for a remote one, whatever its name.
    static Result<Address> parse(const QString &text, const QString &sshConfigFile);
};

} // namespace trainscope
