#include "core/transfers/PartialName.h"
#include "core/transfers/TransferFile.h"
#include "core/workspace/Workspace.h"
#include "tests/support/Relay.h"
#include "tests/support/ScriptedPrompter.h"
#include "tests/support/SshServer.h"
#include "tests/support/TestWindow.h"
#include "tests/support/Testing.h"
#include "widgets/charts/ChartView.h"
#include "widgets/common/TextTable.h"

#include <QComboBox>
#include <QDateTime>
#include <QDialog>
#include <QFile>
#include <QFileDialog>
#include <QInputDialog>
#include <QLineEdit>
#include <QRegularExpression>
#include <QTabBar>
#include <QTreeView>

namespace trainscope::test {

using namespace std::chrono_literals;

class DownloadingTest : public QObject
{
    Q_OBJECT

    static constexpr qsizetype Mib = 1 << 20;

    std::optional<SshServer> m_server;
    std::optional<Relay> m_relay;
    std::optional<QTemporaryDir> m_profile;
    std::optional<TestWindow> m_ui;

    QString remote(const QString &name) const { return m_server->home() + "/job/" + name; }
    QString local(const QString &name = {}) const
    {
        return m_profile->filePath("downloads/job") + (name.isEmpty() ? name : u'/' + name);
    }
    void save(const QString &name, const QByteArray &content) const { backdate(writeFile(remote(name), content), 600); }
    Machine &machine() { return *m_ui->workspace().machines().back(); }
    TransferQueue &queue() { return m_ui->workspace().transfers(); }

    void watch(const QByteArray &log)
    {
        writeFile(remote("train.log"), log);
        Workspace &workspace = m_ui.emplace(m_profile->path()).workspace();
        m_ui->window().select(
            &workspace.addRun(workspace.addMachine(m_server->target(m_relay->port())), remote("train.log")));
        m_ui->showTab("Checkpoints");
    }

    QString textOf(const QString &table) { return m_ui->tableText(table); }
    bool choose(const QString &name, const QString &button)
    {
        return m_ui->selectRow("Checkpoints", name) && m_ui->click(button);
    }

    bool answerFileDialog(const QString &path)
    {
        if (!QTest::qWaitFor([this] { return m_ui->find<QFileDialog>() != nullptr; }, Patience))
            return false;
        m_ui->find<QFileDialog>()->findChild<QLineEdit *>()->setText(path);
        static_cast<QDialog *>(m_ui->find<QFileDialog>())->accept();
        return true;
    }

private slots:
    void init()
    {
        m_profile.emplace();
        m_relay.emplace(m_server.emplace().port());
    }

    void cleanup() { m_ui.reset(); }

    void anEarlierPartsCheckpointsAreCheckedToo()
    {
        save("ckpt/step_10.pt", "weights");
        watch(lossLines(1, 10));
        Workspace &workspace = m_ui->workspace();
        Run *earlier = workspace.runs().front();
        EVENTUALLY(earlier->isSettled() && !earlier->metrics().series().empty());
        Run &later = m_ui->open(writeFile(local("resumed.log"), lossLines(11, 20)));
        EVENTUALLY(!later.metrics().series().empty());
        Machine &host = workspace.machineOf(*earlier);
        QCOMPARE(&workspace.join({earlier, &later}), &later);

        m_ui->window().select(&host);
        m_ui->showTab("Switch off");
        EVENTUALLY(textOf("Checks").contains("None of its checkpoints"));
        QVERIFY(!m_ui->text().contains("It is safe to switch off"));
    }

