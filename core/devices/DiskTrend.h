#pragma once

#include <deque>
#include <optional>

namespace trainscope {

/// How fast a disk fills. Checkpoints are written and deleted in turn, so it compares the most that was free in the
/// earlier and the later half of the last hours.
class DiskTrend
{
public:
    /// `time` is in Unix seconds.
    void add(qint64 time, double freeMib)
    {
        m_samples.emplace_back(time, freeMib);
        while (time - m_samples.front().first > KeptSeconds)
            m_samples.pop_front();
    }

    /// In MiB a second.
    std::optional<double> rate() const
    {
        const qint64 span = m_samples.empty() ? 0 : m_samples.back().first - m_samples.front().first;
        if (span < ShortestSeconds)
            return std::nullopt;
        double earlier = 0;
        double later = 0;
        for (const auto &[time, freeMib] : m_samples) {
            double &most = time - m_samples.front().first < span / 2 ? earlier : later;
            most = std::max(most, freeMib);
        }
        return (earlier - later) / (double(span) / 2);
    }

private:
    static constexpr qint64 ShortestSeconds = 600;
    static constexpr qint64 KeptSeconds = 6 * 3600;

    std::deque<std::pair<qint64, double>> m_samples;
};

} // namespace trainscope
