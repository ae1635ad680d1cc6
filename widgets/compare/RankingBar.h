#pragma once

#include <QWidget>

class QComboBox;

namespace trainscope {

class Project;

/// Chooses the series that a project's runs are ranked by, and which of its values wins.
class RankingBar : public QWidget
{
    Q_OBJECT

public:
    RankingBar();

    void showProject(Project &project);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void listSeries();
    void chooseSeries();
    void chooseRule();

    Project *m_project = nullptr;
    QComboBox *m_series;
    QComboBox *m_rule;
};

} // namespace trainscope
