#pragma once

#include "core/checkpoints/RatedCheckpoint.h"
#include "core/runs/Run.h"
#include "widgets/common/Banner.h"
#include "widgets/transfers/TransferActions.h"

#include <QLayout>
#include <QWidget>

class QComboBox;
class QLabel;
class QPushButton;
class QToolButton;

namespace trainscope {

class CheckpointTable;
class ChoiceBar;
class Workspace;

/// The selected run's checkpoints: where they were looked for, and how they get to this computer.
class CheckpointsTab : public QFrame
{
    Q_OBJECT

public:
    explicit CheckpointsTab(Workspace &workspace, QWidget *parent = nullptr);

    void refresh(Run &run);

private:
    QLayout *makeHeader();
    QWidget *makeFooter();
    bool listsOnlyCopies() const;
    void refreshAgain();
    std::optional<Banner::Content> notice();
    QString emptyText() const;
    void updateChoices();
    QList<Checkpoint> selected() const;
    QList<transferActions::Choice> rareChoices();
    void download();
    void askForFolder();

    Workspace &m_workspace;
    QPointer<Run> m_run;
    QList<RatedCheckpoint> m_listed;
    Banner *m_banner;
    QLabel *m_folders;
    QToolButton *m_forget;
    CheckpointTable *m_table;
    QLabel *m_empty;
    QComboBox *m_policy;
    QLabel *m_destination;
    ChoiceBar *m_choices;
    QPushButton *m_download;
    QWidget *m_footer;
};

} // namespace trainscope
