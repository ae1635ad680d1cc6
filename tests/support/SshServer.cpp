#include "tests/support/SshServer.h"

#include "tests/support/Testing.h"

#include <QDir>
#include <QTcpServer>

#include <csignal>
#include <grp.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace trainscope::test {

namespace {

constexpr uid_t Nobody = 65534;
const QStringList HostKeyTypes = {"ed25519", "ecdsa"};

uid_t serverUid()
{
    return getuid() == 0 ? Nobody : getuid();
}

gid_t serverGid()
{
    return getuid() == 0 ? Nobody : getgid();
}

void giveToServer(const QString &path)
{
    if (chown(qPrintable(path), serverUid(), serverGid()) != 0)
        qFatal("Cannot give %s to the server's user", qPrintable(path));
}

/// The build folder may be closed to the server's user, so it gets copies.
QString copyUnpacked(const QString &name, const QString &to)
{
    QDir().mkpath(QFileInfo(to).absolutePath());
    if (!QFile::copy(SERVERS_FOLDER "/" + name, to) && !QFile::copy(SERVERS_FOLDER "/usr/" + name, to))
        qFatal("%s is not unpacked. Run ./dev test once.", qPrintable(name));
    return to;
}

} // namespace

QMap<QString, QByteArray> bsdScripts()
{
    return {
        {"stat", R"sh(follow=; case $1 in -L) follow=-L; shift;; -Lf) follow=-L; shift; set -- -f "$@";; esac
case $1$2 in -f-*|-[!f]*) echo "stat: illegal option" >&2; exit 1;; esac
form=$(printf %s "$2" | sed 's/%z/%s/; s/%m/%Y/; s/%Xp/%f/; s/%N/%n/; s/%Fm/%.9Y/; s/%Fc/%.9Z/')
shift 2; exec /usr/bin/stat $follow -c "$form" "$@")sh"},
        {"dd", R"sh(case $* in *iflag=*) echo "dd: unknown operand iflag" >&2; exit 1;; esac; exec /bin/dd "$@")sh"},
        {"head", R"sh([ "$1" != -v ] || { echo "head: illegal option -- v" >&2; exit 1; }; exec /usr/bin/head "$@")sh"},
        {"sha256sum", "exit 127"}};
}

int freePort()
{
    QTcpServer probe;
    probe.listen(QHostAddress::LocalHost);
    return probe.serverPort();
}

void generateKey(const QString &path, const QStringList &options, const QString &passphrase)
{
    QFile::remove(path);
    if (QProcess::execute("ssh-keygen", QStringList{"-q", "-N", passphrase, "-f", path} + options) != 0)
        qFatal("ssh-keygen failed");
}

SshServer::SshServer(Options options)
    : m_options(std::move(options))
    , m_port(freePort())
{
    chmod(qPrintable(m_folder.path()), 0755);
    QDir().mkpath(home());
    giveToServer(m_folder.path());
    giveToServer(home());
    copyUnpacked("sbin/sshd", path("sshd"));
    replaceHostKeys();
    writeAccount();
    writeConfig();
    if (m_options.isDropbear)
        prepareDropbear();

    QProcessEnvironment environment;
    environment.insert("LD_PRELOAD", "libnss_wrapper.so");
    environment.insert("NSS_WRAPPER_PASSWD", path("passwd"));
    environment.insert("NSS_WRAPPER_GROUP", path("group"));
    if (m_options.methods != "publickey") {
        environment.insert("LD_PRELOAD", "libpam_wrapper.so libnss_wrapper.so");
        environment.insert("PAM_WRAPPER", "1");
        environment.insert("PAM_WRAPPER_SERVICE_DIR", path("pam"));
    }
    for (const QString &variable : std::as_const(m_options.environment))
        environment.insert(variable.section(u'=', 0, 0), variable.section(u'=', 1));
    m_process.setProcessEnvironment(environment);
    m_process.setWorkingDirectory(m_folder.path());
    m_process.setStandardErrorFile(path("log"), QIODevice::Append);
    m_process.setChildProcessModifier([] {
        if (getuid() == 0 && (setgroups(0, nullptr) != 0 || setgid(Nobody) != 0 || setuid(Nobody) != 0))
            _exit(1);
        prctl(PR_SET_PDEATHSIG, SIGTERM);
    });
    start();
}

