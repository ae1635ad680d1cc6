#include "core/series/MetricsJoin.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace trainscope {

namespace {

/// The series by which a log's place in training is judged.
const Series *leadOf(const Metrics &metrics)
{
    if (const Series *loss = metrics.headline(Role::Loss, Phase::Train))
        return loss;
    const std::vector<const Series *> all = metrics.series();
    return all.empty() ? nullptr : all.front();
}

} // namespace

std::vector<MetricsJoin::Shift> MetricsJoin::shiftsOf(const std::vector<Part> &parts)
{
    std::vector<Shift> shifts;
    Shift shift;
    const Series *origin = nullptr; // Of the last log that counted from the start.
    const Series *previous = nullptr;
    for (const Part &part : parts) {
        const Series *lead = leadOf(*part.metrics);
        if (lead && previous && (lead->scale(0).isNumbered || lead->step(0) <= origin->step(0))) {
            const qsizetype end = previous->size() - 1;
            shift.steps += previous->step(end) + (lead->step(0) == 0 ? 1 : 0);
            if (const double epoch = lead->row(0).epoch, reached = previous->row(end).epoch;
                epoch <= origin->row(0).epoch && reached >= 0)
                shift.epochs += lead->scale(0).hasFractionalEpochs ? reached : reached - epoch + 1;
            origin = lead;
        }
        origin = origin ? origin : lead;
        previous = lead ? lead : previous;
        shifts.push_back(shift);

        const std::vector<StepScale> &scales = part.metrics->scales();
        shift.attempts += scales.empty() ? 0 : std::ranges::max(scales, {}, &StepScale::attempt).attempt + 1;
        shift.files += part.fileCount;
    }
    return shifts;
}

bool MetricsJoin::canGoOn(const std::vector<Part> &parts, const std::vector<Shift> &shifts) const
{
    for (std::size_t i = 0; i < m_copies.size(); ++i) {
        const Copy &copy = m_copies[i];
        if (i >= parts.size() || copy.serial != parts[i].metrics->serial() || copy.shift != shifts[i])
            return false;
        const auto remains = [&](const auto &target) { return parts[i].metrics->find(target.first) != nullptr; };
        if (copy.revision != parts[i].metrics->revision()
            && (i + 1 < m_copies.size() || !std::ranges::all_of(copy.targets, remains)))
            return false;
    }
    return true;
}

void MetricsJoin::update(const std::vector<Part> &parts)
{
    const std::vector<Shift> shifts = shiftsOf(parts);
    if (!canGoOn(parts, shifts))
        *this = {};
    for (std::size_t i = std::max<std::size_t>(m_copies.size(), 1) - 1; i < parts.size(); ++i) {
        if (i == m_copies.size()) {
            m_copies.push_back({parts[i].metrics->serial(), shifts[i], m_metrics->rows().size(),
                                static_cast<quint32>(m_metrics->scales().size())});
        }
        copyNew(*parts[i].metrics, m_copies[i]);
        if (parts[i].isLoading)
            break;
    }
}

void MetricsJoin::copyNew(const Metrics &part, Copy &copy)
{
    Batch batch{.progress = part.rows().isEmpty() ? m_metrics->progress() : part.progress()};
    if (std::exchange(copy.revision, part.revision()) == part.revision()) {
        m_metrics->apply(batch);
        return;
    }
    batch.settings = part.settings();

    quint32 index = copy.firstScale;
    for (StepScale scale : part.scales()) {
        scale.attempt += copy.shift.attempts;
        scale.file += copy.shift.files;
        scale.offset += copy.shift.steps;
        if (index >= m_metrics->scales().size() || m_metrics->scales()[index] != scale)
            batch.scales.emplace_back(index, scale);
        ++index;
    }

    for (qsizetype i = m_metrics->rows().size() - copy.firstRow; i < part.rows().size(); ++i) {
        Row &row = batch.rows.emplace_back(part.rows()[i]);
        row.scale += copy.firstScale;
        row.epoch += copy.shift.epochs;
        row.setPosition(row.pass + std::llround(std::min(copy.shift.epochs, double(Row::MaxPass))), row.count);
    }

    for (const Series *series : part.series()) {
        Target &target = targetOf(*series, copy, batch);
        // The last point may have been replaced since.
        const qsizetype from = std::clamp<qsizetype>(target.copied - 1, 0, series->size());
        Batch::Points points{.series = target.series, .from = target.start + from, .counted = series->isCounted()};
        for (qsizetype i = from; i < series->size(); ++i) {
            points.values.push_back(series->value(i));
            points.rows.push_back(static_cast<quint32>(copy.firstRow) + series->rowIndex(i));
        }
        target.copied = series->size();
        m_joined[target.series].second = target.start + target.copied;
        batch.points.push_back(std::move(points));
    }
    m_metrics->apply(batch);
}

MetricsJoin::Target &MetricsJoin::targetOf(const Series &series, Copy &copy, Batch &batch)
{
    if (const auto known = copy.targets.find(series.serial()); known != copy.targets.end())
        return known->second;

    const auto identity = [](const SeriesInfo &info) { return std::tie(info.name, info.phase, info.rank, info.unit); };
    const auto isTaken = [&copy](int index) {
        return std::ranges::any_of(copy.targets, [index](const auto &target) { return target.second.series == index; });
    };
    int index = 0;
    while (index < std::ssize(m_joined)
           && (identity(m_joined[index].first) != identity(series.info()) || isTaken(index)))
        ++index;
    if (index == std::ssize(m_joined)) {
        SeriesInfo &info = batch.newSeries.emplace_back(series.info());
        info.file += copy.shift.files;
        m_joined.emplace_back(info, 0);
    }
    return copy.targets[series.serial()] = {index, m_joined[index].second};
}

} // namespace trainscope
