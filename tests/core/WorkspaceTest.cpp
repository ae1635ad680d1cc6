#include "core/demo/DemoHost.h"
#include "core/runs/RunStatus.h"
#include "core/workspace/JobFile.h"
#include "tests/support/ScriptedPrompter.h"
#include "tests/support/TestWindow.h"
#include "tests/support/Testing.h"

#include <QDirIterator>
#include <QStringEncoder>

namespace trainscope::test {

class WorkspaceTest : public QObject
{
    Q_OBJECT

    ScriptedPrompter m_prompter;
    std::optional<QTemporaryDir> m_folder;

    QString path(const QString &name) const { return m_folder->filePath(name); }

    std::unique_ptr<Workspace> open(const QString &file = "workspace.yaml")
    {
        return std::make_unique<Workspace>(Workspace::Options{path(file), path("mirrors"), path("rules.yaml")},
                                           m_prompter);
    }

    static Values lossOf(const Run &run) { return valuesOf(run.headline(Role::Loss, Phase::Train)); }

    qint64 mirrorBytes() const
    {
        qint64 bytes = 0;
        for (QDirIterator files(path("mirrors"), {"log"}, QDir::Files, QDirIterator::Subdirectories); files.hasNext();)
            bytes += files.nextFileInfo().size();
        return bytes;
    }

private slots:
    void init() { m_folder.emplace(); }

    void aJobKeepsItsKeys()
    {
        const JobEntries entries = {{"pid", "41"},
                                    {"started", "977"},
                                    {"began", "1700000000"},
                                    {"folder", "/data"},
                                    {"command", "python a.py"},
                                    {"writes", "/data/a.log"},
                                    {"site", "n1"},
                                    {"found", "true"},
                                    {"rank pod-0", "0"},
                                    {"path restart 1 output", "/o"},
                                    {"foreseen", "/f"},
                                    {"state", "failed"},
                                    {"ended", "1700000900"},
                                    {"detail", "Killed"},
                                    {"cause", "host_oom"},
                                    {"probably", "true"}};
        const JobMemory job = jobFromEntries(entries);
        QCOMPARE(job.pid, 41);
        QCOMPARE(job.ending, JobState::failed({Cause::Kind::HostOom, "Killed", false}));
        QCOMPARE(entriesOfJob(job), entries);
    }

    void theFileKeepsEveryField()
    {
        const WorkspaceFile file{"w1",
                                 {{"h1",
                                   "null",
                                   {"gpu.example.org", "me", 2200, {"IdentityFile \"/a b\"", "ProxyJump j"}, "/config"},
                                   false}},
                                 {{"r1",
                                   "h1",
                                   QStringLiteral("训练: #1"),
                                   "~",
                                   true,
                                   {"a.log", "b/c.csv"},
                                   3,
                                   false,
                                   64,
                                   {{"train:l", "123"}},
                                   {"eval:x"}}},
                                 {{"theme", "dark"}, {"pinned_charts", "a\nb"}, {"empty", ""}}};
        QVERIFY(file.save(path("w.yaml")));
        QVERIFY(WorkspaceFile::load(path("w.yaml")) == file);
    }

    void theFileOpensAsEditorsSaveIt_data()
    {
        const QString text = QStringLiteral("version: 1\nid: w\nruns:\n  - id: r\n    path: /a\n    name: 训练\n");
        const auto encoded = [&text](QStringEncoder::Encoding encoding) -> QByteArray {
            return QStringEncoder(encoding, QStringEncoder::Flag::WriteBom).encode(text);
        };
        QTest::addColumn<QByteArray>("content");
        QTest::newRow("CRLF") << text.toUtf8().replace("\n", "\r\n");
        QTest::newRow("no last newline") << text.toUtf8().trimmed();
        QTest::newRow("trailing spaces") << text.toUtf8().replace("\n", "  \n\n");
        QTest::newRow("UTF-8 with BOM") << encoded(QStringEncoder::Utf8);
        QTest::newRow("UTF-16LE") << encoded(QStringEncoder::Utf16LE);
        QTest::newRow("UTF-16BE") << encoded(QStringEncoder::Utf16BE);
        QTest::newRow("GBK") << text.toUtf8().replace("训练", "\xd1\xb5\xc1\xb7");
    }

