#include "widgets/compare/SweepPlots.h"

#include "core/base/Text.h"
#include "widgets/common/Controls.h"
#include "widgets/compare/ParallelPlot.h"
#include "widgets/compare/ScatterPlot.h"
#include "widgets/theme/Theme.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QComboBox>

namespace trainscope {

using namespace theme::space;

namespace {

constexpr qsizetype MostParallelSettings = 7;

template<typename Condition>
QList<int> columnsWhere(const Comparison &table, Condition holds)
{
    QList<int> columns;
    for (int column = 0; column < table.columns.size(); ++column) {
        if (std::invoke(holds, table.columns[column]))
            columns += column;
    }
    return columns;
}

} // namespace

SweepPlots::SweepPlots()
    : m_result(makeComboBox(tr("Result to plot")))
    , m_setting(makeComboBox(tr("Setting to plot")))
    , m_scatter(new ScatterPlot)
    , m_parallel(new ParallelPlot)
{
    QBoxLayout *choices = makeRow(Small);
    choices->addWidget(m_result, 3);
    choices->addWidget(makeLabel(tr("against"), "muted"));
    choices->addWidget(m_setting, 2);

    QBoxLayout *scatter = makeColumn(Tight);
    scatter->addLayout(choices);
    scatter->addWidget(m_scatter, 1);

    QBoxLayout *row = makeRow(Large, this);
    row->addLayout(scatter, 2);
    row->addWidget(m_parallel, 3);

    for (const SweepPlot *plot : {m_scatter, m_parallel}) {
        connect(plot, &SweepPlot::brushed, this, &SweepPlots::brushed);
        connect(plot, &SweepPlot::hovered, this, &SweepPlots::hovered);
        connect(plot, &SweepPlot::chosen, this, &SweepPlots::chosen);
    }
    connect(m_result, &QComboBox::activated, this, [this] {
        m_resultId = m_result->currentData().toString();
        showContent();
    });
    connect(m_setting, &QComboBox::activated, this, [this] {
        m_settingId = m_setting->currentData().toString();
        showContent();
    });
}

bool SweepPlots::canShow(const Comparison &table)
{
    return table.leadColumn >= 0 && std::ranges::any_of(table.columns, &Comparison::Column::isVaried);
}

void SweepPlots::setContent(SweepPlot::Content content)
{
    m_content = std::move(content);
    showContent();
}

void SweepPlots::setHighlighted(const QSet<const QObject *> &runs)
{
    m_scatter->setHighlighted(runs);
    m_parallel->setHighlighted(runs);
}

int SweepPlots::offer(QComboBox &box, const QList<int> &columns, const QString &chosenId, int usual)
{
    const Comparison &table = m_content.table;
    const int chosen = columns.contains(table.columnOf(chosenId)) ? table.columnOf(chosenId) : usual;
    // A list that is open must stay still.
    if (box.view()->isVisible())
        return chosen;
    box.clear();
    for (const int column : columns)
        box.addItem(printable(table.headingOf(column)), table.columns[column].id);
    box.setCurrentIndex(int(columns.indexOf(chosen)));
    return chosen;
}

void SweepPlots::showContent()
{
    const Comparison &table = m_content.table;
    if (!canShow(table))
        return;
    const QList<int> results = columnsWhere(table, &Comparison::Column::isNumeric);
    const QList<int> settings = columnsWhere(table, &Comparison::Column::isVaried);
    const int result = offer(*m_result, results, m_resultId, table.leadColumn);
    const int setting = offer(*m_setting, settings + results, m_settingId, settings.front());

    m_content.columns = {setting, result};
    m_scatter->setContent(m_content);
    m_content.columns = settings.mid(0, MostParallelSettings) << result;
    m_parallel->setContent(m_content);
}

} // namespace trainscope
