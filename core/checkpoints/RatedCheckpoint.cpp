#include "core/checkpoints/RatedCheckpoint.h"

#include "core/runs/Run.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <tuple>

namespace trainscope {

namespace {

/// The point that was logged at that step, or just before it.
std::optional<qsizetype> pointNearStep(const Series &series, qint64 step)
{
    const std::optional<qsizetype> point = series.pointAtStep(step);
    if (!point || series.scale(*point).isNumbered)
        return std::nullopt;
    const qint64 spacing = series.step(*point) - (*point > 0 ? series.step(*point - 1) : 0);
    return step - series.step(*point) <= std::max<qint64>(spacing, 1) ? point : std::nullopt;
}

std::optional<qsizetype> lastPointOfEpoch(const Series &series, qint64 epoch)
{
    const double end = double(epoch) + 0.005;
    const auto indexes = std::views::iota(0, int(series.size()));
    const qsizetype point = std::ranges::partition_point(indexes, [&](int i) { return !(series.row(i).epoch > end); })
                            - indexes.begin() - 1;
    return point >= 0 && series.row(point).epoch > end - 1 ? std::optional(point) : std::nullopt;
}

/// Where bare numbers reach no higher than the log's epochs, and its steps do, they are epochs.
bool bareNumbersAreEpochs(const QList<Checkpoint> &checkpoints, const Series *loss)
{
    if (!loss)
        return false;
    const double epochs = loss->row(loss->size() - 1).epoch + 1;
    return double(loss->step(loss->size() - 1)) > epochs
           && std::ranges::all_of(checkpoints, [epochs](const Checkpoint &each) {
                  return !each.says.stepMayBeEpoch || double(*each.says.step) <= epochs;
              });
}

RatedCheckpoint rate(Checkpoint checkpoint, const Series *loss, const Series *rating)
{
    const CheckpointName says = checkpoint.says;
    RatedCheckpoint rated{std::move(checkpoint)};
    if (says.step && !says.stepIsInEpoch) {
        rated.step = says.step;
    } else if (const StepScale scale = loss ? loss->scale(loss->size() - 1) : StepScale();
               says.step && scale.kind == StepScale::Kind::PerEpoch) {
        Row row;
        row.setPosition(*says.epoch, *says.step);
        rated.step = scale.stepOf(row);
    }

    if (loss && rated.step)
        rated.lossPoint = pointNearStep(*loss, *rated.step);
    if (loss && !rated.lossPoint && says.epoch)
        rated.lossPoint = lastPointOfEpoch(*loss, *says.epoch);
    if (rated.lossPoint)
        rated.loss = loss->value(*rated.lossPoint);

    // An evaluation from long before says nothing of this checkpoint.
    std::optional<qsizetype> point = rating && rated.step ? pointNearStep(*rating, *rated.step) : std::nullopt;
    if (point && rating->step(*point) < (rated.lossPoint ? loss->step(*rated.lossPoint) : *rated.step))
        point.reset();
    if (rating && !point && says.epoch && (!says.step || says.stepIsInEpoch))
        point = lastPointOfEpoch(*rating, *says.epoch);
    if (point)
        rated.score = rating->value(*point);
    return rated;
}

} // namespace

const Series *ratingSeries(const Run &run)
{
    const Series *accuracy = run.headline(Role::Accuracy, Phase::Eval);
    return accuracy ? accuracy : run.headline(Role::Loss, Phase::Eval);
}

QList<RatedCheckpoint> rateCheckpoints(const QList<Checkpoint> &checkpoints, const Run &run)
{
    const Series *loss = run.headline(Role::Loss, Phase::Train);
    const Series *rating = ratingSeries(run);
    const bool areEpochs = bareNumbersAreEpochs(checkpoints, loss);
    QList<RatedCheckpoint> all;
    for (Checkpoint checkpoint : checkpoints) {
        if (CheckpointName &says = checkpoint.says; areEpochs && says.stepMayBeEpoch)
            says.epoch = std::exchange(says.step, std::nullopt);
        all += rate(std::move(checkpoint), loss, rating);
    }

    RatedCheckpoint *latest = nullptr;
    RatedCheckpoint *best = nullptr;
    const int direction = rating ? directionOf(rating->info().role) : 0;
    const auto merit = [direction](const RatedCheckpoint &each) {
        const CheckpointName &says = each.checkpoint.says;
        const double score = direction * each.score.value_or(Unknown);
        return std::tuple(says.isBest, says.isBest ? 0 : std::isfinite(score) ? score : -HUGE_VAL, !says.isAveraged);
    };
    for (RatedCheckpoint &each : all) {
        if (!each.checkpoint.isComplete())
            continue;
        if (!latest || latest->checkpoint.isSideCopy() || !each.checkpoint.isSideCopy())
            latest = &each;
        if ((each.checkpoint.says.isBest || std::isfinite(each.score.value_or(Unknown)))
            && (!best || merit(each) >= merit(*best)))
            best = &each;
    }
    // While the run rewrites its best, no other stands in for it.
    const bool isNamed = std::ranges::any_of(checkpoints, [](const Checkpoint &each) { return each.says.isBest; });
    if (latest)
        latest->isLatest = true;
    if (best)
        best->isBest = !isNamed || best->checkpoint.says.isBest;
    return all;
}

} // namespace trainscope