SshServer::~SshServer()
{
    stop();
}

void SshServer::writeAccount()
{
    const QString shell = m_options.shell.isEmpty()
                              ? QStringLiteral("/bin/sh")
                              : copyUnpacked("bin/" + m_options.shell, path("shells/bin/" + m_options.shell));
    writeFile(path("passwd"), QStringLiteral("%1:x:%2:%3::%4:%5\n")
                                  .arg(QLatin1StringView(User))
                                  .arg(serverUid())
                                  .arg(serverGid())
                                  .arg(home(), shell)
                                  .toUtf8());
    writeFile(path("group"), QStringLiteral("testers:x:%1:\n").arg(serverGid()).toUtf8());

    const QByteArray matrix =
        " required /usr/" LIBRARY_FOLDER "/pam_wrapper/pam_matrix.so passdb=" + path("passdb").toUtf8() + '\n';
    writeFile(path("passdb"), QByteArray(User) + ':' + Password + ":sshd\n");
    writeFile(path("pam/sshd"), (m_options.pam.isEmpty() ? "auth" + matrix : m_options.pam)
                                    + "account required pam_permit.so\nsession required pam_permit.so\n");
    if (m_options.asksForCode) {
        giveToServer(
            writeFile(path("codes"), "HOTP " + QByteArray(User) + " - 3132333435363738393031323334353637383930\n"));
        const QString module = copyUnpacked(LIBRARY_FOLDER "/security/pam_oath.so", path("pam_oath.so"));
        appendToFile(path("pam/sshd"), ("auth required " + module + " usersfile=" + path("codes") + u'\n').toUtf8());
    }
}

void SshServer::writeConfig()
{
    // There is no Subsystem line: nothing here may need SFTP unless a test adds it.
    QByteArray config = m_options.extraConfig
                        + "\nListenAddress 127.0.0.1\nPidFile none\nStrictModes no\nUseDNS no\n"
                          "LogLevel VERBOSE\nPermitOpen 127.0.0.1:*\nKbdInteractiveAuthentication yes\n";
    config += "AuthorizedKeysFile " + path("authorized_keys").toUtf8() + "\nAuthenticationMethods "
              + m_options.methods.toUtf8() + '\n';
    config += m_options.methods == "publickey" ? "UsePAM no\n" : "UsePAM yes\n";
    for (const QString &type : HostKeyTypes)
        config += "HostKey " + path("host_" + type).toUtf8() + '\n';
    if (m_options.isTerminalOnly) {
        config += "ForceCommand test -t 0 || { echo \"Error: Your SSH client doesn't support PTY\"; exit; }; "
                  "echo Welcome to your pod; HISTFILE= exec /bin/bash --norc -i\n";
    }
    writeFile(path("sshd_config"), config + pathSetting());
}

QByteArray SshServer::pathSetting()
{
    if (m_options.busyBox) {
        QProcess::execute(copyUnpacked("bin/busybox", path("busybox/busybox")), {"--install", "-s", path("busybox")});
        return "SetEnv PATH=" + path("busybox").toUtf8() + '\n';
    }
    for (const auto &[name, script] : m_options.scripts.asKeyValueRange())
        writeScript(path("programs/" + name), script);
    if (!m_options.scripts.isEmpty() || m_options.hidesDeviceTools || !m_options.lacks.isEmpty()) {
        QDir().mkpath(path("programs"));
        for (const QString &name : QDir("/usr/bin").entryList(QDir::Files)) {
            if (!name.endsWith("-smi") && !m_options.lacks.contains(name))
                QFile::link("/usr/bin/" + name, path("programs/" + name));
        }
        return "SetEnv PATH=" + path("programs").toUtf8() + '\n';
    }
    return {};
}

