#pragma once

#include "core/host/Host.h"

#include <QFrame>

class QLabel;
class QLineEdit;
class QPushButton;
class QTreeView;

namespace trainscope {

class Banner;
class FolderModel;

/// Walks a host's folders to choose a log, or a run's folder.
class FileBrowser : public QFrame
{
    Q_OBJECT

public:
    explicit FileBrowser(QWidget *parent = nullptr);

    /// Opens the folder last seen on that host, or else `start`, as soon as the host is live.
    void setHost(Host *host, const QString &start);
    void go(const QString &folder);

signals:
    /// A path may be a glob. With `areParents`, each log or folder in a path is to be a run.
    void watchRequested(const QStringList &paths, bool areParents = false);

private:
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
    QPushButton *m_watchEach;
    QPushButton *m_watch;
};

} // namespace trainscope
