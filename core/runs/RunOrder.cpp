#include "core/runs/RunOrder.h"

#include "core/runs/Run.h"

#include <algorithm>

namespace trainscope {

void sortByStart(QList<Run *> &runs)
{
    const bool allTimed = std::ranges::all_of(runs, [](const Run *run) { return run->metrics().startTime() > 0; });
    std::ranges::stable_sort(runs, {}, [allTimed](const Run *run) {
        const Series *loss = run->metrics().headline(Role::Loss, Phase::Train);
        return std::tuple(allTimed ? run->metrics().startTime() : 0, loss ? double(loss->step(0)) : INFINITY,
                          run->lastWritten());
    });
}

} // namespace trainscope
