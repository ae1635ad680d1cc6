#include "widgets/hosts/FileBrowser.h"

#include "core/base/Files.h"
#include "core/runs/RunSearch.h"
#include "widgets/common/Banner.h"
#include "widgets/common/Controls.h"
#include "widgets/common/Questions.h"
#include "widgets/common/SortMenu.h"
#include "widgets/hosts/FolderModel.h"
#include "widgets/theme/Theme.h"

#include <QBoxLayout>
#include <QDir>
#include <QHeaderView>
#include <QKeySequence>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QShortcut>
#include <QToolButton>
#include <QTreeView>

#include <algorithm>

namespace trainscope {

using namespace theme::space;

FileBrowser::FileBrowser(QWidget *parent)
    : QFrame(parent)
    , m_model(new FolderModel(this))
    , m_path(new QLineEdit)
    , m_banner(new Banner)
    , m_list(new QTreeView)
    , m_hint(new ElidedLabel("muted"))
    , m_downloadButton(new QPushButton(tr("Download…")))
    , m_watchEach(new QPushButton(tr("Watch each run in it")))
    , m_watch(makePrimaryButton({}))
{
    setLook(this, "card");
    m_path->setAccessibleName(tr("Path"));
    QToolButton *up = makeIconButton("parent", tr("Parent folder"));
    QToolButton *refresh = makeIconButton("refresh", tr("Refresh"));
    refresh->setShortcut(QKeySequence::Refresh);
    addTransferActions();

    m_list->setModel(m_model);
    m_list->setAccessibleName(tr("Files"));
    m_list->setRootIsDecorated(false);
    m_list->setUniformRowHeights(true);
    m_list->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_list->setSortingEnabled(true);
    addSortMenu(*m_list);
    m_list->sortByColumn(FolderModel::Name, Qt::AscendingOrder);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(FolderModel::Name, QHeaderView::Stretch);
    m_list->setColumnWidth(FolderModel::Modified, 150);

    QBoxLayout *address = makeRow(Tight);
    address->addWidget(up);
    address->addWidget(m_path, 1);
    address->addWidget(refresh);
    address->addWidget(m_upload);

    QBoxLayout *footer = makeRow(Medium);
    footer->addWidget(m_hint, 1);
    footer->addWidget(m_downloadButton);
    footer->addWidget(m_watchEach);
    footer->addWidget(m_watch);

    QBoxLayout *column = makeColumn(Small, this, {Medium, Medium, Medium, Medium});
    column->addLayout(address);
    column->addWidget(m_banner);
    column->addWidget(m_list, 1);
    column->addLayout(footer);

    connect(up, &QToolButton::clicked, this, [this] { go(parentPath(m_model->path())); });
    connect(refresh, &QToolButton::clicked, this, &FileBrowser::reload);
    connect(m_path, &QLineEdit::returnPressed, this, &FileBrowser::goToTyped);
    connect(m_list, &QTreeView::activated, this, [this](const QModelIndex &index) { activate(index.row()); });
    connect(m_list->selectionModel(), &QItemSelectionModel::selectionChanged, this, &FileBrowser::updateState);
    connect(m_watch, &QPushButton::clicked, this, [this] { emit watchRequested(chosenPaths()); });
    connect(m_watchEach, &QPushButton::clicked, this, [this] { emit watchRequested(chosenPaths(), true); });
    new QShortcut(Qt::Key_Backspace, m_list, up, &QToolButton::click, Qt::WidgetShortcut);
}

void FileBrowser::addTransferActions()
{
    m_download = m_list->addAction(tr("&Download…"), this, [this] { emit downloadRequested(chosenPaths(), false); });
    m_downloadTar = m_list->addAction(tr("Download as One &Tar File…"), this,
                                      [this] { emit downloadRequested(chosenPaths(), true); });
    m_list->setContextMenuPolicy(Qt::ActionsContextMenu);
    connect(m_downloadButton, &QPushButton::clicked, m_download, &QAction::trigger);

    auto *menu = new QMenu(this);
    menu->addAction(tr("Upload &Files…"), this, [this] {
        questions::askFiles(this, m_host, tr("Upload Files"),
                            [this](const QStringList &paths) { emit uploadRequested(paths, m_model->path()); });
    });
    menu->addAction(tr("Upload a F&older…"), this, [this] {
        questions::askFolder(this, m_host, tr("Upload a Folder"), QDir::homePath(),
                             [this](const QString &path) { emit uploadRequested({path}, m_model->path()); });
    });
    m_upload = makeMenuButton(tr("Upload"), menu);
    setAcceptDrops(true);
}

bool FileBrowser::canTransfer() const
{
    return m_host && m_host->transfersFiles() && !m_model->path().isEmpty();
}

void FileBrowser::dragEnterEvent(QDragEnterEvent *event)
{
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(canTransfer() && m_host->runsCommands() && !localPaths(*event->mimeData()).isEmpty());
}

void FileBrowser::dropEvent(QDropEvent *event)
{
    const QStringList paths = localPaths(*event->mimeData());
    questions::confirm(this, m_host, tr("Upload to %1?").arg(m_model->path()), paths.mid(0, 10).join(u'\n'),
                       tr("Upload"), [this, paths, folder = m_model->path()] { emit uploadRequested(paths, folder); });
}

void FileBrowser::focusList()
{
    m_list->setFocus();
}

void FileBrowser::reload()
{
    go(m_wanted.isEmpty() ? m_model->path() : m_wanted);
}

void FileBrowser::setHost(Host *host, const QString &start)
{
    if (m_host)
        m_host->disconnect(this);
    if (!m_lastFolders.contains(host))
        connect(host, &QObject::destroyed, m_model, [this, host] { m_lastFolders.remove(host); });
    m_host = host;
    m_model->setListing({});
    m_path->clear();
    connect(host, &Host::statusChanged, this, [this] {
        if (!m_wanted.isEmpty())
            go(m_wanted);
        updateState();
    });
    go(m_lastFolders.value(host, start));
}

void FileBrowser::go(const QString &folder)
{
    m_wanted = folder;
    m_banner->setContent({});
    updateState();
    if (!m_host || !m_host->isLive())
        return;
    m_host->forgetListing(folder);
    m_host->list(folder, {this, [this, request = ++m_request, host = m_host](const Result<Listing> &listing) {
                              if (request == m_request && host == m_host)
                                  showListing(listing);
                          }});
}

void FileBrowser::goToTyped()
{
    const QString typed = QDir::fromNativeSeparators(m_path->text().trimmed());
    if (!m_host || typed.isEmpty())
        return;
    const QString path = isAbsolutePath(typed) || typed.startsWith(u'~') ? typed : joinPath(m_model->path(), typed);
    m_host->stat(
        {path},
        {this, [this, path, host = m_host](const Result<FileInfos> &infos) {
             if (host != m_host)
                 return;
             if (infos && (infos->front() ? infos->front()->type != FileInfo::Type::Folder : RunSearch::isGlob(path)))
                 emit watchRequested({path});
             else
                 go(path);
         }});
}

void FileBrowser::showListing(const Result<Listing> &listing)
{
    if (!listing && listing.error().kind == Error::Kind::Unreachable)
        return;
    const QString wanted = std::exchange(m_wanted, {});
    if (listing) {
        m_model->setListing(*listing);
        m_path->setText(listing->path);
        m_lastFolders.insert(m_host, listing->path);
        if (listing->truncated)
            m_banner->setContent({{Banner::Level::Notice,
                                   {tr("Only %1 entries are listed.").arg(Host::MaxListedEntries),
                                    tr("Type the path of one that is missing.")}}});
    } else if (listing.error().kind == Error::Kind::NotFound) {
        m_banner->setContent({{Banner::Level::Trouble, listing.error(), tr("Wait for it"),
                               [this, wanted] { emit watchRequested({wanted}); }}});
    } else {
        m_banner->setContent({{Banner::Level::Failure, listing.error()}});
    }
    updateState();
}

void FileBrowser::activate(int row)
{
    const QString path = joinPath(m_model->path(), m_model->entry(row).name);
    if (m_model->entry(row).type == FileInfo::Type::Folder)
        go(path);
    else
        emit watchRequested({path});
}

QStringList FileBrowser::chosenPaths() const
{
    QStringList paths;
    for (const QModelIndex &index : m_list->selectionModel()->selectedRows())
        paths += joinPath(m_model->path(), m_model->entry(index.row()).name);
    return paths.isEmpty() ? QStringList{m_model->path()} : paths;
}

void FileBrowser::updateState()
{
    const qsizetype chosen = m_list->selectionModel()->selectedRows().size();
    m_watch->setText(chosen == 0   ? tr("Watch this folder")
                     : chosen == 1 ? tr("Watch")
                                   : tr("Watch %1 runs").arg(chosen));
    m_watch->setEnabled(!m_model->path().isEmpty());
    m_watchEach->setEnabled(
        m_watch->isEnabled()
        && std::ranges::all_of(m_list->selectionModel()->selectedRows(), [this](const QModelIndex &index) {
               return m_model->entry(index.row()).type == FileInfo::Type::Folder;
           }));
    m_upload->setVisible(canTransfer() && m_host->runsCommands());
    m_downloadButton->setVisible(canTransfer() && chosen > 0);
    m_download->setVisible(canTransfer());
    m_downloadTar->setVisible(canTransfer() && m_watchEach->isEnabled());
    m_hint->setText(!m_host || !m_host->isLive() ? tr("Waiting for the connection…")
                    : !m_wanted.isEmpty()        ? tr("Reading the folder…")
                    : m_model->rowCount() == 0
                        ? tr("This folder is empty.")
                        : tr("Open a log or a run's folder, or type a glob such as runs/*/train.log."));
}

} // namespace trainscope