    void theFileOpensAsEditorsSaveIt()
    {
        QFETCH(QByteArray, content);
        const Result<WorkspaceFile> file = WorkspaceFile::load(writeFile(path("w.yaml"), content));
        QVERIFY(file);
        QCOMPARE(file->runs.size(), 1);
        QCOMPARE(file->runs.front().name, QStringLiteral("训练"));
        QCOMPARE(file->runs.front().path, "/a");
    }

    void format1AlwaysOpens()
    {
        copyFiles(fixturePath("format1"), m_folder->path());
        const std::unique_ptr<Workspace> workspace = open();
        QCOMPARE(workspace->problem(), std::nullopt);
        QCOMPARE(workspace->machines().back()->spec().target.label(), "me@127.0.0.1:2200");
        const Run &run = *workspace->runs().front();
        EVENTUALLY_EQUAL(lossOf(run), (Values{4.5, 3.25, 2}));
        QCOMPARE(run.files().front()->text().lineCount(), 3);
        QCOMPARE(run.metrics().batchSize(), 32);
        QCOMPARE(RunStatus::of(run, run.lastWritten()).state, RunStatus::State::Offline);
    }

    void aRunOutlivesItsLog()
    {
        const QString log = writeFile(path("a.log"), lossLines(1, 50));
        {
            const std::unique_ptr<Workspace> workspace = open();
            const Run &run = workspace->addRun(workspace->localMachine(), log);
            QCOMPARE(&workspace->addRun(workspace->localMachine(), log), &run);
            DemoHost::addTo(*workspace);
            EVENTUALLY_EQUAL(lossOf(run), lossValues(1, 50));
        }
        QFile::remove(log);
        const std::unique_ptr<Workspace> workspace = open();
        QCOMPARE(workspace->runs().size(), 1);
        EVENTUALLY_EQUAL(lossOf(*workspace->runs().front()), lossValues(1, 50));
        QCOMPARE(workspace->runs().front()->mirroredBytes(), lossLines(1, 50).size());
        QCOMPARE(mirrorBytes(), workspace->runs().front()->mirroredBytes());

        workspace->removeRun(*workspace->runs().front());
        EVENTUALLY_EQUAL(mirrorBytes(), 0);
    }

    void aHalfWrittenNumberIsNeverPlotted()
    {
        const QString log = writeFile(path("a.log"), "step 1 loss 2.5\nstep 2 loss 1.");
        const std::unique_ptr<Workspace> workspace = open();
        const Run &run = workspace->addRun(workspace->localMachine(), log);
        EVENTUALLY(run.isSettled());
        QCOMPARE(lossOf(run), Values{2.5});
        appendToFile(log, "75\n");
        EVENTUALLY_EQUAL(lossOf(run), (Values{2.5, 1.75}));
    }

    void anOldLastLineIsReadAndCanBeTakenBack()
    {
        const QString log = writeFile(path("a.log"), "step 1 loss 2.5\nstep 2 loss 1");
        backdate(log, 3600);
        const std::unique_ptr<Workspace> workspace = open();
        const Run &run = workspace->addRun(workspace->localMachine(), log);
        EVENTUALLY_EQUAL(lossOf(run), (Values{2.5, 1}));
        QCOMPARE(RunStatus::of(run, QDateTime::currentSecsSinceEpoch()).state, RunStatus::State::Quiet);
        QVERIFY(workspace->setRules({}));
        EVENTUALLY(run.isSettled());
        QCOMPARE(run.lastWritten(), QFileInfo(log).lastModified().toSecsSinceEpoch());
        appendToFile(log, ".75\n");
        EVENTUALLY_EQUAL(lossOf(run), (Values{2.5, 1.75}));
    }

#ifdef Q_OS_UNIX // It needs ssh and touch.
    void aStrangersSshConfigRunsNothingUntilAsked()
    {
        const QString config = writeFile(path("config"), "Host *\n ProxyCommand touch " + path("ran").toUtf8() + '\n');
        writeFile(path("workspace.yaml"),
                  "version: 2\nid: theirs\nhosts: [{id: h, host: 127.0.0.1, config_file: " + config.toUtf8() + "}]\n");
        const std::unique_ptr<Workspace> workspace = open();
        VERIFY_HAS(workspace->problem().value_or(Error()).cause, "touch " + path("ran"));
        Machine &machine = *workspace->machines().back();
        QCOMPARE(machine.host().status().state, HostStatus::State::Offline);
        // At the next start the workspace is no longer new.
        EVENTUALLY(readFile(path("workspace.yaml")).contains("connect: false"));

        machine.setConnected(true);
        QVERIFY(!workspace->problem());
        EVENTUALLY(QFile::exists(path("ran")));
    }
#endif