    void fromTheTabToSafeToSwitchOff()
    {
        save("ckpt/step_10.pt", randomBytes(Mib, 1));
        save("ckpt/step_20.pt", "second");
        watch(lossLines(1, 10) + "step 10 val_acc 0.9\n" + lossLines(11, 20) + "step 20 val_acc 0.8\n");
        EVENTUALLY(textOf("Checkpoints").contains("step_10.pt|best|"));
        QVERIFY(textOf("Checkpoints").startsWith("step_20.pt|latest||20|"));
        m_ui->showTab("Charts");
        EVENTUALLY(m_ui->chart("Loss") && m_ui->chart("Loss")->complete().marks.size() == 2);
        QCOMPARE(m_ui->chart("Loss")->complete().marks.front().x, 10);

        Run *run = m_ui->workspace().runs().front();
        m_ui->window().select(&machine());
        m_ui->showTab("Switch off");
        EVENTUALLY(textOf("Checks").contains("None of its checkpoints"));
        VERIFY_HAS(textOf("Checks"), "still running");
        VERIFY_HAS(m_ui->text(), "Do not switch off yet");

        m_ui->window().select(run);
        m_ui->showTab("Checkpoints");
        QVERIFY(choose("step_10.pt", "Download"));
        EVENTUALLY(textOf("Checkpoints").contains("Downloaded and verified"));
        QVERIFY(readFile(local("ckpt/step_10.pt")) == randomBytes(Mib, 1));
        QCOMPARE(m_relay->connectionCount(), 2);

        appendToFile(remote("train.log"), "Training completed.\n");
        m_ui->window().select(&machine());
        EVENTUALLY(m_ui->text().contains("Some files are only on the host"));
        VERIFY_HAS(textOf("Checks"), "not chosen: step_20.pt (1 in all; 6 bytes)");
        QVERIFY(m_ui->click("Download all that is left"));
        EVENTUALLY(m_ui->text().contains("It is safe to switch off"));
        VERIFY_HAS(textOf("Checks"), "log is on this computer, verified");
        QVERIFY(!textOf("Checks").contains("was not chosen"));

        m_ui->showTab("Files");
        m_ui->showTab("Switch off");
        VERIFY_HAS(m_ui->text(), "Checking"); // An earlier verdict may no longer hold.
        EVENTUALLY(m_ui->text().contains("It is safe to switch off"));

        QVERIFY(m_ui->enter("Shutdown command", "touch ~/off"));
        QVERIFY(m_ui->click(QStringLiteral("Shut down…")));
        QVERIFY(m_ui->click("Cancel"));
        QVERIFY(QFile::remove(local("ckpt/step_10.pt")));
        EVENTUALLY(textOf("Checks").contains("moved, changed or deleted"));
        QVERIFY(!QFile::exists(m_server->home() + "/off"));
        QVERIFY(m_ui->click(QStringLiteral("Shut down…")));
        QVERIFY(m_ui->click("Shut Down"));
        EVENTUALLY(m_ui->text().contains("The command succeeded"));
        QVERIFY(QFile::exists(m_server->home() + "/off"));
    }

    void anOfflineRunListsWhatIsOnThisComputer()
    {
        for (const char *name : {"step_10.pt", "step_20.pt", "step_30.pt"})
            save(QString::fromLatin1(name), name);
        watch(lossLines(1, 30));
        QVERIFY(choose("step_10.pt", "Download") && choose("step_20.pt", "Download"));
        EVENTUALLY_EQUAL(textOf("Checkpoints").count("Downloaded and verified"), 2);
        m_ui->workspace().runs().front()->edit([](RunSpec &spec) { spec.rename("renamed"); });
        m_ui.reset();
        m_server->stop();
        QVERIFY(QFile::remove(local("step_10.pt")));

        m_ui.emplace(m_profile->path());
        m_ui->showTab("Checkpoints");
        EVENTUALLY(textOf("Checkpoints").endsWith("The local copy was moved or changed|\n"));
        const QStringList rows = textOf("Checkpoints").split(u'\n', Qt::SkipEmptyParts);
        QCOMPARE(rows.size(), 2);
        QVERIFY2(rows[0].startsWith("step_20.pt|||20|") && rows[0].endsWith("Downloaded and verified|"),
                 qPrintable(rows[0]));
        VERIFY_HAS(m_ui->text(), "These are on this computer.");
    }

