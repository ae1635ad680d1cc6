#include "core/base/Platform.h"
#include "core/host/ShellWords.h"
#include "core/logs/LogNames.h"
#include "core/sources/Address.h"
#include "core/ssh/ConfigFiles.h"
#include "core/ssh/KnownHosts.h"
#include "core/ssh/Launcher.h"
#include "core/ssh/PastedLogin.h"
#include "core/workspace/ForeignHost.h"
#include "tests/support/SshServer.h"
#include "tests/support/Testing.h"

namespace trainscope::test {

class SshSettingsTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;

    Result<std::vector<SshEndpoint>> resolve(const QString &command, const QByteArray &config)
    {
        SshTarget target = PastedLogin::parse(command)->address.target;
        target.configFile = writeFile(m_folder.filePath("config"), config);
        return resolveRoute(target);
    }

    PublicKey newKey(const QString &type)
    {
        generateKey(m_folder.filePath("key"), {"-t", type});
        return {QByteArray::fromBase64(readFile(m_folder.filePath("key.pub")).split(' ')[1])};
    }

    static QByteArray lineFor(const QByteArray &hosts, const PublicKey &key)
    {
        return hosts + ' ' + key.type() + ' ' + key.blob.toBase64() + '\n';
    }

private slots:
    void readsPastedCommands_data()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("expected");
        const std::pair<QString, QString> rows[] = {
            {"ssh -p 54000 root@gpu.example.org", "root@gpu.example.org:54000||"},
            {"ssh root@gpu -p 40 -L 8080:localhost:8080", "root@gpu:40||"},
            {"ssh -p40 -NCv -l ma-user gpu", "ma-user@gpu:40||"},
            {"$ ssh -i '/my keys/a.pem' \\\n  -o Port=9 u@h nvidia-smi -l 1",
             "u@h||IdentityFile \"/my keys/a.pem\",Port=9"},
            {"ssh -J j@hop:2,other gpu", "gpu||ProxyJump j@hop:2,other"},
            {"ssh://ma-user@gpu:31000", "ma-user@gpu:31000||"},
            {"'ssh://u@gpu:22/~/a b.log'", "u@gpu:22|~/a b.log|"},
            {"scp -rP 2222 u@gpu:/data/run .", "u@gpu:2222|/data/run|"},
            {"scp -p model.pt u@gpu:in", "u@gpu|in|"},
            {"ssh u@[::1]:2200", "u@[::1]:2200||"},
            {"ssh u@fe80::1", "u@fe80::1||"},
            {"ssh me@corp@bastion", "me@corp@bastion||"},
            {QStringLiteral("ssh –p 23 u@h"), "u@h:23||"},
            {"gpu1", "gpu1||"},
        };
        for (const auto &[command, expected] : rows)
            QTest::newRow(qUtf8Printable(command)) << command << expected;
    }

    void readsPastedCommands()
    {
        QFETCH(QString, command);
        const Result<SshAddress> address =
            PastedLogin::parse(command).map([](const PastedLogin &login) { return login.address; });
        QCOMPARE(errorText(address), QString());
        QTEST(address->target.label() + u'|' + address->path + u'|' + address->target.options.join(u','), "expected");
    }

    void refusesBadCommands()
    {
        VERIFY_HAS(errorText(PastedLogin::parse("")), "names no host");
        VERIFY_HAS(errorText(PastedLogin::parse("ssh -p 99999 h")), "not a port");
        VERIFY_HAS(errorText(PastedLogin::parse("ssh h -i")), "has no value");
        VERIFY_HAS(errorText(PastedLogin::parse("ssh 'h")), "never closed");
        VERIFY_HAS(errorText(PastedLogin::parse("ssh 'h;reboot'")), "not a host name");
        VERIFY_HAS(errorText(PastedLogin::parse("ssh '$(id)@h'")), "not a host name");
        VERIFY_HAS(errorText(PastedLogin::parse(QString(20'000, u'a'))), "longer than");
    }

    void takesAPastedPassword_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("password");
        const std::pair<QString, QString> rows[] = {
            {"sshpass -p 'a b$c' ssh -p 40 root@gpu", "a b$c"},
            {"sshpass -pa\\$c ssh -p 40 root@gpu", "a$c"},
            {"SSHPASS=\"x y\" sshpass -e ssh -p 40 root@gpu", "x y"},
            {"ssh://root:a%2Fb@c@gpu:40", "a/b@c"},
            {"sshpass -f secret.txt ssh -p 40 root@gpu", ""},
            {"ssh -p 40 root@gpu\r\n+Qx/7'a\r\n", "+Qx/7'a"},
            {"ssh -p 40 root@gpu\n\nPassword: abc:1", "abc:1"},
            {"password: abc\nssh -p 40 root@gpu", "abc"},
            {QStringLiteral("登录指令：ssh -p 40 root@gpu\n密码：Ab3/x"), "Ab3/x"},
            {QStringLiteral("登录指令\nssh -p 40 root@gpu\n密码\nAb3/x"), "Ab3/x"},
            {QStringLiteral("ssh -p 40 root@gpu 密码: Ab3"), "Ab3"},
            {"ssh -p 40 \\\nroot@gpu", ""},
        };
        for (const auto &[text, password] : rows)
            QTest::newRow(qUtf8Printable(text.simplified())) << text << password;
    }

    void takesAPastedPassword()
    {
        QFETCH(QString, text);
        const Result<PastedLogin> login = PastedLogin::parse(text);
        QCOMPARE(errorText(login), QString());
        QTEST(login->password, "password");
        QCOMPARE(login->address.target.label(), "root@gpu:40");
        QCOMPARE(login->command.simplified().remove("\\ "),
                 QLatin1StringView(text.startsWith("ssh://") ? "ssh://root@gpu:40" : "ssh -p 40 root@gpu"));
    }

    void readsAProvidersCommand()
    {
        const auto launched = [](const QString &text) {
            const SshTarget target = PastedLogin::parse(text)->address.target;
            return target.label() + ": " + launcher::commandLine(target.launcher, {"-T"}, "sh").join(u' ');
        };
        QCOMPARE(launched("gcloud compute ssh --zone \"us-a\" me@vm --command top --project=p -- -L 80:x:80"),
                 "me@vm: gcloud compute ssh --zone us-a me@vm --project=p --command=sh -- -T");
        QCOMPARE(launched("gcloud alpha compute tpus tpu-vm ssh t4 --worker 0"),
                 "t4: gcloud alpha compute tpus tpu-vm ssh t4 --worker 0 --command=sh -- -T");
        QCOMPARE(launched("az ssh vm -g group --name box"), "box: az ssh vm -g group --name box -- -T sh");
        QCOMPARE(launched("tsh --proxy=p.example.org ssh -p 3022 me@node top"),
                 "me@node: tsh --proxy=p.example.org ssh -p 3022 me@node sh");
        VERIFY_HAS(errorText(PastedLogin::parse("gcloud compute instances delete vm")), "does not log in");
        QVERIFY(!errorText(PastedLogin::parse("sshpass -p 'hunter2 ssh h")).contains("hunter2"));
        VERIFY_HAS(errorText(parseRemotePath("ssh://me:hunter2@gpu/train.log")), "The address holds a password.");
        QCOMPARE(PastedLogin::parse("ssh -o ProxyCommand='sshpass -p hunter2 ssh -W %h:%p gate' gpu")
                     ->address.target.options,
                 QStringList{"ProxyCommand=ssh -W %h:%p gate"});
        QCOMPARE(PastedLogin::parse("ssh -t gpu 'docker exec -it trainer bash'")->address.target.title(),
                 "trainer (gpu)");
    }

    void followsMatchExecVariablesAndTokens()
    {
        const ScopedVariable folder("KEYS", "/my keys");
        const auto route = resolve("gpu", R"(Match exec "test %n = gpu"
    HostName gpu.example.org
Match exec false
    Port 1
Match final host gpu.example.org
    Port 2200
    IdentityFile ${KEYS}/%i-%h-%%
    UserKnownHostsFile "/my keys/known" /other
)");
        QCOMPARE(errorText(route), QString());
        QCOMPARE(route->back().port, 2200);
        QCOMPARE(route->back().identityFiles, QStringList{"/my keys/" + platform::userId() + "-gpu.example.org-%"});
        QCOMPARE(route->back().knownHostsFiles, (QStringList{"/my keys/known", "/other"}));
        VERIFY_HAS(errorText(resolve("gpu", "Prot 22\n")), "Bad configuration option");
    }

    void aTypedHostNeedsNoSsh()
    {
        const ScopedVariable noPrograms("PATH", m_folder.path());
        const auto route = resolve("ssh -p 40 -i '/my key' -J hop me@gpu.example.org", "Host lab\n Port 9\n");
        QCOMPARE(route->front().hostName, "hop");
        QCOMPARE(route->back().label(), "me@gpu.example.org:40");
        QCOMPARE(route->back().identityFiles, QStringList{"/my key"});
        VERIFY_HAS(errorText(resolve("lab", "Host lab\n Port 9\n")), "Install the OpenSSH client");
    }

    void aStrangersHostPassesOnlyWhatRunsNothing()
    {
        const auto isHeld = [this](const QByteArray &config) {
            return cautionAbout({.target = {.host = "h", .configFile = writeFile(m_folder.filePath("theirs"), config)}})
                .has_value();
        };
        QVERIFY(!isHeld("# Mine\nHost h\n HostName 10.0.0.1\n IdentityFile ~/a b\n ProxyJump me@hop:22\n"));
        for (const char *line : {"Match exec true", "Include more", "PKCS11Provider x.so", "\"ProxyCommand\" x",
                                 "HostName `id`", "ProxyJump -oProxyCommand=x"})
            QVERIFY2(isHeld(line), line);
        QVERIFY(cautionAbout({.target = {.host = "h", .launcher = {"tsh", "ssh", "h"}}}));
    }

    void tellsLocalFromRemoteSources()
    {
        QCOMPARE(Address::parse("runs/a:b.log", {})->host, std::nullopt);
        QCOMPARE(Address::parse(R"(C:\logs\a.log)", {})->host, std::nullopt);
        QCOMPARE(Address::parse("u@gpu:a:b.log", {})->path, "a:b.log");
        QCOMPARE(Address::parse("ssh://u@gpu:7/data/x", {})->host->label(), "u@gpu:7");
        QCOMPARE(Address::parse("u@gpu:7:/data/x", {})->text(), "ssh://u@gpu:7/data/x");
        QCOMPARE(Address::parse("gpu:12:30.log", {})->path, "12:30.log");
        QCOMPARE(Address::parse("OBS://bucket//x/", {})->text(), "obs://bucket/x");
        VERIFY_HAS(errorText(Address::parse("gs://bucket/x", {})), "not supported");
        QCOMPARE(defaultRunName("/work/runs/bs64/logs/train.log"), "bs64");
        QCOMPARE(defaultRunName("~/slurm-12.out"), "slurm-12");
    }

    void quotedWordsSurviveAShell()
    {
        const QString word = QStringLiteral("-a b'c\"$HOME`id`*\\\n训练");
        QCOMPARE(QString::fromUtf8(runProgram("sh", {"-c", "printf %s " + shellQuoted(word)}).output), word);
    }

    void configAgreesWithOpenSsh_data()
    {
        QTest::addColumn<QString>("host");
        for (const QString &host : QStringList{"gpu1", "gpu2", "gpu-old", "lab", "other"})
            QTest::newRow(qPrintable(host)) << host;
    }

    void configAgreesWithOpenSsh()
    {
        QFETCH(QString, host);
        writeFile(m_folder.filePath("conf.d/a.conf"), "Host lab\n\tHostName=%h.example.org\r\n  Port 2200 # moved\n");
        const auto route = resolve(host, "Include " + m_folder.filePath("conf.d/*.conf").toUtf8() + R"(
Host gpu? !gpu2
    user first
    IdentityFile "/keys/with space"
Host gpu*
    User second
    IdentityFile /keys/b
    IdentitiesOnly yes
Match host *.example.org
    User matched
Host *
    Port 23
    User last
    IdentityFile /keys/c
)");
        const SshEndpoint &endpoint = route->back();
        const QString theirs =
            QString::fromUtf8(runProgram("ssh", {"-G", "-F", m_folder.filePath("config"), host}).output);
        VERIFY_HAS(theirs, "\nhostname " + endpoint.hostName + u'\n');
        VERIFY_HAS(theirs, "\nuser " + endpoint.user + u'\n');
        VERIFY_HAS(theirs, "\nport " + QString::number(endpoint.port) + u'\n');
        VERIFY_HAS(theirs, "\nidentityfile " + endpoint.identityFiles.join("\nidentityfile ") + u'\n');
        QCOMPARE(theirs.count("\nidentityfile "), endpoint.identityFiles.size());
        QCOMPARE(theirs.contains("identitiesonly yes"), endpoint.identitiesOnly);
        QCOMPARE(configFiles::aliases(m_folder.filePath("config")), QStringList{"lab"});
    }

    void routesThroughJumps()
    {
        const auto route = resolve("ssh -o User=me inner", "Host inner\n ProxyJump a,u@b:2\n User other\n"
                                                           "Host a\n HostName a.example.org\n ProxyCommand nc %h %p\n");
        QCOMPARE(route->size(), 3U);
        QCOMPARE(route->at(0).proxyCommand, "nc a.example.org 22");
        QCOMPARE(route->at(1).label(), "u@b:2");
        QCOMPARE(route->at(2).label(), "me@inner:22");
    }

    void refusesEndlessConfigs()
    {
        VERIFY_HAS(errorText(resolve("h", "ProxyJump h\n")), "loop");
        VERIFY_HAS(errorText(resolve("h", "Include " + m_folder.filePath("config").toUtf8())), "Too many recursive");
        VERIFY_HAS(errorText(resolveRoute({.host = "h", .configFile = m_folder.filePath("none")})), "does not exist");
    }

    void checksKnownHosts()
    {
        const PublicKey key = newKey("ed25519");
        const PublicKey other = newKey("ecdsa");
        const QString file =
            writeFile(m_folder.filePath("known"), lineFor("[gpu]:2200", key) + lineFor("plain,10.1.1.1", other));
        QCOMPARE(runProgram("ssh-keygen", {"-H", "-f", file}).status, 0);
        QVERIFY(!readFile(file).contains("[gpu]"));
        appendToFile(file, lineFor("*.lab,!bad.lab", key) + "garbage\n" + lineFor("@revoked gone", key));

        const auto verdict = [&](const QString &name, const PublicKey &offered) {
            return KnownHosts({.knownHostsName = name, .knownHostsFiles = {file}}).check(offered);
        };
        using Verdict = KnownHosts::Verdict;
        QCOMPARE(verdict("[gpu]:2200", key), Verdict::Known);
        QCOMPARE(verdict("[gpu]:2201", key), Verdict::New);
        QCOMPARE(verdict("gpu", key), Verdict::New);
        QCOMPARE(verdict("plain", other), Verdict::Known);
        QCOMPARE(verdict("plain", key), Verdict::Changed);
        QCOMPARE(verdict("a.lab", key), Verdict::Known);
        QCOMPARE(verdict("bad.lab", key), Verdict::New);
        QCOMPARE(verdict("gone", key), Verdict::Revoked);
        VERIFY_HAS(QString::fromUtf8(runProgram("ssh-keygen", {"-l", "-f", m_folder.filePath("key.pub")}).output),
                   other.fingerprint());
    }

    void trustReplacesOnlyThatHost()
    {
        const PublicKey old = newKey("ed25519");
        const PublicKey fresh = newKey("ed25519");
        const QString file = writeFile(m_folder.filePath("known"),
                                       "# mine\n" + lineFor("gpu,twin", old) + lineFor("other", old).chopped(1));
        QVERIFY(KnownHosts({.knownHostsName = "gpu", .knownHostsFiles = {file}}).trust(fresh));
        QCOMPARE(readFile(file), "# mine\n" + lineFor("twin", old) + lineFor("other", old) + lineFor("gpu", fresh));

        QVERIFY(
            KnownHosts({.knownHostsName = "[h]:9", .knownHostsFiles = {file}, .hashKnownHosts = true}).trust(fresh));
        QVERIFY(!readFile(file).contains("[h]"));
        QCOMPARE(runProgram("ssh-keygen", {"-F", "[h]:9", "-f", file}).status, 0);
    }
};

TRAINSCOPE_TEST(SshSettingsTest)

} // namespace trainscope::test

#include "SshSettingsTest.moc"
