#pragma once

#include "core/base/Result.h"

#include <QMainWindow>
#include <QPointer>

class QSplitter;
class QStackedWidget;

namespace trainscope {

class Banner;
class HostPage;
class Machine;
class NoticeBanner;
class Notifier;
class Run;
class RunActions;
class RunPage;
class Sidebar;
class TransferPanel;
class Watchman;
class WelcomePage;
class Workspace;

/// Arranges the sidebar and the pages, and shows the page for whatever is selected.
class MainWindow : public QMainWindow
{
    Q_OBJECT

public:
    MainWindow(Workspace &workspace, Watchman &watchman, const QString &sshConfigFile, QWidget *parent = nullptr);

    /// A Run, a Project, a Machine, or null for the welcome page.
    void select(QObject *object);
    void openDemo();
    void showNotice(const Error &error);
    /// Closing does this too.
    void saveView();

signals:
    void languageChosen();

protected:
    void closeEvent(QCloseEvent *event) override;
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    void selectAmong(QObject *object, const QList<Run *> &runs);
    void connectPages();
    void connectComparing();
    void connectAlerts();
    void addMenus();
    void addStorageButton();
    void showStorage();
    void restoreView();
    void selectLastRun();
    void keepSelectionValid();
    void showSidebarIfUseful();
    void widenSidebar(int width);
    void showWorkspaceProblem();
    void showTitle();
    void chooseLocal(bool folder);
    void openLocal(const QStringList &paths);

    Workspace &m_workspace;
    Watchman &m_watchman;
    Sidebar *m_sidebar;
    QSplitter *m_splitter;
    Banner *m_problem;
    NoticeBanner *m_notices = nullptr;
    QStackedWidget *m_pages;
    WelcomePage *m_welcome;
    HostPage *m_hostPage;
    RunPage *m_runPage;
    TransferPanel *m_transfers;
    RunActions *m_actions;
    QList<QAction *> m_runPageActions;
    Notifier *m_notifier = nullptr;
    QObject *m_selected = nullptr;
};

} // namespace trainscope
