#include "core/transfers/Copy.h"
#include "tests/support/Relay.h"
#include "tests/support/SshServer.h"
#include "tests/support/Testing.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QStorageInfo>
#include <QTimer>

#include <sys/stat.h>

#include <csignal>
#include <random>

Q_DECLARE_METATYPE(trainscope::test::SshServer::Options)

namespace trainscope::test {

namespace {

constexpr qsizetype Mib = 1 << 20;
const QByteArray WithSftp = "Subsystem sftp internal-sftp\n";
const QStringList HashTools = {"sha256sum", "shasum", "openssl"};

using Files = QMap<QString, QByteArray>;

Files awkwardFiles()
{
    return {{"big.bin", randomBytes(3 * Mib + 17, 1)},
            {"empty", {}},
            {"with space.pt", "a"},
            {"it's \"quoted\"", "b"},
            {"$(touch pwned)*`x`", "c"},
            {"-rf", "d"},
            {QStringLiteral("模型/权重 1.ckpt"), randomBytes(70'000, 2)},
            {"line\nend", "e"},
            {".hidden/deep/er", "f"},
            {"back\\slash", "g"},
            {QString(250, u'n'), "h"}};
}

void writeAll(const QString &folder, const Files &files)
{
    for (const auto &[name, content] : files.asKeyValueRange())
        writeFile(folder + u'/' + name, content);
}

Files readAll(const QString &folder)
{
    Files files;
    for (const QString &name : filesIn(folder))
        files.insert(name, readFile(folder + u'/' + name));
    return files;
}

qint64 bytesIn(const QString &folder)
{
    return Fingerprint::ofLocal({folder}).bytes;
}

} // namespace

class CopyCommandsTest : public QObject
{
    Q_OBJECT

    std::optional<SshServer> m_server;
    std::optional<Relay> m_relay;
    std::optional<QTemporaryDir> m_local;
    std::optional<ScopedVariable> m_client;

    void serve(SshServer::Options options = {}) { m_relay.emplace(m_server.emplace(std::move(options)).port()); }

    QString remote(const QString &name) const { return m_server->home() + u'/' + name; }
    QString local(const QString &name = "out") const { return m_local->filePath(name); }
    QStringList withConfig(const QStringList &arguments)
    {
        return arguments + QStringList{"-F", m_server->configFile(m_relay->port())};
    }
    ProgramResult run(const QStringList &arguments) { return runProgram(trainscopePath(), withConfig(arguments)); }

    /// Runs the command, and calls `meanwhile` when that many bytes have passed.
    ProgramResult interrupt(const QStringList &arguments, qint64 bytes,
                            const std::function<void(QProcess &)> &meanwhile)
    {
        QProcess process;
        m_relay->holdAfter(bytes);
        process.start(trainscopePath(), withConfig(arguments));
        if (QTest::qWaitFor([this] { return m_relay->isHolding(); }, Patience))
            meanwhile(process);
        m_relay->release();
        process.waitForFinished(4 * Patience);
        return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1, process.readAllStandardOutput(),
                QString::fromUtf8(process.readAllStandardError())};
    }

    static void addHostKinds()
    {
        QTest::addColumn<SshServer::Options>("options");
        QTest::addColumn<bool>("hashes");
        using Options = SshServer::Options;
        QTest::newRow("usual") << Options{} << true;
        QTest::newRow("no scp, no dd") << Options{.lacks = {"scp", "dd"}} << true;
        QTest::newRow("scp and SFTP") << Options{.extraConfig = WithSftp, .lacks = {"dd", "tail"}} << true;
        QTest::newRow("no hash") << Options{.lacks = HashTools} << false;
        QTest::newRow("BusyBox") << Options{.busyBox = true} << true;
        QTest::newRow("fish") << Options{.shell = "fish"} << true;
        QTest::newRow("BSD") << Options{.scripts = bsdScripts()} << true;
        QTest::newRow("Dropbear") << Options{.isDropbear = true} << true;
        QTest::newRow("terminal") << Options{.isTerminalOnly = true} << true;
        QTest::newRow("own ssh") << Options{} << true;
        QTest::newRow("one session") << Options{.extraConfig = "MaxSessions 1\n"} << true;
        QTest::newRow("SFTP alone") << Options{.extraConfig = WithSftp + "ForceCommand internal-sftp\n"} << false;
    }

private slots:
    void init()
    {
        m_local.emplace();
        m_client.emplace("TRAINSCOPE_SSH_CLIENT",
                         QLatin1StringView(qstrcmp(QTest::currentDataTag(), "own ssh") == 0 ? "openssh" : "auto"));
    }

    void foldersGoBothWays_data() { addHostKinds(); }
    void foldersGoBothWays()
    {
        QFETCH(SshServer::Options, options);
        QFETCH(bool, hashes);
        serve(options);
        writeAll(remote("a dir"), awkwardFiles());
        QDir().mkpath(remote("a dir/nothing"));
        chmod(qPrintable(remote("a dir/big.bin")), 0444);
        chmod(qPrintable(remote("a dir/-rf")), 0755);

        ProgramResult result = run({"get", "box:a dir", local()});
        QCOMPARE(result.errors, "");
        QVERIFY(readAll(local("out/a dir")) == awkwardFiles());
        QVERIFY(QFileInfo(local("out/a dir/nothing")).isDir());
        VERIFY_HAS(QString::fromUtf8(result.output),
                   QString::fromUtf8(hashes ? "11 files · 3.1 MiB · verified" : "only the size was checked"));

        result = run({"put", local("out/a dir"), "box:new/place"});
        QCOMPARE(result.errors, "");
        QCOMPARE(result.status, 0);
        QVERIFY(readAll(remote("new/place/a dir")) == awkwardFiles());
        QVERIFY(QFileInfo(remote("new/place/a dir/-rf")).permission(QFile::ExeOwner));
        QVERIFY(!QFile::exists(remote("pwned")));

        const qint64 before = m_relay->bytesCarried();
        VERIFY_HAS(QString::fromUtf8(run({"get", "box:a dir/", local()}).output), "11 already there");
        QCOMPARE(run({"put", local("out/a dir"), "box:new/place"}).status, hashes ? 0 : 1);
        QVERIFY(m_relay->bytesCarried() - before < Mib);
        EVENTUALLY_EQUAL(m_server->sessionProcesses(), QStringList());
    }

    void cutsAndKillsEndInTheSameBytes_data() { addHostKinds(); }
    void cutsAndKillsEndInTheSameBytes()
    {
        QFETCH(SshServer::Options, options);
        serve(options);
        const QByteArray content = randomBytes(24 * Mib, 3);
        writeFile(remote("model.pt"), content);
        std::mt19937 random(6);
        const QStringList get = {"get", "box:model.pt", local() + u'/'};
        for (int i = 0; i < 2; ++i) {
            const qint64 before = bytesIn(local());
            interrupt(get, 3 * Mib + qint64(random() % (4 * Mib)), [&](QProcess &process) {
                EVENTUALLY(bytesIn(local()) > before);
                process.kill();
            });
            QVERIFY(!QFile::exists(local("out/model.pt")));
        }
        m_relay->cutAfter(3 * Mib + qint64(random() % (4 * Mib)));
        const ProgramResult result = run(get);
        QCOMPARE(result.status, 0);
        VERIFY_HAS(result.errors, "Reconnecting");
        QVERIFY(readAll(local()) == (Files{{"model.pt", content}}));

        m_relay->countUploads();
        const QStringList put = {"put", local("out/model.pt"), "box:up"};
        interrupt(put, 14 * Mib + qint64(random() % Mib), &QProcess::kill);
        QVERIFY(!QFile::exists(remote("up/model.pt")));
        EVENTUALLY_EQUAL(m_server->sessionProcesses(), QStringList());
        const qint64 before = m_relay->bytesCarried();
        m_relay->cutAfter(Mib + qint64(random() % Mib));
        QCOMPARE(run(put).status, 0);
        QVERIFY(readAll(remote("up")) == (Files{{"model.pt", content}}));
        QVERIFY(m_relay->bytesCarried() - before < content.size());
    }

    void aCutBeforeTheFirstByteAndAnOutageAreOutlasted()
    {
        serve();
        const QByteArray content = randomBytes(4 * Mib, 3);
        writeFile(remote("model.pt"), content);
        m_relay->cutAfter(10'000);
        QCOMPARE(run({"get", "box:model.pt", local("early/")}).status, 0);
        QVERIFY(readFile(local("early/model.pt")) == content);

        const ProgramResult result = interrupt({"get", "box:model.pt", local("late/")}, Mib, [this](QProcess &) {
            const int before = m_relay->connectionCount();
            m_server->stop();
            m_relay->cut();
            EVENTUALLY(m_relay->connectionCount() >= before + 4);
            m_server->start();
        });
        QCOMPARE(result.status, 0);
        QVERIFY(readFile(local("late/model.pt")) == content);
    }

    void aDamagedPartIsNotDelivered()
    {
        serve();
        const QByteArray content = randomBytes(8 * Mib, 4);
        writeFile(remote("m.pt"), content);
        const QStringList get = {"get", "box:m.pt", local() + u'/'};
        const auto leavePart = [&] {
            QDir(local()).removeRecursively();
            interrupt(get, 7 * Mib, [&](QProcess &process) {
                EVENTUALLY(bytesIn(local()) > 6 * Mib);
                process.kill();
            });
        };
        leavePart();
        const qint64 before = m_relay->bytesCarried();
        QCOMPARE(run(get).status, 0);
        QVERIFY(m_relay->bytesCarried() - before < 3 * Mib);

        leavePart();
        writeFile(local() + u'/' + filesIn(local()).front(), randomBytes(Mib, 5));
        QCOMPARE(run(get).status, 0);
        QVERIFY(readAll(local()) == (Files{{"m.pt", content}}));

        leavePart();
        writeFile(remote("m.pt"), "newer");
        QCOMPARE(run(get).status, 0);
        QCOMPARE(readAll(local()), (Files{{"m.pt", "newer"}}));
    }

    void aRewrittenSourceIsFetchedAgain_data()
    {
        QTest::addColumn<QStringList>("flags");
        QTest::addColumn<int>("mib");
        QTest::newRow("same size") << QStringList() << 48;
        QTest::newRow("unverified") << QStringList{"--no-verify"} << 48;
        QTest::newRow("shorter") << QStringList() << 1;
    }

    void aRewrittenSourceIsFetchedAgain()
    {
        QFETCH(QStringList, flags);
        QFETCH(int, mib);
        serve();
        // It is larger than the window, so the host has yet to read its end.
        writeFile(remote("last.pt"), randomBytes(48 * Mib, 7));
        const QByteArray newer = randomBytes(mib * Mib, 8);
        const ProgramResult result = interrupt(QStringList{"get", "box:last.pt", local("copy.pt")} + flags, Mib,
                                               [&](QProcess &) { writeFile(remote("last.pt"), newer); });
        QCOMPARE(result.errors, "");
        QVERIFY(readAll(m_local->path()) == (Files{{"copy.pt", newer}}));
    }

    void aVanishedSourceIsAnError()
    {
        serve();
        writeAll(remote("d"), {{"a", randomBytes(4 * Mib, 9)}, {"b", "kept"}});
        const ProgramResult result =
            interrupt({"get", "box:d", local()}, Mib, [&](QProcess &) { QFile::remove(remote("d/a")); });
        QCOMPARE(result.status, 1);
        VERIFY_HAS(result.errors, "d/a vanished");
        QCOMPARE(readAll(local()), (Files{{"d/b", "kept"}}));
    }

    void aGrowingSourceIsNeverDelivered()
    {
        serve();
        const Relay slow(m_server->port(), std::chrono::milliseconds(60));
        QTimer writer;
        connect(&writer, &QTimer::timeout, this, [this] { appendToFile(remote("m.pt"), "more"); });
        appendToFile(remote("m.pt"), "first");
        writer.start(1);
        const ProgramResult result =
            runProgram(trainscopePath(), {"get", "box:m.pt", local() + u'/', "-F", m_server->configFile(slow.port())});
        VERIFY_HAS(result.errors, "changed each time");
        QCOMPARE(filesIn(local()), QStringList());
    }

    void aFullDiskIsReportedAndResumed()
    {
        serve();
        const QByteArray content = randomBytes(4 * Mib, 10);
        writeFile(remote("m.pt"), content);
        const QStringList get = {"get", "box:m.pt", local() + u'/'};
        // A limit on the size of files stands in for the disk.
        ProgramResult result =
            runProgram("sh", QStringList{"-c", "trap '' XFSZ; ulimit -f 2000; exec \"$@\"", "sh", trainscopePath()}
                                 + withConfig(get));
        QCOMPARE(result.status, 1);
        VERIFY_HAS(result.errors, "Free some space");
        QVERIFY(!QFile::exists(local("out/m.pt")));
        QCOMPARE(run(get).status, 0);
        QVERIFY(readAll(local()) == (Files{{"m.pt", content}}));

        QVERIFY(QFile::resize(writeFile(remote("sparse"), {}),
                              QStorageInfo(local()).bytesAvailable() + (qint64(50) << 30)));
        VERIFY_HAS(run({"get", "box:sparse", local()}).errors, "not enough space");
        VERIFY_HAS(run({"put", remote("sparse"), "box:up"}).errors, "not enough space");
        QCOMPARE(filesIn(local()), QStringList{"m.pt"});
    }

    void nothingIsOverwrittenSilently()
    {
        serve();
        writeAll(remote("d"), {{"same size", "theirs"}, {"other", "theirs"}, {"new", "1"}});
        writeAll(local("out/d"), {{"same size", "my own"}, {"other", "mine"}});
        const ProgramResult result = run({"get", "box:d", local()});
        QCOMPARE(result.status, 1);
        VERIFY_HAS(result.errors, "2 files exist with other content");
        QCOMPARE(readAll(local("out/d")), (Files{{"same size", "my own"}, {"other", "mine"}, {"new", "1"}}));

        QCOMPARE(run({"put", local("out/d"), "box:up"}).status, 0);
        QCOMPARE(run({"get", "box:d", local(), "--overwrite"}).status, 0);
        QCOMPARE(readAll(local("out/d")), readAll(remote("d")));
        VERIFY_HAS(run({"put", local("out/d"), "box:up"}).errors, "--overwrite");
        QCOMPARE(readFile(remote("up/d/same size")), "my own");
        QCOMPARE(run({"put", local("out/d"), "box:up", "--overwrite"}).status, 0);
        QCOMPARE(readAll(remote("up/d")), readAll(remote("d")));
    }

    void linksNeverLeadOutside()
    {
        serve();
        writeAll(remote({}), {{"d/sub/a", "1"}, {"blob", "2"}});
        QFile::link("../blob", remote("d/weights"));
        QFile::link(remote("d"), remote("d/loop"));
        QFile::link("nowhere", remote("d/dangling"));
        const ProgramResult result = run({"get", "box:d", local()});
        QCOMPARE(result.status, 0);
        VERIFY_HAS(result.errors, "d/loop was left out");
        QCOMPARE(readAll(local()), (Files{{"d/sub/a", "1"}, {"d/weights", "2"}}));
        QVERIFY(!QFileInfo(local("out/d/weights")).isSymLink());

        QDir().mkpath(local("second/d"));
        QDir().mkpath(local("elsewhere"));
        QFile::link(local("elsewhere"), local("second/d/sub"));
        VERIFY_HAS(run({"get", "box:d", local("second")}).errors, "could lead outside");
        QCOMPARE(filesIn(local("elsewhere")), QStringList());
    }

    void namesFromTheServerAreNotTrusted()
    {
        serve({.lacks = {"scp", "stat"}});
        const auto install = [this](const QString &name, const QByteArray &script) {
            writeScript(m_server->path("programs/" + name), script);
        };
        writeFile(remote("d/a"), "12345");
        install("scp", "printf 'C0644 5 ../../escaped\\n12345\\0'");
        install("stat", "exec /usr/bin/stat \"$@\"");
        QCOMPARE(run({"get", "box:d", local("in/out")}).errors, "");
        QCOMPARE(filesIn(m_local->path()), QStringList{"in/out/d/a"});

        install("stat", "/usr/bin/stat \"$@\" | sed 's|/d/a$|/d/../../escaped|'");
        VERIFY_HAS(run({"get", "box:d", local("in/out")}).errors, "not inside");
        QCOMPARE(filesIn(m_local->path()), QStringList{"in/out/d/a"});
    }

    void aFolderBecomesOneTar()
    {
        serve();
        writeAll(remote("d"), awkwardFiles());
        const QStringList get = {"get", "--tar", "box:d", local() + u'/'};
        interrupt(get, 2 * Mib, [&](QProcess &process) {
            EVENTUALLY(bytesIn(local()) > Mib);
            process.kill();
        });
        QCOMPARE(run(get).errors, "");
        QCOMPARE(filesIn(local()), QStringList{"d.tar"});
        VERIFY_HAS(QString::fromUtf8(run(get).output), "1 already there");
        QCOMPARE(runProgram("tar", {"-xf", local("out/d.tar"), "-C", local()}).errors, "");
        QVERIFY(readAll(local("out/d")) == awkwardFiles());
        QCOMPARE(filesIn(m_server->home()).size(), awkwardFiles().size());
    }

    void manyFilesAndGbkNames()
    {
        serve();
        Files files;
        for (int i = 0; i < 900; ++i)
            files.insert(QString::number(i), randomBytes(i, i));
        writeAll(remote("d"), files);
        QCOMPARE(runProgram("sh", {"-c", "printf x >\"$0/$(printf '\\304\\243\\320\\315')\"", remote("d")}).status, 0);
        files.insert(QStringLiteral("模型"), "x");
        QCOMPARE(run({"get", "box:d", local(), "--no-verify"}).errors, "");
        QVERIFY(readAll(local("out/d")) == files);
        runProgram("rm", {"-r", remote("d")});
    }

    void aHashEndsWithItsConnection_data()
    {
        QTest::addColumn<QStringList>("lacks");
        QTest::addColumn<QString>("tool");
        QTest::newRow("a large file gets the fastest tool") << QStringList() << "openssl";
        QTest::newRow("no openssl") << QStringList{"openssl"} << "sha256sum";
    }

    void aHashEndsWithItsConnection()
    {
        QFETCH(QStringList, lacks);
        QFETCH(QString, tool);
        serve({.lacks = lacks});
        QVERIFY(QFile::resize(writeFile(remote("huge"), {}),
                              std::min(QStorageInfo(m_local->path()).bytesAvailable() / 2, qint64(30) << 30)));
        QProcess process;
        m_relay->holdAfter(Mib);
        process.start(trainscopePath(), withConfig({"get", "box:huge", local()}));
        EVENTUALLY(m_relay->isHolding()); // Before that, each tool is only tried.
        m_relay->release();
        EVENTUALLY(m_server->sessionProcesses().contains(tool));
        process.kill();
        process.waitForFinished();
        EVENTUALLY_EQUAL(m_server->sessionProcesses(), QStringList());
    }

    void badInputIsExplained()
    {
        serve();
        chmod(qPrintable(writeFile(remote("d/secret"), "x")), 0);
        VERIFY_HAS(run({"get", "box:d", local()}).errors, "d/secret: Permission denied");
        VERIFY_HAS(run({"get", "box:absent", local()}).errors, "absent does not exist");
        VERIFY_HAS(run({"get", "box:/dev/null", local()}).errors, "neither a file nor a folder");
        VERIFY_HAS(run({"put", local("absent"), "box:"}).errors, "does not exist");
        VERIFY_HAS(run({"put", writeFile(local("f"), "1"), "box:d/secret/x"}).errors, "Cannot write on the host");
        QCOMPARE(filesIn(local()), QStringList());
        for (const QStringList &arguments : {QStringList{"get", "box:a"},
                                             {"get", "a", "b"},
                                             {"get", "box:a", "other:b", "c"},
                                             {"get", "box:a", "box:b"},
                                             {"put", "a", "b"}})
            QCOMPARE(run(arguments).status, 2);
    }
};

TRAINSCOPE_TEST(CopyCommandsTest)

} // namespace trainscope::test

#include "CopyCommandsTest.moc"
