#include "core/host/ScriptShells.h"

#include "core/host/PipeProcess.h"
#include "core/ssh/SshHost.h"
#include "tests/support/ScriptedPrompter.h"
#include "tests/support/SshServer.h"
#include "tests/support/Testing.h"

namespace trainscope::test {

using namespace std::chrono_literals;

class ScriptShellsTest : public QObject
{
    Q_OBJECT

    /// It allows one command, as sshd does when MaxSessions is used up.
    struct CrampedHost : LocalHost
    {
        std::unique_ptr<Process> start(const QString &command) override
        {
            return ++starts == 1 ? LocalHost::start(command) : PipeProcess::failing({"No more sessions."});
        }

        int starts = 0;
    };

    QStringList m_answers;

    void ask(ScriptShells &shells, const QString &script)
    {
        shells.run(script, {this, [this](const Result<CommandOutput> &result) {
                                m_answers += result ? QString::fromUtf8(result->output) : result.error().cause;
                            }});
    }

    static QString hangUntil(const QString &file)
    {
        return "until [ -e " + file + " ]; do sleep 0.05; done; printf late";
    }

private slots:
    void init() { m_answers.clear(); }

    void aScriptThatHangsHoldsUpNoOther()
    {
        SshServer server;
        ScriptedPrompter prompter;
        SshHost host(server.target(), prompter);
        host.open();
        EVENTUALLY(host.isLive());

        ScriptShells shells(host, 50ms);
        ask(shells, hangUntil("go"));
        ask(shells, "printf a");
        ask(shells, "printf b");
        EVENTUALLY_EQUAL(m_answers, (QStringList{"a", "b"}));
        writeFile(server.home() + "/go", {});
        EVENTUALLY_EQUAL(m_answers, (QStringList{"a", "b", "late"}));
    }

    void withoutASpareTheOthersWait()
    {
        const QTemporaryDir folder;
        CrampedHost host;
        ScriptShells shells(host, 10ms);
        ask(shells, hangUntil(folder.filePath("go")));
        ask(shells, "printf a");
        EVENTUALLY(host.starts > 2);
        writeFile(folder.filePath("go"), {});
        EVENTUALLY_EQUAL(m_answers, (QStringList{"late", "a"}));
    }

    void everyScriptIsAnsweredWhenTheConnectionGoes()
    {
        LocalHost host;
        std::optional<ScriptShells> shells(std::in_place, host);
        ask(*shells, "printf a");
        ask(*shells, "printf b");
        shells.reset();
        EVENTUALLY_EQUAL(m_answers, QStringList(2, "The connection was closed."));
    }
};

TRAINSCOPE_TEST(ScriptShellsTest)

} // namespace trainscope::test

#include "ScriptShellsTest.moc"
