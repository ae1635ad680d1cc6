#pragma once

#include "core/base/Result.h"

#include <QObject>
#include <QPointer>

#include <functional>

class QAction;
class QMenu;
class QWidget;

namespace trainscope {

class Machine;
class Project;
class Run;
class Workspace;
struct RunSpec;

/// What can be done to the selected runs, project or host. The menu bar and the sidebar show the same menu.
class RunActions : public QObject
{
    Q_OBJECT

public:
    RunActions(Workspace &workspace, QWidget *window);

    /// A Run, a Project, a Machine or null. `runs` are all that are selected; none means just that one.
    void setCurrent(QObject *object, const QList<Run *> &runs = {});
    QMenu *menu() const { return m_menu; }

    void askBatchSize();
    void editDetails();

signals:
    void renameRequested();
    void progressed(const QString &text);
    void failed(const trainscope::Error &error);
    void selectionRequested(QObject *object);
    void browseRequested(trainscope::Machine *machine);
    void addressChangeRequested(trainscope::Machine *machine);

private:
    void updateActions();
    void openContainer();
    void confirmStop();
    void toggleArchived();
    void moveTo(const QString &project);
    void addColorMenu();
    void listProjects();
    void listAttempts();
    QList<Run *> selected() const;
    void editSelected(const std::function<void(RunSpec &)> &change);
    void tickInProjects(const std::function<bool(const Run &)> &isShown);
    bool areAllArchived() const;
    void confirmRemoval();

    Workspace &m_workspace;
    QWidget *m_window;
    QMenu *m_menu;
    QMenu *m_projects = nullptr;
    QMenu *m_attempts = nullptr;
    Project *m_project = nullptr; ///< It is selected itself, and stands for all its runs.
    QPointer<Run> m_run;
    QList<QPointer<Run>> m_selected;
    QPointer<Machine> m_machine;
    QList<QAction *> m_runActions;  ///< For one run.
    QList<QAction *> m_runsActions; ///< For any number.
    QAction *m_archive;
    QAction *m_rename;
    QAction *m_unhide;
    QAction *m_uncorrect;
    QAction *m_showOnly;
    QAction *m_ungroup;
    QAction *m_baseline;
    QAction *m_join;
    QAction *m_split;
    QAction *m_stopSweep;
    QAction *m_stopJob;
    QAction *m_browse;
    QAction *m_connect;
    QAction *m_details = nullptr;
    QAction *m_container = nullptr;
    QAction *m_changeAddress;
    QAction *m_remove;
};

} // namespace trainscope
