#pragma once

#include "core/formulas/ComputedLines.h"
#include "widgets/charts/ChartGrid.h"
#include "widgets/charts/ChartSettings.h"

#include <QWidget>

class QLabel;
class QToolButton;

namespace trainscope {

class DevicePanel;
class Legend;
class Run;
class Tiles;
class Workspace;

/// The selected run's tiles, and the charts of it and of its project's ticked runs. It keeps its settings in the
/// workspace.
class ChartsTab : public QWidget
{
    Q_OBJECT

public:
    explicit ChartsTab(Workspace &workspace, QWidget *parent = nullptr);

    void refresh(Run &selected);
    /// With every formula worked out for the runs as they are now.
    Charts chartsToExport(Run &selected);
    void askForNewChart() { editChart({}); }
    /// In a low window the tiles give way to the charts.
    void setCompact(bool isCompact);
    ChartSettings &settings() const { return *m_settings; }
    ChartGrid &grid() const { return *m_grid; }
    /// For the page to place beside its tabs.
    QWidget *toolBar() const { return m_toolBar; }

signals:
    void pointActivated(trainscope::Run *run, int file, qint64 line);
    void batchSizeRequested();
    void refreshRequested();

private:
    /// All that the charts follow from. They are planned again only when it differs.
    struct Basis
    {
        QList<RunGroup> groups;
        std::vector<quint64> revisions;
        QList<ChartMark> marks;
        ChartLayout layout;
        qsizetype runsLeftOut = 0;
        bool isSettled = false;
        bool isMaximized = false;

        bool operator==(const Basis &) const = default;
    };

    void plan(ComputedLines &computed);
    void showLegend(QList<LegendEntry> legend);
    void changeLayout(const ChartGrid::LayoutChange &change);
    void editChart(const ChartPlan &plan);
    void loadSettings();
    void saveSettings();

    Workspace &m_workspace;
    QPointer<Run> m_selected;
    ChartSettings *m_settings;
    ComputedLines m_computed{ComputedLines::Mode::Background};
    Tiles *m_tiles;
    Legend *m_legend;
    ChartGrid *m_grid;
    DevicePanel *m_devices;
    QWidget *m_toolBar;
    QLabel *m_leftOut;
    QToolButton *m_clearPick;
    std::optional<Basis> m_basis;
};

} // namespace trainscope
