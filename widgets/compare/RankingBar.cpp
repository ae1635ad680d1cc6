#include "widgets/compare/RankingBar.h"

#include "core/formulas/SeriesNames.h"
#include "core/projects/Project.h"
#include "core/runs/Run.h"
#include "widgets/common/Controls.h"
#include "widgets/theme/Theme.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QComboBox>
#include <QEvent>

namespace trainscope {

namespace {

enum Rule { HighestEver, LowestEver, HighestAtEnd, LowestAtEnd };

/// Where the series says nothing of it, higher is taken for better.
int usualDirectionOf(const QString &name, const QList<Run *> &runs)
{
    for (const Run *run : runs) {
        if (const Series *series = SeriesNames(*run).find(name))
            return series->info().direction() < 0 ? -1 : 1;
    }
    return 1;
}

} // namespace

RankingBar::RankingBar()
    : m_series(makeComboBox(tr("Rank by")))
    , m_rule(new QComboBox)
{
    m_series->setMinimumContentsLength(11);
    m_series->installEventFilter(this);
    m_rule->setAccessibleName(tr("Winning value"));
    m_rule->addItems({tr("highest ever"), tr("lowest ever"), tr("highest at the end"), tr("lowest at the end")});

    QBoxLayout *row = makeRow(theme::space::Tight + 2, this);
    row->addWidget(makeLabel(tr("Rank by"), "muted"));
    row->addWidget(m_series);
    row->addWidget(m_rule);

    connect(m_series, &QComboBox::activated, this, &RankingBar::chooseSeries);
    connect(m_rule, &QComboBox::activated, this, &RankingBar::chooseRule);
}

void RankingBar::showProject(Project &project)
{
    const std::optional<Ranking> &ranking = project.spec().series.ranking;
    const bool isOtherProject = m_project != &project;
    m_project = &project;
    if (isOtherProject || m_series->currentData().toString() != ranking.value_or(Ranking()).series)
        listSeries();
    m_rule->setVisible(ranking.has_value());
    if (ranking)
        m_rule->setCurrentIndex((ranking->isByLast ? HighestAtEnd : HighestEver) + (ranking->direction < 0 ? 1 : 0));
}

/// The runs gain series as they go, so the list is made when the user turns to it.
bool RankingBar::eventFilter(QObject *watched, QEvent *event)
{
    const bool isAboutToBeUsed = event->type() == QEvent::MouseButtonPress || event->type() == QEvent::KeyPress;
    if (isAboutToBeUsed && m_project && !m_series->view()->isVisible())
        listSeries();
    return QWidget::eventFilter(watched, event);
}

void RankingBar::listSeries()
{
    const QString chosen = m_project->spec().series.ranking.value_or(Ranking()).series;
    QStringList names = seriesNamesOf(m_project->runs());
    if (!chosen.isEmpty() && !names.contains(chosen))
        names += chosen;
    m_series->clear();
    m_series->addItem(tr("the goal"));
    int widest = m_series->width();
    for (const QString &name : std::as_const(names)) {
        m_series->addItem(name, name);
        widest = std::max(widest, fontMetrics().horizontalAdvance(name) + 2 * theme::space::Large);
    }
    m_series->view()->setMinimumWidth(std::min(widest, 480));
    m_series->setCurrentIndex(int(names.indexOf(chosen)) + 1);
}

void RankingBar::chooseSeries()
{
    const QString name = m_series->currentData().toString();
    m_project->edit([&](ProjectSpec &spec) {
        if (name.isEmpty())
            spec.series.ranking.reset();
        else
            spec.series.ranking = {name, usualDirectionOf(name, m_project->runs()),
                                   spec.series.ranking.value_or(Ranking()).isByLast};
    });
}

void RankingBar::chooseRule()
{
    const int rule = m_rule->currentIndex();
    m_project->edit([rule](ProjectSpec &spec) {
        spec.series.ranking->direction = rule == HighestEver || rule == HighestAtEnd ? 1 : -1;
        spec.series.ranking->isByLast = rule == HighestAtEnd || rule == LowestAtEnd;
    });
}

} // namespace trainscope
