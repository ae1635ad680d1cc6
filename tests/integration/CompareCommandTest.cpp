#include "tests/support/SshServer.h"
#include "tests/support/TestWindow.h"
#include "tests/support/Testing.h"

#include <QColor>
#include <QFile>
#include <QImage>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QScopeGuard>

namespace trainscope::test {

class CompareCommandTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;

    QString path(const QString &name) const { return m_folder.filePath(name); }
    static ProgramResult trainscope(const QStringList &arguments) { return runProgram(trainscopePath(), arguments); }

private slots:
    void initTestCase()
    {
        writeFile(path("runs/a/train.log"), "lr: 0.1\nmodel: m\nstep 1 loss 3\nstep 2 loss 1.25\nstep 3 loss 2\n");
        writeFile(path("runs/b/train.log"), "lr: 0.2\nmodel: m\nstep 1 loss 3\nstep 2 loss 0.5\n");
    }

    void printsARowForEachRun()
    {
        const ProgramResult result = trainscope({"compare", path("runs"), "--sort", "best", "--baseline", "a"});
        QCOMPARE(result.errors, "");
        QCOMPARE(result.output, "Run  Status   Loss (best)     Loss (last)    Loss (at step 2)  lr\n"
                                "b    Running  0.5 @2 (-0.75)  0.5 @2 (-1.5)  0.5 (-0.75)       0.2\n"
                                "a    Running  1.25 @2         2 @3           1.25              0.1\n");
    }

    void comparesAcrossHostsOverOneConnection()
    {
        SshServer server;
        for (const QString &name : QStringList{"it's $x", "y"}) {
            writeFile(server.home() + "/sweep/" + name + "/train.log", lossLines(1, 9));
            writeFile(server.home() + "/sweep/" + name + "/opt.yaml", "lr: 7\n");
        }
        const ProgramResult result = trainscope({"--format", "json", "-F", server.configFile(), "compare",
                                                 "box:sweep/*", path("runs/a"), "box:sweep/y/train.log"});
        QCOMPARE(result.status, 0);
        const QJsonValue runs = QJsonDocument::fromJson(result.output)["runs"];
        QCOMPARE(runs[0]["name"].toString(), "it's $x");
        QCOMPARE(runs[0]["source"].toString(), "box:sweep/it's $x");
        QCOMPARE(runs[0]["settings"]["lr"].toString(), "7");
        QCOMPARE(runs[0]["results"]["train_loss_shared"].toDouble(), lossValues(3, 3).front());
        QCOMPARE(runs[2]["results"]["train_loss_best"].toDouble(), 1.25);
        QCOMPARE(runs[3]["name"].toString(), "box:sweep/y/train.log");
        QCOMPARE(server.log().count("Accepted publickey"), 1);
    }

    void printsEveryPoint()
    {
        const QJsonValue runs = QJsonDocument::fromJson(
            trainscope({"compare", "--points", "--format=json", path("runs/*")}).output)["runs"];
        QCOMPARE(runs[1]["name"].toString(), "b");
        QCOMPARE(runs[1]["series"][0]["values"].toArray(), (QJsonArray{3, 0.5}));
        const ProgramResult joined = trainscope({"compare", "--points", "--join", path("runs/*")});
        VERIFY_HAS(QString::fromUtf8(joined.output), "b,loss,loss,train,,5,,,0.5\n");
    }

