#pragma once

#include "widgets/export/Report.h"

#include <QMenu>

#include <functional>

namespace trainscope {

class ChartSettings;
class ViewSettings;

/// Saves or copies the charts, their runs' points, the comparison table and the report.
class ExportMenu : public QMenu
{
    Q_OBJECT

public:
    /// Each yields what is exported, as it is now.
    struct Sources
    {
        std::function<Charts()> charts;
        std::function<QList<Run *>()> runs;
        std::function<Comparison()> table;
        std::function<Report()> report;
    };

    ExportMenu(const ChartSettings &settings, ViewSettings &view, Sources sources, QWidget *parent);

    void copyCharts(const Charts &charts);
    void saveFigure(const Charts &charts);

signals:
    void progressed(const QString &message);
    void failed(const trainscope::Error &error);

private:
    void saveReport();
    void savePoints();
    void saveTable();
    void copyTable(QString (*write)(const Comparison &));
    void askDataPath(const QString &title, const QString &name,
                     std::function<void(const QString &path, bool asJson)> handler);
    void tell(const Result<> &result, const QString &message);

    const ChartSettings &m_settings;
    ViewSettings &m_view;
    Sources m_sources;
};

} // namespace trainscope
