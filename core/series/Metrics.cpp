#include "core/series/Metrics.h"

#include "core/base/Tr.h"
#include "core/series/BatchWriter.h"
#include "core/series/Throughput.h"

#include <cmath>
#include <ranges>

namespace trainscope {

namespace {

quint64 nextSerial()
{
    static std::atomic<quint64> serial = 0;
    return ++serial;
}

auto preference(const Series &series)
{
    const SeriesInfo &info = series.info();
    return std::tuple(!series.isCounted(), !info.runningMean, series.size() > 1, info.priority, -info.rank.value_or(0),
                      series.size());
}

} // namespace

Series::Series(const Metrics &metrics, SeriesInfo info)
    : m_metrics(&metrics)
    , m_info(std::move(info))
    , m_serial(nextSerial())
{}

quint64 Series::stepsRevision() const
{
    return m_metrics->m_scaleChanges + m_countedChanges;
}

void Series::write(const Batch::Points &points)
{
    m_values.truncate(points.from);
    m_rows.truncate(points.from);
    m_values.append(points.values);
    m_rows.append(points.rows);
    m_countedChanges += std::exchange(m_counted, points.counted) != points.counted ? 1 : 0;
    ++m_revision;

    const int direction = directionOf(m_info.role);
    double best = m_settledBest < 0 ? -INFINITY : direction * value(m_settledBest);
    for (; direction != 0 && m_settled < size() - 1; ++m_settled) {
        const double score = direction * value(m_settled);
        if (score > best && std::isfinite(score)) {
            best = score;
            m_settledBest = m_settled;
        }
    }
}

std::optional<qsizetype> Series::best() const
{
    const int direction = directionOf(m_info.role);
    if (direction != 0 && std::isfinite(last())
        && (m_settledBest < 0 || direction * last() > direction * value(m_settledBest)))
        return size() - 1;
    return m_settledBest < 0 ? std::nullopt : std::optional(m_settledBest);
}

std::optional<qsizetype> Series::pointAtStep(qint64 wanted) const
{
    const auto firstNot = [](qsizetype begin, qsizetype end, auto holds) {
        const auto indexes = std::views::iota(int(begin), int(end));
        return begin + (std::ranges::partition_point(indexes, holds) - indexes.begin());
    };
    for (qsizetype end = size(); end > 0;) {
        const int attempt = scale(end - 1).attempt;
        const qsizetype begin = std::min(firstNot(0, end, [&](int i) { return scale(i).attempt < attempt; }), end - 1);
        if (step(begin) <= wanted)
            return firstNot(begin + 1, end, [&](int i) { return step(i) <= wanted; }) - 1;
        end = begin;
    }
    return std::nullopt;
}

std::pair<qsizetype, qsizetype> Series::pointsOnLine(int file, quint32 line) const
{
    const auto indexes = std::views::iota(0, static_cast<int>(m_info.file == file ? size() : 0));
    const auto found = std::ranges::equal_range(indexes, line, {}, [this](int index) { return row(index).line; });
    return {found.begin() - indexes.begin(), found.end() - indexes.begin()};
}

Metrics::Metrics()
    : m_serial(nextSerial())
{}

std::shared_ptr<const Metrics> Metrics::snapshot() const
{
    const std::shared_ptr<Metrics> copy(new Metrics(*this));
    for (Series &series : copy->m_series)
        series.m_metrics = copy.get();
    if (copy->m_throughput)
        copy->m_throughput->m_metrics = copy.get();
    copy->m_throughputSource = nullptr;
    return copy;
}

void Metrics::apply(const Batch &batch)
{
    if (!batch.points.empty() || !batch.scales.empty() || !batch.settings.isEmpty())
        ++m_revision;
    for (const auto &[index, scale] : batch.scales) {
        m_scaleChanges += index < m_scales.size() ? 1 : 0;
        m_scales.resize(std::max<std::size_t>(m_scales.size(), index + 1));
        m_scales[index] = scale;
    }
    for (const Row *before = m_rows.isEmpty() ? nullptr : &m_rows.back(); const Row &row : batch.rows) {
        if (before && row.scale == before->scale && row.time - before->time > m_longestPause)
            m_longestPause = row.time - before->time;
        before = &row;
    }
    m_rows.append(batch.rows);
    if (std::isnan(m_startTime)) {
        const auto timed = std::ranges::find_if(batch.rows, [](const Row &row) { return row.time > 0; });
        m_startTime = timed == batch.rows.end() ? Unknown : timed->time;
    }
    for (const SeriesInfo &info : batch.newSeries)
        m_series.emplace_back(*this, info);
    for (const Batch::Points &points : batch.points)
        m_series[points.series].write(points);

    m_notices += batch.notices;
    m_progress = batch.progress;
    for (const auto &[file, incident] : batch.incidents.asKeyValueRange()) {
        if (incident)
            m_incidents.insert(file, *incident);
        else
            m_incidents.remove(file);
    }
    m_problems += batch.problems;
    m_problems.remove(0, std::max<qsizetype>(m_problems.size() - BatchWriter::MaxProblems, 0));
    if (!batch.settings.isEmpty()) {
        m_settings.insert(batch.settings);
        m_loggedBatchSize = batchSizeFromSettings(m_settings);
    }
    deriveThroughput();
}

void Metrics::setBatchSizes(int typed, int configured)
{
    const int before = batchSize();
    m_typedBatchSize = typed;
    m_configuredBatchSize = configured;
    if (batchSize() == before)
        return;
    ++m_revision;
    deriveThroughput();
}

int Metrics::batchSize() const
{
    return m_typedBatchSize > 0 ? m_typedBatchSize : m_loggedBatchSize > 0 ? m_loggedBatchSize : m_configuredBatchSize;
}

std::vector<const Series *> Metrics::series() const
{
    std::vector<const Series *> all;
    for (const Series &series : m_series) {
        if (series.size() > 0)
            all.push_back(&series);
    }
    if (m_throughput)
        all.push_back(&*m_throughput);
    return all;
}

const Series *Metrics::find(quint64 serial) const
{
    if (m_throughput && m_throughput->serial() == serial)
        return &*m_throughput;
    const auto found = std::ranges::lower_bound(m_series, serial, {}, &Series::serial);
    return found != m_series.end() && found->serial() == serial ? &*found : nullptr;
}

double Metrics::percentFactor(const Series &series) const
{
    // Early in training a percentage is below 1 too, so the run's other series of that measure have a say.
    const auto showsPercent = [&series](const Series &other) {
        const std::optional<qsizetype> best = other.size() > 0 ? other.best() : std::nullopt;
        return other.info().measure == series.info().measure && best && other.value(*best) > 1;
    };
    return series.info().isShare && series.info().unit != "%" && std::ranges::none_of(m_series, showsPercent) ? 100 : 1;
}

const Series *Metrics::headline(Role role, Phase phase, const std::function<bool(const Series &)> &eligible) const
{
    const Series *chosen = nullptr;
    for (const Series *candidate : series()) {
        if (candidate->info().role == role && candidate->info().phase == phase && (!eligible || eligible(*candidate))
            && (!chosen || preference(*candidate) > preference(*chosen)))
            chosen = candidate;
    }
    return chosen;
}

void Metrics::deriveThroughput()
{
    const Series *source = nullptr;
    bool printed = false;
    for (const Series &series : m_series) {
        const SeriesInfo &info = series.info();
        if (series.size() == 0 || info.phase != Phase::Train)
            continue;
        printed = printed || (info.role == Role::Throughput && countsExamples(info.unit));
        if (stepsPerSecond(info, 1) && (!source || preference(series) > preference(*source)))
            source = &series;
    }
    const int examples = batchSize();
    if (printed || !source || examples == 0) {
        m_throughput.reset();
        return;
    }

    const SeriesInfo info = derivedThroughputInfo(source->info(), examples);
    if (!m_throughput || source != m_throughputSource || info != m_throughput->info())
        m_throughput.emplace(*this, info);
    m_throughputSource = source;

    Batch::Points points{.from = std::max<qsizetype>(m_throughput->size() - 1, 0), .counted = source->isCounted()};
    for (qsizetype i = points.from; i < source->size(); ++i) {
        points.values.push_back(examples * *stepsPerSecond(source->info(), source->value(i)));
        points.rows.push_back(source->m_rows[i]);
    }
    m_throughput->write(points);
}

} // namespace trainscope
