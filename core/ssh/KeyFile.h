#pragma once

#include "core/ssh/KnownHosts.h"

#include <optional>

namespace trainscope {

/// A private key file, in OpenSSH, PEM or PuTTY form.
struct KeyFile
{
    QString path;
    QByteArray text; ///< Empty where the file holds only a public key, which names a key in the agent.
    bool encrypted = false;
    /// Known without a passphrase: from inside an OpenSSH file, or from a ".pub" beside the key.
    std::optional<PublicKey> publicKey;
    bool isPuttys = false; ///< With a passphrase, such a file only names a key in the agent.

    /// Where only the ".pub" exists, it names a key in the agent.
    static Result<KeyFile> load(const QString &path);
};

/// The key or certificate in a file of one line, as `ssh-keygen` writes it.
std::optional<PublicKey> readPublicKey(const QString &path);

} // namespace trainscope
