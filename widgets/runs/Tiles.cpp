#include "widgets/runs/Tiles.h"

#include "core/base/Units.h"
#include "core/compare/ChartPlan.h"
#include "core/runs/Results.h"
#include "core/runs/RunProgress.h"
#include "core/series/Throughput.h"
#include "widgets/common/Controls.h"
#include "widgets/runs/StatusText.h"

#include <QBoxLayout>
#include <QToolButton>

#include <cmath>

namespace trainscope {

using namespace theme::space;

namespace {

constexpr int TileCount = 4;
const QString NoValue = QStringLiteral("–");

Tile seriesTile(const Run &run, const QString &title, Role role, const Series *series)
{
    if (!series) {
        const bool isHidden = run.metrics().headline(role, Phase::Train) || run.metrics().headline(role, Phase::Eval);
        return {title, NoValue,
                isHidden && !run.spec().hiddenSeries.isEmpty() ? Tiles::tr("hidden") : Tiles::tr("not in the log")};
    }
    const SeriesInfo &info = series->info();
    const auto text = [&](double value) {
        return formatValue(value * run.metrics().percentFactor(*series))
               + (info.isShare && std::isfinite(value) ? "%" : QString());
    };
    const std::optional<qsizetype> latest = series->latest();
    if (!latest)
        return {title, NoValue, Tiles::tr("none since the restart")};
    Tile tile{title, text(series->value(*latest)), info.derivation()};
    if (const QString name = run.nameOf(*series);
        title.isEmpty() || (info.role != Role::Throughput && (name != info.name || info.measure != roleId(info.role))))
        tile.title = title.isEmpty() ? name : title + QStringLiteral(" · ") + name;
    if (info.phase == Phase::Eval && !tile.title.contains("val", Qt::CaseInsensitive))
        tile.title = Tiles::tr("%1 · eval").arg(tile.title);

    if (info.runningMean)
        tile.title = Tiles::tr("%1 · running mean").arg(tile.title.remove(" (mean)"));
    if (const std::optional<qsizetype> best = series->best(); best && !info.isDerived() && !run.showsOnlyItsEnd()) {
        const QString value = text(series->value(*best));
        const double epoch = series->epoch(*best);
        // One output may count epochs from 0 and another from 1, while all share the steps.
        const bool hasSureEpoch = info.phase == Phase::Eval && epoch >= 0 && run.files().size() == 1;
        const bool isOfEpoch = series->counting() == Counting::Epochs || hasSureEpoch;
        if (isOfEpoch && !series->isCounted())
            tile.note = Tiles::tr("best %1 at epoch %2")
                            .arg(value, formatValue(epoch >= 0 ? epoch : double(series->step(*best))));
        else if (series->counting() == Counting::Steps)
            tile.note = Tiles::tr("best %1 at step %2").arg(value, formatCount(series->step(*best)));
        else
            tile.note = Tiles::tr("best %1").arg(value);
    }
    return tile;
}

Tile throughputTile(const Run &run)
{
    const Series *series = run.headline(Role::Throughput, Phase::Train);
    Tile tile = seriesTile(run, throughputTitle(series ? series->info().unit : "examples/s"), Role::Throughput, series);
    const Series *pace = series ? series : run.headline(Role::StepTime, Phase::Train);
    const Series *loss = run.headline(Role::Loss, Phase::Train);
    const bool isTimed = loss && loss->counting() == Counting::Steps && (loss->row(0).time > 0 || run.arrivalRate());
    const bool hasPace = pace ? stepsPerSecond(pace->info(), 1).has_value() : isTimed;
    tile.needsBatchSize = hasPace && run.metrics().batchSize() == 0;
    return tile;
}

Tile remainingTile(const Run &run)
{
    const Progress progress = progressOf(run);
    const RunStatus::State state = currentStatus(run).state;
    const std::optional<TimeLeft> left = state == RunStatus::State::Running ? TimeLeft::of(run) : std::nullopt;
    const bool isDone = state == RunStatus::State::Finished;
    Tile tile{Tiles::tr("Remaining"), left ? formatDuration(left->duration) : isDone ? Tiles::tr("Done") : NoValue};
    // Counted from 0, the last of ten epochs is number 9.
    const double epoch = isDone && progress.fraction > 0.99 ? double(progress.epochs) : progress.epoch;
    if (progress.epochs > 0 && progress.epoch >= 0)
        tile.note = Tiles::tr("epoch %1 of %2").arg(formatValue(epoch), formatCount(progress.epochs));
    else if (progress.steps > 0)
        tile.note = Tiles::tr("step %1 of %2").arg(formatCount(progress.step), formatCount(progress.steps));
    else if (!isDone)
        tile.note = Tiles::tr("the log gives no total");
    if (left)
        tile.title = Tiles::tr("Remaining · %1").arg(left->basis);
    return tile;
}

} // namespace

QList<Tile> Tile::of(const Run &run)
{
    if (const std::vector<const Series *> values = singleValuesOf(run); !values.empty()) {
        QList<Tile> tiles;
        for (const Series *series : values)
            tiles += Tile{run.nameOf(*series), formatValue(series->last()) + u' ' + series->info().unit};
        tiles.resize(TileCount);
        return tiles;
    }
    const auto preferring = [](const Series *series, const Series *other) {
        return series && !(series->isCounted() && other && !other->isCounted()) ? series : other;
    };
    const Series *loss = preferring(run.headline(Role::Loss, Phase::Train), run.headline(Role::Loss, Phase::Eval));
    const Series *chosen = chosenGoal(run);
    const Series *quality =
        chosen && chosen != loss ? chosen : preferring(qualityOf(run, Phase::Eval), qualityOf(run, Phase::Train));
    const bool isAccuracy = !quality || quality->info().role == Role::Accuracy;
    return {seriesTile(run, Tiles::tr("Loss"), Role::Loss, loss),
            seriesTile(run, isAccuracy ? Tiles::tr("Accuracy") : QString(), Role::Accuracy, quality),
            throughputTile(run), remainingTile(run)};
}

Tiles::Tiles(QWidget *parent)
    : QWidget(parent)
{
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    QBoxLayout *row = makeRow(Medium, this);
    for (int i = 0; i < TileCount; ++i) {
        const Labels labels{new ElidedLabel("muted"), new ElidedLabel, new ElidedLabel("muted"),
                            makeFlatButton(tr("Enter the batch size…")), makeColumn(1)};
        labels.note->setFont(theme::font(0.9));
        labels.setBatchSize->setFont(theme::font(0.9));
        labels.setBatchSize->setFixedHeight(labels.note->sizeHint().height());
        setLook(labels.setBatchSize, "link");
        connect(labels.setBatchSize, &QToolButton::clicked, this, &Tiles::batchSizeRequested);

        QFrame *card = makeCard();
        card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        QBoxLayout *column = makeColumn(1, card, {Medium, Small + 1, Small, Small + 1});
        column->addWidget(labels.title);
        column->addLayout(labels.figures);
        labels.figures->addWidget(labels.value);
        labels.figures->addWidget(labels.note, 1);
        labels.figures->addWidget(labels.setBatchSize, 1, Qt::AlignLeft);
        row->addWidget(card, 1);
        m_tiles += labels;
    }
    arrange();
}

void Tiles::setCompact(bool isCompact)
{
    if (isCompact == m_isCompact)
        return;
    m_isCompact = isCompact;
    arrange();
}

void Tiles::arrange()
{
    const int margin = m_isCompact ? Tight + 1 : Small + 1;
    for (const Labels &labels : std::as_const(m_tiles)) {
        labels.value->setFont(theme::font(m_isCompact ? 1.3 : 1.8, QFont::DemiBold));
        // A fallback font for Chinese would make one tile's line taller than the others'.
        labels.value->setFixedHeight(labels.value->fontMetrics().height() + 2);
        labels.value->setSizePolicy(m_isCompact ? QSizePolicy::Minimum : QSizePolicy::Preferred, QSizePolicy::Fixed);
        labels.figures->setDirection(m_isCompact ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
        labels.figures->setSpacing(m_isCompact ? Small : 1);
        labels.title->parentWidget()->layout()->setContentsMargins(Medium, margin, Small, margin);
    }
}

void Tiles::show(const Run &run)
{
    const QList<Tile> tiles = Tile::of(run);
    for (int i = 0; i < TileCount; ++i) {
        m_tiles[i].title->setText(tiles[i].title);
        m_tiles[i].value->setText(tiles[i].value);
        m_tiles[i].note->setText(tiles[i].note);
        m_tiles[i].note->setVisible(!tiles[i].needsBatchSize);
        m_tiles[i].setBatchSize->setVisible(tiles[i].needsBatchSize);
    }
}

} // namespace trainscope
