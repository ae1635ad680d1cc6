#include "core/runs/RunProgress.h"

#include "core/runs/Run.h"

#include <algorithm>

namespace trainscope {

namespace {

using Kind = StepScale::Kind;

qint64 firstCount(const Settings &settings, const QStringList &names)
{
    for (const QString &name : names) {
        if (const double count = settings.value(name).value.toDouble(); count >= 1 && count < 1e12)
            return qint64(count);
    }
    return 0;
}

} // namespace

Progress progressOf(const Run &run)
{
    static const QStringList epochNames = {"epochs",     "num_epochs", "num_train_epochs", "n_epochs",
                                           "max_epochs", "max_epoch",  "total_epochs"};
    static const QStringList stepNames = {"max_steps",   "max_train_steps", "num_train_steps", "train_steps",
                                          "total_steps", "max_iters",       "max_iter",        "train_iters"};

    const Progress &logged = run.metrics().progress();
    const Series *loss = logged.fraction >= 0 ? nullptr : run.headline(Role::Loss, Phase::Train);
    if (!loss)
        return logged;

    Progress planned = logged;
    const StepScale &scale = loss->scale(loss->size() - 1);
    if (scale.kind == Kind::Global && !scale.isNumbered)
        planned.steps = firstCount(run.settings(), stepNames);
    if (planned.steps == 0 && logged.epoch >= 0) {
        planned.epochs = firstCount(run.settings(), epochNames);
        planned.steps = scale.kind == Kind::PerEpoch ? scale.epochLength * planned.epochs : 0;
    }
    if (planned.steps > 0)
        planned.fraction = double(logged.step) / double(planned.steps);
    else if (planned.epochs > 0)
        planned.fraction =
            (logged.epoch + (scale.hasFractionalEpochs ? 0 : double(1 - scale.firstEpoch))) / double(planned.epochs);
    // A total that the run has passed meant something else.
    return planned.fraction <= 1 ? planned : logged;
}

bool hasReachedItsEnd(const Run &run)
{
    const Series *loss = run.headline(Role::Loss, Phase::Train);
    if (!loss || loss->size() < 2)
        return false;
    const qsizetype last = loss->size() - 1;
    const Progress progress = progressOf(run);
    if (progress.steps > 0)
        return progress.steps - progress.step < std::max<qint64>(loss->step(last) - loss->step(last - 1), 1);
    // With several records to an epoch, being in the last one is not being through it.
    return loss->scale(last).kind == Kind::Epochs && progress.fraction >= 1;
}

} // namespace trainscope
