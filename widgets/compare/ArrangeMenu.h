#pragma once

#include <QMenu>
#include <QWidget>

namespace trainscope {

class ChartSettings;
class Workspace;

/// How the runs share the charts: overlaid or side by side, and grouped by which settings.
class ArrangeMenu : public QMenu
{
    Q_OBJECT

public:
    ArrangeMenu(Workspace &workspace, ChartSettings &settings, QWidget *parent);

private:
    void fill();

    Workspace &m_workspace;
    ChartSettings &m_settings;
};

} // namespace trainscope
