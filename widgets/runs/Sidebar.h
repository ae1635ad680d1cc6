#pragma once

#include "widgets/common/Throttle.h"

#include <QFrame>
#include <QPointer>
#include <QSet>

class QLineEdit;
class QTreeView;

namespace trainscope {

class Run;
class RunListModel;
class Workspace;

/// The list of hosts, projects and runs. Its signals carry a Machine, a Project, a Run or null.
class Sidebar : public QFrame
{
    Q_OBJECT

public:
    explicit Sidebar(Workspace &workspace, QWidget *parent = nullptr);

    /// `runs` are selected along with it. It does not emit chosen().
    void setCurrent(QObject *object, const QList<Run *> &runs = {});
    void setHighlighted(const QSet<const QObject *> &runs);
    void renameCurrent();
    /// Selects the host or run below, or above.
    void step(bool down);
    void focusFilter();

signals:
    void addRequested();
    void chosen(QObject *object, const QList<trainscope::Run *> &selectedRuns);
    void hovered(QObject *object);
    void menuRequested(QPoint globalPosition);
    /// At this width its names would each take one line.
    void widthWanted(int width);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void refresh();
    void showFolds();
    void rememberFold(const QModelIndex &index, bool isFolded);
    void showCurrent();
    void measureNames();
    bool takeClick(const QMouseEvent &event);
    void announceSelection();

    Workspace &m_workspace;
    RunListModel *m_model;
    QLineEdit *m_filter;
    QTreeView *m_tree;
    QPointer<QObject> m_current;
    QList<Run *> m_selected; ///< Only compared.
    bool m_adjusting = false;
    bool m_isArchiveOpen = false;
    size_t m_namesHash = 0; ///< Of the names, and of the width, that the rows were laid out for.
    Throttle m_refresh;
    Throttle m_measure;
};

} // namespace trainscope
