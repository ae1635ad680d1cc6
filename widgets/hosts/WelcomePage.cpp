#include "widgets/hosts/WelcomePage.h"

#include "core/jobs/JobAddress.h"
#include "core/ssh/ConfigFiles.h"
#include "core/ssh/PastedLogin.h"
#include "core/workspace/Workspace.h"
#include "widgets/common/Banner.h"
#include "widgets/common/Controls.h"
#include "widgets/connection/ConnectionDialog.h"
#include "widgets/connection/KeysDialog.h"
#include "widgets/theme/Theme.h"

#include <QBoxLayout>
#include <QCompleter>
#include <QDir>
#include <QFileInfo>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>

namespace trainscope {

using namespace theme::space;

namespace {

constexpr int PageWidth = 620;
constexpr int HostColumns = 3;
constexpr int MostHostButtons = 9;

} // namespace

WelcomePage::WelcomePage(Workspace &workspace, QString sshConfigFile, QWidget *parent)
    : QWidget(parent)
    , m_workspace(workspace)
    , m_sshConfigFile(std::move(sshConfigFile))
    , m_title(makeWrappingLabel())
    , m_command(new QLineEdit)
    , m_connect(makePrimaryButton(tr("Connect")))
    , m_banner(new Banner)
    , m_hostsTitle(makeLabel({}, "muted"))
    , m_hosts(new QGridLayout)
{
    m_title->setFont(theme::font(1.9, QFont::DemiBold));
    m_command->setPlaceholderText(tr("ssh -p 2222 user@host"));
    m_command->setAccessibleName(tr("Paste your ssh command"));
    m_command->setFont(theme::monospaceFont());
    setLook(m_command, "large");
    m_connect->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    m_connect->setMinimumWidth(100);
    m_hostsTitle->hide();
    m_hosts->setSpacing(Small);
    auto *openFile = new QPushButton(theme::icon("file"), tr("Open a log file"));
    auto *findJobs = new QPushButton(theme::icon("server"), tr("Find jobs here"));
    findJobs->setToolTip(tr("This computer's processes, and the Kubernetes or Slurm cluster that it is set up for"));
    auto *demo = new QPushButton(theme::icon("play"), tr("Try the demo"));

    QBoxLayout *entry = makeRow(Small);
    entry->addWidget(m_command, 1);
    entry->addWidget(m_connect);

    QBoxLayout *others = makeRow(Small);
    others->addWidget(openFile);
    others->addWidget(findJobs);
    others->addWidget(demo);
    others->addSpacing(Tight);
    others->addWidget(makeLabel(tr("or drop a file here"), "muted"), 1);

    auto *content = new QWidget;
    content->setMaximumWidth(PageWidth);
    QBoxLayout *column = makeColumn(Medium, content);
    column->addStretch(2);
    column->addWidget(m_title);
    column->addWidget(
        makeWrappingLabel(tr("Watch a training run on any machine that you can reach with ssh. Nothing is "
                             "installed there, and your training code stays as it is. A kubectl logs or docker logs "
                             "command works too, and so does an s3://, obs:// or modelarts:// address."),
                          "muted"));
    column->addLayout(entry);
    column->addWidget(m_banner);
    column->addWidget(m_hostsTitle);
    column->addLayout(m_hosts);
    column->addSpacing(Small);
    column->addLayout(others);
    column->addStretch(3);

    QBoxLayout *page = makeRow(0, this, {Large, Large, Large, Large});
    page->addStretch();
    page->addWidget(content, 1);
    page->addStretch();

    connect(m_command, &QLineEdit::returnPressed, m_connect, &QPushButton::click);
    connect(m_connect, &QPushButton::clicked, this, [this] { m_connecting ? cancel() : connectTo(m_command->text()); });
    connect(openFile, &QPushButton::clicked, this, &WelcomePage::openFileRequested);
    connect(findJobs, &QPushButton::clicked, this, [this] { emit opened(&m_workspace.localMachine()); });
    connect(demo, &QPushButton::clicked, this, &WelcomePage::demoRequested);
    // Queued, because a machine that failed is removed, and it is the one that signals.
    connect(&workspace, &Workspace::machineChanged, this, &WelcomePage::followConnection, Qt::QueuedConnection);
    connect(&workspace, &Workspace::structureChanged, this, &WelcomePage::followConnection, Qt::QueuedConnection);
    findKnownHosts();
    prepare(nullptr);
}

void WelcomePage::prepare(Machine *machine)
{
    m_readdressed = machine;
    m_title->setText(machine ? tr("Paste the new ssh command for %1").arg(machine->spec().name)
                             : tr("Paste your ssh command"));
    m_command->setFocus();
    m_command->selectAll();
}

void WelcomePage::importSessions(const QString &winScpFile)
{
    const Result<QList<SavedSession>> sessions = SavedSession::inWinScpFile(winScpFile);
    m_banner->setContent({});
    if (sessions)
        showKnownHosts(tr("From %1").arg(QFileInfo(winScpFile).fileName()), *sessions);
    else
        m_banner->setContent({{Banner::Level::Failure, sessions.error()}});
}

void WelcomePage::findKnownHosts()
{
    using Found = std::pair<QStringList, QList<SavedSession>>;
    const auto show = [this](const Result<Found> &found) {
        const auto &[aliases, saved] = *found;
        m_command->setCompleter(new QCompleter(aliases, m_command));
        QList<SavedSession> hosts;
        for (const QString &alias : aliases)
            hosts += {alias, "ssh " + alias};
        showKnownHosts(saved.isEmpty()     ? tr("From your SSH config")
                       : aliases.isEmpty() ? tr("From WinSCP and PuTTY")
                                           : tr("From your SSH config, WinSCP and PuTTY"),
                       hosts + saved);
    };
    runInBackground([file = m_sshConfigFile] { return Found{configFiles::aliases(file), SavedSession::all()}; },
                    Reply<Found>(this, show));
}

void WelcomePage::showKnownHosts(const QString &title, const QList<SavedSession> &hosts)
{
    m_hostsTitle->setText(title);
    m_hostsTitle->setVisible(!hosts.isEmpty());
    while (const std::unique_ptr<QLayoutItem> item{m_hosts->takeAt(0)})
        delete item->widget();

    const qsizetype shown = hosts.size() > MostHostButtons ? MostHostButtons - 1 : hosts.size();
    const auto place = [this](QPushButton *button) {
        m_hosts->addWidget(button, m_hosts->count() / HostColumns, m_hosts->count() % HostColumns);
    };
    for (const SavedSession &host : hosts.first(shown)) {
        const QString label = fontMetrics().elidedText(host.name, Qt::ElideMiddle, PageWidth / HostColumns - 60);
        auto *button = new QPushButton(theme::icon("server"), plainActionText(label));
        connect(button, &QPushButton::clicked, this, [this, host] { connectToSaved(host); });
        place(button);
    }
    if (shown < hosts.size()) {
        auto *more = new QPushButton(tr("%1 more").arg(hosts.size() - shown));
        more->setMenu(new QMenu(more));
        for (const SavedSession &host : hosts.sliced(shown))
            more->menu()->addAction(plainActionText(host.name), this, [this, host] { connectToSaved(host); });
        place(more);
    }
    for (int i = 0; i < HostColumns; ++i)
        m_hosts->setColumnStretch(i, 1);
}

void WelcomePage::connectToSaved(const SavedSession &host)
{
    cancel();
    if (!host.command)
        return m_banner->setContent({{Banner::Level::Failure, host.command.error()}});
    m_command->setText(*host.command);
    connectTo(*host.command);
}

void WelcomePage::connectTo(const QString &command, SshTarget::Client client)
{
    m_banner->setContent({});
    // Explorer's "Copy as path" adds the quotes.
    if (const QFileInfo local(QDir::fromNativeSeparators(command.trimmed()).remove(u'"'));
        (local.isAbsolute() || local.filePath().startsWith("~/")) && (local.exists() || RunSearch::isGlob(command))) {
        emit opened(&m_workspace.addRun(m_workspace.localMachine(), local.filePath()));
        return;
    }
    if (CloudPlace::isOne(command.trimmed()) && !m_readdressed) {
        if (const Result<Address> address = Address::parse(command.trimmed(), {}))
            connectToCloud(*address);
        else
            m_banner->setContent({{Banner::Level::Failure, address.error()}});
        return;
    }
    if (const std::optional<Result<JobAddress>> job = JobAddress::fromPasted(command); job && !m_readdressed) {
        if (*job)
            emit opened(&m_workspace.addRun(m_workspace.localMachine(), (*job)->text()));
        else
            m_banner->setContent({{Banner::Level::Failure, job->error()}});
        return;
    }
    const Result<PastedLogin> pasted = PastedLogin::parse(command);
    if (!pasted) {
        m_banner->setContent({{Banner::Level::Failure, pasted.error()}});
        return;
    }
    // The field keeps no password, and another try of the same command gets it again.
    if (!pasted->password.isEmpty() || pasted->command != m_pasted.command)
        m_pasted = *pasted;
    m_command->setText(pasted->command);
    SshTarget &target = m_pasted.address.target;
    if (target.configFile.isEmpty())
        target.configFile = m_sshConfigFile;
    target.client =
        m_readdressed && client == SshTarget::Client::Automatic ? m_readdressed->spec().target.client : client;
    if (m_readdressed && target.container.isEmpty())
        target.container = m_readdressed->spec().target.container;

    const qsizetype known = m_workspace.machines().size();
    if (m_readdressed) {
        m_readdressed->setTarget(target);
        m_readdressed->setConnected(true);
    }
    m_connecting = m_readdressed ? m_readdressed.data() : &m_workspace.addMachine(target);
    m_connecting->login()->offerPassword(m_pasted.password);
    m_isNew = m_workspace.machines().size() > known;
    followConnection();
}

void WelcomePage::connectToCloud(const Address &address)
{
    const bool isNew = !m_workspace.machineAt(*address.cloud);
    if (isNew && CloudKeys::ofEnvironment(*address.cloud).isEmpty())
        return askForKeys(address);
    m_isNew = isNew;
    m_pasted = {{{}, address.path == "/" ? QString() : address.path}};
    m_connecting = &m_workspace.addMachine(*address.cloud);
    followConnection();
}

void WelcomePage::askForKeys(const Address &address)
{
    auto *dialog = new KeysDialog(m_workspace, address.cloud, window());
    connect(dialog, &KeysDialog::connected, this, [this, path = address.path](Machine *machine) {
        m_command->clear();
        m_banner->setContent({});
        emit opened(path.size() <= 1 ? static_cast<QObject *>(machine) : &m_workspace.addRun(*machine, path));
    });
    dialog->open();
}

void WelcomePage::followConnection()
{
    const HostStatus status = m_connecting ? m_connecting->host().status() : HostStatus();
    if (status.state == HostStatus::State::Live) {
        Machine &machine = *std::exchange(m_connecting, nullptr);
        m_command->clear();
        const QString path = std::exchange(m_pasted, {}).address.path;
        emit opened(path.isEmpty() ? static_cast<QObject *>(&machine) : &m_workspace.addRun(machine, path));
    } else if (status.state != HostStatus::State::Connecting && m_connecting) {
        if (status.error)
            showFailure(*status.error);
        cancel();
    }
    setBusy(m_connecting);
}

void WelcomePage::showFailure(const Error &error)
{
    if (m_connecting->cloud()) {
        const Address address{{}, m_pasted.address.path, m_connecting->spec().cloud};
        m_banner->setContent(
            {{Banner::Level::Failure, error, tr("Enter keys…"), [this, address] { askForKeys(address); }}});
        return;
    }
    const LoginMemory &login = *m_connecting->login();
    if (login.refusedSecret())
        m_pasted.password.clear();
    const auto explain = [this, target = m_connecting->spec().target, record = login.record(), error] {
        auto *dialog = new ConnectionDialog(target, record, error, this);
        connect(dialog, &ConnectionDialog::reconnectRequested, this,
                [this](SshTarget::Client client) { connectTo(m_command->text(), client); });
        dialog->open();
    };
    m_banner->setContent({{Banner::Level::Failure, error, ConnectionDialog::tr("Why can't I connect?"), explain}});
}

void WelcomePage::cancel()
{
    if (const QPointer<Machine> machine = std::exchange(m_connecting, nullptr); machine && m_isNew)
        m_workspace.removeMachine(*machine);
    setBusy(false);
}

void WelcomePage::setBusy(bool busy)
{
    m_command->setReadOnly(busy);
    m_connect->setText(busy ? tr("Cancel") : tr("Connect"));
    if (busy)
        m_banner->setContent(connectingBanner(m_connecting->spec().name, m_connecting->host().status()));
    else if (m_banner->level() == Banner::Level::Notice)
        m_banner->setContent({});
}

} // namespace trainscope
