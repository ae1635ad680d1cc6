#include "core/base/Files.h"
#include "core/base/Platform.h"
#include "core/host/LocalHost.h"
#include "core/logs/LogFollower.h"
#include "core/logs/Mirror.h"
#include "tests/support/Encoders.h"
#include "tests/support/Testing.h"

#include <QSignalSpy>

#ifdef Q_OS_UNIX
#include <csignal>
#include <sys/resource.h>
#endif

namespace trainscope::test {

using namespace std::chrono_literals;

namespace {

/// Lets something happen just before a file is next read from its start.
class WatchedHost : public LocalHost
{
public:
    QHash<QString, std::function<Result<>()>> beforeOpening;

    void read(const QString &path, ByteRange range, Reply<QByteArray> reply) override
    {
        const auto event = range.offset == 0 ? beforeOpening.take(path) : nullptr;
        if (const Result<> outcome = event ? event() : Result<>(); !outcome)
            return reply.post(fail(outcome.error()));
        LocalHost::read(path, range, reply);
    }
};

/// A follower that writes to a mirror, as a run's does.
struct Following
{
    WatchedHost host;
    LogPoller poller{host, 20ms};
    QString folder;
    Mirror mirror;
    LogFollower follower;
    int polls = 0;

    Following(const QString &path, const QString &mirrorFolder)
        : folder(mirrorFolder)
        , mirror(*Mirror::open(mirrorFolder))
        , follower(poller, path, *mirror.position(),
                   [this](const Chunk &chunk, const Reply<void> &reply) { reply.post(mirror.append(chunk)); })
    {
        poller.watch(path, &host, [this](const auto &) { ++polls; });
    }

    /// What has been mirrored, with "|" where a file starts.
    QByteArray text() const
    {
        QByteArray all;
        for (qint64 offset = 0; offset < mirror.size();) {
            const Chunk chunk = *mirror.read(offset, mirror.size());
            all += (chunk.startsFile ? "|" : "") + chunk.bytes;
            offset += chunk.bytes.size();
        }
        return all;
    }
};

} // namespace

class FollowerTest : public QObject
{
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;
    std::optional<Following> m_following;
    QString m_log;

    void restart() { m_following.emplace(m_log, m_folder->filePath("mirror")); }

    /// As logrotate does, with room for two old files.
    void rotate(const QByteArray &content)
    {
        QFile::rename(m_log + ".1", m_log + ".2");
        QFile::rename(m_log, m_log + ".1");
        writeFile(m_log, content);
    }

private slots:
    void init()
    {
        m_folder.emplace();
        m_log = writeFile(m_folder->filePath("logs/train.log"), "one\ntwo\n");
        restart();
        EVENTUALLY_EQUAL(m_following->text(), "one\ntwo\n");
    }

    void cleanup() { m_following.reset(); }

#ifdef Q_OS_UNIX
    void followsARealWriter()
    {
        const QByteArray expected = "one\ntwo\n" + runProgram("seq", {"1", "600000"}).output;
        QCOMPARE(runProgram("sh", {"-c", "seq 1 600000 >>\"$0\"", m_log}).status, 0);
        EVENTUALLY_EQUAL(m_following->mirror.size(), expected.size());
        QVERIFY(m_following->text() == expected);
    }
#endif

    void resumesFromTheMirror()
    {
        m_following.reset();
        appendToFile(m_log, "three\nfou");
        restart();
        EVENTUALLY_EQUAL(m_following->text(), "one\ntwo\nthree\nfou");
    }

    void waitsForAMissingFile()
    {
        QFile::remove(m_log);
        EVENTUALLY(m_following->follower.problem());
        QCOMPARE(m_following->follower.problem()->kind, Error::Kind::NotFound);
        writeFile(m_log, "one\ntwo\nthree\n");
        EVENTUALLY_EQUAL(m_following->text(), "one\ntwo\nthree\n");
        EVENTUALLY(!m_following->follower.problem());
    }

    void aLongerCopyGoesOn()
    {
        QVERIFY(platform::replaceFile(writeFile(m_log + "~tmp", "one\ntwo\nthree\n"), m_log));
        EVENTUALLY_EQUAL(m_following->text(), "one\ntwo\nthree\n");
    }

    void anotherFileStartsOver_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::newRow("shorter") << QByteArray("1\n");
        QTest::newRow("a prefix") << QByteArray("one\n");
        QTest::newRow("longer") << QByteArray("uno\ndos\ntres\n");
    }

