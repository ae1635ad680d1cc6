#include "widgets/media/MediaTab.h"

#include "core/base/Text.h"
#include "core/workspace/Workspace.h"
#include "widgets/common/Controls.h"
#include "widgets/media/MediaGrid.h"
#include "widgets/media/MediaViewer.h"
#include "widgets/media/StepSlider.h"
#include "widgets/theme/Theme.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QLineEdit>

namespace trainscope {

namespace {

using namespace theme::space;

/// Each costs its host a search for pictures.
constexpr qsizetype MostRunsAsked = 4 * MediaTab::MostRuns;

bool isSameColumn(const MediaCell &a, const MediaCell &b)
{
    return a.index == b.index && a.runName == b.runName && a.color == b.color;
}

using Titled = std::map<std::pair<MediaKind, QString>, const MediaSeries *>;

/// A run, with those of its series whose names the selected run has too.
struct Neighbour
{
    MediaCell column;
    Titled shared;
};

/// Those that share the most names come first, and so the selected run does.
QList<Neighbour> neighboursAmong(const QList<MediaCell> &columns)
{
    QList<Neighbour> all;
    for (const MediaCell &column : columns) {
        Neighbour neighbour{column};
        for (const MediaSeries &series : column.index->series) {
            if (all.isEmpty() || all.front().shared.contains({series.kind, series.name}))
                neighbour.shared[{series.kind, series.name}] = &series;
        }
        if (all.isEmpty() || !neighbour.shared.empty())
            all += neighbour;
    }
    std::ranges::stable_sort(all, std::greater(), [](const Neighbour &neighbour) { return neighbour.shared.size(); });
    return all;
}

} // namespace

MediaTab::MediaTab(Workspace &workspace, QWidget *parent)
    : QFrame(parent)
    , m_workspace(workspace)
    , m_cache(new MediaCache(this))
    , m_filter(makeFilterField(tr("Filter media")))
    , m_slider(new StepSlider)
    , m_beside(new QCheckBox(tr("Ticked runs beside it")))
    , m_grid(new MediaGrid(*m_cache))
    , m_message(makeWrappingLabel({}, "muted"))
{
    setLook(this, "card");
    setLook(m_filter, "compact");
    m_filter->setMaximumWidth(220);
    m_beside->setChecked(workspace.view().flag("media_side_by_side", true));
    m_message->setAlignment(Qt::AlignCenter);

    QBoxLayout *controls = makeRow(Large, nullptr, {0, 0, Small, 0});
    controls->addWidget(m_filter);
    controls->addWidget(m_slider, 1);
    controls->addWidget(m_beside);

    QBoxLayout *column = makeColumn(Medium, this, {Medium, Medium, Tight, Tight});
    column->addLayout(controls);
    column->addWidget(m_grid, 1);
    column->addWidget(m_message, 1);

    m_grid->setStep(m_slider->step());
    connect(m_slider, &StepSlider::stepChanged, this, [this] { m_grid->setStep(m_slider->step()); });
    connect(m_filter, &QLineEdit::textChanged, this, &MediaTab::rebuild);
    connect(m_grid, &MediaGrid::opened, this, &MediaTab::open);
    connect(m_beside, &QCheckBox::toggled, this, [this](bool isOn) {
        m_workspace.view().setFlag("media_side_by_side", isOn);
        if (m_selected)
            refresh(*m_selected);
    });
}

void MediaTab::refresh(Run &selected)
{
    m_selected = &selected;
    m_beside->setVisible(m_workspace.projectOf(selected).runs().size() > 1);

    const QList<MediaCell> columns = columnsFor(selected);
    if (!std::ranges::equal(columns, m_columns, isSameColumn)) {
        m_columns = columns;
        rebuild();
    }
    // What failed to load is tried again when it is next painted.
    m_grid->viewport()->update();
}

QList<MediaCell> MediaTab::columnsFor(Run &selected)
{
    const QList<RunGroup> groups = m_workspace.projectOf(selected).shownWith(&selected);
    QList<Run *> runs = {&selected};
    for (const RunGroup &group : m_beside->isChecked() ? groups : QList<RunGroup>())
        std::ranges::remove_copy(group.runs, std::back_inserter(runs), &selected);

    const QHash<const Run *, int> colors = colorsOf(groups);
    QList<MediaCell> columns;
    for (Run *run : runs.mid(0, MostRunsAsked)) {
        RunMedia &media = m_workspace.servicesOf(*run).media();
        media.keepFresh(run == &selected ? RunMedia::Pace::Quick : RunMedia::Pace::Slow);
        if (run == &selected || !media.isEmpty()) {
            columns += MediaCell{.runId = run->spec().id,
                                 .runName = run->spec().name,
                                 .color = theme::runColor(colors.value(run)),
                                 .index = media.index(),
                                 .picturesStamp = media.picturesStamp()};
        }
    }

    return columns;
}

void MediaTab::rebuild()
{
    const QList<Neighbour> neighbours = neighboursAmong(m_columns);
    const QList<Neighbour> shown = neighbours.mid(0, MostRuns);
    QStringList runIds;
    for (const Neighbour &neighbour : shown)
        runIds += neighbour.column.runId;

    const QString filter = m_filter->text().trimmed();
    QList<MediaCell> cells;
    for (const MediaSeries &series : m_columns.front().index->series) {
        if (!series.name.contains(filter, Qt::CaseInsensitive))
            continue;
        for (const Neighbour &neighbour : shown) {
            const auto own = neighbour.shared.find({series.kind, series.name});
            MediaCell &cell = cells.emplace_back(neighbour.column);
            cell.name = series.name;
            cell.kind = series.kind;
            cell.series = own == neighbour.shared.end() ? nullptr : own->second;
            cell.rowRunIds = runIds;
            if (shown.size() == 1)
                cell.runName.clear();
        }
    }

    m_beside->setText(neighbours.size() > MostRuns ? tr("Ticked runs beside it (the first %1)").arg(MostRuns - 1)
                                                   : tr("Ticked runs beside it"));
    m_slider->setCells(cells);
    m_grid->setCells(cells, int(shown.size()));
    m_grid->setVisible(!cells.isEmpty());
    m_message->setVisible(cells.isEmpty());
    m_message->setText(filter.isEmpty()
                           ? tr("This run has logged no image, histogram or text, and its folder holds no picture.")
                           : tr("No media match \"%1\".").arg(filter));
    if (m_viewer)
        m_viewer->refresh(cells);
}

void MediaTab::open(const MediaCell &cell)
{
    QList<MediaCell> row = m_grid->cells();
    row.removeIf([&cell](const MediaCell &other) {
        return other.name != cell.name || other.kind != cell.kind || !other.series;
    });

    delete m_viewer;
    m_viewer = new MediaViewer(*m_cache, row, m_slider->step(), this);
    m_viewer->show();
}

} // namespace trainscope
