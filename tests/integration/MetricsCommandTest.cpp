#include "tests/support/Relay.h"
#include "tests/support/SshServer.h"
#include "tests/support/TestWindow.h"
#include "tests/support/Testing.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace trainscope::test {

class MetricsCommandTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;

    static ProgramResult run(const QStringList &arguments, const QByteArray &input = {})
    {
        return runProgram(trainscopePath(), arguments, input);
    }

private slots:
    void initTestCase() { qunsetenv("QT_QPA_PLATFORM"); }

    void printsTheDocumentedJson()
    {
        const ProgramResult result = run({"--format", "json", "metrics", "-"},
                                         "per_batch_size: 64\nepoch: 3 step: 6, loss is 6.5\nper step time: 250 ms\n"
                                         "epoch: 4 step: 6, loss is nan\nTraining completed.");
        QCOMPARE(result.status, 0);
        const QJsonObject root = QJsonDocument::fromJson(result.output).object();
        QCOMPARE(root["series"][0].toObject(),
                 QJsonDocument::fromJson(R"({"name": "loss", "role": "loss", "phase": "train",
            "rank": null, "unit": null, "derived": false, "file": null, "steps": [18, 24], "values": [6.5, "nan"],
            "epochs": [3, 4], "times": null, "attempts": [0, 0], "lines": [2, 4],
            "duplicate": false, "better": "lower", "counts": "steps"})")
                     .object());
        QCOMPARE(root["series"][2]["derived"], true);
        QCOMPARE(root["series"][2]["values"], (QJsonArray{256}));
        QCOMPARE(root["settings"]["per_batch_size"], "64");
        QCOMPARE(root["outcome"], "failed");
        QCOMPARE(root["cause"]["kind"], "nan");
    }

    void printsCsvAndATable()
    {
        const QString log =
            writeFile(m_folder.filePath("a.csv"), "step,loss,\"=cmd(),x\"\n1,2.5,7\n2,1.25,8\n3,1.5,9\n");
        QCOMPARE(run({"metrics", log, "--format=csv"}).output.split('\n').mid(0, 5),
                 (QByteArrayList{"name,role,phase,rank,step,epoch,time,value", "loss,loss,train,,1,,,2.5",
                                 "loss,loss,train,,2,,,1.25", "loss,loss,train,,3,,,1.5",
                                 "\"'=cmd(),x\",other,train,,1,,,7"}));
        VERIFY_HAS(QString::fromUtf8(run({"metrics", log}).output).simplified(), "loss loss train - - 3 1.5 1.25");
        QVERIFY(!QFile::exists(QDir::homePath() + "/.local/share/trainscope"));
    }

    void exitStatusTellsUsageFromFailure()
    {
        for (const QStringList &arguments : QList<QStringList>{{"metrics"},
                                                               {"metrics", "a", "b"},
                                                               {"metrics", "a", "--format", "xml"},
                                                               {"metrics", "a", "--demo"},
                                                               {"--nonsense"}}) {
            const ProgramResult result = run(arguments);
            QCOMPARE(result.status, 2);
            QCOMPARE(result.output, "");
            VERIFY_HAS(result.errors, "trainscope: ");
        }
        const ProgramResult missing = run({"metrics", m_folder.filePath("absent.log")});
        QCOMPARE(missing.status, 1);
        VERIFY_HAS(missing.errors, "does not exist. Check the path.");
        VERIFY_HAS(run({"metrics", m_folder.filePath("run?/*.log")}).errors, "For a pattern, use");
        VERIFY_HAS(run({}).errors, "no display");
        VERIFY_HAS(QString::fromUtf8(run({"--help"}).output), "metrics SOURCE");
        QCOMPARE(runProgram("sh", {"-c", "\"$0\" metrics - >/dev/full", trainscopePath()}, "loss: 1\n").status, 1);
    }

    void nothingPromptsWithoutATerminal()
    {
        SshServer server({.methods = "password"});
        const QString source = "box:" + writeFile(server.home() + "/a b.log", lossLines(1, 3));
        const QString asking =
            writeFile(server.path("asking"), readFile(server.configFile()).replace("accept-new", "ask"));
        VERIFY_HAS(run({"metrics", source, "-F", asking}).errors, "accept-new");
        VERIFY_HAS(run({"metrics", source, "-F", server.configFile()}).errors, "SSH_ASKPASS");

        const QString askpass =
            writeFile(m_folder.filePath("askpass"), "#!/bin/sh\necho " + QByteArray(SshServer::Password));
        QFile::setPermissions(askpass, QFile::ReadOwner | QFile::ExeOwner);
        const ProgramResult result = runProgram(
            "env", {"SSH_ASKPASS=" + askpass, trainscopePath(), "metrics", source, "-F", asking, "--format", "csv"});
        QCOMPARE(result.errors, "");
        QCOMPARE(result.output.count('\n'), 4);
    }

    void followsAcrossACutLink()
    {
        SshServer server;
        Relay relay(server.port());
        const QString log = writeFile(server.home() + "/train.log", lossLines(1, 10));
        QProcess follower;
        follower.start(trainscopePath(), {"metrics", "box:train.log", "--follow", "--format", "csv", "-F",
                                          server.configFile(relay.port())});
        const auto stop = qScopeGuard([&follower] {
            follower.terminate();
            follower.waitForFinished();
        });
        QByteArray output;
        const auto printed = [&] {
            Values values;
            output += follower.readAllStandardOutput();
            for (const QByteArray &row : output.split('\n').mid(1, output.count('\n') - 1))
                values += row.split(',').back().toDouble();
            return values;
        };
        EVENTUALLY_EQUAL(printed(), lossValues(1, 10));
        relay.cut();
        appendToFile(log, lossLines(11, 20));
        EVENTUALLY_EQUAL(printed(), lossValues(1, 20));
    }
};

TRAINSCOPE_TEST(MetricsCommandTest)

} // namespace trainscope::test

#include "MetricsCommandTest.moc"
