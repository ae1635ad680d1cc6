#include "core/workspace/Workspace.h"
#include "tests/support/Commands.h"
#include "tests/support/Minio.h"
#include "tests/support/Relay.h"
#include "tests/support/TestWindow.h"

#include <QDir>
#include <QLineEdit>

namespace trainscope::test {

/// Against a real MinIO, through a relay.
class StorageTest : public QObject
{
    Q_OBJECT

    static constexpr qsizetype Mib = 1 << 20;

    std::optional<Minio> m_minio;
    std::optional<Relay> m_relay;
    std::optional<MinioVariables> m_variables;
    std::optional<QTemporaryDir> m_folder;

    QString local(const QString &name = {}) const { return m_folder->filePath("out/" + name); }
    QStringList getting(const QString &key) const { return {"get", "s3://runs/" + key, local()}; }
    static ProgramResult run(const QStringList &arguments) { return runProgram(trainscopePath(), arguments); }

private slots:
    void initTestCase() { m_minio.emplace(); }
    void cleanupTestCase() { m_minio.reset(); }

    void init()
    {
        m_folder.emplace();
        QDir().mkpath(local());
        m_variables.reset();
        m_variables.emplace(m_relay.emplace(m_minio->port()).port());
    }

    void aLogReadsAsItsLocalCopyDoes()
    {
        const QString key = QStringLiteral("odd/训练 a+b&c=%41/train.log");
        m_minio->put(key, lossLines(1, 50));
        const ProgramResult remote = run({"metrics", "s3://runs/" + key});
        QCOMPARE(remote.errors, "");
        QCOMPARE(remote.output, run({"metrics", writeFile(local("train.log"), lossLines(1, 50))}).output);
    }

    void foldersAndPatternsGiveRuns()
    {
        m_minio->put("sweep/a/train.log", lossLines(1, 5));
        m_minio->put("sweep/b/train.log", lossLines(1, 9));
        QCOMPARE(runsIn("s3://runs/sweep/*/train.log"), (QStringList{"a", "b"}));
        QCOMPARE(run({"metrics", "s3://runs/sweep/b"}).output, run({"metrics", "s3://runs/sweep/b/train.log"}).output);
    }

