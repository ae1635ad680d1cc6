#pragma once

#include "core/host/Host.h"

#include <QAction>
#include <QDragEnterEvent>
#include <QDropEvent>
#include <QFrame>

class QLabel;
class QLineEdit;
class QPushButton;
class QToolButton;
class QTreeView;

namespace trainscope {

class Banner;
class FolderModel;

/// Walks a host's folders to choose a log or a run's folder, and what to download or where to upload.
class FileBrowser : public QFrame
{
    Q_OBJECT

public:
    explicit FileBrowser(QWidget *parent = nullptr);

    /// Opens the folder last seen on that host, or else `start`, as soon as the host is live.
    void setHost(Host *host, const QString &start);
    void go(const QString &folder);
    void reload();
    void focusList();

signals:
    /// A path may be a glob. With `areParents`, each log or folder in a path is to be a run.
    void watchRequested(const QStringList &paths, bool areParents = false);

    void downloadRequested(const QStringList &paths, bool asTar);
    void uploadRequested(const QStringList &localPaths, const QString &folder);

protected:
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    void addTransferActions();
    bool canTransfer() const;
    void goToTyped();
    void showListing(const Result<Listing> &listing);
    void activate(int row);
    QStringList chosenPaths() const;
    void updateState();

    QPointer<Host> m_host;
    QHash<const Host *, QString> m_lastFolders;
    QString m_wanted; ///< A folder that waits for the host.
    int m_request = 0;
    FolderModel *m_model;
    QLineEdit *m_path;
    Banner *m_banner;
    QTreeView *m_list;
    QLabel *m_hint;
    QToolButton *m_upload = nullptr;
    QAction *m_download = nullptr;
    QAction *m_downloadTar = nullptr;
    QPushButton *m_downloadButton;
    QPushButton *m_watchEach;
    QPushButton *m_watch;
};

} // namespace trainscope
