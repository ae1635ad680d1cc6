#pragma once

#include <QMenu>
#include <QWidget>

namespace trainscope {

class ChartSettings;
class Project;

/// How the runs share the charts: overlaid or side by side, grouped by which settings, and with which band.
class ArrangeMenu : public QMenu
{
    Q_OBJECT

public:
    ArrangeMenu(ChartSettings &settings, QWidget *parent);

    const Project *project() const { return m_project; }
    void setProject(Project *project) { m_project = project; }

private:
    void fill();
    void addGroupings();

    Project *m_project = nullptr;
    ChartSettings &m_settings;
};

} // namespace trainscope
