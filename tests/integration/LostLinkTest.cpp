#include "core/transfers/TransferQueue.h"
#include "tests/support/LoginTrial.h"
#include "tests/support/Relay.h"

#include <QFile>

namespace trainscope::test {

using namespace std::chrono_literals;

/// Transfers whose link fails as they start. That can look like a host that refuses a shell, or waits for a person.
class LostLinkTest : public QObject
{
    Q_OBJECT

    struct Scene
    {
        explicit Scene(SshServer &server, LinkTiming timing = QuickTiming)
            : home(server.home())
            , relay(server.port())
            , host(hastyTarget(server, relay.port(), 5), prompter, timing)
            , queue({}, timing.firstRetry)
        {
            queue.addHost("box", host);
            host.open();
        }

        Transfer &download(const QString &name)
        {
            const QString source = home + u'/' + name;
            if (!QFile::exists(source))
                writeFile(source, name.toUtf8());
            return queue.add("box", name, {.sources = {source}, .destination = folder.path()});
        }

        QString home;
        Relay relay;
        ScriptedPrompter prompter;
        SshHost host;
        QTemporaryDir folder;
        TransferQueue queue;
    };

private slots:
    void aSilentLinkIsMadeAgain()
    {
        SshServer server;
        // The link is given longer than a transfer waits for its shell.
        Scene scene(server, {.giveUp = 31s, .firstRetry = 50ms});
        const Transfer &first = scene.download("first.pt");
        EVENTUALLY_EQUAL(first.state(), Transfer::State::Done);

        scene.relay.setDropping(true);
        const Transfer &second = scene.download("second.pt");
        EVENTUALLY_EQUAL(second.state(), Transfer::State::Running);
        QTRY_VERIFY_WITH_TIMEOUT(second.record().error, 3 * Patience);
        QCOMPARE(second.record().error->kind, Error::Kind::Unreachable);
        QVERIFY(!second.record().error->cause.contains("shell"));

        scene.relay.setDropping(false);
        scene.relay.cut();
        EVENTUALLY_EQUAL(second.state(), Transfer::State::Done);
        QCOMPARE(readFile(scene.folder.filePath("second.pt")), "second.pt");
    }

    void aLoginMayFallSilentAtAnyPoint_data()
    {
        QTest::addColumn<QString>("client");
        QTest::newRow("builtin") << "builtin";
        QTest::newRow("openssh") << "openssh";
    }

    void aLoginMayFallSilentAtAnyPoint()
    {
        QFETCH(QString, client);
        const ScopedVariable choice("TRAINSCOPE_SSH_CLIENT", client);
        SshServer server({.extraConfig = "MaxStartups 100\n"});
        QMap<int, std::shared_ptr<Scene>> scenes;
        for (int bytes = 0; bytes <= 5000; bytes += 250) {
            const auto scene = std::make_shared<Scene>(server, LinkTiming{.giveUp = 8s, .firstRetry = 50ms});
            scenes.insert(bytes, scene);
            EVENTUALLY(scene->host.isLive());
            scene->relay.holdAfter(bytes);
            const Transfer &transfer = scene->download("model.pt");
            EVENTUALLY(scene->relay.isHolding() || transfer.state() == Transfer::State::Done);
        }
        const auto stuck = [&scenes] {
            QList<int> found;
            for (const auto &[bytes, scene] : scenes.asKeyValueRange()) {
                if (readFile(scene->folder.filePath("model.pt")) != "model.pt")
                    found += bytes;
            }
            return found;
        };
        QTRY_COMPARE_WITH_TIMEOUT(stuck(), QList<int>(), 2 * Patience);
    }

    void tryingNowRestartsAStalledTransfer()
    {
        SshServer server;
        Scene scene(server, {.keepalive = 200ms, .stale = 2s, .giveUp = 10min, .firstRetry = 50ms});
        const QByteArray content = randomBytes(2 << 20, 1);
        writeFile(server.home() + "/large.pt", content);
        EVENTUALLY(scene.host.isLive());
        scene.relay.holdAfter(1 << 20);
        const Transfer &transfer = scene.download("large.pt");
        EVENTUALLY(scene.relay.isHolding());
        scene.relay.setDropping(true);
        EVENTUALLY_EQUAL(scene.host.status().state, HostStatus::State::Stale);

        scene.relay.setDropping(false);
        scene.host.open();
        EVENTUALLY_EQUAL(transfer.state(), Transfer::State::Done);
        QVERIFY(readFile(scene.folder.filePath("large.pt")) == content);
        QCOMPARE(scene.download("large.pt").record().done, 0);
    }

    void aShellThatIsKilledAsItStartsIsStartedAgain()
    {
        SshServer server({.extraConfig = "ForceCommand rm ~/fatal 2>/dev/null && kill -9 $$; "
                                         "exec sh -c \"$SSH_ORIGINAL_COMMAND\"\n"});
        Scene scene(server);
        EVENTUALLY(scene.host.isLive());
        const QString fatal = writeFile(server.home() + "/fatal", {});
        const Transfer &transfer = scene.download("model.pt");
        EVENTUALLY_EQUAL(transfer.state(), Transfer::State::Done);
        QVERIFY(!QFile::exists(fatal));
        QCOMPARE(readFile(scene.folder.filePath("model.pt")), "model.pt");
    }

    void aHostThatKeepsRefusingEndsTheTransfer()
    {
        SshServer server({.extraConfig = "ForceCommand test -e ~/closed || exec sh -c \"$SSH_ORIGINAL_COMMAND\"\n"});
        Scene scene(server);
        EVENTUALLY(scene.host.isLive());
        writeFile(server.home() + "/closed", {});
        const Transfer &transfer = scene.download("model.pt");
        EVENTUALLY_EQUAL(transfer.state(), Transfer::State::Failed);
        VERIFY_HAS(transfer.record().error->cause, "would not run a shell");
    }
};

TRAINSCOPE_TEST(LostLinkTest)

} // namespace trainscope::test

#include "LostLinkTest.moc"
