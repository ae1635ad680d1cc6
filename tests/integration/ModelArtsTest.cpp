#include "core/cloud/Bucket.h"
#include "core/cloud/Signing.h"
#include "core/runs/RunStatus.h"
#include "core/workspace/Workspace.h"
#include "tests/support/HuaweiCloud.h"
#include "tests/support/TestWindow.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QLineEdit>

namespace trainscope::test {

/// ModelArts and the ways in which OBS differs from MinIO, against a stand-in.
class ModelArtsTest : public QObject
{
    Q_OBJECT

    std::optional<HuaweiCloud> m_cloud;
    std::optional<QTemporaryDir> m_folder;

    static ProgramResult run(const QStringList &arguments) { return runProgram(trainscopePath(), arguments); }

    /// Its previews start in the middle of a character now and then.
    static QByteArray chattyLines(int first, int last)
    {
        return lossLines(first, last).replace("\n", "\n正在保存这一步的中间结果，请稍候\n");
    }

private slots:
    void init()
    {
        m_folder.emplace();
        m_cloud.reset();
        m_cloud.emplace();
    }

    void theSignatureIsThatOfTheSdk()
    {
        HttpCall call{
            signing::urlOf(QUrl("https://service.endpoint.myhuaweicloud.com"), "/resources", {{"size", "1"}})};
        signing::signForHuawei(call, {"AccessKey", "SecretKey"},
                               QDateTime::fromString("2020-06-08T02:39:00Z", Qt::ISODate));
        QCOMPARE(call.headers["Authorization"],
                 "SDK-HMAC-SHA256 Access=AccessKey, SignedHeaders=host;x-sdk-date, "
                 "Signature=cfb4171acec81de07d50e53d57eb77edd537414d66ddb1d7d780f128e12cd842");
    }

    void obsHasTheBucketInTheHostName()
    {
        const CloudPlace place{CloudPlace::Kind::Obs, "runs"};
        const HttpCall call = Bucket::of(place, {"a", "s", {}, {}, "obs.eu-west-101.myhuaweicloud.eu"})->head("/a b");
        QCOMPARE(call.url.toEncoded(), "https://runs.obs.eu-west-101.myhuaweicloud.eu/a%20b");
        QVERIFY(call.headers["Authorization"].contains("/eu-west-101/s3/aws4_request"));
        VERIFY_HAS(errorText(Bucket::of(place, {"a", "s"})), "does not say its region");
    }

    void eachRefusalHasItsCause_data()
    {
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("cause");
        QTest::newRow("SignatureDoesNotMatch") << 403 << "" << "does not accept the keys";
        QTest::newRow("AuthorizationHeaderMalformed") << 400 << "" << "Its region is cn-east-3";
        QTest::newRow("TemporaryRedirect") << 307 << "" << "is not in the region";
        QTest::newRow("RequestTimeTooSkewed") << 403 << "" << "clock differs";
        QTest::newRow("ExpiredToken") << 400 << "" << "has expired";
        QTest::newRow("SlowDown") << 503 << "" << "limiting the rate";
        QTest::newRow("InvalidObjectState") << 403 << "train.log" << "obs://runs/train.log is archived";
    }

    void eachRefusalHasItsCause()
    {
        QFETCH(int, status);
        QFETCH(QString, path);
        QFETCH(QString, cause);
        const HuaweiCloud::Answer refusal{
            status, "<Error><Code>" + QByteArray(QTest::currentDataTag()) + "</Code><Region>cn-east-3</Region></Error>",
            "Location: " + m_cloud->endpoint().toUtf8() + "/elsewhere\r\n"};
        m_cloud->objects["train.log"] = lossLines(1, 5);
        m_cloud->refusedPath = path;
        m_cloud->refusal = refusal;
        const ProgramResult result = run({"metrics", "obs://runs/train.log"});
        QCOMPARE(result.status, 1);
        VERIFY_HAS(result.errors, cause);
        for (const HuaweiCloud::Request &request : std::as_const(m_cloud->requests))
            QVERIFY(request.url.path().startsWith("/runs"));
    }

