#pragma once

#include "core/base/Result.h"

#include <QStringList>

#include <optional>

namespace trainscope {

/// A host as the user named it: what would follow "ssh" on a command line. It holds no secret.
struct SshTarget
{
    /// What makes the connection: libssh2, or the user's own `ssh`.
    enum class Client { Automatic, BuiltIn, OpenSsh };

    QString host; ///< A name, an address or an alias from the SSH config.
    QString user;
    int port = 0;        ///< 0 leaves it to the config.
    QStringList options; ///< "Keyword value" lines that take precedence over the config.
    QString configFile;  ///< Replaces the user's and the system's config, like `ssh -F`.
    Client client = Client::Automatic;
    QStringList launcher; ///< A provider's command that stands in for ssh, such as "gcloud compute ssh NAME".
    QString container;    ///< Commands run in this Docker container of the host.

    /// "user@host:port", without the parts that were not given.
    QString label() const;
    /// The label, after the container's name if there is one.
    QString title() const;
    bool operator==(const SshTarget &) const = default;
};

/// A target, with the remote path where the text named one.
struct SshAddress
{
    SshTarget target;
    QString path;
};

/// "auto", "builtin" and "openssh", for files and scripts.
QString clientId(SshTarget::Client client);
std::optional<SshTarget::Client> clientWithId(const QString &id);

bool isContainerName(const QString &text);

/// Reads the words of an ssh, scp or sftp command line, an ssh:// address, "user@host" or an alias.
Result<SshAddress> parseSshWords(QStringList words);

/// Reads "ssh://user@host:port/path" or "[user@]host:path".
Result<SshAddress> parseRemotePath(const QString &text);

/// Reads "[user@]host[:port]", with or without "ssh://".
Result<SshTarget> parseDestination(const QString &text);

/// Whether scp would take `text` for a remote path. "C:\logs" is local.
bool looksRemote(const QString &text);

} // namespace trainscope
