#pragma once

#include "core/ssh/SshTarget.h"

namespace trainscope {

/// What a provider hands out, as people paste it.
struct PastedLogin
{
    SshAddress address;
    QString password;
    QString command; ///< The text without the password.

    /// Reads an ssh, scp or sftp line or an address, perhaps after sshpass or with a password on the next line; or the
    /// ssh command of gcloud, tsh or az. An error never quotes the password.
    static Result<PastedLogin> parse(const QString &text);
};

} // namespace trainscope