    void plotsWithoutADisplay()
    {
        const QByteArray platform = qgetenv("QT_QPA_PLATFORM");
        const QScopeGuard restore([&platform] { qputenv("QT_QPA_PLATFORM", platform); });
        qunsetenv("QT_QPA_PLATFORM");
        for (const QString &name : QStringList{"c.png", "c.svg", "c.PDF"}) {
            const ProgramResult result = trainscope({"plot", path("runs"), "-o", path(name), "--log-y"});
            QCOMPARE(result.errors, "");
            QCOMPARE(result.status, 0);
        }
        QVERIFY(readFile(path("c.PDF")).startsWith("%PDF"));
        const QImage image(path("c.png"));
        const QByteArray svg = readFile(path("c.svg"));
        for (const QColor &color : {QColor(0x0072b2), QColor(0xd98e00)}) {
            QVERIFY(svg.contains("stroke=\"" + color.name().toLatin1()));
            int pixels = 0;
            for (int y = 120; y < image.height(); ++y) {
                for (int x = 0; x < image.width(); ++x)
                    pixels += image.pixel(x, y) == color.rgb() ? 1 : 0;
            }
            QVERIFY(pixels > 500);
        }
    }

    void oddSeriesArePlottedOnAnyScale()
    {
        for (const char *log :
             {"step 7 loss 3\n", "step 1 loss 0\nstep 2 loss 0\n", "step 1 loss nan\nstep 2 loss inf\n",
              "step 1 loss -3\nstep 2 loss -0.5\n", "step 1 loss 1e308\nstep 2 loss -1e308\n"}) {
            const QStringList logs = {writeFile(path("odd/a.log"), "lr: 1\n" + QByteArray(log)),
                                      writeFile(path("odd/b.log"), "lr: 1\n" + QByteArray(log))};
            for (const QStringList &options :
                 {QStringList{"--log-y"}, {"--group-by", "lr"}, {"--group-by", "lr", "--log-y"}}) {
                QCOMPARE(trainscope(QStringList{"plot", "-o", path("odd.svg")} + logs + options).status, 0);
                const QString svg = QString::fromUtf8(readFile(path("odd.svg")));
                QVERIFY2(!svg.contains(QRegularExpression("[ ,\"ML]-?(nan|inf)\\b")), log);
                const bool isHidden = options.contains("--log-y") && !QByteArray(log).contains("loss 3")
                                      && !QByteArray(log).contains("loss 1e");
                QCOMPARE(svg.contains("No positive values"), isHidden);
            }
        }
    }

    void badInputIsExplained_data()
    {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("message");
        const QString runs = path("runs");
        QTest::newRow("no source") << QStringList{"compare"} << 2 << "No source";
        QTest::newRow("missing") << QStringList{"compare", runs, path("gone.log")} << 1 << "gone.log does not exist";
        QTest::newRow("no match") << QStringList{"compare", path("runs/z*")} << 1 << "No log matches";
        QTest::newRow("baseline") << QStringList{"compare", runs, "--baseline", "z"} << 2 << "No run is called";
        QTest::newRow("column") << QStringList{"compare", runs, "--sort", "z"} << 2 << "train_loss_last";
        QTest::newRow("no output") << QStringList{"plot", runs} << 2 << "Add -o";
        QTest::newRow("ending") << QStringList{"plot", runs, "-o", path("x.gif")} << 2 << ".png, .svg or .pdf";
        QTest::newRow("folder") << QStringList{"plot", runs, "-o", path("no/x.png")} << 1 << "does not exist";
        QTest::newRow("size") << QStringList{"plot", runs, "-o", path("x.png"), "--size", "9999x9"} << 2 << "200x150";
        QTest::newRow("weight") << QStringList{"plot", runs, "-o", path("x.png"), "--smoothing", "nan"} << 2 << "0.999";
        QTest::newRow("empty") << QStringList{"plot", writeFile(path("empty.log"), ""), "-o", path("x.png")} << 1
                               << "no chart";
    }

    void badInputIsExplained()
    {
        QFETCH(QStringList, arguments);
        QFETCH(int, status);
        QFETCH(QString, message);
        const ProgramResult result = trainscope(arguments);
        QCOMPARE(result.status, status);
        VERIFY_HAS(result.errors, message);
        QVERIFY(!QFile::exists(path("x.png")));
    }
};

TRAINSCOPE_TEST(CompareCommandTest)

} // namespace trainscope::test

#include "CompareCommandTest.moc"
