#pragma once

#include "core/jobs/JobSearch.h"

#include <QFrame>
#include <QShowEvent>
#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;
class QToolButton;

namespace trainscope {

class Banner;
class Machine;
class Run;
class TextTable;
class Workspace;

/// The jobs that were found on a host, each one click from its curves. It looks again while it is in view.
class JobsTab : public QFrame
{
    Q_OBJECT

public:
    explicit JobsTab(Workspace &workspace, QWidget *parent = nullptr);

    void setMachine(Machine &machine);

signals:
    void runOpened(trainscope::Run *run);
    void browseRequested();

protected:
    void showEvent(QShowEvent *event) override;

private:
    QWidget *makeClusterRow();
    void search(bool withLogs);
    void refresh();
    void showCluster();
    void updateSelection();
    std::optional<FoundJob> selected() const;
    void watchSelected();
    void offerOtherSources(QPoint position);
    void askForCommand();

    Workspace &m_workspace;
    QPointer<Machine> m_machine;
    std::unique_ptr<JobSearch> m_search;
    QComboBox *m_context;
    QLineEdit *m_namespace;
    QWidget *m_clusterRow;
    Banner *m_banner;
    TextTable *m_table;
    QLabel *m_empty;
    QLabel *m_details;
    QToolButton *m_browse;
    QToolButton *m_command;
    QPushButton *m_others;
    QPushButton *m_watch;
};

} // namespace trainscope