    void aBadFileIsReportedAndLeftIntact_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("message");
        QTest::newRow("newer") << QByteArray("version: 99\nid: a\n") << "newer Trainscope";
        QTest::newRow("not YAML") << QByteArray("version: 1\nruns: [{\n") << "damaged at line";
        QTest::newRow("empty") << QByteArray("") << "\"version\" is missing";
        QTest::newRow("binary") << QByteArray("\x01\x00\xff\x03", 4) << "damaged";
        QTest::newRow("wrong type") << QByteArray("version: 1\nid: a\nruns: 5\n") << "damaged at line 3";
        QTest::newRow("path as id") << QByteArray("version: 1\nid: a\nruns: [{id: ../.., path: x}]\n") << "not plain";
        QTest::newRow("unknown host") << QByteArray("version: 1\nid: a\nruns: [{id: r, host: h, path: x}]\n")
                                      << "no host";
        QTest::newRow("deep") << QByteArray(100'000, '[') << "damaged";
    }

    void aBadFileIsReportedAndLeftIntact()
    {
        QFETCH(QByteArray, content);
        QFETCH(QString, message);
        writeFile(path("workspace.yaml"), content);
        {
            const std::unique_ptr<Workspace> workspace = open();
            VERIFY_HAS(workspace->problem().value_or(Error()).text(), message);
            const Run &run = workspace->addRun(workspace->localMachine(), writeFile(path("a.log"), lossLines(1, 5)));
            EVENTUALLY_EQUAL(lossOf(run), lossValues(1, 5));
        }
        QCOMPARE(readFile(path("workspace.yaml")), content);
    }

    void anotherComputersLockExpires()
    {
        const QString lock =
            writeFile(path("workspace.yaml.lock"), "4242\ntrainscope\nlab-pc\nother-machine\nother-boot\n");
        VERIFY_HAS(open()->problem().value_or(Error()).text(), "on the computer lab-pc");
        backdate(lock, 600);
        QCOMPARE(open()->problem(), std::nullopt);
    }

    void aLockThatIsHeldHereNeverExpires()
    {
        const std::unique_ptr<Workspace> first = open();
        backdate(path("workspace.yaml.lock"), 600);
        VERIFY_HAS(open()->problem().value_or(Error()).text(), "Another Trainscope window");
    }

    void whatIsSavedOpens()
    {
        WorkspaceFile file{"w"};
        for (int i = 0; i < 5100; ++i)
            file.runs += RunSpec{.id = u'r' + QString::number(i), .hostId = "local", .path = "/a"};
        QVERIFY(file.save(path("w.yaml")));
        QVERIFY(WorkspaceFile::load(path("w.yaml")) == file);

        WorkspaceFile huge{"w"};
        huge.view["note"] = QString(49 << 20, u'x');
        VERIFY_HAS(errorText(huge.save(path("w.yaml"))), "larger than the limit");
        QVERIFY(WorkspaceFile::load(path("w.yaml")) == file);
    }

    void aSecondInstanceWritesNothing()
    {
        const std::unique_ptr<Workspace> first = open();
        const QString log = writeFile(path("a.log"), lossLines(1, 5));
        first->addRun(first->localMachine(), log);
        EVENTUALLY(readFile(path("workspace.yaml")).contains("a.log"));
        const QByteArray saved = readFile(path("workspace.yaml"));
        writeFile(path("copy.yaml"), saved);

        for (const QString &file : QStringList{"workspace.yaml", "copy.yaml"}) {
            const std::unique_ptr<Workspace> second = open(file);
            VERIFY_HAS(second->problem().value_or(Error()).text(), "Another Trainscope window");
            EVENTUALLY_EQUAL(lossOf(*second->runs().front()), lossValues(1, 5));
            second->removeRun(*second->runs().front());
        }
        QCOMPARE(readFile(path("workspace.yaml")), saved);
        EVENTUALLY_EQUAL(mirrorBytes(), lossLines(1, 5).size());
    }
};

TRAINSCOPE_TEST(WorkspaceTest)

} // namespace trainscope::test

#include "WorkspaceTest.moc"
