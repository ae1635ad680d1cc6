#include "core/transfers/TransferQueue.h"
#include "tests/support/Relay.h"
#include "tests/support/ScriptedPrompter.h"
#include "tests/support/SshServer.h"
#include "tests/support/Testing.h"

#include <QFile>

namespace trainscope::test {

using namespace std::chrono_literals;

/// A transfer whose link fails before its shell has answered. That looks like a host that refuses a shell.
class LostLinkTest : public QObject
{
    Q_OBJECT

    /// Longer than a transfer waits for its shell.
    static constexpr LinkTiming Timing{.giveUp = 31s, .firstRetry = 50ms};

    struct Scene
    {
        explicit Scene(SshServer::Options options = {})
            : server(std::move(options))
        {
            queue.addHost("box", host);
            host.open();
        }

        Transfer &download(const QString &name)
        {
            const QString source = writeFile(server.home() + u'/' + name, name.toUtf8());
            return queue.add("box", name, {.sources = {source}, .destination = folder.path()});
        }

        SshServer server;
        Relay relay{server.port()};
        ScriptedPrompter prompter;
        SshHost host{server.target(relay.port()), prompter, Timing};
        QTemporaryDir folder;
        TransferQueue queue{{}, Timing.firstRetry};
    };

private slots:
    void aSilentLinkIsMadeAgain()
    {
        Scene scene;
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

    void aShellThatIsKilledAsItStartsIsStartedAgain()
    {
        Scene scene({.extraConfig = "ForceCommand rm ~/fatal 2>/dev/null && kill -9 $$; "
                                    "exec sh -c \"$SSH_ORIGINAL_COMMAND\"\n"});
        EVENTUALLY(scene.host.isLive());
        const QString fatal = writeFile(scene.server.home() + "/fatal", {});
        const Transfer &transfer = scene.download("model.pt");
        EVENTUALLY_EQUAL(transfer.state(), Transfer::State::Done);
        QVERIFY(!QFile::exists(fatal));
        QCOMPARE(readFile(scene.folder.filePath("model.pt")), "model.pt");
    }

    void aHostThatKeepsRefusingEndsTheTransfer()
    {
        Scene scene({.extraConfig = "ForceCommand test -e ~/closed || exec sh -c \"$SSH_ORIGINAL_COMMAND\"\n"});
        EVENTUALLY(scene.host.isLive());
        writeFile(scene.server.home() + "/closed", {});
        const Transfer &transfer = scene.download("model.pt");
        EVENTUALLY_EQUAL(transfer.state(), Transfer::State::Failed);
        VERIFY_HAS(transfer.record().error->cause, "would not run a shell");
    }
};

TRAINSCOPE_TEST(LostLinkTest)

} // namespace trainscope::test

#include "LostLinkTest.moc"
