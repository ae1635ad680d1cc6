#pragma once

#include "core/compare/Comparison.h"
#include "widgets/charts/ChartGrid.h"

#include <QMenu>
#include <QWidget>

#include <functional>

namespace trainscope {

/// Saves or copies the charts, their runs' points and the comparison table.
class ExportMenu : public QMenu
{
    Q_OBJECT

public:
    /// Each yields what is exported, as it is now.
    struct Sources
    {
        std::function<ChartGrid::Charts()> charts;
        std::function<QList<Run *>()> runs;
        std::function<Comparison()> table;
    };

    ExportMenu(const ChartSettings &settings, Sources sources, QWidget *parent);

    void copyCharts(const ChartGrid::Charts &charts);
    void saveCharts(const ChartGrid::Charts &charts);

signals:
    void progressed(const QString &message);
    void failed(const trainscope::Error &error);

private:
    void savePoints();
    void saveTable();
    void askDataPath(const QString &title, const QString &name,
                     std::function<void(const QString &path, bool asJson)> handler);
    void report(const Result<> &result, const QString &message);

    const ChartSettings &m_settings;
    Sources m_sources;
};

} // namespace trainscope