    void anotherFileStartsOver()
    {
        QFETCH(QByteArray, content);
        writeFile(m_log, content);
        EVENTUALLY_EQUAL(m_following->text(), "one\ntwo\n|" + content);
        restart();
        appendToFile(m_log, "more\n");
        EVENTUALLY_EQUAL(m_following->text(), "one\ntwo\n|" + content + "more\n");
    }

    void aRenamedFileIsReadToItsEnd()
    {
        appendToFile(m_log, "last\n");
        QFile::rename(m_log, m_folder->filePath("logs/archived"));
        writeFile(m_log, "new\n");
        EVENTUALLY_EQUAL(m_following->text(), "one\ntwo\nlast\n|new\n");
    }

    void rotationsWhileAwayAreAllRead()
    {
        m_following.reset();
        writeFile(m_log + ".4", "an older run\n");
        writeFile(m_log + ".3", "one\ntwo\nthree\n"); // Copied, as logrotate's copytruncate does.
        writeFile(m_log + ".2", "four\n");
        writeFile(m_log + ".1", "five\n");
        writeFile(m_log, "six\n");
        restart();
        EVENTUALLY_EQUAL(m_following->text(), "one\ntwo\nthree\n|four\n|five\n|six\n");
    }

#ifdef Q_OS_UNIX
    void compressedRotationsAreRead_data()
    {
        QTest::addColumn<QString>("program");
        for (const char *program : {"gzip", "zstd --rm -q", "xz", "bzip2"})
            QTest::newRow(program) << program;
    }

    void compressedRotationsAreRead()
    {
        QFETCH(QString, program);
        const QByteArray known = "one\ntwo\n" + randomBytes(1'500'000, 1).toHex();
        const QByteArray missed = randomBytes(1'500'000, 2).toHex();
        writeFile(m_log, known);
        EVENTUALLY_EQUAL(m_following->mirror.size(), known.size());
        m_following.reset();
        writeFile(m_log + ".3", known.left(5000) + "an older run");
        writeFile(m_log + ".2", known + missed);
        writeFile(m_log + ".1", "four\n");
        writeFile(m_log, "five\n");
        QCOMPARE(runProgram("sh", {"-c", program + " \"$0\".?", m_log}).status, 0);
        restart();
        EVENTUALLY(m_following->follower.hasCaughtUp());
        QVERIFY(m_following->text() == known + missed + "|four\n|five\n");
    }
#endif

    void rotationsAreFoundWhereLogrotatePutsThem_data()
    {
        QTest::addColumn<QString>("name");
        QTest::newRow("extension") << "train.%1.log.gz";
        QTest::newRow("olddir") << "archive/train.log.%1.gz";
    }

    void rotationsAreFoundWhereLogrotatePutsThem()
    {
        QFETCH(QString, name);
        m_following.reset();
        writeFile(joinPath(parentPath(m_log), name.arg(2)), gzipped("one\ntwo\nthree\n"));
        writeFile(joinPath(parentPath(m_log), name.arg(1)), gzipped("four\n"));
        writeFile(m_log, "five\n");
        restart();
        EVENTUALLY_EQUAL(m_following->text(), "one\ntwo\nthree\n|four\n|five\n");
    }

    void aRotationOutlivesTheOneThatWasBeingRead()
    {
        m_following.reset();
        backdate(writeFile(m_log + ".2", "long ago\n"), 3600);
        backdate(writeFile(m_log + ".1", "four\n"), -60);
        writeFile(m_log, "five\n");
        restart();
        EVENTUALLY_EQUAL(m_following->text(), "one\ntwo\n|four\n|five\n");
    }

    void aLogThatIsCompressedAtItsEndIsReadToThatEnd()
    {
        writeFile(m_log + ".gz", gzipped("one\ntwo\nlast\n"));
        QFile::remove(m_log);
        EVENTUALLY_EQUAL(m_following->text(), "one\ntwo\nlast\n");
        writeFile(m_log, "new\n");
        EVENTUALLY_EQUAL(m_following->text(), "one\ntwo\nlast\n|new\n");
    }

    void aDamagedRotationIsReportedAndPassed()
    {
        m_following.reset();
        writeFile(m_log + ".2", "one\ntwo\n");
        writeFile(m_log + ".1.gz", gzipped("three\n").chopped(4));
        writeFile(m_log, "four\n");
        restart();
        const QSignalSpy notices(&m_following->follower, &LogFeed::noticed);
        EVENTUALLY_EQUAL(m_following->text(), "one\ntwo\n|three\n|four\n");
        VERIFY_HAS(notices.value(0).value(0).toString(), "train.log.1.gz: The compressed file ends early");
    }

