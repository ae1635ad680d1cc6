#pragma once

#include <QWidget>

class QBoxLayout;
class QLabel;
class QProgressBar;

namespace trainscope {

class Project;
class Run;

/// The first line of the run page: a run's name, state and source, or a project's name and how its runs stand.
class RunHeader : public QWidget
{
    Q_OBJECT

public:
    RunHeader();

    /// At the right end.
    void addButton(QWidget *button);
    void showRun(const Run &run, const QString &source, const QString &cost);
    void showProject(const Project &project);

private:
    QBoxLayout *m_row;
    QLabel *m_name;
    QLabel *m_state;
    QLabel *m_detail;
    QProgressBar *m_loading;
};

} // namespace trainscope
