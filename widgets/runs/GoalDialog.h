#pragma once

#include "core/projects/Project.h"

#include <QDialog>

class QComboBox;

namespace trainscope {

/// Asks which series stands for the quality of a project's runs, and which way is better.
class GoalDialog : public QDialog
{
    Q_OBJECT

public:
    /// The series on offer are those of `run`.
    GoalDialog(const Run &run, Project &project, QWidget *parent);

    void accept() override;

private:
    void showUsualDirection();

    Project &m_project;
    QComboBox *m_series;
    QComboBox *m_direction;
};

} // namespace trainscope
