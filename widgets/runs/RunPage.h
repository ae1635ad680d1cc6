#pragma once

#include "widgets/common/Banner.h"
#include "widgets/common/Throttle.h"

#include <QPointer>
#include <QWidget>

class QMenu;
class QSplitter;
class QStackedWidget;
class QTabBar;
class QToolButton;

namespace trainscope {

class ArrangeMenu;
class ChartSettings;
class ChartsTab;
class CheckpointsTab;
class CompareTab;
class ConfigTab;
class DevicesTab;
class ExportMenu;
class LogPanel;
class MediaTab;
class RanksTab;
class Run;
class RunHeader;
class SiteBar;
class Workspace;

/// The selected run: its header, its tabs and its log. Everything on it is refreshed by one throttled call.
class RunPage : public QWidget
{
    Q_OBJECT

public:
    explicit RunPage(Workspace &workspace, QWidget *parent = nullptr);

    void setRun(Run *run);
    ChartSettings &chartSettings() const;
    CompareTab &compareTab() const { return *m_compare; }
    ExportMenu &exportMenu() const { return *m_export; }
    QMenu &arrangeMenu() const;
    void searchLog();
    void toggleLog();
    void showCharts();
    void showCompare();
    void showNextTab();
    void askForNewChart();
    /// One chart has the whole page, and would have the sidebar's room too.
    bool isFilledByChart() const;

signals:
    /// A click on a chart leads to another run.
    void runRequested(trainscope::Run *run);
    void batchSizeRequested();
    void detailsRequested();
    void fillingChanged();

protected:
    void showEvent(QShowEvent *event) override;
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    ExportMenu *makeExportMenu();
    QWidget *makeTabRow();
    void connectTabs();
    void connectRefreshing();
    void refresh();
    void refreshTab();
    void scrollTabsToTop();
    void shareHeight();

    void explainLine(int file, qint64 line);
    void openLine(Run *run, int file, qint64 line);
    void revealLog();

    Workspace &m_workspace;
    QPointer<Run> m_run;
    RunHeader *m_header;
    QTabBar *m_tabBar;
    Banner *m_banner;
    SiteBar *m_site;
    QStackedWidget *m_tabs;
    ChartsTab *m_charts;
    CompareTab *m_compare;
    MediaTab *m_media;
    DevicesTab *m_devices;
    CheckpointsTab *m_checkpoints;
    ConfigTab *m_config;
    RanksTab *m_ranks;
    LogPanel *m_log;
    QSplitter *m_splitter;
    ArrangeMenu *m_arrange;
    ExportMenu *m_export;
    QToolButton *m_arrangeButton;
    QToolButton *m_newChart;
    Throttle m_refresh;
};

} // namespace trainscope
