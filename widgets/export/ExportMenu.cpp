#include "widgets/compare/ExportMenu.h"

#include "core/base/Files.h"
#include "core/compare/ComparisonWriter.h"
#include "core/compare/PointExport.h"
#include "widgets/charts/ChartSettings.h"
#include "widgets/charts/ChartSheet.h"
#include "widgets/common/Questions.h"

#include <QApplication>
#include <QClipboard>

namespace trainscope {

namespace {

QString remarkOnLimit(const ChartGrid::Charts &charts)
{
    return charts.size() <= ChartSheet::MaxCharts
               ? QString()
               : u' '
                     + ExportMenu::tr("Only the first %1 charts fit; filter or pin them to choose.")
                           .arg(ChartSheet::MaxCharts);
}

} // namespace

ExportMenu::ExportMenu(const ChartSettings &settings, Sources sources, QWidget *parent)
    : QMenu(tr("&Export"), parent)
    , m_settings(settings)
    , m_sources(std::move(sources))
{
    addAction(tr("Save &Charts…"), Qt::CTRL | Qt::Key_E, this, [this] { saveCharts(m_sources.charts()); });
    addAction(tr("C&opy Charts"), Qt::CTRL | Qt::SHIFT | Qt::Key_C, this, [this] { copyCharts(m_sources.charts()); });
    addSeparator();
    addAction(tr("Save All &Points…"), this, &ExportMenu::savePoints);
    addAction(tr("Save Comparison &Table…"), this, &ExportMenu::saveTable);
}

void ExportMenu::copyCharts(const ChartGrid::Charts &charts)
{
    if (charts.isEmpty())
        return emit progressed(tr("There is no chart to copy."));
    QApplication::clipboard()->setImage(ChartSheet(charts, m_settings.options(), m_settings.zoom()).toImage());
    emit progressed(tr("Copied.") + remarkOnLimit(charts));
}

void ExportMenu::saveCharts(const ChartGrid::Charts &charts)
{
    questions::askSavePath(parentWidget(), this, tr("Save Charts"), tr("charts"),
                           {tr("PNG image (*.png)"), tr("SVG drawing (*.svg)"), tr("PDF document (*.pdf)")},
                           [this, charts](const QString &path) {
                               report(ChartSheet(charts, m_settings.options(), m_settings.zoom()).save(path),
                                      tr("Saved %1.").arg(path) + remarkOnLimit(charts));
                           });
}

void ExportMenu::savePoints()
{
    askDataPath(tr("Save All Points"), tr("points"), [this](const QString &path, bool asJson) {
        emit progressed(tr("Saving %1…").arg(path));
        exportPoints(m_sources.runs(), path, asJson,
                     {this, [this, path](const Result<> &saved) { report(saved, tr("Saved %1.").arg(path)); }});
    });
}

void ExportMenu::saveTable()
{
    askDataPath(tr("Save Comparison Table"), tr("comparison"), [this](const QString &path, bool asJson) {
        const Comparison table = m_sources.table();
        report(writeAtomically(path, asJson ? comparisonJson(table) : ByteOrderMark + comparisonCsv(table)),
               tr("Saved %1.").arg(path));
    });
}

void ExportMenu::askDataPath(const QString &title, const QString &name,
                             std::function<void(const QString &, bool)> handler)
{
    questions::askSavePath(parentWidget(), this, title, name, {tr("CSV table (*.csv)"), tr("JSON (*.json)")},
                           [handler = std::move(handler)](const QString &path) {
                               handler(path, path.endsWith(".json", Qt::CaseInsensitive));
                           });
}

void ExportMenu::report(const Result<> &result, const QString &message)
{
    emit progressed(result ? message : QString());
    if (!result)
        emit failed(result.error());
}

} // namespace trainscope
