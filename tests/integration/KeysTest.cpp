#include "tests/support/Kdc.h"
#include "tests/support/LoginTrial.h"

#include <QDataStream>
#include <QDir>

namespace trainscope::test {

/// Agents, certificates, tokens and tickets, each against a real sshd.
class KeysTest : public QObject
{
    Q_OBJECT

    ScriptedPrompter m_prompter;
    std::optional<QTemporaryDir> m_folder;
    std::optional<ScopedVariable> m_agentVariable;
    QProcess m_agent;

    QString path(const QString &name) const { return m_folder->filePath(name); }

    QString logIn(const SshTarget &target)
    {
        SshHost host(target, m_prompter, QuickTiming);
        return clientThatGetsIn(host);
    }

    static bool hold(const QStringList &arguments) { return runProgram("ssh-add", arguments).status == 0; }

    /// Makes a key and its "-cert.pub".
    QString certifiedKey(const QString &type)
    {
        generateKey(path("key"), {"-t", type});
        runProgram("ssh-keygen", {"-s", path("ca"), "-I", "me", "-n", "tester", path("key.pub")});
        return path("key");
    }

    SshServer::Options trustingTheAuthority() const
    {
        return {.extraConfig = "TrustedUserCAKeys " + path("ca.pub").toUtf8()};
    }

private slots:
    void init()
    {
        m_prompter = {};
        m_folder.emplace();
        QFile::setPermissions(m_folder->path(),
                              QFile::permissions(m_folder->path()) | QFile::ExeOther | QFile::ExeGroup);
        generateKey(path("ca"));
        m_agent.start("env",
                      {"SSH_ASKPASS=false", "SSH_ASKPASS_REQUIRE=force", "ssh-agent", "-D", "-a", path("agent")});
        m_agentVariable.emplace("SSH_AUTH_SOCK", path("agent"));
        EVENTUALLY(QFile::exists(path("agent")));
    }

    void cleanup()
    {
        m_agent.terminate();
        m_agent.waitForFinished();
        m_agentVariable.reset();
    }

    void aKeyThatTheAgentWillNotUseBlocksNoOther()
    {
        SshServer server;
        QVERIFY(hold({"-c", server.authorizeNewKey("guarded")}));
        VERIFY_HAS(logIn(bareTarget(server)), "would not sign");
        QVERIFY(hold({certifiedKey("rsa")}) && hold({server.authorizeNewKey("plain")}));
        QCOMPARE(logIn(bareTarget(server)), "libssh2");
    }

    void aPuttyKeyGetsIn_data()
    {
        QTest::addColumn<QString>("version");
        QTest::newRow("rsa") << "2";
        QTest::newRow("ecdsa") << "3";
        QTest::newRow("ed25519") << "3";
    }

    void aPuttyKeyGetsIn()
    {
        QFETCH(QString, version);
        SshServer server;
        const QString key = server.authorizeNewKey("key", {"-t", QString::fromUtf8(QTest::currentDataTag())});
        const QStringList named = {"IdentityFile " + path("key.ppk")};
        const auto convert = [&](const QByteArray &passphrase) {
            return runProgram("puttygen", {key, "--ppk-param", "version=" + version, "-P", "--new-passphrase",
                                           writeFile(path("passphrase"), passphrase), "-o", path("key.ppk")})
                .status;
        };
        QCOMPARE(convert({}), 0);
        writeFile(path("key.ppk"), readFile(path("key.ppk")).replace("\n", "\r\n"));
        QCOMPARE(logIn(bareTarget(server, named)), "libssh2");
        writeFile(path("key.ppk"), readFile(path("key.ppk")).left(150));
        VERIFY_HAS(logIn(bareTarget(server, named)), "check that it is whole");

        QCOMPARE(convert("open sesame"), 0);
        VERIFY_HAS(logIn(bareTarget(server, named)), "Conversions > Export OpenSSH key");
        QVERIFY(hold({key}));
        QCOMPARE(logIn(bareTarget(server, named + QStringList{"IdentitiesOnly yes"})), "libssh2");
    }

    void aServerMayWantTwoKeys()
    {
        SshServer server({.methods = "publickey,publickey"});
        const QStringList first = {"IdentityFile " + server.authorizeNewKey("first")};
        VERIFY_HAS(logIn(bareTarget(server, first)), "wants a further key");
        QCOMPARE(logIn(bareTarget(server, first + QStringList{"IdentityFile " + server.authorizeNewKey("second")})),
                 "libssh2");
        QVERIFY(hold({server.authorizeNewKey("held")}));
        QCOMPARE(logIn(bareTarget(server, first)), "libssh2");
    }

    void onlyThePublicHalfIsOnDisk()
    {
        SshServer server;
        generateKey(path("key"));
        appendToFile(server.path("authorized_keys"), readFile(path("key.pub")));
        QVERIFY(hold({path("key")}) && QFile::remove(path("key")));
        QCOMPARE(logIn(bareTarget(server, {"IdentitiesOnly yes", "IdentityFile " + path("key")})), "libssh2");
    }

    void certificates_data()
    {
        QTest::addColumn<QString>("type");
        QTest::addColumn<QString>("clientWithAgent");
        QTest::newRow("ed25519") << "ed25519" << "libssh2";
        QTest::newRow("ecdsa") << "ecdsa" << "libssh2";
        QTest::newRow("rsa") << "rsa" << "ssh";
    }

