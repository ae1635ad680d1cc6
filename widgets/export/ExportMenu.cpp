#include "widgets/export/ExportMenu.h"

#include "core/base/Files.h"
#include "core/compare/ComparisonWriter.h"
#include "core/compare/PointExport.h"
#include "core/compare/TableMarkup.h"
#include "widgets/charts/ChartSettings.h"
#include "widgets/common/Questions.h"
#include "widgets/export/FigureDialog.h"
#include "widgets/theme/Theme.h"

#include <QApplication>
#include <QClipboard>

namespace trainscope {

ExportMenu::ExportMenu(const ChartSettings &settings, ViewSettings &view, Sources sources, QWidget *parent)
    : QMenu(tr("&Export"), parent)
    , m_settings(settings)
    , m_view(view)
    , m_sources(std::move(sources))
{
    addAction(tr("Save &Report…"), Qt::CTRL | Qt::SHIFT | Qt::Key_E, this, &ExportMenu::saveReport);
    addSeparator();
    addAction(tr("Save &Figure…"), Qt::CTRL | Qt::Key_E, this, [this] { saveFigure(m_sources.charts()); });
    addAction(tr("C&opy Charts"), Qt::CTRL | Qt::SHIFT | Qt::Key_C, this, [this] { copyCharts(m_sources.charts()); });
    addAction(tr("Save All &Points…"), this, &ExportMenu::savePoints);
    addSeparator();
    addAction(tr("Save Comparison &Table…"), this, &ExportMenu::saveTable);
    addAction(tr("Copy Table as &Markdown"), this, [this] { copyTable(comparisonMarkdown); });
    addAction(tr("Copy Table as &LaTeX"), this, [this] { copyTable(comparisonLatex); });
}

void ExportMenu::copyCharts(const Charts &charts)
{
    if (charts.isEmpty())
        return emit progressed(tr("There is no chart to copy."));
    QList<FigureChart> labelled;
    for (const std::shared_ptr<ChartCurves> &curves : charts)
        labelled += FigureChart::of(curves, m_settings.options());
    const ChartFigure figure(labelled, m_settings.options(), m_settings.zoom(), {.isDark = theme::isDark()});
    tell(figure.toImage().map([](const QImage &image) { QApplication::clipboard()->setImage(image); }), tr("Copied."));
}

void ExportMenu::saveFigure(const Charts &charts)
{
    if (charts.isEmpty())
        return emit progressed(tr("There is no chart to save."));
    auto *dialog = new FigureDialog(charts, m_settings, m_view, parentWidget());
    connect(dialog, &FigureDialog::saved, this, [this](const QString &path) { tell({}, tr("Saved %1.").arg(path)); });
    dialog->open();
}

void ExportMenu::saveReport()
{
    questions::askSavePath(
        parentWidget(), this, tr("Save Report"), tr("report"), {tr("Web page (*.html)")},
        [this](const QString &path) { tell(m_sources.report().save(path), tr("Saved %1.").arg(path)); });
}

void ExportMenu::copyTable(QString (*write)(const Comparison &))
{
    QApplication::clipboard()->setText(write(m_sources.table()));
    emit progressed(tr("Copied."));
}

void ExportMenu::savePoints()
{
    askDataPath(tr("Save All Points"), tr("points"), [this](const QString &path, bool asJson) {
        emit progressed(tr("Saving %1…").arg(path));
        exportPoints(m_sources.runs(), path, asJson,
                     {this, [this, path](const Result<> &saved) { tell(saved, tr("Saved %1.").arg(path)); }});
    });
}

void ExportMenu::saveTable()
{
    askDataPath(tr("Save Comparison Table"), tr("comparison"), [this](const QString &path, bool asJson) {
        const Comparison table = m_sources.table();
        tell(writeAtomically(path, asJson ? comparisonJson(table) : ByteOrderMark + comparisonCsv(table)),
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

void ExportMenu::tell(const Result<> &result, const QString &message)
{
    emit progressed(result ? message : QString());
    if (!result)
        emit failed(result.error());
}

} // namespace trainscope
