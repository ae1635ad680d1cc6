#include "widgets/checkpoints/CheckpointsTab.h"

#include "core/base/Text.h"
#include "core/workspace/Workspace.h"
#include "widgets/checkpoints/CheckpointTable.h"
#include "widgets/common/Controls.h"
#include "widgets/common/Questions.h"
#include "widgets/connection/KeysDialog.h"
#include "widgets/theme/Theme.h"
#include "widgets/transfers/ChoiceBar.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QComboBox>
#include <QDir>
#include <QKeySequence>
#include <QPushButton>
#include <QToolButton>

namespace trainscope {

using namespace theme::space;
using Local = CheckpointFetcher::Local;
using transferActions::Choice;

CheckpointsTab::CheckpointsTab(Workspace &workspace, QWidget *parent)
    : QFrame(parent)
    , m_workspace(workspace)
    , m_banner(new Banner)
    , m_folders(new ElidedLabel("muted", Qt::ElideMiddle))
    , m_forget(makeLinkButton(tr("Forget added folders")))
    , m_table(new CheckpointTable)
    , m_empty(makeWrappingLabel({}, "muted"))
    , m_policy(new QComboBox)
    , m_destination(new ElidedLabel("muted", Qt::ElideMiddle))
    , m_choices(new ChoiceBar)
    , m_download(makePrimaryButton(tr("Download")))
    , m_footer(makeFooter())
{
    setLook(this, "card");
    m_empty->setAlignment(Qt::AlignCenter);

    QBoxLayout *column = makeColumn(Small, this, {Medium, Small, Medium, Medium});
    column->addLayout(makeHeader());
    column->addWidget(m_banner);
    column->addWidget(m_table, 1);
    column->addWidget(m_empty, 1);
    column->addWidget(m_footer);

    connect(m_table, &QTreeWidget::itemSelectionChanged, this, &CheckpointsTab::updateChoices);
    connect(m_table, &QTreeWidget::itemActivated, this, &CheckpointsTab::download);
    connect(m_table, &CheckpointTable::orderChanged, this, &CheckpointsTab::refreshAgain);
    connect(m_table, &QWidget::customContextMenuRequested, this,
            [this](QPoint position) { m_choices->popUp(m_table->viewport()->mapToGlobal(position), rareChoices()); });
}

QLayout *CheckpointsTab::makeHeader()
{
    QToolButton *add = makeLinkButton(tr("Add a folder…"));
    QToolButton *again = makeIconButton("refresh", tr("Look again"));
    again->setShortcut(QKeySequence::Refresh);

    QBoxLayout *row = makeRow(Medium);
    row->addWidget(m_folders, 1);
    row->addWidget(m_forget);
    row->addWidget(add);
    row->addWidget(again);

    connect(add, &QToolButton::clicked, this, &CheckpointsTab::askForFolder);
    connect(again, &QToolButton::clicked, this, [this] { m_workspace.checkpointsOf(*m_run).searchNow(); });
    connect(m_forget, &QToolButton::clicked, this, [this] {
        m_run->edit([](RunSpec &spec) { spec.checkpointFolders.clear(); });
        m_workspace.checkpointsOf(*m_run).searchNow();
    });
    return row;
}

QWidget *CheckpointsTab::makeFooter()
{
    m_policy->setAccessibleName(tr("Download automatically"));
    m_policy->addItems({tr("Download by hand"), tr("Keep downloading the best"), tr("Keep downloading the latest"),
                        tr("Download every new one")});
    QToolButton *change = makeLinkButton(tr("Change…"));

    auto *footer = new QWidget;
    QBoxLayout *row = makeRow(Small, footer);
    row->addWidget(m_policy);
    row->addWidget(m_destination);
    row->addWidget(change);
    row->addStretch();
    row->addWidget(m_choices);
    row->addWidget(m_download);

    connect(m_policy, &QComboBox::activated, this,
            [this](int index) { m_workspace.fetcherOf(*m_run).setPolicy(RunSpec::Fetch(index)); });
    connect(m_download, &QPushButton::clicked, this, &CheckpointsTab::download);
    connect(change, &QToolButton::clicked, this, [this] {
        questions::askFolder(this, m_run, tr("Where to Save This Run's Checkpoints"),
                             m_workspace.fetcherOf(*m_run).folder(), [this, run = m_run](const QString &folder) {
                                 run->edit([&folder](RunSpec &spec) { spec.downloadFolder = folder; });
                             });
    });
    return footer;
}

void CheckpointsTab::refresh(Run &run)
{
    m_run = &run;
    const RunCheckpoints &checkpoints = m_workspace.checkpointsOf(run);
    CheckpointFetcher &fetcher = m_workspace.fetcherOf(run);
    m_listed = fetcher.known();
    const QStringList &folders = checkpoints.search().folders();
    if (listsOnlyCopies())
        m_folders->setText(tr("These are on this computer. The others are listed once the host is connected."));
    else
        m_folders->setText(
            folders.isEmpty()
                ? QString()
                : tr("Looked in %1")
                      .arg(printable(checkpoints.isInStorage() ? checkpoints.objectStorage() : folders.join(", "))));
    m_forget->setVisible(!run.spec().checkpointFolders.isEmpty());
    m_banner->setContent(notice());

    m_table->show(run, m_listed, fetcher, m_workspace.transfers());
    m_table->setVisible(!m_listed.isEmpty());
    m_empty->setVisible(m_listed.isEmpty());
    m_empty->setText(emptyText());

    m_footer->setVisible(checkpoints.host().transfersFiles());
    m_policy->setCurrentIndex(int(run.spec().fetch));
    m_policy->setEnabled(!folders.isEmpty());
    m_destination->setText(tr("to %1").arg(QDir::toNativeSeparators(fetcher.folder())));
    updateChoices();
}

bool CheckpointsTab::listsOnlyCopies() const
{
    return !m_listed.isEmpty() && m_workspace.checkpointsOf(*m_run).all().isEmpty();
}

void CheckpointsTab::refreshAgain()
{
    if (m_run)
        refresh(*m_run);
}

std::optional<Banner::Content> CheckpointsTab::notice()
{
    const RunCheckpoints &checkpoints = m_workspace.checkpointsOf(*m_run);
    if (const std::optional<Error> &problem = checkpoints.search().problem();
        problem && problem->kind != Error::Kind::Unreachable)
        return {{Banner::Level::Trouble, *problem}};
    if (checkpoints.search().isCutShort())
        return {{Banner::Level::Notice,
                 {tr("Not all of these folders were searched."), tr("Add the one that holds the checkpoints.")}}};
    const QString address = checkpoints.objectStorage();
    if (address.isEmpty() || !checkpoints.all().isEmpty())
        return std::nullopt;
    const Result<CloudPlace> bucket = CloudPlace::of(address);
    if (!bucket)
        return {{Banner::Level::Notice, SaveHints::explainObjectStorage(address), tr("Name a folder…"),
                 [this] { askForFolder(); }}};

    const Machine *storage = m_workspace.machineAt(*bucket);
    if (storage && !storage->host().status().error)
        return std::nullopt;
    const auto askForKeys = [this, place = *bucket, run = m_run] {
        auto *dialog = new KeysDialog(m_workspace, place, this);
        connect(dialog, &KeysDialog::connected, run, [this, run] { m_workspace.checkpointsOf(*run).searchNow(); });
        dialog->open();
    };
    const Error message{tr("This run saves to %1.").arg(printable(address)),
                        storage ? storage->host().status().error->text()
                                : tr("With the bucket's keys, its checkpoints are listed here.")};
    return {{Banner::Level::Notice, message, tr("Enter keys…"), askForKeys}};
}

QString CheckpointsTab::emptyText() const
{
    if (m_workspace.checkpointsOf(*m_run).isCurrent())
        return tr("No checkpoint has been found so far. If the run saves somewhere else, add that folder.");
    const Host &host = m_workspace.checkpointsOf(*m_run).host();
    if (&host != &m_run->host() && host.status().state != HostStatus::State::Connecting && !host.isLive())
        return host.status().error.value_or(Error{tr("A pod's files can be read only while it runs.")}).text();
    return host.isLive() ? tr("Looking for checkpoints…")
                         : tr("No checkpoint of this run is on this computer. Those on the host are listed once it is "
                              "connected.");
}

QList<Checkpoint> CheckpointsTab::selected() const
{
    const QStringList keys = m_table->selectedKeys();
    QList<Checkpoint> chosen;
    for (const RatedCheckpoint &each : m_run ? m_listed : QList<RatedCheckpoint>()) {
        if (keys.contains(each.checkpoint.path()))
            chosen += each.checkpoint;
    }
    return chosen;
}

void CheckpointsTab::updateChoices()
{
    QList<Choice> choices;
    bool canDownload = false;
    for (const Checkpoint &checkpoint : selected()) {
        const QPointer fetcher(&m_workspace.fetcherOf(*m_run));
        const Local local = fetcher->copyOf(checkpoint);
        if (local == Local::Awaited) {
            choices += Choice{tr("Cancel"), [fetcher, checkpoint] {
                                  if (fetcher)
                                      fetcher->stopWaiting(checkpoint);
                              }};
        } else if (Transfer *transfer = fetcher->transferOf(checkpoint)) {
            choices += transferActions::choicesFor(*transfer, m_workspace.transfers(), this);
        }
        canDownload = canDownload || (local != Local::Awaited && local != Local::UnderWay && !listsOnlyCopies());
    }
    m_choices->setChoices(choices);
    m_download->setEnabled(canDownload);
}

QList<Choice> CheckpointsTab::rareChoices()
{
    QList<Choice> choices;
    QStringList paths;
    for (const Checkpoint &checkpoint : selected()) {
        const auto fetching = [checkpoint, fetcher = QPointer(&m_workspace.fetcherOf(*m_run))](const QString &text,
                                                                                               bool asTar, bool waits) {
            return Choice{text, [=] {
                              if (fetcher)
                                  fetcher->fetch(checkpoint, asTar, waits);
                          }};
        };
        paths += checkpoint.path();
        if (m_footer->isHidden() || listsOnlyCopies())
            continue;
        choices += fetching(tr("Download"), false, true);
        if (checkpoint.isFolder)
            choices += fetching(tr("Download as one tar file"), true, true);
        if (!checkpoint.isSaved())
            choices += fetching(tr("Download as it is now"), false, false);
    }
    if (!paths.isEmpty())
        choices += Choice{tr("Copy path"), [paths] { QApplication::clipboard()->setText(paths.join(u'\n')); }};
    return choices;
}

void CheckpointsTab::download()
{
    for (const Checkpoint &checkpoint : selected()) {
        CheckpointFetcher &fetcher = m_workspace.fetcherOf(*m_run);
        if (!m_footer->isHidden() && !listsOnlyCopies() && fetcher.copyOf(checkpoint) != Local::UnderWay)
            fetcher.fetch(checkpoint);
    }
    refreshAgain();
}

void CheckpointsTab::askForFolder()
{
    questions::askText(this, m_run, tr("Add a Folder"),
                       tr("A folder on the run's host, or an s3:// or obs:// address, that holds its checkpoints:"),
                       m_workspace.checkpointsOf(*m_run).search().folders().value(0),
                       [this, run = m_run](const QString &text) {
                           run->edit([folder = text.trimmed()](RunSpec &spec) {
                               if (!folder.isEmpty() && !spec.checkpointFolders.contains(folder))
                                   spec.checkpointFolders += folder;
                           });
                           m_workspace.checkpointsOf(*run).searchNow();
                       });
}

} // namespace trainscope