    void certificates()
    {
        QFETCH(QString, type);
        SshServer server(trustingTheAuthority());
        const QString key = certifiedKey(type);
        QCOMPARE(logIn(bareTarget(server, {"IdentityFile " + key})), "libssh2");

        QVERIFY(QFile::rename(key + "-cert.pub", path("pass")));
        VERIFY_HAS(logIn(bareTarget(server, {"IdentityFile " + key})), "refused the key");
        QCOMPARE(logIn(bareTarget(server, {"IdentityFile " + key, "CertificateFile " + path("pass")})), "libssh2");

        QVERIFY(hold({key}));
        QCOMPARE(logIn(bareTarget(server, {"CertificateFile " + path("pass")})), "ssh");

        QVERIFY(QFile::rename(path("pass"), key + "-cert.pub") && hold({key}));
        QTEST(logIn(bareTarget(server)), "clientWithAgent");
    }

    void anExpiredCertificateIsNamed_data() { certificates_data(); }
    void anExpiredCertificateIsNamed()
    {
        QFETCH(QString, type);
        SshServer server(trustingTheAuthority());
        const QString key = certifiedKey(type);
        runProgram("ssh-keygen", {"-s", path("ca"), "-I", "me", "-V", "20200101:20200102", key + ".pub"});
        VERIFY_HAS(logIn(bareTarget(server, {"IdentityFile " + key})), "expired on 2020-01-02");
    }

    void aHostCertificateNeedsNoQuestion()
    {
        SshServer server;
        server.stop();
        runProgram("ssh-keygen",
                   {"-s", path("ca"), "-h", "-I", "box", "-n", "127.0.0.1", server.path("host_ed25519.pub")});
        appendToFile(server.path("sshd_config"), "HostCertificate " + server.path("host_ed25519-cert.pub").toUtf8());
        server.start();
        const SshTarget target =
            bareTarget(server, {"IdentityFile " + server.authorizeNewKey("key"), "StrictHostKeyChecking yes"});

        writeFile(server.path("known_hosts"), "@cert-authority * " + readFile(path("ca.pub")));
        QCOMPARE(logIn(target), "ssh");
        QVERIFY(m_prompter.keyQuestions.isEmpty());

        generateKey(path("ca"));
        writeFile(server.path("known_hosts"), "@cert-authority * " + readFile(path("ca.pub")));
        VERIFY_HAS(logIn(target), "verification failed");
    }

    void aTokenAsksForItsPin()
    {
        const QString module = unpackedPath("usr/lib/softhsm/libsofthsm2.so");
        QDir().mkpath(path("tokens"));
        const ScopedVariable config("SOFTHSM2_CONF",
                                    writeFile(path("hsm.conf"), "directories.tokendir = " + path("tokens").toUtf8()));
        SshServer server;
        const QString key = server.authorizeNewKey("key", {"-t", "rsa", "-b", "2048", "-m", "PKCS8"});
        for (const QStringList &step : {QStringList{"--init-token", "--free", "--so-pin", "0000"},
                                        QStringList{"--import", key, "--token", "card", "--id", "01"}}) {
            const QStringList common = {"--module", module, "--label", "card", "--pin", "1234"};
            QCOMPARE(runProgram(unpackedPath("usr/bin/softhsm2-util"), step + common).errors, QString());
        }

        m_prompter.answers = {"1234"};
        SshHost host(bareTarget(server, {"PKCS11Provider " + module}), m_prompter, QuickTiming);
        QCOMPARE(clientThatGetsIn(host), "ssh");
        VERIFY_HAS(m_prompter.secretQuestions.value(0).prompt, "PIN");
        QVERIFY(host.login().needsPerson());
    }

    void aSecurityKeyIsLeftToOpenSsh()
    {
        QByteArray blob;
        QDataStream stream(&blob, QIODevice::WriteOnly);
        stream << QByteArray("sk-ssh-ed25519@openssh.com") << randomBytes(32, 1) << QByteArray("ssh:");
        const QString key = writeFile(path("id_sk.pub"), "sk-ssh-ed25519@openssh.com " + blob.toBase64() + '\n');
        SshServer server;
        appendToFile(server.path("authorized_keys"), readFile(key));
        SshTarget target = bareTarget(server, {"IdentityFile " + path("id_sk")});
        VERIFY_HAS(logIn(target), "ssh did not get in");
        target.client = SshTarget::Client::BuiltIn;
        VERIFY_HAS(logIn(target), "Only OpenSSH can sign");
    }

    void aTicketComesBeforeThePassword()
    {
        const Kdc kdc;
        SshServer server({.methods = "gssapi-with-mic password",
                          .extraConfig = "GSSAPIAuthentication yes\nGSSAPIStrictAcceptorCheck no",
                          .environment = kdc.serverEnvironment()});
        const SshTarget target = bareTarget(server, {"GSSAPIAuthentication yes", "GSSAPIServerIdentity localhost"});
        m_prompter.answers = {QLatin1StringView(SshServer::Password)};
        QCOMPARE(logIn(target), "libssh2");

        QVERIFY(kdc.getTicket());
        QCOMPARE(logIn(target), "ssh");
        QCOMPARE(m_prompter.secretQuestions.size(), 1);
        VERIFY_HAS(server.log(), "Accepted gssapi-with-mic");
    }
};

TRAINSCOPE_TEST(KeysTest)

} // namespace trainscope::test

#include "KeysTest.moc"
