#pragma once

#include "widgets/common/Throttle.h"

#include <QFrame>
#include <QWidget>

class QLabel;
class QToolButton;

namespace trainscope {

class ChoiceBar;
class TextTable;
class Transfer;
class Workspace;

/// The queue of downloads and uploads. It shows itself when one needs the user.
class TransferPanel : public QFrame
{
    Q_OBJECT

public:
    explicit TransferPanel(Workspace &workspace, QWidget *parent = nullptr);

    /// Sums up the queue, and shows or hides the panel. It is for the status bar.
    QToolButton *makeStatusButton();
    /// Shows the panel, with that transfer selected.
    void reveal(const Transfer &transfer);
    void toggle();

private:
    void refresh();
    void updateChoices();
    QString summary() const;

    Workspace &m_workspace;
    TextTable *m_table;
    QLabel *m_hint;
    ChoiceBar *m_choices;
    QToolButton *m_clear;
    QToolButton *m_status = nullptr;
    qsizetype m_troubles = 0;
    Throttle m_refresh;
};

} // namespace trainscope