    void aBestCheckpointThatIsLeftBehindIsNamed()
    {
        save("ckpt/step_10.pt", "first");
        save("ckpt/step_20.pt", "second");
        watch(lossLines(1, 10) + "step 10 val_acc 0.9\n" + lossLines(11, 20) + "step 20 val_acc 0.8\n");
        EVENTUALLY(textOf("Checkpoints").contains("step_10.pt|best|"));
        QVERIFY(choose("step_20.pt", "Download"));
        EVENTUALLY(textOf("Checkpoints").contains("Downloaded and verified"));

        m_ui->window().select(&machine());
        m_ui->showTab("Switch off");
        EVENTUALLY(textOf("Checks").contains(
            QRegularExpression(R"(Only on the host\|.*\|Its best checkpoint, step_10\.pt, was not)")));
    }

    void otherFilesAndUnwatchedJobsAreListed()
    {
        save("best.pt", "weights");
        save("samples/a b.png", "picture");
        save("samples/deep/c.png", "picture");
        save("scores.xml", "<scores/>");
        backdate(writeFile(remote("train.py"), "code"), 86'400);
        const QByteArray time = QDateTime::currentDateTime().addSecs(-900).toString("yyyy-MM-dd hh:mm:ss").toUtf8();
        watch(time + " step 1 loss 2\nTraining completed.\n");
        QVERIFY(choose("best.pt", "Download"));
        EVENTUALLY(textOf("Checkpoints").contains("Downloaded and verified"));
        const QString script =
            writeScript(m_server->home() + "/finetune.sh", "until [ -e ~/stop ]; do sleep 0.1; done");
        const std::unique_ptr<Process> job = machine().host().start("sh " + script);

        m_ui->window().select(&machine());
        m_ui->showTab("Switch off");
        EVENTUALLY(textOf("Checks").contains("Not safe|finetune.sh|It is not watched, and is still running"));
        EVENTUALLY(textOf("Checks").contains(remote("samples") + " (files: 2; 14 bytes in all)"));
        VERIFY_HAS(textOf("Checks"), remote("scores.xml"));
        QCOMPARE(textOf("Checks").count("Only on the host"), 2);

        writeFile(m_server->home() + "/stop", {});
        EVENTUALLY(m_ui->text().contains("Some files are only on the host"));
        QVERIFY(m_ui->click("Download all that is left"));
        EVENTUALLY(m_ui->text().contains("It is safe to switch off"));
        QCOMPARE(readFile(local("job/samples/deep/c.png")), "picture");
        writeFile(remote("scores.xml"), "<better/>");
        EVENTUALLY(textOf("Checks").contains("scores.xml"));
    }

    void aNewHostOpensOnItsJobs()
    {
        watch(lossLines(1, 5));
        m_ui->window().select(&machine());
        m_ui->showTab("Switch off");
        SshTarget other = m_server->target();
        other.user = QString::fromLatin1(SshServer::User);
        m_ui->window().select(&m_ui->workspace().addMachine(other));
        const auto *bar = m_ui->find<QTabBar>();
        QCOMPARE(bar->tabText(bar->currentIndex()), "Jobs");
    }

    void aDownloadWaitsForTheWriter()
    {
        QTimer writer;
        connect(&writer, &QTimer::timeout, this, [this] { appendToFile(remote("last.pt"), "more"); });
        writer.start(10);
        watch(lossLines(1, 5));
        QVERIFY(choose("last.pt", "Download"));
        EVENTUALLY(textOf("Checkpoints").contains("Being written; its download waits"));
        m_ui.reset();
        m_ui.emplace(m_profile->path());
        QVERIFY(queue().all().isEmpty());
        writer.stop();
        EVENTUALLY_EQUAL(readFile(local("last.pt")), readFile(remote("last.pt")));
    }

    void theQueueSurvivesPausesCutsAndRestarts()
    {
        const QByteArray content = randomBytes(12 * Mib, 2);
        save("model.pt", content);
        watch(lossLines(1, 5));
        const auto reach = [this](qint64 bytes) {
            return QTest::qWaitFor([&] { return Fingerprint::ofLocal({local()}).bytes > bytes; }, Patience);
        };
        m_relay->holdAfter(3 * Mib);
        QVERIFY(choose("model.pt", "Download") && reach(2 * Mib));

        // Curves stay live while the transfer's connection is stuck.
        appendToFile(remote("train.log"), lossLines(6, 9));
        EVENTUALLY_EQUAL(m_ui->workspace().runs().front()->headline(Role::Loss, Phase::Train)->size(), 9);
        EVENTUALLY(textOf("Checkpoints").contains("of 12.0 MiB"));
        QVERIFY(m_ui->click("Pause"));
        m_ui.reset();
        m_relay->release();

        m_ui.emplace(m_profile->path());
        QCOMPARE(queue().all().front()->state(), Transfer::State::Paused);
        m_relay->holdAfter(3 * Mib);
        m_ui->showTab("Checkpoints");
        QVERIFY(choose("model.pt", "Resume") && reach(4 * Mib));
        m_ui.reset();
        m_relay->release();

        m_relay->cutAfter(2 * Mib);
        m_ui.emplace(m_profile->path());
        EVENTUALLY_EQUAL(queue().all().front()->state(), Transfer::State::Done);
        QCOMPARE(filesIn(local()), QStringList{"model.pt"});
        QVERIFY(readFile(local("model.pt")) == content);
    }

    void theTransfersOpenOnTheOneThatIsLeft()
    {
        for (int i = 0; i < 12; ++i)
            save("done" + QString::number(i), "weights");
        watch(lossLines(1, 5));
        const auto add = [this](const QString &name) -> Transfer & {
            return queue().add(machine().spec().id, name, {.sources = {remote(name)}, .destination = local()});
        };
        for (int i = 0; i < 12; ++i)
            add("done" + QString::number(i));
        add("left").pause();
        EVENTUALLY_EQUAL(queue().all()[11]->state(), Transfer::State::Done);

        QVERIFY(m_ui->click("1 in the queue"));
        const auto *table = m_ui->find<QTreeView>("Transfers");
        QCOMPARE(table->currentIndex().row(), 12);
        EVENTUALLY(table->viewport()->rect().contains(table->visualRect(table->currentIndex()).center()));
    }

    void cancellingLeavesNothing()
    {
        save("step-5/model.safetensors", randomBytes(4 * Mib, 3));
        watch(lossLines(1, 5));
        m_relay->holdAfter(2 * Mib);
        QVERIFY(choose("step-5", "Download"));
        EVENTUALLY_EQUAL(filesIn(local()).size(), 1);
        QVERIFY(m_ui->click("Cancel"));
        EVENTUALLY_EQUAL(filesIn(local()), QStringList());
        QVERIFY(queue().all().isEmpty());
    }

    void newCheckpointsAreFetchedAsTheyComplete()
    {
        save("step_1.pt", "old");
        save("best.pt", "first best");
        watch(lossLines(1, 5));
        EVENTUALLY(textOf("Checkpoints").contains("best.pt"));
        auto *policy = m_ui->find<QComboBox>("Download automatically");
        QTest::keyClick(policy, Qt::Key_Down);
        EVENTUALLY_EQUAL(readFile(local("best.pt")), "first best");
        writeFile(remote("best.pt"), "a better one");
        EVENTUALLY_EQUAL(readFile(local("best.pt")), "a better one");

        // A copy that the user has touched is never replaced unasked.
        EVENTUALLY_EQUAL(queue().all().front()->state(), Transfer::State::Done);
        writeFile(local("best.pt"), "edited");
        EVENTUALLY(textOf("Checkpoints").contains("moved or changed"));
        QVERIFY(choose("best.pt", "Download"));
        EVENTUALLY(textOf("Transfers").contains("exists with other content"));
        QCOMPARE(readFile(local("best.pt")), "edited");
        QVERIFY(m_ui->click(QStringLiteral("Replace…")) && m_ui->click("Replace"));
        EVENTUALLY_EQUAL(readFile(local("best.pt")), "a better one");

        QTest::keyClick(policy, Qt::Key_End);
        QFile newer(writeFile(remote("step_2.pt"), "new"));
        QVERIFY(newer.open(QIODevice::ReadOnly)
                && newer.setFileTime(QDateTime::currentDateTime().addSecs(2), QFileDevice::FileModificationTime));
        EVENTUALLY_EQUAL(filesIn(local()), (QStringList{"best.pt", "step_2.pt"}));
    }

    void objectStorageIsExplained()
    {
        watch("Namespace(lr=0.1, epochs=3, train_url='gs://bucket/out')\n" + lossLines(1, 5));
        EVENTUALLY(m_ui->text().contains("gs://bucket/out is a kind of storage"));
        writeFile(m_server->home() + "/outputs/net-1_5.ckpt", "x");
        QVERIFY(m_ui->click(QStringLiteral("Name a folder…")));
        m_ui->find<QInputDialog>()->setTextValue("~/outputs");
        m_ui->find<QInputDialog>()->accept();
        EVENTUALLY(textOf("Checkpoints").contains("net-1_5.ckpt"));
    }

    void theBrowserDownloadsAndUploads()
    {
        watch(lossLines(1, 5));
        QVERIFY(QFile::setPermissions(remote({}), QFile::Permissions(0x7777)));
        m_ui->window().select(&machine());
        m_ui->showTab("Files");
        auto *files = m_ui->find<QTreeView>("Files");
        EVENTUALLY_EQUAL(files->model()->rowCount(), 1);
        files->setCurrentIndex(files->model()->index(0, 0));
        QVERIFY(m_ui->click(QStringLiteral("Download…")) && answerFileDialog(m_profile->path()));
        EVENTUALLY(textOf("Transfers").contains("verified by SHA-256"));
        QCOMPARE(readFile(m_profile->filePath("train.log")), lossLines(1, 5));

        QVERIFY(m_ui->trigger(QStringLiteral("Upload Files…"))
                && answerFileDialog(writeFile(m_profile->filePath("train.py"), "code")));
        EVENTUALLY_EQUAL(readFile(remote("train.py")), "code");
        EVENTUALLY_EQUAL(files->model()->rowCount(), 2);
        QVERIFY(m_ui->click("Clear finished"));
        EVENTUALLY_EQUAL(textOf("Transfers"), "");
    }

    void aOneTimeCodeIsAskedForOnce()
    {
        SshServer server({.methods = "keyboard-interactive", .asksForCode = true});
        const Relay relay(server.port());
        writeFile(server.home() + "/m.pt", randomBytes(5 * Mib, 4));
        ScriptedPrompter prompter;
        prompter.answers = {QLatin1StringView(SshServer::Password), QLatin1StringView(SshServer::Codes[0])};
        SshHost host(server.target(relay.port()), prompter, QuickTiming);
        TransferQueue transfers({}, 50ms);
        transfers.addHost("h", host);
        const Transfer &transfer = transfers.add("h", "m", {.sources = {"m.pt"}, .destination = local()});
        host.open();
        EVENTUALLY_EQUAL(transfer.state(), Transfer::State::Done);
        QVERIFY(readFile(local("m.pt")) == randomBytes(5 * Mib, 4));
        QCOMPARE(relay.connectionCount(), 1);
    }

    void format1AlwaysOpens()
    {
        const Result<QList<Transfer::Record>> records = transferFile::load(fixturePath("format1/transfers.yaml"));
        QCOMPARE(errorText(records), "");
        QCOMPARE(records->size(), 2);
        QVERIFY(records->front().request
                == (CopyRequest{
                    .sources = {"/out/checkpoint-5"}, .destination = "/downloads", .asTar = true, .isOneSet = true}));
        QVERIFY(records->front().receipt
                == (Receipt{true,
                            1,
                            0,
                            {5'000'000'000, 1'700'000'000},
                            {"/downloads/checkpoint-5.tar"},
                            {5'000'002'048, 1'700'000'001}}));
        QCOMPARE(records->back().error->text(), "No room. Make some.");
        QVERIFY(transferFile::save(local("t.yaml"), *records));
        QVERIFY(transferFile::load(local("t.yaml")) == records);
        QCOMPARE(PartialName::of("a.pt", "abc", "").text(), "a.pt.ba7816bf-e3b0c44298fc1c14.v1.part");

        const QString newer = writeFile(local("t.yaml"), "version: 2\n");
        QVERIFY(TransferQueue(newer, 1s).problem());
        QCOMPARE(readFile(newer), "version: 2\n");
    }
};

TRAINSCOPE_TEST(DownloadingTest)

} // namespace trainscope::test

#include "DownloadingTest.moc"
