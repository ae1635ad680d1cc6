#include "app/cli/Command.h"
#include "app/cli/Terminal.h"
#include "app/cli/TerminalPrompter.h"
#include "core/away/Handover.h"
#include "core/away/Watchman.h"
#include "core/base/Sha256.h"
#include "core/base/Text.h"
#include "core/workspace/Locations.h"
#include "core/workspace/Workspace.h"
#include "widgets/hosts/Keychain.h"

#include <QDir>
#include <QEventLoop>

namespace trainscope::cli {

using namespace std::chrono_literals;

namespace {

/// The next run of a sweep may be starting.
constexpr auto SweepsPause = 30s;
/// For a service that takes nothing, after the last run has ended.
constexpr auto LastTries = 10min;
constexpr auto LockInterval = 5s;

/// A password that the window has remembered serves here too.
class KeychainPrompter : public TerminalPrompter
{
public:
    void askSecret(const SecretQuestion &question, Reply<QString> reply) override
    {
        if (!question.isReusable() || question.again)
            return TerminalPrompter::askSecret(question, reply);
        const auto take = [this, question, reply](const Result<QString> &secret) {
            if (secret)
                reply.send(secret);
            else
                TerminalPrompter::askSecret(question, reply);
        };
        Keychain().read(question.subject, {reply.context(), take});
    }
};

Result<QList<Webhook>> chosenHooks(const QCommandLineParser &parser)
{
    const QStringList given = qEnvironmentVariable("TRAINSCOPE_NOTIFY").simplified().split(u' ', Qt::SkipEmptyParts);
    QList<Webhook> hooks;
    QStringList addresses = parser.isSet("notify") ? parser.values("notify") : given;
    addresses.removeDuplicates();
    for (const QString &address : std::as_const(addresses))
        TRY(Webhook::parse(address).map([&hooks](const Webhook &hook) { hooks += hook; }));
    return hooks;
}

int sendTests(const QList<Webhook> &hooks)
{
    Keychain keychain;
    Outbox outbox(keychain, {}, {});
    int status = Success;
    for (const Webhook &hook : hooks) {
        QEventLoop loop;
        outbox.test(hook, {&loop, [&](const Result<> &sent) {
                               warn(sent ? Tr::tr("%1 took the test.").arg(hook.label()) : sent.error().text());
                               status = sent ? status : Failure;
                               loop.quit();
                           }});
        loop.exec();
    }
    return status;
}

/// Prints each event, and each trouble of a host, a run or a channel as it begins.
void narrate(Workspace &workspace, Watchman &watchman)
{
    const auto warnOnce = [said = std::make_shared<QHash<const QObject *, QString>>()](
                              const QObject *subject, const QString &name, const std::optional<Error> &error) {
        if (error && said->value(subject) != error->cause)
            warn(name + ": " + error->text());
        said->insert(subject, error ? error->cause : QString());
    };
    QObject::connect(&workspace, &Workspace::machineChanged, &watchman, [warnOnce](const Machine *machine) {
        if (machine->host().isLive() || machine->host().status().error)
            warnOnce(machine, machine->spec().name, machine->host().status().error);
    });
    QObject::connect(&workspace, &Workspace::runChanged, &watchman, [warnOnce](const Run *run) {
        if (run->host().isLive() && (run->isSettled() || run->problem()))
            warnOnce(run, run->spec().name, run->problem());
    });
    QObject::connect(&watchman.outbox(), &Outbox::failed, &watchman,
                     [](const QString &label, const Error &error) { warn(label + ": " + error.text()); });
    QObject::connect(&watchman, &Watchman::saveFailed, &watchman, [](const Error &error) { warn(error.text()); });
    QObject::connect(&watchman, &Watchman::raised, &watchman, [](const QList<Event> &events) {
        Output output;
        for (const Event &event : events) {
            const QString time = QDateTime::fromSecsSinceEpoch(event.time).toString("yyyy-MM-dd hh:mm:ss");
            output.write(printable(joinNonEmpty({time, event.title, event.text, event.line}, "  ")).toUtf8() + '\n');
        }
        output.flush();
    });
}

/// Yields the exit status.
int waitForTheEnd(Workspace &workspace, Watchman &watchman)
{
    QEventLoop loop;
    QElapsedTimer sinceEnd;
    QSet<const Machine *> reached;
    const auto look = [&] {
        for (const Machine *machine : workspace.machines()) {
            if (machine->host().isLive())
                reached += machine;
            else if (machine->host().status().error && !reached.contains(machine) && workspace.store().isNewHere())
                loop.exit(Failure);
        }
        if (!watchman.hasSeenAllEnd())
            return sinceEnd.invalidate();
        if (!sinceEnd.isValid())
            sinceEnd.start();
        const std::chrono::milliseconds waited(sinceEnd.elapsed());
        const bool mayGoOn = !workspace.sweeps().specs().isEmpty() && waited < SweepsPause;
        if (mayGoOn || (!watchman.outbox().isEmpty() && waited < LastTries))
            return;
        const auto hasFailed = [](const Channel &channel) { return channel.problem.has_value(); };
        loop.exit(std::ranges::any_of(watchman.outbox().activeChannels(), hasFailed) ? Failure : Success);
    };
    QTimer clock;
    QObject::connect(&clock, &QTimer::timeout, &loop, look);
    clock.start(250ms);
    return loop.exec();
}

/// The sources get a workspace of their own, so that the same command goes on where it was cut off.
int watchSources(const QList<Address> &sources, const QList<Webhook> &hooks)
{
    QStringList names;
    for (const Address &source : sources)
        names += source.isLocal() ? QDir::currentPath() + u'\n' + source.text() : source.text();
    const QString folder = locations::watchFolder(QString::fromLatin1(Sha256::of(names.join(u'\n').toUtf8()).left(16)));

    int status = Failure;
    bool isOver = false;
    {
        KeychainPrompter prompter;
        Keychain keychain;
        Workspace workspace({.file = folder + "/workspace.yaml",
                             .mirrorsFolder = folder,
                             .rulesFile = locations::rulesFile(),
                             .secrets = &keychain},
                            prompter);
        if (workspace.store().isInUseElsewhere())
            return report({Tr::tr("Another \"trainscope watch\" has these sources."), Tr::tr("Stop that one first.")});
        Watchman watchman(workspace, keychain, {.history = RunAlerts::History::Told});
        if (watchman.problem())
            return report(*watchman.problem());
        watchman.outbox().useOnly(hooks);
        workspace.setDeviceInterval(0ms);
        narrate(workspace, watchman);
        for (const Address &source : sources)
            workspace.addRun(source);
        status = waitForTheEnd(workspace, watchman);
        isOver = watchman.outbox().isEmpty();
    }
    if (isOver)
        QDir(folder).removeRecursively();
    return status;
}

/// Returns once a window has the workspace, or wants it.
Result<> holdWorkspace(const QString &file, const QList<Webhook> &hooks)
{
    std::optional<Handover> handover;
    KeychainPrompter prompter;
    Keychain keychain;
    Workspace workspace({.file = file,
                         .mirrorsFolder = locations::mirrorsFolder(),
                         .rulesFile = locations::rulesFile(),
                         .downloadsFolder = locations::downloadsFolder(),
                         .secrets = &keychain},
                        prompter);
    if (workspace.store().isInUseElsewhere())
        return {};
    Watchman watchman(workspace, keychain, {});
    if (watchman.problem())
        return fail(*watchman.problem());
    if (!hooks.isEmpty())
        watchman.outbox().useOnly(hooks);
    narrate(workspace, watchman);
    if (workspace.problem())
        warn(workspace.problem()->text());
    warn(Tr::tr("Watching %1. Runs: %2; channels: %3.")
             .arg(QDir::toNativeSeparators(file), QString::number(workspace.runs().size()),
                  QString::number(watchman.outbox().activeChannels().size())));

    QEventLoop loop;
    QObject::connect(&handover.emplace(file), &Handover::requested, &loop, &QEventLoop::quit);
    QObject::connect(&workspace, &Workspace::problemChanged, &loop, [&] {
        if (workspace.store().isInUseElsewhere())
            loop.quit();
    });
    loop.exec();
    return {};
}

int watchWorkspace(const QString &file, const QList<Webhook> &hooks)
{
    if (!QFile::exists(file))
        return report(
            {Tr::tr("%1 does not exist.").arg(file), Tr::tr("Name a source, or add runs in the window first.")});
    for (;;) {
        if (!WorkspaceLock::isHeld(file + ".lock")) {
            if (const Result<> held = holdWorkspace(file, hooks); !held)
                return report(held.error());
        }
        warn(Tr::tr(
            "Another Trainscope has this workspace, and sends its alerts. This one takes over when that closes."));
        do {
            QEventLoop pause;
            QTimer::singleShot(LockInterval, &pause, &QEventLoop::quit);
            pause.exec();
        } while (WorkspaceLock::isHeld(file + ".lock"));
    }
}

int runWatch(const QCommandLineParser &parser, const QStringList &operands)
{
    const Result<QList<Webhook>> hooks = chosenHooks(parser);
    const Result<QList<Address>> sources = chosenSources(parser, operands);
    const QString help = Tr::tr("See \"trainscope %1 --help\".").arg("watch");
    if (!hooks || !sources)
        return report(hooks ? sources.error() : hooks.error(), WrongUsage);
    if (parser.isSet("test"))
        return hooks->isEmpty() ? report({Tr::tr("--test needs --notify."), help}, WrongUsage) : sendTests(*hooks);
    if (!sources->isEmpty() && parser.isSet("workspace"))
        return report({Tr::tr("Name sources or a workspace, not both."), help}, WrongUsage);
    if (!sources->isEmpty())
        return watchSources(*sources, *hooks);
    return watchWorkspace(chosenWorkspace(parser), *hooks);
}

} // namespace

Command watchCommand()
{
    return {
        "watch",
        "[SOURCE...]",
        Tr::tr("Send alerts without a window, until every run has ended. With no source, look after the workspace."),
        {{"notify",
          Tr::tr("Send to this webhook. It may be repeated, or given as TRAINSCOPE_NOTIFY. For a bot that signs, add "
                 "#secret=SECRET; for a server of your own, #service=ntfy or the like."),
          "URL"},
         {"test", Tr::tr("Only send a test message.")},
         workspaceOption(),
         onOption(),
         sshConfigOption()},
        runWatch};
}

} // namespace trainscope::cli