    void aNewLogBeginsInItsOlderRotations_data()
    {
        QTest::addColumn<QString>("suffixes");
        QTest::addColumn<QByteArray>("text");
        QTest::newRow("numbers") << ".1 .2.gz .7" << QByteArray(".2.gz|.1|now");
        QTest::newRow("dates") << "-20260102 -20260101.gz .bak" << QByteArray("-20260101.gz|-20260102|now");
        QTest::newRow("ranks") << ".0 .1" << QByteArray("now");
    }

    void aNewLogBeginsInItsOlderRotations()
    {
        QFETCH(QString, suffixes);
        const QString log = writeFile(m_folder->filePath("other/a.log"), "now");
        for (const QString &suffix : suffixes.split(u' '))
            writeFile(log + suffix, suffix.endsWith(".gz") ? gzipped(suffix.toUtf8()) : suffix.toUtf8());
        for (int start = 0; start < 2; ++start) {
            m_following.emplace(log, m_folder->filePath("other mirror"));
            EVENTUALLY(m_following->follower.hasCaughtUp());
            QTEST(m_following->text(), "text");
        }
    }

    void aFileThatWasLastSeenEmptyIsNotSkipped()
    {
        rotate({});
        EVENTUALLY_EQUAL(m_following->follower.bytesDelivered(), 0);
        const int polls = m_following->polls;
        EVENTUALLY(m_following->polls > polls + 5);
        appendToFile(m_log, "three\n");
        rotate("four\n");
        EVENTUALLY_EQUAL(m_following->text(), "one\ntwo\n|three\n|four\n");
    }

    void aRotationDuringTheCatchUpLosesNothing()
    {
        m_following->host.beforeOpening[m_log] = [this] {
            rotate("four\n");
            return Result<>();
        };
        rotate("three\n");
        EVENTUALLY_EQUAL(m_following->text(), "one\ntwo\n|three\n|four\n");
    }

    void aCutBetweenTwoRotatedFilesLosesNothing()
    {
        m_following->host.beforeOpening[m_log + ".1"] = [] { return fail(Error{"cut", {}, Error::Kind::Unreachable}); };
        rotate("three\n");
        rotate("four\n");
        EVENTUALLY_EQUAL(m_following->text(), "one\ntwo\n|three\n|four\n");
    }

    void zerosAreReadAgain()
    {
        // The text takes the place of the zeros as soon as the follower has stopped short of them.
        connect(&m_following->follower, &LogFollower::changed, this, [this] {
            if (QFile file(m_log);
                m_following->text().endsWith("th") && file.open(QIODevice::ReadWrite) && file.seek(10))
                file.write("ree");
        });
        appendToFile(m_log, QByteArray("th\0\0\0\n", 6));
        EVENTUALLY_EQUAL(m_following->text(), "one\ntwo\nthree\n");

        appendToFile(m_log, QByteArray("\0\0lasting\n", 10));
        EVENTUALLY(m_following->text().endsWith("lasting\n"));
    }

#ifdef Q_OS_UNIX
    void aFullDiskLosesNothing()
    {
        const QByteArray more(8000, 'x');
        appendToFile(m_log, more);
        rlimit usual = {};
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit small = {4000, usual.rlim_max};
        signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &small);
        const bool reported = QTest::qWaitFor([this] { return m_following->follower.problem().has_value(); }, Patience);
        setrlimit(RLIMIT_FSIZE, &usual);

        QVERIFY(reported);
        VERIFY_HAS(m_following->follower.problem()->text(), "Free some space");
        QCOMPARE(readFile(Mirror::dataPath(m_following->folder)), "one\ntwo\n");
        EVENTUALLY_EQUAL(m_following->text(), "one\ntwo\n" + more);
    }
#endif

    void aNewerMirrorIsLeftAlone()
    {
        writeFile(m_folder->filePath("mirror/mirror.yaml"), "version: 2\n");
        VERIFY_HAS(errorText(Mirror::open(m_folder->filePath("mirror"))), "newer Trainscope");
    }
};

TRAINSCOPE_TEST(FollowerTest)

} // namespace trainscope::test

#include "FollowerTest.moc"