    void aLongerCopyCostsOnlyItsNewBytes()
    {
        m_minio->put("live/train.log", lossLines(1, 20'000));
        TestWindow ui(m_folder->filePath("profile"));
        QVERIFY(ui.enter("Paste your ssh command", "s3://runs/live/train.log"));
        EVENTUALLY(ui.plotted("Loss") == lossValues(1, 20'000));

        const qint64 before = m_relay->bytesCarried();
        m_minio->put("live/train.log", lossLines(1, 20'010));
        EVENTUALLY(ui.plotted("Loss") == lossValues(1, 20'010));
        QCOMPARE_LT(m_relay->bytesCarried() - before, lossLines(1, 20'000).size() / 4);

        m_relay->cut();
        m_minio->put("live/train.log", lossLines(1, 20'020));
        EVENTUALLY(ui.plotted("Loss") == lossValues(1, 20'020));
    }

    void typedKeysAreKeptOnlyInTheKeychain()
    {
        m_variables.reset();
        m_minio->put("typed/train.log", lossLines(1, 5));
        MemoryStore keychain;
        std::optional<TestWindow> ui(std::in_place, m_folder->filePath("profile"), &keychain);
        QVERIFY(ui->enter("Paste your ssh command", "s3://runs/typed/train.log"));
        EVENTUALLY(ui->find<QLineEdit>("Endpoint"));
        ui->find<QLineEdit>("Endpoint")->setText(Minio::endpointAt(m_minio->port()));
        ui->find<QLineEdit>("Access key (AK)")->setText(Minio::AccessKey);
        QVERIFY(ui->enter("Secret key (SK)", "wrong"));
        EVENTUALLY(ui->text().contains("does not accept the keys"));
        QVERIFY(keychain.secrets.isEmpty());
        QVERIFY(ui->enter("Secret key (SK)", Minio::SecretKey));
        EVENTUALLY_EQUAL(ui->plotted("Loss"), lossValues(1, 5));

        ui.reset();
        m_minio->put("typed/train.log", lossLines(1, 8));
        ui.emplace(m_folder->filePath("profile"), &keychain);
        EVENTUALLY_EQUAL(ui->plotted("Loss"), lossValues(1, 8));
        QCOMPARE(runProgram("grep", {"-r", "battery", m_folder->path(), QDir::homePath()}).output, QByteArray());
    }

    void aProfileGivesTheKeys()
    {
        m_variables.reset();
        m_minio->put("profile/train.log", lossLines(1, 5));
        VERIFY_HAS(run({"metrics", "s3://runs/profile/train.log"}).errors, "There are no keys for s3://runs");

        const ScopedVariable profile("AWS_PROFILE", "lab");
        const ScopedVariable config("AWS_CONFIG_FILE",
                                    writeFile(local("config"), "[profile lab]\r\nendpoint_url = "
                                                                   + Minio::endpointAt(m_minio->port()).toUtf8()));
        const ScopedVariable keys(
            "AWS_SHARED_CREDENTIALS_FILE",
            writeFile(
                local("keys"),
                "[default]\naws_access_key_id=other\n\n[lab]\naws_access_key_id = tester\naws_secret_access_key = "
                    + QByteArray(Minio::SecretKey)));
        QCOMPARE(run({"metrics", "s3://runs/profile/train.log"}).status, 0);
        VERIFY_HAS(run({"metrics", "s3://absent/train.log"}).errors, "has no bucket absent");
        VERIFY_HAS(run({"metrics", "s3://runs/absent.log"}).errors, "s3://runs/absent.log");
    }

    void aPathInALogBecomesItsCheckpointFolder()
    {
        m_minio->put("saved/net-1_5.ckpt", "weights");
        TestWindow ui(m_folder->path());
        ui.open(writeFile(m_folder->filePath("job/train.log"),
                          "Namespace(lr=0.1, epochs=3, train_url='obs://runs/saved')\n" + lossLines(1, 5)));
        ui.showTab("Checkpoints");
        QVERIFY(ui.selectRow("Checkpoints", "net-1_5.ckpt"));
        EVENTUALLY(!ui.tableText("Checkpoints").contains("written"));
        QVERIFY(ui.click("Download"));
        EVENTUALLY_EQUAL(readFile(m_folder->filePath("downloads/job/net-1_5.ckpt")), "weights");
    }

    void aDownloadSaysWhatWasVerified()
    {
        const QByteArray content = randomBytes(3 * Mib, 1);
        m_minio->put("whole.pt", content);
        m_minio->putInParts("parts.pt", content);
        VERIFY_HAS(QString::fromUtf8(run(getting("whole.pt")).output), "verified by MD5");
        VERIFY_HAS(QString::fromUtf8(run(getting("parts.pt")).output), "but not the content");
        QVERIFY(readFile(local("whole.pt")) == content && readFile(local("parts.pt")) == content);

        // Without a checksum, a file of the same size and another time is not known to be the same.
        backdate(writeFile(local("parts.pt"), randomBytes(3 * Mib, 2)), 60);
        QCOMPARE(run(getting("parts.pt")).status, 1);
        QVERIFY(readFile(local("parts.pt")) == randomBytes(3 * Mib, 2));
    }

    void listingsArePaged()
    {
        m_minio->putMany("many/part-", 1050);
        QCOMPARE(run(getting("many")).errors, "");
        QCOMPARE(filesIn(local("many")).size(), 1050);
    }

    void aDownloadSurvivesCutsAndResumes()
    {
        const QByteArray content = randomBytes(40 * Mib, 3);
        m_minio->put("cut.pt", content);
        m_relay->cutAfter(5 * Mib);
        QCOMPARE(run(getting("cut.pt")).status, 0);
        QVERIFY(readFile(local("cut.pt")) == content && QFile::remove(local("cut.pt")));

        m_relay->limitEachConnection(2 * Mib);
        QProcess first;
        first.start(trainscopePath(), getting("cut.pt"));
        EVENTUALLY(QFileInfo(local(filesIn(local()).value(0))).size() > 15 * Mib);
        first.kill();
        first.waitForFinished();
        QVERIFY(!QFile::exists(local("cut.pt")));

        Relay second(m_minio->port());
        const MinioVariables variables(second.port());
        VERIFY_HAS(QString::fromUtf8(run(getting("cut.pt")).output), "verified by MD5");
        QVERIFY(readFile(local("cut.pt")) == content);
        QCOMPARE_LT(second.bytesCarried(), 26 * Mib);
    }

    void twoVersionsAreNeverMixed_data()
    {
        QTest::addColumn<bool>("isKilled");
        QTest::newRow("while it runs") << false;
        QTest::newRow("between two runs") << true;
    }

    void twoVersionsAreNeverMixed()
    {
        QFETCH(bool, isKilled);
        m_minio->putInParts("last.pt", randomBytes(40 * Mib, 4));
        m_relay->limitEachConnection(Mib);
        QProcess first;
        first.start(trainscopePath(), getting("last.pt"));
        EVENTUALLY(!filesIn(local()).isEmpty() && QFileInfo(local(filesIn(local())[0])).size() > Mib);
        if (isKilled)
            first.kill();
        m_minio->putInParts("last.pt", randomBytes(40 * Mib, 5));
        m_relay->limitEachConnection(0);
        m_relay->cut();
        EVENTUALLY(first.state() == QProcess::NotRunning);

        QVERIFY(!QFile::exists(local("last.pt")) || readFile(local("last.pt")) == randomBytes(40 * Mib, 5));
        if (!QFile::exists(local("last.pt")))
            QCOMPARE(run(getting("last.pt")).errors, "");
        QVERIFY(readFile(local("last.pt")) == randomBytes(40 * Mib, 5));
        QCOMPARE(filesIn(local()), QStringList{"last.pt"});
    }
};

TRAINSCOPE_TEST(StorageTest)

} // namespace trainscope::test

#include "StorageTest.moc"
