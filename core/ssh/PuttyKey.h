#pragma once

#include "core/ssh/KnownHosts.h"

#include <optional>

namespace trainscope {

/// A .ppk file, as PuTTY and WinSCP keep a key.
struct PuttyKey
{
    PublicKey publicKey;
    /// The private key in OpenSSH's form. It is empty if the file has a passphrase, or a kind of key that has no such
    /// form.
    QByteArray openSshText;

    /// Empty for any other kind of file, and for one that is cut short.
    static std::optional<PuttyKey> parse(const QByteArray &text);
};

} // namespace trainscope