    void pagesEndEvenWhereTheyRepeat()
    {
        for (int step = 1; step <= 8; ++step)
            m_cloud->objects["out/step_" + QString::number(step) + ".pt"] = "weights";
        const QByteArray listed = run({"checkpoints", "obs://runs/out", "--format", "json"}).output;
        QCOMPARE(QJsonDocument::fromJson(listed)["checkpoints"].toArray().size(), 8);
        m_cloud->repeatsPages = true;
        VERIFY_HAS(run({"get", "obs://runs/out", m_folder->path()}).errors, "same page");
    }

    void aLogThatHasEndedIsNoLongerAskedFor()
    {
        m_cloud->objects["train.log"] =
            lossLines(1, 5)
            + "Traceback (most recent call last):\n  File \"t.py\", line 1, in <module>\nValueError: bad\n";
        TestWindow ui(m_folder->path());
        QVERIFY(ui.enter("Paste your ssh command", "obs://runs/train.log"));
        EVENTUALLY_EQUAL(ui.plotted("Loss"), lossValues(1, 5));
        EVENTUALLY(ui.text().contains("ValueError"));
        const auto fallsSilent = [this] {
            const qsizetype before = m_cloud->requests.size();
            QTest::qWait(3000);
            return m_cloud->requests.size() == before;
        };
        EVENTUALLY(fallsSilent());
    }

    void allJobsAreListed()
    {
        for (int i = 100; i < 170; ++i)
            m_cloud->jobs["job-" + QString::number(i)] = {"resnet-" + QString::number(i), "Completed", {"x\n"}};
        const ProgramResult listed = run({"jobs", "modelarts://test-1"});
        QCOMPARE(listed.output.count("modelarts://test-1/job-"), 70);
        QVERIFY(!listed.output.contains("hunter2"));

        VERIFY_HAS(run({"metrics", "modelarts://test-1/absent"}).errors, "The job does not exist");
        const ScopedVariable wrong("HUAWEICLOUD_SDK_SK", "wrong");
        VERIFY_HAS(run({"jobs", "modelarts://test-1"}).errors, "does not accept the keys");
    }

    void aJobIsWatchedFromItsListToItsCheckpoint()
    {
        HuaweiCloud::Job &job = m_cloud->jobs["job-1"] = {"resnet", "Running", {chattyLines(1, 500)}};
        m_cloud->objects["out/step_500.pt"] = "weights";
        TestWindow ui(m_folder->path());
        QVERIFY(ui.enter("Paste your ssh command", "modelarts://test-1"));
        QVERIFY(ui.selectRow("Jobs", "resnet") && ui.click("Watch"));
        EVENTUALLY_EQUAL(ui.plotted("Loss"), lossValues(1, 500));
        EVENTUALLY_EQUAL(RunStatus::of(*ui.workspace().runs().front(), QDateTime::currentSecsSinceEpoch()).id(),
                         "running");

        // Less than the preview holds, and then more.
        for (const auto &[first, last] : {std::pair(501, 503), std::pair(504, 900), std::pair(901, 905)}) {
            job.logs[0] += chattyLines(first, last);
            EVENTUALLY_EQUAL(ui.plotted("Loss"), lossValues(1, last));
        }
        for (const HuaweiCloud::Request &request : std::as_const(m_cloud->requests))
            QCOMPARE(request.headers.contains("authorization"), !request.url.path().startsWith("/link/"));

        job.logs[0] += chattyLines(906, 910);
        job.phase = "Failed";
        job.status["task_statuses"] =
            QJsonArray{QJsonObject{{"task", "worker-0"}, {"exit_code", 1}, {"message", "disk full"}}};
        EVENTUALLY(ui.text().contains("disk full"));
        EVENTUALLY_EQUAL(ui.plotted("Loss"), lossValues(1, 910));

        ui.showTab("Checkpoints");
        QVERIFY(ui.selectRow("Checkpoints", "step_500.pt") && ui.click("Download"));
        EVENTUALLY_EQUAL(readFile(m_folder->filePath("downloads/resnet/step_500.pt")), "weights");
        QCOMPARE(runProgram("grep", {"-rE", "hunter2|s3cr3t|SecretKey", m_folder->path()}).output, QByteArray());
    }

