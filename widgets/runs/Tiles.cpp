#include "widgets/runs/Tiles.h"

#include "core/base/Units.h"
#include "core/compare/ChartPlan.h"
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
    Tile tile{title, text(series->last()), info.derivation()};
    if (const QString name = run.nameOf(*series);
        info.role != Role::Throughput && (name != info.name || info.measure != roleId(info.role)))
        tile.title = title + QStringLiteral(" · ") + name;
    if (info.phase == Phase::Eval && !tile.title.contains("val", Qt::CaseInsensitive))
        tile.title = Tiles::tr("%1 · eval").arg(tile.title);

    if (const std::optional<qsizetype> best = series->best(); best && !info.derived) {
        const double epoch = series->row(*best).epoch;
        const bool byEpoch =
            epoch >= 0 && (info.phase == Phase::Eval || series->scale(*best).kind == StepScale::Kind::Epochs);
        tile.note =
            series->isCounted() ? Tiles::tr("best %1").arg(text(series->value(*best)))
            : byEpoch
                ? Tiles::tr("best %1 at epoch %2").arg(text(series->value(*best)), formatValue(epoch))
                : Tiles::tr("best %1 at step %2").arg(text(series->value(*best)), formatCount(series->step(*best)));
    }
    return tile;
}

Tile throughputTile(const Run &run)
{
    const Series *series = run.headline(Role::Throughput, Phase::Train);
    Tile tile = seriesTile(run, throughputTitle(series ? series->info().unit : "examples/s"), Role::Throughput, series);
    const Series *pace = series ? series : run.headline(Role::StepTime, Phase::Train);
    tile.needsBatchSize = pace && stepsPerSecond(pace->info(), 1) && run.metrics().batchSize() == 0;
    return tile;
}

Tile remainingTile(const Run &run)
{
    const Progress progress = progressOf(run);
    const RunStatus::State state = currentStatus(run).state;
    const std::optional<TimeLeft> left = state == RunStatus::State::Running ? TimeLeft::of(run) : std::nullopt;
    const bool isDone = run.hasFinished() || state == RunStatus::State::Finished;
    Tile tile{Tiles::tr("Remaining"), left ? formatDuration(left->duration) : isDone ? Tiles::tr("Done") : NoValue};
    if (progress.epochs > 0 && progress.epoch >= 0)
        tile.note = Tiles::tr("epoch %1 of %2").arg(formatValue(progress.epoch), formatCount(progress.epochs));
    else if (progress.steps > 0)
        tile.note = Tiles::tr("step %1 of %2").arg(formatCount(progress.step), formatCount(progress.steps));
    else if (!isDone)
        tile.note = Tiles::tr("the log gives no total");
    if (left)
        tile.title = Tiles::tr("ETA · %1").arg(left->basis);
    return tile;
}

} // namespace

QList<Tile> Tile::of(const Run &run)
{
    if (const std::vector<const Series *> values = run.singleValues(); !values.empty()) {
        QList<Tile> tiles;
        for (const Series *series : values)
            tiles += Tile{run.nameOf(*series), formatValue(series->last()) + u' ' + series->info().unit};
        tiles.resize(TileCount);
        return tiles;
    }
    const auto preferring = [&run](const QString &title, Role role, Phase first, Phase second) {
        const Series *series = run.headline(role, first);
        const Series *other = run.headline(role, second);
        return seriesTile(run, title, role,
                          series && !(series->isCounted() && other && !other->isCounted()) ? series : other);
    };
    return {preferring(Tiles::tr("Loss"), Role::Loss, Phase::Train, Phase::Eval),
            preferring(Tiles::tr("Accuracy"), Role::Accuracy, Phase::Eval, Phase::Train), throughputTile(run),
            remainingTile(run)};
}

Tiles::Tiles(QWidget *parent)
    : QWidget(parent)
{
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    QBoxLayout *row = makeRow(Medium, this);
    for (int i = 0; i < TileCount; ++i) {
        const Labels labels{new ElidedLabel("muted"), new ElidedLabel, new ElidedLabel("muted"),
                            makeFlatButton(tr("Enter the batch size…"))};
        labels.value->setFont(theme::font(1.8, QFont::DemiBold));
        // A fallback font for Chinese would make one tile's line taller than the others'.
        labels.value->setFixedHeight(labels.value->fontMetrics().height() + 2);
        labels.note->setFont(theme::font(0.9));
        labels.setBatchSize->setFont(theme::font(0.9));
        labels.setBatchSize->setFixedHeight(labels.note->sizeHint().height());
        setLook(labels.setBatchSize, "link");
        connect(labels.setBatchSize, &QToolButton::clicked, this, &Tiles::batchSizeRequested);

        QFrame *card = makeCard();
        card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        QBoxLayout *column = makeColumn(1, card, {Medium, Small + 1, Small, Small + 1});
        column->addWidget(labels.title);
        column->addWidget(labels.value);
        column->addWidget(labels.note);
        column->addWidget(labels.setBatchSize);
        row->addWidget(card, 1);
        m_tiles += labels;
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