void SshServer::prepareDropbear()
{
    copyUnpacked("sbin/dropbear", path("dropbear"));
    runProgram(unpackedPath("usr/bin/dropbearkey"), {"-t", "ed25519", "-f", path("host_dropbear")});
    giveToServer(path("host_dropbear"));
    QDir().mkpath(home() + "/.ssh");
    QFile::link(writeFile(path("authorized_keys"), {}), home() + "/.ssh/authorized_keys");
}

void SshServer::replaceHostKeys()
{
    for (const QString &type : HostKeyTypes) {
        generateKey(path("host_" + type), {"-t", type});
        giveToServer(path("host_" + type));
    }
}

void SshServer::start()
{
    const QString port = QString::number(m_port);
    const QLatin1StringView ready(m_options.isDropbear ? "Not backgrounding" : "Server listening");
    const qsizetype before = log().count(ready);
    if (m_options.isDropbear)
        m_process.start(path("dropbear"),
                        {"-F", "-E", "-s", "-r", path("host_dropbear"), "-P", path("pid"), "-p", "127.0.0.1:" + port});
    else
        m_process.start(path("sshd"), {"-D", "-e", "-f", path("sshd_config"), "-p", port});
    if (!QTest::qWaitFor([&] { return log().count(ready) > before; }, Patience))
        qFatal("sshd did not start: %s", qPrintable(log()));
}

void SshServer::stop()
{
    for (const qint64 pid : descendants())
        kill(static_cast<pid_t>(pid), SIGTERM);
    m_process.terminate();
    m_process.waitForFinished();
}

QString SshServer::log() const
{
    return QString::fromUtf8(readFile(path("log")));
}

QList<qint64> SshServer::descendants() const
{
    QMultiHash<qint64, qint64> children;
    for (const QString &name : QDir("/proc").entryList({"[0-9]*"})) {
        const QByteArray stat = readFile("/proc/" + name + "/stat");
        children.insert(stat.mid(stat.lastIndexOf(')') + 2).split(' ').value(1).toLongLong(), name.toLongLong());
    }
    QList<qint64> found = m_process.processId() > 0 ? children.values(m_process.processId()) : QList<qint64>();
    for (qsizetype i = 0; i < found.size(); ++i)
        found += children.values(found[i]);
    return found;
}

QStringList SshServer::sessionProcesses() const
{
    // By working folder, so that one whose parent has gone is found too.
    QStringList names;
    for (const QString &pid : QDir("/proc").entryList({"[0-9]*"})) {
        if (readFile("/proc/" + pid + "/environ").contains("HOME=" + home().toUtf8())
            || QFile::symLinkTarget("/proc/" + pid + "/cwd") == home())
            names += QString::fromUtf8(readFile("/proc/" + pid + "/comm").trimmed());
    }
    return names;
}

QString SshServer::authorizeNewKey(const QString &name, const QStringList &keygenOptions, const QString &passphrase)
{
    generateKey(path(name), keygenOptions, passphrase);
    appendToFile(path("authorized_keys"), readFile(path(name) + ".pub"));
    QFile::remove(path(name) + ".pub");
    return path(name);
}

SshTarget SshServer::target(int port)
{
    return {.host = "box", .configFile = configFile(port)};
}

QString SshServer::configFile(int port)
{
    if (!QFile::exists(path("key.pem")))
        authorizeNewKey("key.pem", {"-t", "rsa", "-b", "2048", "-m", "PEM"});
    port = port == 0 ? m_port : port;
    const QString config =
        QStringLiteral("Host box\n HostName 127.0.0.1\n Port %1\n User %2\n IdentityFile %3\n"
                       " UserKnownHostsFile %4\n StrictHostKeyChecking accept-new\n")
            .arg(QString::number(port), QLatin1StringView(User), path("key.pem"), path("known_hosts"));
    return writeFile(path("config_" + QString::number(port)), config.toUtf8());
}

} // namespace trainscope::test
