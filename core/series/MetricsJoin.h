#pragma once

#include "core/series/Metrics.h"

#include <map>
#include <memory>
#include <optional>
#include <vector>

namespace trainscope {

/// The logs of a resumed run as one, each a later attempt than the one before. Where a log counts its steps from the
/// start again, they are moved to follow on. The parts are only read, so a join can be undone. Main thread.
class MetricsJoin
{
public:
    struct Part
    {
        const Metrics *metrics = nullptr;
        int fileCount = 0;
        bool isLoading = false; ///< Later parts wait for it, since they would have to be copied again.
    };

    /// Catches up with the parts. That is cheap while only the last one grows.
    void update(const std::vector<Part> &parts);
    const Metrics &metrics() const { return *m_metrics; }

private:
    /// What is added to a part's own numbers.
    struct Shift
    {
        qint64 steps = 0;
        double epochs = 0;
        int attempts = 0;
        int files = 0;

        bool operator==(const Shift &) const = default;
    };

    struct Target
    {
        int series = 0;
        qsizetype start = 0;
        qsizetype copied = 0;
    };

    struct Copy
    {
        quint64 serial = 0;
        Shift shift;
        qsizetype firstRow = 0;
        quint32 firstScale = 0;
        std::optional<quint64> revision;
        std::map<quint64, Target> targets; ///< By the serial of the part's series.
    };

    static std::vector<Shift> shiftsOf(const std::vector<Part> &parts);
    bool canGoOn(const std::vector<Part> &parts, const std::vector<Shift> &shifts) const;
    void copyNew(const Metrics &part, Copy &copy);
    Target &targetOf(const Series &series, Copy &copy, Batch &batch);

    std::unique_ptr<Metrics> m_metrics = std::make_unique<Metrics>();
    std::vector<Copy> m_copies;
    std::vector<std::pair<SeriesInfo, qsizetype>> m_joined; ///< Each series, with its size.
};

} // namespace trainscope
