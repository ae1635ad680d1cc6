#pragma once

#include "core/ssh/SshTarget.h"

#include <QMap>
#include <QProcess>
#include <QTemporaryDir>

namespace trainscope::test {

/// Debian's real sshd, or its Dropbear, on a loopback port, with its own config, keys and account. It never runs as
/// root, and the account exists only through nss_wrapper and pam_wrapper.
class SshServer
{
public:
    static constexpr auto User = "tester";
    static constexpr auto Password = "correct horse";
    /// The first one-time codes for the secret of RFC 4226, appendix D.
    static constexpr const char *Codes[] = {"755224", "287082", "359152"};

    struct Options
    {
        QString methods = "publickey"; ///< As for AuthenticationMethods.
        bool asksForCode = false;      ///< After the password, in keyboard-interactive.
        QString shell;                 ///< "fish" or "tcsh", in place of sh.
        bool busyBox = false;          ///< The session's PATH holds BusyBox alone.
        bool hidesDeviceTools = false; ///< The PATH lacks any real ones of this machine.
        QByteArray extraConfig;
        QStringList lacks;                 ///< Programs that are not on the PATH.
        QMap<QString, QByteArray> scripts; ///< Stand-ins on the PATH, by name.
        QByteArray pam;                    ///< The auth lines, in place of the password's.
        QStringList environment;           ///< The server's own, as "NAME=value".
        bool isTerminalOnly = false;       ///< Like RunPod's proxy: it demands a terminal, and ignores the command.
        bool isDropbear = false;           ///< It takes keys only, and no other option.
    };

    explicit SshServer(Options options);
    SshServer()
        : SshServer(Options())
    {}
    ~SshServer();
    Q_DISABLE_COPY_MOVE(SshServer)

    /// Ends the server and its sessions. The port is kept for start().
    void stop();
    void start();
    void replaceHostKeys();

    int port() const { return m_port; }
    QString home() const { return m_folder.filePath("home"); }
    QString path(const QString &name) const { return m_folder.filePath(name); }
    QString log() const;
    /// The command names of everything that the server has started and that still runs.
    QStringList sessionProcesses() const;
    QList<qint64> descendants() const;

    /// Makes a key with ssh-keygen, lets it in, and returns its path.
    QString authorizeNewKey(const QString &name, const QStringList &keygenOptions = {"-t", "ed25519"},
                            const QString &passphrase = {});
    /// A target that logs in with an RSA key in PEM form, as ModelArts hands out, and accepts a new host key.
    SshTarget target(int port = 0);
    /// The same as a config, in which the host is called "box".
    QString configFile(int port = 0);

private:
    void writeAccount();
    void writeConfig();
    QByteArray pathSetting();
    void prepareDropbear();

    Options m_options;
    QTemporaryDir m_folder;
    QProcess m_process;
    int m_port = 0;
};

/// Stand-ins for the programs of macOS and the BSDs, from their manuals: they lack the options that GNU has added.
QMap<QString, QByteArray> bsdScripts();

/// A loopback port on which nothing listens.
int freePort();
void generateKey(const QString &path, const QStringList &options = {"-t", "ed25519"}, const QString &passphrase = {});

} // namespace trainscope::test
