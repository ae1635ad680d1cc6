#include "widgets/runs/GoalDialog.h"

#include "core/runs/Run.h"
#include "widgets/common/Controls.h"
#include "widgets/theme/Theme.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QLabel>

namespace trainscope {

using namespace theme::space;

namespace {

constexpr int KeyRole = Qt::UserRole;
constexpr int IsLowerBetterRole = Qt::UserRole + 1;

} // namespace

GoalDialog::GoalDialog(const Run &run, Project &project, QWidget *parent)
    : QDialog(parent)
    , m_project(project)
    , m_series(new QComboBox)
    , m_direction(new QComboBox)
{
    setWindowTitle(tr("Judge By"));
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(460);

    m_series->setAccessibleName(tr("Metric"));
    m_series->addItem(tr("Choose automatically"), QString());
    for (const Series *series : run.metrics().series()) {
        const SeriesInfo &info = series->info();
        const QString name = run.nameOf(*series).left(60);
        if (m_series->findData(info.key(), KeyRole) >= 0 || run.isHidden(*series))
            continue;
        m_series->addItem(info.phase == Phase::Eval ? tr("%1 · eval").arg(name) : name, info.key());
        m_series->setItemData(m_series->count() - 1, info.direction() < 0, IsLowerBetterRole);
    }
    if (run.spec().goal)
        m_series->setCurrentIndex(std::max(m_series->findData(run.spec().goal->series, KeyRole), 0));
    m_direction->setAccessibleName(tr("Direction"));
    m_direction->addItems({tr("higher is better"), tr("lower is better")});
    showUsualDirection();
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);

    QBoxLayout *row = makeRow(Small);
    row->addWidget(m_series, 1);
    row->addWidget(m_direction);

    QBoxLayout *column = makeColumn(Medium, this, {Large, Large, Large, Large});
    column->addLayout(row);
    column->addWidget(makeWrappingLabel(tr("It fills the second tile and chart, rates the checkpoints, and ranks the "
                                           "runs. It holds for all the runs of %1, and for later ones.")
                                            .arg(project.title()),
                                        "muted"));
    column->addWidget(buttons);

    connect(m_series, &QComboBox::currentIndexChanged, this, &GoalDialog::showUsualDirection);
    connect(buttons, &QDialogButtonBox::accepted, this, &GoalDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

void GoalDialog::showUsualDirection()
{
    m_direction->setEnabled(m_series->currentIndex() > 0);
    m_direction->setCurrentIndex(m_series->currentData(IsLowerBetterRole).toBool() ? 1 : 0);
}

void GoalDialog::accept()
{
    std::optional<Goal> goal;
    if (m_series->currentIndex() > 0)
        goal = Goal{m_series->currentData(KeyRole).toString(), m_direction->currentIndex() == 0};
    m_project.setGoal(goal);
    QDialog::accept();
}

} // namespace trainscope
