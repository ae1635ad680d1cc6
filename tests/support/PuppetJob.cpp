#include "tests/support/PuppetJob.h"

#include "tests/support/LoginTrial.h"

#include <csignal>

namespace trainscope::test {

namespace {

const QByteArray Script = R"py(import os, signal, sys, time, zipfile
signal.signal(signal.SIGINT, signal.default_int_handler)
def save(name):
    os.makedirs("ckpt", exist_ok=True)
    with zipfile.ZipFile("ckpt/" + name, "w") as archive:
        archive.writestr("archive/data.pkl", os.urandom(100000))
for step in range(1, 11):
    print(f"step {step} loss {1 / step:.4f}")
with open("../orders-" + os.path.basename(os.getcwd())) as orders:
    while True:
        exec(orders.readline() or "time.sleep(0.05)")
)py";

} // namespace

PuppetJob::PuppetJob(SshServer &server, const QString &name)
    : m_folder(server.home() + u'/' + name)
{
    tell("pass");
    writeFile(server.home() + "/train.py", Script);
    ScriptedPrompter prompter;
    SshHost host(server.target(), prompter);
    clientThatGetsIn(host);
    const QString launch =
        "mkdir %1 && cd %1 || exit; setsid python3 -u ../train.py >train.log 2>&1 </dev/null & echo $!";
    const auto result = await<CommandOutput>([&](auto reply) { host.run(launch.arg(name), reply); });
    m_pid = result.value_or(CommandOutput()).output.trimmed().toLongLong();
    if (!QTest::qWaitFor([this] { return readFile(path("train.log")).contains("step 10"); }, Patience))
        qFatal("The job did not start: %s", readFile(path("train.log")).constData());
}

PuppetJob::~PuppetJob()
{
    if (isRunning())
        kill(pid_t(m_pid), SIGKILL);
}

bool PuppetJob::isRunning() const
{
    return readFile(QStringLiteral("/proc/%1/cmdline").arg(m_pid)).contains("train.py");
}

void PuppetJob::tell(const QByteArray &python) const
{
    appendToFile(parentPath(m_folder) + "/orders-" + baseName(m_folder), python + '\n');
}

Run &PuppetJob::watchIn(Workspace &workspace, Machine &machine) const
{
    Run &run = workspace.addRun(machine, path("train.log"), Workspace::PathKind::OneRun);
    const auto isKnown = [&] {
        return run.isSettled() && run.source().pids().contains(m_pid) && run.metrics().recordCount() > 0;
    };
    if (!QTest::qWaitFor(isKnown, Patience))
        qFatal("The job was not found");
    run.edit([this](RunSpec &spec) { spec.rename(baseName(m_folder)); });
    return run;
}

} // namespace trainscope::test
