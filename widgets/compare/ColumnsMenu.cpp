#include "widgets/compare/ColumnsMenu.h"

#include "core/base/Text.h"
#include "core/formulas/SeriesNames.h"
#include "core/projects/Project.h"
#include "core/workspace/ViewSettings.h"
#include "widgets/common/Controls.h"
#include "widgets/common/Questions.h"

namespace trainscope {

namespace {
constexpr int MostColumnsOffered = 60;
}

ColumnsMenu::ColumnsMenu(ViewSettings &view, QWidget *parent)
    : QMenu(parent)
    , m_view(view)
{
    connect(this, &QMenu::aboutToShow, this, &ColumnsMenu::fill);
}

void ColumnsMenu::setTable(Project &project, const Comparison &table)
{
    m_project = &project;
    m_headings = {.columns = table.columns, .leadColumn = table.leadColumn};
}

void ColumnsMenu::addFlag(const QString &text, const QString &key, bool usual)
{
    addChoice(*this, text, m_view.flag(key, usual), [this, key, usual] {
        m_view.setFlag(key, !m_view.flag(key, usual));
        emit viewChanged();
    });
}

void ColumnsMenu::fill()
{
    clear();
    if (!m_project)
        return;
    addFlag(tr("Only Ticked Runs"), OnlyTickedKey, false);
    addFlag(tr("Only Settings That Differ"), OnlyDifferencesKey, true);
    addSeparator();

    addAction(tr("Add a Series…"), this, &ColumnsMenu::askForSeries);
    for (const QString &name : m_project->spec().series.added) {
        addAction(tr("Remove %1").arg(plainActionText(name)), this,
                  [this, name] { m_project->edit([&name](ProjectSpec &spec) { spec.series.added.removeAll(name); }); });
    }
    addAction(tr("Show Hidden Columns"), this, [this] {
        m_project->edit([](ProjectSpec &spec) { spec.hiddenColumns.clear(); });
    })->setEnabled(!m_project->spec().hiddenColumns.isEmpty());
    addSeparator();

    for (int column = 1; column < std::min<qsizetype>(m_headings.columns.size(), MostColumnsOffered); ++column) {
        const QString id = m_headings.columns[column].id;
        const bool isLead = column == m_headings.leadColumn;
        const auto toggle = [this, id] {
            m_project->edit([&id](ProjectSpec &spec) {
                if (!spec.hiddenColumns.removeOne(id))
                    spec.hiddenColumns += id;
            });
        };
        addChoice(*this, plainActionText(printable(m_headings.headingOf(column))),
                  isLead || !m_project->spec().hiddenColumns.contains(id), toggle)
            ->setEnabled(!isLead);
    }
}

void ColumnsMenu::askForSeries()
{
    questions::askChoice(parentWidget(), m_project, tr("Add a Series"), tr("Its best and last values become columns."),
                         seriesNamesOf(m_project->runs()), [project = m_project](const QString &name) {
                             project->edit([&name](ProjectSpec &spec) {
                                 if (!name.isEmpty() && !spec.series.added.contains(name))
                                     spec.series.added += name;
                             });
                         });
}

} // namespace trainscope