    void aJobShowsItsParametersRestartsAndUtilisation()
    {
        HuaweiCloud::Job &job = m_cloud->jobs["job-3"] = {"bert", "Running", {lossLines(1, 20)}};
        job.status["running_records"] =
            QJsonArray{QJsonObject{{"start_at", 1'700'000'000}, {"end_reason", "node fault"}},
                       QJsonObject{{"start_at", 1'700'000'600}}};
        TestWindow ui(m_folder->path());
        QVERIFY(ui.enter("Paste your ssh command", "modelarts://test-1/job-3"));
        EVENTUALLY_EQUAL(ui.plotted("Loss"), lossValues(1, 20));
        EVENTUALLY(ui.text().contains("Start 1 ended with: node fault"));
        QVERIFY(!ui.text().contains("Start 2"));

        const Run &watched = *ui.workspace().runs().front();
        QCOMPARE(watched.settings().value("lr").value, "0.003");
        QVERIFY(!watched.settings().value("api_key").value.contains("hunter2"));

        const DeviceMonitor &devices = ui.workspace().siteOf(watched).devices();
        EVENTUALLY_EQUAL(devices.reading().devices.size(), 1);
        const Device worker = devices.reading().devices.front();
        QCOMPARE(worker.name, "NPU");
        QCOMPARE(worker.utilizationPercent, 87);
        QCOMPARE(worker.usedPercent, 40);
    }

    void anAccountIsAddedFromTheMenu()
    {
        m_cloud->jobs["job-4"] = {"yolo", "Running", {lossLines(1, 5)}};
        const ScopedVariable wrong("HUAWEICLOUD_SDK_SK", "wrong");
        TestWindow ui(m_folder->path());
        QVERIFY(ui.trigger("Add ModelArts or Object Storage…"));
        EVENTUALLY(ui.find<QLineEdit>("Region"));
        ui.find<QLineEdit>("Region")->setText("test-1");
        ui.find<QLineEdit>("Project id")->setText("p1");
        ui.find<QLineEdit>("Endpoint")->setText(m_cloud->endpoint());
        ui.find<QLineEdit>("Access key (AK)")->setText("AccessKey");
        QVERIFY(ui.enter("Secret key (SK)", "SecretKey"));
        EVENTUALLY(ui.tableText("Jobs").contains("yolo"));
    }

    void keysThatAreRefusedCanBeChanged()
    {
        m_cloud->jobs["job-4"] = {"yolo", "Running", {lossLines(1, 5)}};
        const ScopedVariable wrong("HUAWEICLOUD_SDK_SK", "wrong");
        TestWindow ui(m_folder->path());
        ui.window().select(&ui.workspace().addRun(*Address::parse("modelarts://test-1/job-4", {})));
        EVENTUALLY(ui.text().contains("does not accept the keys"));
        QVERIFY(ui.click("Change keys…"));
        EVENTUALLY(ui.find<QLineEdit>("Access key (AK)"));
        ui.find<QLineEdit>("Access key (AK)")->setText("AccessKey");
        QVERIFY(ui.enter("Secret key (SK)", "SecretKey"));
        EVENTUALLY_EQUAL(ui.plotted("Loss"), lossValues(1, 5));
    }

    void workersAreOneRun()
    {
        m_cloud->jobs["job-2"] = {"llama", "Completed", {lossLines(1, 300), "worker 1 is ready\n"}};
        const ProgramResult read = run({"metrics", "modelarts://test-1/job-2"});
        QCOMPARE(read.errors, "");
        VERIFY_HAS(QString::fromUtf8(read.output).simplified(), "loss [worker-0] loss train 0 - 300 3.62");
        VERIFY_HAS(QString::fromUtf8(read.output), "Outcome: finished");
        VERIFY_HAS(run({"metrics", "modelarts://test-1"}).errors, "names no job");
    }
};

TRAINSCOPE_TEST(ModelArtsTest)

} // namespace trainscope::test

#include "ModelArtsTest.moc"
