#pragma once

#include "core/ssh/SshConfig.h"

#include <QDateTime>

namespace trainscope {

/// A public key in SSH's wire form.
struct PublicKey
{
    QByteArray blob;

    QByteArray type() const;
    /// Of a security key, which signs in a form of its own.
    bool isOfToken() const { return type().startsWith("sk-"); }
    bool isCertificate() const { return type().endsWith("-cert-v01@openssh.com"); }
    /// Whether this is `key`, or a certificate for it.
    bool holds(const PublicKey &key) const { return blob.contains(key.blob.mid(4 + key.type().size())); }
    /// When a certificate's validity ends. Invalid for a plain key, and for one that lasts for ever.
    QDateTime expiry() const;
    /// As `ssh-keygen -l` prints it.
    QString fingerprint() const;
    bool operator==(const PublicKey &) const = default;
};

/// What the known_hosts files say about one server. libssh2's own reader lacks patterns and @revoked, and drops the
/// lines that it does not understand when it writes.
class KnownHosts
{
public:
    enum class Verdict { Known, New, Changed, Revoked };

    explicit KnownHosts(SshEndpoint endpoint);

    Verdict check(const PublicKey &key) const;

    /// The key types on record, so that the server can be asked for one of those.
    QByteArrayList types() const;

    /// Whether a @cert-authority line covers the server. libssh2 cannot check a host certificate.
    bool hasAuthority() const { return m_hasAuthority; }

    /// Records `key` in place of the server's other keys in the user's files. Other lines stay as they are.
    Result<> trust(const PublicKey &key) const;

private:
    bool isNamedBy(const QByteArray &hosts) const;
    Result<> forget(const QString &file) const;

    SshEndpoint m_endpoint;
    QList<PublicKey> m_keys;
    QList<PublicKey> m_revoked;
    bool m_hasAuthority = false;
};

} // namespace trainscope
