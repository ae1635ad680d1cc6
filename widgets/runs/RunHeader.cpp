#include "widgets/runs/RunHeader.h"

#include "core/base/Units.h"
#include "core/projects/Project.h"
#include "core/runs/Run.h"
#include "widgets/common/Controls.h"
#include "widgets/runs/StatusText.h"

#include <QBoxLayout>
#include <QProgressBar>

namespace trainscope {

using namespace theme::space;

namespace {
/// A status takes some microseconds to work out, and the header is refreshed often.
constexpr qsizetype MostRunsCounted = 500;
} // namespace

RunHeader::RunHeader()
    : m_row(makeRow(Medium, this, {Large, Small, Medium, 0}))
    , m_name(new ElidedLabel({}, Qt::ElideMiddle))
    , m_state(makePill())
    , m_detail(new ElidedLabel("muted", Qt::ElideMiddle))
    , m_loading(new QProgressBar)
{
    m_name->setFont(theme::font(1.55, QFont::DemiBold));
    m_loading->setRange(0, 100);
    m_loading->setTextVisible(false);
    m_loading->setFixedWidth(120);
    m_loading->setAccessibleName(tr("Reading the log"));

    m_row->addWidget(m_name);
    m_row->addWidget(m_state, 0, Qt::AlignVCenter);
    m_row->addWidget(m_detail, 1);
    m_row->addWidget(m_loading);
}

void RunHeader::addButton(QWidget *button)
{
    m_row->addWidget(button);
}

void RunHeader::showRun(const Run &run, const QString &source, const QString &cost)
{
    const RunStatus status = currentStatus(run);
    QStringList details = {source};
    if (status.age)
        details += tr("last line %1 ago").arg(formatDuration(*status.age));
    if (!cost.isEmpty())
        details += cost;
    if (run.spec().isArchived)
        details.prepend(tr("Archived"));
    m_name->setText(run.spec().name);
    m_state->setText(status.word());
    setLook(m_state, StatusText::of(status).look());
    m_state->show();
    m_detail->setText(details.join(QStringLiteral(" · ")));
    m_loading->setVisible(run.loadedFraction().has_value());
    m_loading->setValue(static_cast<int>(run.loadedFraction().value_or(0) * 100));
}

void RunHeader::showProject(const Project &project)
{
    const QList<Run *> &runs = project.runs();
    QMap<RunStatus::State, int> counts;
    for (const Run *run : runs.size() <= MostRunsCounted ? runs : QList<Run *>())
        ++counts[currentStatus(*run).state];
    QStringList details = {runs.size() == 1 ? tr("One run") : tr("%1 runs").arg(formatCount(runs.size()))};
    for (const auto &[state, count] : counts.asKeyValueRange())
        details += tr("%1: %2").arg(RunStatus{state}.word()).arg(count);
    m_name->setText(project.title());
    m_state->hide();
    m_detail->setText(details.join(QStringLiteral(" · ")));
    m_loading->hide();
}

} // namespace trainscope
